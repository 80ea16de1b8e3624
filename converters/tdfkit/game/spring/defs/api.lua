-- The engine's functions and constants, as they are while it loads definitions. Files are in scripts.lua.
local ours = ...
local error, next, rawset, setmetatable, tonumber, type = error, next, rawset, setmetatable, tonumber, type
local lower, tostring, position = string.lower, tostring, ours.position

local function nothing() end

local function constant(...)
  local values, count, unpack = { ... }, select("#", ...), unpack
  return function() return unpack(values, 1, count) end
end

local function copy(subject)
  local result = {}
  for key, value in next, subject do result[key] = value end
  return result
end

-- The engine's numbers have 24 bits. Rounding to those first keeps floor(4.1 * 30) at 123, as it is there.
local function single(number)
  local scaled = number * (2 ^ 29 + 1)
  local rounded = scaled - (scaled - number)
  return rounded == rounded and rounded or number
end

for _, name in ipairs({ "floor", "ceil" }) do
  local round = math[name]
  math[name] = function(value)
    local number = tonumber(value)
    if not number then error("bad argument #1 to '" .. name .. "' (number expected, got " .. type(value) .. ")", 2) end
    return round(single(number))
  end
end

print, DontMessWithMyCase = nothing, nothing
LOG = { DEBUG = 20, INFO = 30, NOTICE = 35, DEPRECATED = 37, WARNING = 40, ERROR = 50, FATAL = 60 }
tracy = setmetatable({}, { __index = constant(nothing) })

-- One player, and the neutral team.
Spring = {
  Echo = nothing,
  Log = nothing,
  TimeCheck = function(_, timed, ...) return timed(...) end,
  GetModOptions = function() return copy(ours.mod_options()) end,
  GetModOption = function(key) return ours.mod_options()[lower(key)] end,
  GetMapOptions = function() return {} end,
  GetMapOption = nothing,
  GetTeamList = function(ally) return (ally and ally >= 0) and { ally } or { 0, 1 } end,
  GetAllyTeamList = function() return { 0, 1 } end,
  GetPlayerList = function() return { 0 } end,
  GetGaiaTeamID = constant(1),
  GetTeamLuaAI = constant(""),
  GetAIInfo = nothing,
  GetTeamInfo = function(team) return team, 0, false, false, "", team, 1, {} end,
  GetAllyTeamInfo = function() return {} end,
  GetTeamAllyTeamID = function(team) return team end,
  AreTeamsAllied = function(first, second) return first == second end,
  ArePlayersAllied = constant(true),
}

function Spring.GetSideData(wanted)
  local sides = {}
  for index, written in next, ours.sides() do
    local side = ours.lowerkeys(copy(written))
    local name, unit = side.name or "", lower(side.startunit or "")
    if wanted == index then return lower(name), unit, name end
    if type(wanted) == "string" and lower(wanted) == lower(name) then return unit, name end
    sides[index] = { sideName = lower(name), caseName = name, startUnit = unit }
  end
  return wanted == nil and sides or nil
end

Engine = {
  version = "106.0", versionFull = "106.0", versionMajor = "106", versionMinor = "0", versionPatchSet = "0",
  commitsNumber = "0", buildFlags = "", wordSize = 0, gameSpeed = 30, FeatureSupport = {},
}
Script = {
  IsEngineMinVersion = function(major, minor, commits)
    return major < 106 or (major == 106 and (minor or 0) == 0 and (commits or 0) == 0)
  end,
}
Game = {
  gameSpeed = 30, squareSize = 8, metalMapSquareSize = 16, buildSquareSize = 16, buildGridResolution = 2,
  footprintScale = 2, maxTeams = 255, maxPlayers = 251,
  speedModClasses = { Tank = 0, KBot = 1, Hover = 2, Boat = 3, Ship = 3 },
  collisionFlags = {
    noEnemies = 1, noFriendlies = 2, noFeatures = 4, noNeutrals = 8, noFireBases = 16, noNonTargets = 32,
    noGround = 64, noCloaked = 128, noUnits = 11,
  },
}
VFS = {
  RAW = "r", RAW_ONLY = "r", MOD = "M", GAME = "M", MAP = "m", BASE = "b", MENU = "e",
  ZIP = "Mmeb", ZIP_ONLY = "Mmeb", RAW_FIRST = "rMmeb", ZIP_FIRST = "Mmebr",
}

Encoding = {}

-- What depends on the map or the match. A script that reads one gets this value, and the result says so.
local ASSUMED = {
  Game = {
    gravity = 130, windMin = 5, windMax = 25, tidal = 0, waterDamage = 0, extractorRadius = 500, mapHardness = 100,
    mapX = 16, mapY = 16, mapSizeX = 8192, mapSizeZ = 8192, mapName = "", mapDescription = "", mapDamage = true,
    maxUnits = 32000, startPosType = 0,
    gameName = "", gameShortName = "", gameVersion = "", modName = "", modShortName = "", modVersion = "",
  },
}

-- By key, the full name of what a script looked for in vain, so that the error that follows can name it.
ours.missing = {}

for _, owner in ipairs({ "Spring", "VFS", "Script", "Game", "Engine", "Encoding" }) do
  local assumed = ASSUMED[owner] or {}
  setmetatable(_G[owner], { __index = function(subject, key)
    if type(key) ~= "string" then return nil end
    if assumed[key] == nil then
      ours.missing[key] = owner .. "." .. key
      return nil
    end
    local path, line = position()
    local shown = assumed[key] == "" and '""' or tostring(assumed[key])
    ours.fault("assumed", path, line, owner .. "." .. key .. " = " .. shown)
    rawset(subject, key, assumed[key])
    return assumed[key]
  end })
end
