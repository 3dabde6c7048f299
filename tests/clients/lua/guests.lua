-- People at the stand-in's table. They look, drop and click, and never call the script. What they ought to see, they
-- ask the referee themselves.

local simulator = require("simulator")
local things = require("things")

local guests = {drops = 0, clicks = 0, taps = 0, throws = 0, secrets = 0, cells = {}}
local script, mod

--- Loads a save: its script, what onSave gave, and its objects.
function guests.load(save)
  script, things.all = save.script or script, {}
  mod = simulator.script(script)
  for _, thing in ipairs(save.things or {}) do things.copy(thing) end
  mod.onLoad(save.state or "")
  simulator.run(6)
  return mod
end

function guests.save()
  local kept = {}
  for index, thing in ipairs(things.all) do
    kept[index] = {model = thing.model, name = thing.name, position = thing.position, tags = thing.tags}
  end
  return {state = mod.onSave(), things = kept}
end

--- The game as its save has it or, in a session, as the referee does.
function guests.game()
  local saved = mod.Referee.decode(mod.onSave())
  if not saved.session then return saved end
  local headers = {Authorization = "Bearer " .. saved.session.token}
  local _, text = simulator.fetch(mod.MOD.url .. "/v1/sessions/" .. saved.session.id, "GET", nil, headers)
  return mod.Referee.decode(text)
end

function guests.ask(route, body)
  body.state = body.state or guests.game().state
  local url = mod.MOD.url .. "/v1/games/" .. mod.MOD.game .. "/" .. route
  local _, text = simulator.fetch(url, "POST", mod.Referee.encode(body), {["X-API-Key"] = "sesame"})
  return mod.Referee.decode(text)
end

function guests.find(fits)
  for _, thing in ipairs(things.all) do
    if not thing.is_destroyed and fits(thing) then return thing end
  end
end

function guests.named(name)
  return guests.find(function(thing) return thing.name == name end)
end

function guests.of_type(kind)
  return guests.find(function(thing) return thing.type == kind end)
end

--- Where a pixel of the image lies, going by the tile itself. Turned by 180 degrees, its top is to the north.
function guests.spot(layout, point)
  local tile = guests.of_type("Tile")
  local size = things.size_of(tile)
  simulator.equal(tile.rotation.y, 180)
  assert(math.abs(size.x / size.z - layout.width / layout.height) < 0.001, "The image is stretched.")
  local east, north = point.x / layout.width - 0.5, 0.5 - point.y / layout.height
  return tile.position.x + east * size.x, tile.position.z + north * size.z
end

function guests.is_at(thing, x, z)
  return math.abs(thing.position.x - x) + math.abs(thing.position.z - z) < 0.001
end

function guests.cell(layout, id)
  for _, cell in ipairs(layout.cells) do
    if cell.id == id then return cell end
  end
end

--- People do not hit the very middle.
function guests.drop(colour, thing, layout, cell)
  local x, z = guests.spot(layout, cell)
  assert(things.carry(colour, thing, x + 0.2, z - 0.15), colour .. " cannot pick up " .. thing.name)
  guests.drops = guests.drops + 1
  simulator.run(3)
end

function guests.button(audience, label)
  for _, shown in ipairs(things.shown_to(audience)) do
    local is_more = label == "More" and shown.text:sub(1, 6) == "More ("
    if shown.onClick and (shown.text == label or is_more) then return shown end
  end
end

--- Clicks a button, on whichever page it is. Gives false if there is none.
function guests.try(audience, label)
  local more = guests.button(audience, "More")
  for _ = 1, more and tonumber(more.text:match("of (%d+)")) or 1 do
    local button = guests.button(audience, label)
    if button or more then things.click(audience, button or guests.button(audience, "More")) end
    simulator.run(button and 3 or 0.2)
    if button then
      guests.clicks = guests.clicks + 1
      return true
    end
  end
  return false
end

--- Clicks a card in a seat's "hand", or a piece or a cell on its "map". Gives false if there is none.
function guests.click(colour, part, label, tooltip)
  for _, shown in ipairs(things.shown_to(colour, part)) do
    if shown.text == label and (tooltip or shown.tooltip) == shown.tooltip then
      things.click(colour, shown)
      guests.taps = guests.taps + 1
      simulator.run(3)
      return true
    end
  end
  return false
end

function guests.press(audience, label)
  if not guests.try(audience, label) then error(audience .. " has no button " .. label, 2) end
end

