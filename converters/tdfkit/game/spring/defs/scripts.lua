-- Runs the game's files, and records where they fail and what they define.
local ours = ...
local error, getfenv, ipairs, next, pcall, rawget = error, getfenv, ipairs, next, pcall, rawget
local setfenv, setmetatable, tonumber, tostring, type = setfenv, setmetatable, tonumber, tostring, type
local unpack, xpcall, select, getinfo = unpack, xpcall, select, debug.getinfo
local find, gsub, lower, match, sub = string.find, string.gsub, string.lower, string.match, string.sub
local host, checkpoint, compile, position = ours.host, ours.checkpoint, ours.compile, ours.position
local globals = _G

local LONGEST_MESSAGE = 300
local OUT_OF_MEMORY = "not enough memory"
local KIND_OF_FOLDER = { units = "unit", weapons = "weapon", features = "feature" }
local KIND_OF_SCRIPT = {
  ["gamedata/armordefs.lua"] = "armor", ["gamedata/movedefs.lua"] = "moveclass", ["gamedata/sidedata.lua"] = "side",
}
-- These only run other scripts, as a rule, so a change is put down to what they include.
local LOADERS = {
  ["gamedata/defs.lua"] = true, ["gamedata/unitdefs.lua"] = true,
  ["gamedata/featuredefs.lua"] = true, ["gamedata/weapondefs.lua"] = true,
}
local SYSTEM = [[
  Encoding Spring VFS DEFS coroutine math string table _VERSION assert error getfenv getmetatable ipairs loadstring
  next pairs pcall print rawequal rawget rawset select setfenv setmetatable tonumber tostring type unpack xpcall
]]

-- Faults

local faults, last_error = {}, nil
ours.faults = faults

