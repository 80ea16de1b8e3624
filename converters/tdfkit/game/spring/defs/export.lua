-- Writes tables as JSON in the way that the engine reads them: keys in lower case, inherited keys included.
local ours = ...
local next, rawget, type, tostring = next, rawget, type, tostring
local byte, find, format, gsub, lower = string.byte, string.find, string.format, string.gsub, string.lower
local sub, concat, getmetatable, huge = string.sub, table.concat, debug.getmetatable, math.huge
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
local labels = memo(function(name) return "," .. quote(name) .. ":" end)
local without_comma = memo(function(label) return sub(label, 2) end)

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

local pieces, count, open = {}, 0, {}

local function write(text)
  count, room = count + 1, room - #text
  pieces[count] = text
end

-- Takes the comma off the first entry of an object, which is at this place if there is one.
local function close(first)
  if count >= first then pieces[first] = without_comma[pieces[first]] end
  write("}")
  if room < 0 then host.stop("output") end
end

-- Leaves out the keys in `skipped`, and adds to `scripts` the script that changed each dotted path.
local function encode(subject, depth, skipped, scripts, prefix)
  if scripts and changes[subject] then
    for key, script in next, changes[subject] do
      if names[key] then scripts[prefix .. names[key]] = script end
    end
  end
  open[subject] = true
  write("{")
  local first = count + 1
  local entries = inherited(subject) and with_ancestors(subject) or subject
  for key, value in next, entries do
    local name = names[key]
    -- Of two spellings of a key, the engine keeps the one in lower case.
    if name == key or name and (type(key) ~= "string" or rawget(entries, name) == nil) then
      local text = value ~= value and '"nan"' or scalars[value]
      if text then
        local label = labels[name]
        pieces[count + 1], pieces[count + 2] = label, text
        count, room = count + 2, room - #label - #text
      elseif type(value) == "table" and depth < DEEPEST and not (open[value] or skipped[name]) then
        write(labels[name])
        encode(value, depth + 1, skipped, scripts, scripts and prefix .. name .. ".")
      end
    end
  end
  open[subject] = nil
  close(first)
end

local NOTHING, OWN_DEFINITIONS = {}, { weapondefs = true, featuredefs = true }
local OWNED_KINDS = { weapondefs = "weapon", featuredefs = "feature" }

local function each_definition(subject, visit)
  for key, value in next, subject do
    if names[key] and type(value) == "table" then visit(key, value) end
  end
end

-- The report starts with what Lua files return, written before any other script can change it.
write('{"written":[')
local places, recorded = {}, 0

local function record(kind, name, path, definition, owner)
  write(recorded > 0 and ",[" or "[")
  write(concat({ quote(kind), quote(names[name]), quote(path), quote(owner), "" }, ","))
  encode(definition, 1, OWN_DEFINITIONS)
  write("]")
  places[definition], recorded = recorded, recorded + 1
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

local function write_loaded(root)
  write("{")
  local first = count + 1
  each_definition(root, function(key, definition)
    local name, scripts = names[key], {}
    if name ~= key and type(key) == "string" and rawget(root, name) ~= nil then return end
    write(labels[name])
    write("[")
    encode(definition, 1, OWN_DEFINITIONS, scripts, "")
    write("," .. (places[definition] or "null") .. ",")
    scripts[""] = changes[root] and changes[root][key]
    encode(scripts, 1, NOTHING)
    write("]")
  end)
  close(first)
end

function ours.report(roots, notes)
  notes.faults, notes.included = ours.faults, ours.included
  write('],"notes":')
  encode(notes, 1, NOTHING)
  write(',"loaded":{')
  local first = count + 1
  for kind, root in next, roots do
    write(labels[kind])
    write_loaded(root)
  end
  close(first)
  write("}")
  return concat(pieces)
end
