-- Keeps the game's Lua away from Python, the system and bytecode.
--
-- Our Lua modules share the table `ours`, which the game never sees. Their functions use only locals,
-- since the game can change any global.
local ours = ...
local error, pcall, select, type = error, pcall, select, type
local byte, loadstring, getinfo, clock = string.byte, loadstring, debug.getinfo, os.clock

local BYTECODE_MARK = 27
local INSTRUCTIONS_BETWEEN_CHECKS = 1e6

local function results(called, succeeded, ...)
  if not called then error("not enough memory", 0) end -- the value is dropped, as it may be Python's
  if not succeeded then error((...), 0) end
  for index = 1, select("#", ...) do
    if type((select(index, ...))) == "userdata" then error("an engine function returned no Lua value", 0) end
  end
  return ...
end

-- Hides a Python function in a closure.
function ours.offer(call)
  return function(...) return results(pcall(call, ...)) end
end

local host = {}
for name, call in pairs(ours.calls) do host[name] = ours.offer(call) end
ours.host, ours.calls, ours.insert = host, nil, table.insert

-- The game's files that have been compiled, by chunk name.
local paths = {}

function ours.compile(text, name, path)
  if byte(text) == BYTECODE_MARK then return nil, "compiled Lua is not run" end
  if path then paths[name] = path end
  return loadstring(text, name)
end

-- The file and line of the innermost call that is in one of the game's files.
function ours.position()
  for level = 2, 200 do
    local frame = getinfo(level, "Sl")
    if not frame then return end
    if paths[frame.source] then return paths[frame.source], frame.currentline end
  end
end

function ours.seal()
  local compile, position, seconds, concat = ours.compile, ours.position, ours.seconds, table.concat

  -- This names the line of an endless loop. It misses coroutines and patterns, so the process is also timed.
  debug.sethook(function()
    if clock() > seconds then host.stop("time", position()) end
  end, "", INSTRUCTIONS_BETWEEN_CHECKS)

  -- Most games fit in a quarter of the limit, garbage included, so the collector first runs there.
  local pause = collectgarbage("setpause", 100 * (ours.memory / 4) / (collectgarbage("count") * 1024))
  collectgarbage()
  collectgarbage("setpause", pause)

  function _G.loadstring(text, name)
    if type(text) ~= "string" then error("bad argument #1 to 'loadstring' (string expected)", 2) end
    return compile(text, name or text)
  end

  function _G.load(read, name)
    local pieces = {}
    for piece in read do
      if piece == "" then break end
      pieces[#pieces + 1] = piece
    end
    return compile(concat(pieces), name or "=(load)")
  end

  os.setlocale("C") -- Windows would otherwise change the case of bytes in UTF-8
  string.dump = nil
  local removed = "collectgarbage debug dofile gcinfo io loadfile module newproxy os package python require"
  for name in removed:gmatch("%S+") do _G[name] = nil end
end
