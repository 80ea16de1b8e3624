-- Writes tables as JSON in the way that the engine reads them: keys in lower case, inherited keys included.
local ours = ...
local next, rawget, type, tostring = next, rawget, type, tostring
local byte, find, format, gsub, lower = string.byte, string.find, string.format, string.gsub, string.lower
local concat, getmetatable, huge = table.concat, debug.getmetatable, math.huge
local changes, host, room = ours.changes, ours.host, ours.output

local DEEPEST = 8
local MOST_ANCESTORS = 16

local function escape(character) return format("\\u%04x", byte(character)) end

local function quote(text) return '"' .. gsub(text, '[%c"\\]', escape) .. '"' end

local function memo(make)
  return setmetatable({}, { __index = function(known, key)
    local made = make(key)
    if made then known[key] = made end
    return made
  end })
end

local scalars = memo(function(value)
  local kind = type(value)
  if kind == "string" then return quote(value) end
  if kind == "boolean" then return tostring(value) end
  if kind ~= "number" then return nil end
  return (value == huge or value == -huge) and (value > 0 and '"inf"' or '"-inf"') or format("%.17g", value)
end)

-- JSON has only strings for keys, and to the engine "1" is not 1.
local names = memo(function(key)
  if type(key) == "number" then return format("%.14g", key) end
  if type(key) == "string" then return find(key, "^%d+$") and "'" .. key .. "'" or lower(key) end
end)
local labels = memo(function(name) return quote(name) .. ":" end)

local function inherited(subject)
  local metatable = getmetatable(subject)
  local parent = metatable and rawget(metatable, "__index")
  return type(parent) == "table" and parent or nil
end

-- One table with the keys that `subject` and its ancestors answer to.
local function with_ancestors(subject)
  local merged, taken, parent = {}, {}, subject
  for _ = 1, MOST_ANCESTORS do
    for key, value in next, parent do
      local name = names[key]
      if name and (parent == subject or not taken[name]) then
        merged[key], taken[name] = value, true
      end
    end
    parent = inherited(parent)
    if not parent then break end
  end
  return merged
end

local open = {}

-- Leaves out the keys in `skipped`, and adds to `scripts` the script that changed each dotted path.
local function encode(subject, depth, skipped, scripts, prefix)
  if scripts and changes[subject] then
    for key, script in next, changes[subject] do
      if names[key] then scripts[prefix .. names[key]] = script end
    end
  end
  open[subject] = true
  local parts, count = {}, 0
  local entries = inherited(subject) and with_ancestors(subject) or subject
  for key, value in next, entries do
    local name = names[key]
    -- Of two spellings of a key, the engine keeps the one in lower case.
    if name and (name == key or type(key) ~= "string" or rawget(entries, name) == nil) then
      local text = value ~= value and '"nan"' or scalars[value]
      if not text and type(value) == "table" and depth < DEEPEST and not (open[value] or skipped[name]) then
        text = encode(value, depth + 1, skipped, scripts, scripts and prefix .. name .. ".")
        room = room + #text -- counted already
      end
      if text then
        count = count + 1
        parts[count] = labels[name] .. text
        room = room - #parts[count] - 1
        if room < 0 then host.stop("output") end
      end
    end
  end
  open[subject] = nil
  room = room - 2
  return "{" .. concat(parts, ",") .. "}"
end

local NOTHING, OWN_DEFINITIONS = {}, { weapondefs = true, featuredefs = true }
local OWNED_KINDS = { weapondefs = "weapon", featuredefs = "feature" }

local function plain(value) return encode(value, 1, NOTHING) end

-- What Lua files returned, before any other script could change it, and each table's place in that list.
local written, places = {}, {}

local function each_definition(subject, visit)
  for key, value in next, subject do
    if names[key] and type(value) == "table" then visit(key, value) end
  end
end

local function record(kind, name, path, definition, owner)
  written[#written + 1] = "[" .. concat({
    quote(kind), quote(names[name]), quote(path), quote(owner), encode(definition, 1, OWN_DEFINITIONS),
  }, ",") .. "]"
  places[definition] = #written - 1
end

function ours.record_written(kind, path, returned)
  each_definition(returned, function(name, definition)
    if type(name) ~= "string" and kind ~= "moveclass" and kind ~= "side" then return end
    record(kind, name, path, definition, "")
    if kind ~= "unit" then return end
    each_definition(definition, function(field, own)
      if not OWNED_KINDS[names[field]] then return end
      each_definition(own, function(own_name, owned)
        record(OWNED_KINDS[names[field]], own_name, path, owned, names[name])
      end)
    end)
  end)
end

local function loaded(root)
  local parts = {}
  each_definition(root, function(key, definition)
    local name, scripts = names[key], {}
    if name ~= key and type(key) == "string" and rawget(root, name) ~= nil then return end
    local text = encode(definition, 1, OWN_DEFINITIONS, scripts, "")
    scripts[""] = changes[root] and changes[root][key]
    parts[#parts + 1] = labels[name] .. "[" .. text .. "," .. (places[definition] or "null") .. "," .. plain(scripts) .. "]"
  end)
  return "{" .. concat(parts, ",") .. "}"
end

function ours.report(roots, notes)
  local kinds = {}
  for kind, root in next, roots do kinds[#kinds + 1] = labels[kind] .. loaded(root) end
  notes.faults, notes.included = ours.faults, ours.included
  return '{"loaded":{' .. concat(kinds, ",") .. '},"written":[' .. concat(written, ",") .. '],"notes":' .. plain(notes) .. "}"
end
