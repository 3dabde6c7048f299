-- The stand-in's objects, screen and players. api.lua explains the sources in brackets.

local api = require("api")

-- The host answers a dialog with `key`, unless that is nil. `hosted` is the picture that any URL has now.
local things = {all = {}, screen = {}, dialogs = {}, asked = {}, key = "sesame", hosted = "a board"}
local globals, after

function things.attach(script_globals, schedule)
  globals, after, things.screen = script_globals, schedule, {}
end

local function fire(event, ...)
  if globals[event] then return globals[event](...) end
end

-- Objects [api object.md] ---------------------------------------------------------------------------------------------

-- [api built-in-object.md, custom-game-objects.md]
local TYPES = {
  BlockSquare = "Block", PlayerPawn = "Figurine", Custom_Tile = "Tile", Die_4 = "Dice", Die_6 = "Dice", Die_8 = "Dice",
  Die_10 = "Dice", Die_12 = "Dice", Die_20 = "Dice",
}
local READABLE = api.set_of("type spawning loading_custom resting held_by_color")
local WRITABLE = api.set_of("interactable use_gravity use_hands use_grid sticky")
-- [reported] A tile has no size and is not solid until its image arrives. An image is kept for ever by its URL.
local BLANK_TILE, LOADED_TILE = {x = 0, z = 0}, {x = 2.9, z = 2}
local images = {}

local function vector(triple)
  return {x = triple[1], y = triple[2], z = triple[3]}
end

--- [api events.md: onObjectDestroy] The event comes first, and the object is gone a frame later.
function things.destroy(thing)
  fire("onObjectDestroy", thing.object)
  thing.is_destroyed = true
  after(1 / 60, function()
    for index, other in ipairs(things.all) do
      if other == thing then table.remove(things.all, index) end
    end
  end)
end

function things.size_of(thing)
  local size = thing.is_loaded and LOADED_TILE or BLANK_TILE
  return {x = size.x * thing.scale.x, y = thing.scale.y, z = size.z * thing.scale.z}
end

--- [assumed] A thrown die rests a moment longer, and shows its old face until it has landed.
local function tumble(thing)
  local face = math.random(tonumber(thing.model:sub(5)))
  thing.lands_on = face
  after(0.2, function() thing.resting = false end)
  after(2, function() thing.resting, thing.face = true, thing.lands_on end)
end

--- A loose piece falls through a tile that is not solid, and is covered by it afterwards.
local function fall(thing)
  thing.is_covered = false
  after(0.3, function()
    for _, tile in ipairs(thing.locked and {} or things.all) do
      if tile.loading_custom and thing.use_gravity ~= false and thing.position.y > 0 then thing.is_covered = true end
    end
  end)
end

local function functions_of(thing)
  local function setter(name, convert)
    return function(value) thing[name] = convert and convert(value) or value end
  end
  local functions = {
    setName = setter("name"), setDescription = setter("description"), setColorTint = setter("tint"),
    setLock = setter("locked"), setScale = setter("scale", vector),
    setRotation = setter("rotation", vector), setVelocity = setter("velocity"),
    getPosition = function() return vector({thing.position.x, thing.position.y, thing.position.z}) end,
    getScale = function() return thing.scale end,
    getBoundsNormalized = function() return {size = things.size_of(thing)} end,
    getRotationValue = function() return thing.face end,
    addTag = function(tag) thing.tags[tag] = true end,
    hasTag = function(tag) return thing.tags[tag] == true end,
    clearButtons = function() thing.label = nil end,
    destruct = function() things.destroy(thing) end,
    roll = function() tumble(thing) end,
    setRotationValue = function(face) thing.face, thing.lands_on = face, face end,
    -- [reported] The game can lose the list at a pick-up, a move, a flip or a load. Here it is never kept.
    setInvisibleTo = function() end,
  }
  function functions.setPosition(position)
    thing.position = vector(position)
    fall(thing)
  end
  function functions.createButton(button)
    api.check_fields("createButton", button, {click_function = "string", label = "string?", position = "vector?",
      width = "number?", height = "number?", font_size = "number?"})
    assert(globals[button.click_function], "There is no function " .. button.click_function)
    thing.label = button.label
  end
  function functions.setCustomObject(custom)
    api.check_fields("setCustomObject", custom, {image = "string", type = "number?", thickness = "number?"})
    assert(thing.spawning, "An object that exists already shows a new image only after reload().")
    images[custom.image] = images[custom.image] or things.hosted
    thing.image, thing.shows, thing.loading_custom = custom.image, images[custom.image], true
    after(1, function() thing.loading_custom, thing.is_loaded = false, true end)
  end
  for name, run in pairs(functions) do
    functions[name] = function(...)
      assert(not thing.is_destroyed, name .. " was called on a destroyed object.")
      return run(...)
    end
  end
  functions.isDestroyed = function() return thing.is_destroyed == true end
  return functions
end

--- [api base.md: spawnObject] An object takes a moment to spawn.
function things.spawn(given)
  api.check_fields("spawnObject", given, {type = "string", position = "vector?", rotation = "vector?",
    scale = "vector?", sound = "boolean?", callback_function = "function?"})
  local thing = {
    model = given.type, type = assert(TYPES[given.type], "There is no " .. given.type), name = "", tags = {},
    position = vector(given.position or {0, 0, 0}), scale = vector(given.scale or {1, 1, 1}),
    spawning = true, loading_custom = false, resting = true, interactable = true, face = 1,
  }
  thing.object = api.class(functions_of(thing), thing, READABLE, WRITABLE)
  table.insert(things.all, thing)
  after(0.05, function()
    thing.spawning = false
    if given.callback_function then given.callback_function(thing.object) end
  end)
  return thing.object, thing
