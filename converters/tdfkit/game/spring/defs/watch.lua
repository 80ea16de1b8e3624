-- Finds which script changed which key, by comparing each table with a copy taken at the last checkpoint.
local ours = ...
local next, rawget, type = next, rawget, type

local MOST_CHECKPOINTS = 64
local ROOTS = { "DEFS", "UnitDefs", "FeatureDefs", "WeaponDefs" }

local watched, tables, copies, sizes = {}, {}, {}, {}
local checkpoints = 0

-- By table and key, the script that changed it last.
local changes = {}
ours.changes = changes

local function watch(value)
  if type(value) == "table" and not watched[value] then
    watched[value] = true
    tables[#tables + 1] = value
  end
end

local function note(subject, key, script)
  if script and not changes[subject] then changes[subject] = {} end
  if changes[subject] then changes[subject][key] = script end
end

local function compare(index, script)
  local subject, copy, size, seen = tables[index], copies[index], sizes[index], 0
  for key, value in next, subject do
    seen = seen + 1
    if copy[key] ~= value then
      if copy[key] == nil then size = size + 1 end
      copy[key] = value
      watch(value)
      note(subject, key, script)
    end
  end
  if seen < size then
    for key in next, copy do
      if rawget(subject, key) == nil then
        copy[key] = nil
        note(subject, key, script)
      end
    end
  end
  sizes[index] = seen
end

local function remember(index)
  local copy, size = {}, 0
  for key, value in next, tables[index] do
    copy[key], size = value, size + 1
    if type(value) == "table" then watch(value) end
  end
  copies[index], sizes[index] = copy, size
end

-- Puts every change since the last checkpoint down to `script`; nil stands for the engine's own rules.
function ours.checkpoint(script, scope)
  checkpoints = checkpoints + 1
  if checkpoints > MOST_CHECKPOINTS then return end
  for index = 1, #copies do compare(index, script) end
  for index = 1, #ROOTS do watch(rawget(scope, ROOTS[index])) end
  while #copies < #tables do remember(#copies + 1) end
end
