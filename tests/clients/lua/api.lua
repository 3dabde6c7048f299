-- The part of Tabletop Simulator's API that our scripts may use, and the checks that C# makes on what it is handed.
-- Each behaviour of the stand-in names its source:
--   [api FILE]  docs/FILE of github.com/Berserk-Games/Tabletop-Simulator-API, at 4146a0a
--   [moonsharp FILE]  Interpreter/FILE of github.com/Berserk-Games/moonsharp, at fbb2c22
--   [unity NAME]  Unity's UnityEngine.Networking source
--   [reported]  seen in the game by a modder: knowledge/verified-behaviours.md of github.com/GeneticMarauder/draft-duel
--   [assumed]  not documented, so the stand-in does what is hardest for a script

local api = {}

-- A "?" marks what may be nil. test_lua_nils.py reads this table too.
api.SIGNATURES = {
  -- [api base.md]
  broadcastToAll = "string colour?",
  getObjectsWithTag = "string",
  getSeatedPlayers = "",
  printToAll = "string colour?",
  printToColor = "string seat colour?",
  spawnObject = "table",
  -- [api wait.md]
  condition = "function function number? function?",
  frames = "function number?",
  time = "function number",
  -- [api webrequest/manager.md, webrequest/instance.md]
  custom = "string string boolean string? table function",
  dispose = "",
  getResponseHeader = "string",
  -- [api ui.md]
  setXmlTable = "table table?",
  -- [api player/manager.md, player/instance.md]
  getColors = "",
  getPlayers = "",
  showInputDialog = "string string function",
  showMemoDialog = "string string function",
  -- [api object.md]
  addTag = "string",
  clearButtons = "",
  createButton = "table",
  destruct = "",
  getBoundsNormalized = "",
  getPosition = "",
  getRotationValue = "",
  getScale = "",
  hasTag = "string",
  isDestroyed = "",
  roll = "",
  setColorTint = "colour",
  setCustomObject = "table",
  setDescription = "string",
  setInvisibleTo = "table",
  setLock = "boolean",
  setName = "string",
  setPosition = "vector",
  setRotation = "vector",
  setRotationValue = "number",
  setScale = "vector",
  setVelocity = "vector",
}

-- [api player/colors.md]
api.COLOURS = {"White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "Grey", "Black"}

function api.set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local SEATS = api.set_of(table.concat(api.COLOURS, " "))

local function is_triple(value, least, most)
  for index = 1, 3 do
    local number = type(value) == "table" and value[index]
    if not (type(number) == "number" and number >= least and number <= most) then return false end
  end
  return true
end

--- [api types.md]
function api.is(kind, value)
  if kind:sub(-1) == "?" then return value == nil or api.is(kind:sub(1, -2), value) end
  if kind == "vector" then return is_triple(value, -1000, 1000) end
  if kind == "colour" then return is_triple(value, 0, 1) end
  if kind == "seat" then return SEATS[value] == true end
  return type(value) == kind
end

--- Holds a table of parameters to the documented names and types.
function api.check_fields(name, given, kinds)
  for field in pairs(given) do assert(kinds[field], name .. " has no parameter " .. tostring(field)) end
  for field, kind in pairs(kinds) do
    assert(api.is(kind, given[field]), name .. ": " .. field .. " must be a " .. kind)
  end
end

--- What has been refused. A script may catch the error, but the scene still fails.
api.refused = {}

local function checked(name, run)
  local kinds = {}
  for kind in assert(api.SIGNATURES[name], name):gmatch("%S+") do kinds[#kinds + 1] = kind end
  local function call(...)
    local given = {...}
    assert(given[#kinds + 1] == nil, name .. " was given too many arguments")
    for index, kind in ipairs(kinds) do
      local value = given[index]
      assert(api.is(kind, value), ("%s: argument %d must be a %s, not %s"):format(name, index, kind, tostring(value)))
      -- [moonsharp DataTypes/Table.cs] A key that was given nil stays, for C# to find. Lua 5.2 cannot show that, so
      -- test_lua_nils.py reads the source for it. Another interpreter's HOST may look for itself.
      if HOST and type(value) == "table" then HOST.inspect(value, name) end
    end
    return run(...)
  end
  return function(...)
    local ok, result = pcall(call, ...)
    if not ok then table.insert(api.refused, result) end
    return assert(ok, result) and result
  end
end

--- A C# object: it has these functions and the variables in `members`, and only those in `writable` can be set.
function api.class(functions, members, readable, writable)
  local methods = {}
  for name, run in pairs(functions) do methods[name] = checked(name, run) end
  local function refuse(name)
    table.insert(api.refused, "cannot access field " .. tostring(name))
    error(api.refused[#api.refused])
  end
  return setmetatable({}, {
    __index = function(_, name)
      if methods[name] then return methods[name] end
      if not (readable and readable[name] or writable and writable[name]) then refuse(name) end
      return members[name]
    end,
    __newindex = function(_, name, value)
      if not (writable and writable[name] and type(value) == "boolean") then refuse(name) end
      members[name] = value
    end,
  })
end

-- [moonsharp CoreLib/StringLib/KopiLua_StrLib.cs] A pattern sees only the low byte of a UTF-16 letter. Lua 5.2 cannot
-- do the same, so a pattern on text that is not ASCII is refused.
if not HOST then
  local find, strings = string.find, getmetatable("").__index
  for _, name in ipairs({"find", "match", "gmatch", "gsub"}) do
    local real = strings[name]
    strings[name] = function(text, pattern, from, is_plain)
      if not (name == "find" and is_plain) and find(text, "[\128-\255]") then
        table.insert(api.refused, "MoonSharp's " .. name .. " would misread " .. text:sub(1, 60))
      end
      return real(text, pattern, from, is_plain)
    end
  end
end

return api