end

function things.with_tag(tag)
  local objects = {}
  for _, thing in ipairs(things.all) do
    if thing.tags[tag] then objects[#objects + 1] = thing.object end
  end
  return objects
end

--- [assumed] A save or a copy keeps an object's name, place and tags.
function things.copy(original)
  local _, thing = things.spawn({type = original.model})
  thing.name, thing.position, thing.tags = original.name, original.position, original.tags
  return thing
end

-- Players [api player/manager.md, player/instance.md, events.md] ------------------------------------------------------

local ACTIONS = {Copy = 0, Delete = 2, PickUp = 8, Select = 13}
local function colours() return {table.unpack(api.COLOURS)} end

local function player_at(colour, is_host)
  local function show(_, text) things.dialogs[colour] = text end
  local function ask(question, _, typed)
    table.insert(things.asked, colour .. ": " .. question)
    if things.key then after(0.3, function() typed(things.key, colour) end) end
  end
  local members = {color = colour, admin = is_host == true, host = is_host == true}
  return api.class({showMemoDialog = show, showInputDialog = ask}, members, api.set_of("color admin host"))
end

local function players() return {player_at("Grey"), player_at("Black", true)} end
things.Player = api.class({getColors = colours, getPlayers = players}, {Action = ACTIONS}, {Action = true})

function things.change_seat(colour)
  fire("onPlayerChangeColor", colour)
end

function things.may(colour, action, thing)
  if not thing.interactable or thing.locked and action == "PickUp" then return false end
  return fire("onPlayerAction", player_at(colour), ACTIONS[action], {thing.object}) ~= false
end

function things.carry(colour, thing, x, z)
  if not things.may(colour, "PickUp", thing) then return false end
  thing.held_by_color = colour
  fire("onObjectPickUp", colour, thing.object)
  thing.position, thing.held_by_color = {x = x, y = 3, z = z}, nil
  fire("onObjectDrop", colour, thing.object)
  return true
end

--- [api events.md: onObjectRandomize] Shaking a die in the hand counts too, and it can then be set down on any `face`.
function things.shake(colour, thing, face)
  if not thing.interactable or fire("tryObjectRandomize", thing.object, colour) == false then return false end
  if not face then tumble(thing) end
  fire("onObjectRandomize", thing.object, colour)
  if face then things.knock(thing, face) end
  return true
end

--- [api object.md: interactable] Even a die that nobody may touch can be knocked over with another object.
function things.knock(thing, face)
  thing.face, thing.lands_on = face, face
end

-- The screen [api ui.md, ui/attributes.md, ui/basicelements.md, ui/inputelements.md, ui/layoutgrouping.md] ------------

local COMMON = [[id visibility rectAlignment width height offsetXY color preferredHeight text horizontalOverflow
  resizeTextForBestFit resizeTextMaxSize outline tooltip ]]
local ATTRIBUTES = {
  Text = api.set_of(COMMON), Button = api.set_of(COMMON .. "onClick textColor"),
  Panel = api.set_of(COMMON), Image = api.set_of("image"),
  VerticalLayout = api.set_of(COMMON .. "padding spacing childForceExpandHeight"),
}

local function check_elements(elements, assets, ids)
  for _, element in ipairs(elements) do
    api.check_fields("setXmlTable", element, {tag = "string", attributes = "table", children = "table?"})
    for name, value in pairs(element.attributes) do
      assert(ATTRIBUTES[element.tag][name], element.tag .. " has no attribute " .. name)
      assert(type(value) == "number" or not value:find("<", 1, true), "This would be read as rich text: " .. value)
    end
    local id, image = element.attributes.id, element.attributes.image
    assert(not image or assets[image], "An image must name an asset.")
    assert(not (id and ids[id]), "Two elements have one id.")
    ids[id or ""] = true
    check_elements(element.children or {}, assets, ids)
  end
end

-- A change does not take effect at once.
things.UI = api.class({setXmlTable = function(elements, assets)
  local urls = {}
  for _, asset in ipairs(assets or {}) do
    api.check_fields("setXmlTable", asset, {name = "string", url = "string"})
    urls[asset.name] = asset.url
  end
  check_elements(elements, urls, {})
  after(0.05, function() things.screen = elements end)
end})

--- The attributes of each text and button that a colour sees: in its menu, or else in its "map" or its "hand".
--- An element with no `visibility` is seen by all.
function things.shown_to(audience, part)
  local shown = {}
  for _, panel in ipairs(things.screen) do
    local targets, id = panel.attributes.visibility or "", panel.attributes.id
    local is_seen = targets == "" or api.set_of((targets:gsub("|", " ")))[audience]
    for _, child in ipairs(is_seen and (id and id:match("^%a+")) == part and panel.children or {}) do
      if child.attributes.text then
        shown[#shown + 1] = setmetatable({panel = panel.attributes}, {__index = child.attributes})
      end
    end
  end
  return shown
end

--- [reported] The game's list of players takes the clicks at the top right.
function things.click(audience, button)
  if button.panel.rectAlignment == "UpperRight" and not things.has_no_list_of_players then return end
  fire(button.onClick, player_at(audience == "Admin" and "Black" or audience, audience == "Admin"), "-1", button.id)
end

return things