function ours.fault(code, path, line, text, script)
  text = sub(text, 1, LONGEST_MESSAGE)
  faults[#faults + 1] = { code = code, path = path, line = line, text = text, script = script }
end

-- The script that is running: its `path`, its globals (`scope`), and the outermost script above it that is no
-- loader (`outer`). Changes to the definitions are compared before and after a script that `is_traced`.
local running = { scope = globals }

local function as_text(message)
  return type(message) == "string" and message or "error raised with a " .. type(message)
end

local function record_error(message, path, line)
  message = as_text(message)
  -- An error passes through each script that included the failing one, and may be raised again.
  if last_error and find(message, last_error, 1, true) then return message end
  last_error = message
  local text = match(message, "^[^\n]-:%d+: (.*)") or message
  local missing = ours.missing[match(text, "'([%w_]+)' %(a nil value%)")]
  ours.fault(missing and "missing" or "error", path or running.path, line, missing or text, running.outer)
  return message
end

local function on_error(message) return record_error(message, position()) end

-- The last error that `try` caught. It is a fault only if it stops the loader, since the game may catch it.
local caught

local function hold_error(message)
  caught = { message, position() }
  return as_text(message)
end

-- As `pcall`, with exactly three results, for Python.
function ours.try(call, ...)
  local arguments, count = { ... }, select("#", ...)
  local succeeded, first, second = xpcall(function() return call(unpack(arguments, 1, count)) end, hold_error)
  if succeeded then caught = nil end
  if not succeeded and first == OUT_OF_MEMORY then host.stop("memory") end
  return succeeded, first, second
end

function ours.loader_fault(code, path, subject)
  if caught then record_error(caught[1], caught[2], caught[3]) end
  caught = nil
  ours.fault(code, path, 0, subject)
end

-- Include

local function lowerkeys(subject, seen)
  seen[subject] = true
  local lowered = {}
  for key, value in next, subject do
    if type(value) == "table" and not seen[value] then lowerkeys(value, seen) end
    local name = type(key) == "string" and lower(key) or key
    if name ~= key then
      subject[key] = nil
      if subject[name] == nil then lowered[name] = value end
    end
  end
  for name, value in next, lowered do subject[name] = value end
  return subject
end

function ours.lowerkeys(subject)
  if type(subject) ~= "table" then error("bad argument #1 to 'lowerkeys' (table expected)", 2) end
  return lowerkeys(subject, {})
end

local system_names = {}
for name in SYSTEM:gmatch("%S+") do system_names[#system_names + 1] = name end

-- The globals of a definition file.
local function system(scope)
  local names = { lowerkeys = ours.lowerkeys }
  function names.reftable(parent, child) return setmetatable(child or {}, { __index = parent }) end
  for _, name in ipairs(system_names) do names[name] = scope[name] end
  return names
end

local function normal(path) return (gsub(lower(path), "\\", "/")) end

-- The engine refuses a path that could leave the game.
local function is_inside(path, caller)
  if type(path) ~= "string" then error("bad argument #1 to '" .. caller .. "' (string expected)", 3) end
  return not (find(path, "^[/\\]") or find(path, "^.:") or find(path, "..", 1, true))
end

-- Only the game's archive is there, not the map's, and the engine lets no script read loose files.
local function in_game(modes) return type(modes) ~= "string" or find(modes, "M", 1, true) end
local function in_engine(modes) return type(modes) ~= "string" or find(modes, "b", 1, true) end

-- By outermost script, the other files that it read.
local included = {}
ours.included = included

local function read(path)
  if running.outer then included[running.outer][normal(path)] = true end
  return host.read(path)
end

local function leave(script, succeeded, ...)
  if not succeeded and ... == OUT_OF_MEMORY then host.stop("memory", script.path) end
  if script.is_traced then checkpoint(script.path, script.scope) end
  running = script.parent
  if running.path then host.entering(running.path) end
  if not succeeded then error((...), 0) end
  if script.kind and not running.outer and type((...)) == "table" then
    ours.record_written(script.kind, script.path, (...))
  end
  return ...
end

local function run(text, path, scope)
  local folder_kind = KIND_OF_FOLDER[match(path, "^[^/]*")]
  local is_traced = not (running.outer or running.is_apart or folder_kind)
  local script = {
    path = path, scope = scope, parent = running, is_traced = is_traced,
    kind = folder_kind or KIND_OF_SCRIPT[path], outer = running.outer or (not LOADERS[path] and path or nil),
  }
  if is_traced then checkpoint(running.path, scope) end
  if script.outer then included[script.outer] = included[script.outer] or {} end
  running, last_error = script, nil
  host.entering(path)
  if not text then return leave(script, false, record_error("the file is damaged or too large", path, 0)) end
  local chunk, message = compile(text, "@" .. path, path)
  if chunk then return leave(script, xpcall(setfenv(chunk, scope), on_error)) end
  if find(text, "^\239\187\191") then
    message = path .. ":1: the engine cannot read Lua that starts with a byte order mark"
  end
  return leave(script, false, record_error(message, path, tonumber(match(message, ":(%d+): "))))
end

local function include(path, scope, modes)
  if not is_inside(path, "Include") then error("the path '" .. path .. "' leaves the game", 0) end
  if in_game(modes) and host.holds(path) then return run(read(path), normal(path), scope) end
  if in_engine(modes) then
    if normal(path) == "gamedata/system.lua" then return system(scope) end
    if host.provides(path) then return host.provided(path, scope) end
  end
  error("there is no file '" .. path .. "' to include", 0)
end
ours.include = include

function VFS.Include(path, scope, modes)
  if type(scope) ~= "table" then -- the caller's globals; a tail call has left no caller
    local caller = getinfo(2, "S")
    scope = caller and caller.what ~= "tail" and getfenv(2) or running.scope
  end
  return include(path, scope, modes)
end

function VFS.LoadFile(path, modes)
  if not is_inside(path, "LoadFile") then return end
  local text = in_game(modes) and read(path)
  if not text then return nil, "missing file" end
  return match(text, "^[^%z]*")
end

function VFS.FileExists(path, modes)
  if not is_inside(path, "FileExists") then return end
  local provided = in_engine(modes) and (normal(path) == "gamedata/system.lua" or host.provides(path))
  return provided or (in_game(modes) and host.exists(path)) or false
end

for name, list in pairs({ DirList = host.files, SubDirs = host.folders }) do
  VFS[name] = function(folder, pattern, modes, recursive)
    if not is_inside(folder, name) then return end
    return in_game(modes) and list(folder, pattern or "*", recursive == true) or {}
  end
end

-- What one file under units/, weapons/ or features/ returns. The engine goes on if it fails.
-- Games replace the loader's `setmetatable` to give these files more globals, so it is looked up there.
function ours.run_definitions(path, loader, inherited, shared)
  local scope = { Shared = shared, GetFilename = function() return path end }
  scope._G = scope
  loader.setmetatable(scope, { __index = inherited })
  local succeeded, returned = pcall(loader.VFS.Include, path, scope)
  if succeeded and type(returned) ~= "table" then ours.fault("returns-nothing", path, 0, "") end
  return succeeded and returned or nil
end

-- Options and sides, which the engine reads apart from the definitions

local function run_apart(path)
  local outer = running
  running = { scope = globals, is_apart = true }
  local succeeded, returned = pcall(include, path, setmetatable({}, { __index = globals }))
  running = outer
  return succeeded and type(returned) == "table" and returned or {}
end

local sides

function ours.sides()
  if not sides then
    sides = {} -- in case the script asks for them
    sides = run_apart("gamedata/sidedata.lua")
  end
  return sides
end

local options

-- Every value is text, as from a lobby. A switch that is off stays unset, since "0" is true to Lua.
function ours.mod_options()
  if options then return options end
  options = {}
  for _, option in ipairs(host.exists("modoptions.lua") and run_apart("modoptions.lua") or {}) do
    option = type(option) == "table" and lowerkeys(option, {}) or {}
    local default = option.def == true and 1 or option.def
    if type(option.key) == "string" and default then options[lower(option.key)] = tostring(default) end
  end
  for key, value in next, ours.options do options[key] = value end
  return options
end