function guests.start(players)
  guests.press("Admin", "New game")
  guests.press("Admin", players .. " players")
  simulator.run(10)
end

--- Finds an action among a seat's buttons, by the referee's description of it.
function guests.choose(colour, description)
  local plain = mod.Referee.plain
  if not guests.try(colour, plain(description.label)) then
    guests.press(colour, plain(description.group or description.label) .. "...")
    guests.press(colour, plain(description.choice))
  end
  if description.warning then
    simulator.equal(things.shown_to(colour)[1].text, description.warning)
    guests.press(colour, plain(description.label))
  end
end

--- Whoever is asked for a die throws it, by turns with a shake, a drop and the button.
function guests.roll_as_asked()
  for _, colour in ipairs(simulator.seated) do
    if guests.button(colour, "Roll the die") then
      local die = guests.of_type("Dice")
      guests.throws = guests.throws + 1
      if guests.throws % 3 == 0 then guests.press(colour, "Roll the die") end
      if guests.throws % 3 == 1 then assert(things.shake(colour, die)) end
      if guests.throws % 3 == 2 then assert(things.carry(colour, die, -22, 3)) end
      simulator.run(6)
      return guests.roll_as_asked()
    end
  end
end

-- What each colour is shown -------------------------------------------------------------------------------------------

local function sign(name, x, z, has_board)
  -- The board lies within 18 by 13 of the table's middle.
  if not has_board or math.abs(x) > 18 or math.abs(z) > 13 then return name .. " off the board" end
  return ("%s at %d, %d"):format(name, math.floor(x * 20 + 0.4321), math.floor(z * 20 + 0.4321))
end

local function tally(counts, key)
  counts[key] = (counts[key] or 0) + 1
end

--- The objects, which everyone sees: a count for each piece's name and place.
function guests.on_the_table()
  local seen = {}
  for _, thing in ipairs(things.all) do
    local is_piece = thing.type ~= "Tile" and thing.type ~= "Dice"
    if is_piece and not thing.is_destroyed and not thing.is_covered and thing.position.y > 0 then
      tally(seen, sign(thing.name, thing.position.x, thing.position.z, #guests.cells > 0))
    end
  end
  return seen
end

local function assert_same(where, seen, due)
  for key, count in pairs(seen) do assert(due[key] == count, where .. " shows " .. key) end
  for key in pairs(due) do assert(seen[key], where .. " does not show " .. key) end
end

--- What the referee says that a spectator may see.
function guests.due(public)
  local due = {}
  guests.cells = public.cells
  for _, piece in ipairs(public.pieces) do
    local x, z
    if piece.at then x, z = guests.spot(public, piece) end
    tally(due, sign(mod.Referee.plain(piece.label), x, z, piece.at))
  end
  return due
end

--- A seat's hand has its secrets that are off the board, and its map each piece where the seat knows it to be.
local function assert_screen_is_right(player)
  local layout, hand, held, on_map = guests.ask("layout", {player = player}), {}, {}, {}
  for _, shown in ipairs(things.shown_to(player, "hand")) do tally(hand, shown.text) end
  for _, piece in ipairs(layout.pieces) do
    if piece.secret then guests.secrets = guests.secrets + 1 end
    if piece.secret and not piece.at then tally(held, piece.label) end
    if piece.at then on_map[#on_map + 1] = piece end
  end
  assert_same(player .. "'s hand", hand, held)
  local map = things.shown_to(player, "map")
  simulator.equal(#map, #on_map)
  for index, piece in ipairs(on_map) do
    local shown = map[index]
    local x, y = shown.offsetXY:match("(%S+) (%S+)")
    local east, south = x + shown.width / 2, shown.height / 2 - y
    assert(math.abs(east - piece.x / layout.width * shown.panel.width) < 3, piece.label .. " is misplaced.")
    assert(math.abs(south - piece.y / layout.height * shown.panel.height) < 3, piece.label .. " is misplaced.")
    simulator.equal(shown.text, piece.label)
  end
end

--- Gives a spectator's layout.
function guests.assert_table_is_right()
  local public = guests.ask("layout", {})
  local due = guests.due(public)
  assert_same("The table", guests.on_the_table(), due)
  for _, player in ipairs(mod.MOD.has_secrets and simulator.seated or {}) do assert_screen_is_right(player) end
  for _, part in ipairs({"hand", "map"}) do simulator.equal(#things.shown_to("Grey", part), 0) end
  simulator.equal(#things.shown_to("Grey") + #things.shown_to("Teal"), 0)
  return public, due
end

return guests
