-- Removes what differs between runs: addresses, in text and in the order of keys, and random numbers.
local ours = ...
local error, next, rawget, tostring, type = error, next, rawget, tostring, type
local floor, concat, sort = math.floor, table.concat, table.sort
local getinfo, getmetatable = debug.getinfo, debug.getmetatable

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }
local DESCRIBED_DEPTH = 3

function _G.tostring(value)
  local metatable = getmetatable(value)
  if HAS_ADDRESS[type(value)] and not (metatable and rawget(metatable, "__tostring")) then
    return "<" .. type(value) .. ">"
  end
  return tostring(value)
end

local function describe(value, depth)
  local kind = type(value)
  if kind == "function" then
    local info = getinfo(value, "S")
    return info.source .. ":" .. info.linedefined
  elseif kind ~= "table" or depth == 0 then
    return HAS_ADDRESS[kind] and kind or kind .. tostring(value)
  end
  local parts = {}
  for key, item in next, value do
    parts[#parts + 1] = describe(key, depth - 1) .. "=" .. describe(item, depth - 1)
  end
  sort(parts)
  return "{" .. concat(parts, ",") .. "}"
end

-- Lua 5.1 hashes strings and numbers without a seed, so they come in a fixed order, and strings in the
-- engine's. A table with other keys is walked in the order of their contents.
local orders = setmetatable({}, { __mode = "k" })

local function sort_keys(subject)
  local keys, descriptions, places = {}, {}, {}
  for key, value in next, subject do
    keys[#keys + 1] = key
    descriptions[key] = describe(key, DESCRIBED_DEPTH) .. describe(value, DESCRIBED_DEPTH)
  end
  sort(keys, function(a, b) return descriptions[a] < descriptions[b] end)
  for place = 1, #keys do places[keys[place]] = place end
  return { keys = keys, places = places }
end

local function begin(subject, caller)
  if type(subject) ~= "table" then
    error("bad argument #1 to '" .. caller .. "' (table expected, got " .. type(subject) .. ")", 3)
  end
  orders[subject] = nil
  for key in next, subject do
    if HAS_ADDRESS[type(key)] then
      orders[subject] = sort_keys(subject)
      return true
    end
  end
end

local function ordered_next(subject, key)
  if key == nil then begin(subject, "next") end
  local order = orders[subject]
  if not order then return next(subject, key) end
  for place = (order.places[key] or 0) + 1, #order.keys do
    local value = rawget(subject, order.keys[place])
    if value ~= nil then return order.keys[place], value end
  end
  return nil
end

_G.next = ordered_next

function _G.pairs(subject)
  return begin(subject, "pairs") and ordered_next or next, subject, nil
end

function table.foreach(subject, visit)
  for key, value in ordered_next, subject do
    local result = visit(key, value)
    if result ~= nil then return result end
  end
end

-- Park and Miller's generator, whose products fit a double exactly.
local MODULUS, MULTIPLIER = 2147483647, 48271
local state = 20060101

function math.random(low, high)
  state = state * MULTIPLIER % MODULUS
  if not low then return state / MODULUS end
  if not high then low, high = 1, low end
  low, high = floor(low), floor(high)
  if low > high then error("math.random was given an empty range", 2) end
  return low + floor(state / MODULUS * (high - low + 1))
end

function math.randomseed() end
