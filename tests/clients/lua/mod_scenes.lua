-- `lua mod_scenes.lua NAME SCRIPT` plays one scene with the script of a save that `referee mod` wrote.
-- The comment above a scene gives that command's arguments, once for each time that it is played.

local guests = require("guests")
local simulator = require("simulator")
local things = require("things")
local name, path = ...
local equal, count_of, press = simulator.equal, simulator.count_of, guests.press

local function step()
  return guests.game().state.step
end

local function started(...)
  simulator.seated = {...}
  local mod = guests.load({script = simulator.read(path)})
  guests.start(#simulator.seated)
  return mod, guests.ask("layout", {})
end

local function drop(colour, label, layout, cell)
  guests.drop(colour, guests.named(label, colour), layout, guests.cell(layout, cell))
end

--- The piece and the cell of a move or a placing, worked out apart from the mod.
local function as_a_drop(action, layout)
  local moved, home = nil, nil
  local subject = action.figure or action.character or action.piece or action.object or action.kind or action.unit
  for _, piece in ipairs(layout.pieces or {}) do
    local is_named = (piece.name or piece.id) == tostring(subject or action.player)
    if is_named and (piece.player or action.player) == action.player then moved, home = piece, piece.at end
  end
  local quadrant = action.quadrant or home and guests.cell(layout, home).quadrant
  for _, cell in ipairs(moved and layout.cells or {}) do
    local is_named = (cell.name or cell.id) == tostring(action.to or action.where) and cell.quadrant == quadrant
    local query = ("size=%s&direction=%s&cleats=&brakes="):format(action.size or "", action.direction or "")
    local is_meant = cell.means and cell.means[1] == query and not (action.cleats or action.brakes)
    if (is_named or is_meant) and cell.id ~= home then return moved, cell end
  end
end

local function thing_for(piece, colour, layout, public)
  local point = piece
  for _, other in ipairs(piece.secret and {} or public.pieces) do point = other.id == piece.id and other or point end
  return guests.find(function(thing)
    local is_there = not point.at or guests.is_at(thing, guests.spot(layout, point))
    return thing.name == piece.label and not thing.hidden_from[colour] and is_there
  end)
end

--- Does what the referee's bot would: by a drop if that can say it, and otherwise by the buttons.
local function take_a_turn(player, public, has_secrets)
  local before, action = step(), guests.ask("suggest", {player = player, seed = "guest"}).action
  local layout = has_secrets and guests.ask("layout", {player = player}) or public
  local piece, cell = as_a_drop(action, layout)
  if piece then guests.drop(player, thing_for(piece, player, layout, public), layout, cell) end
  if not piece or guests.button(player, "Back") then
    guests.choose(player, guests.ask("describe", {action = action}).description)
  end
  guests.roll_as_asked()
  simulator.run(3)
  equal(step(), before + 1)
end

local scenes = {}

-- candyland
-- chopper
-- hamsters
-- hirogen --players 3
-- xenohunters
-- examples/games/pig/pig.py
-- examples/games/liars-dice/liars_dice.py
function scenes.a_whole_game_by_drops_and_buttons()
  local settings = guests.load({script = simulator.read(path)}).MOD
  started(table.unpack(settings.seats, 1, math.max(settings.players[1], 2)))
  local viewers, glimpses, due, changes, secret_steps = {"Grey", "Teal", table.unpack(simulator.seated)}, {}, {}, 0, 0
  local mover
  -- Nor may a secret show for a single frame between one step and the next. A carrier sees what it carries.
  local function watch()
    if changes == things.changes then return end
    changes = things.changes
    for _, colour in ipairs(viewers) do
      for key in pairs(colour ~= mover and guests.sight(colour) or {}) do glimpses[#glimpses + 1] = {colour, key} end
    end
  end
  while true do
    local public, before, game = guests.ask("layout", {}), due, guests.game()
    due = {}
    for index, colour in ipairs(viewers) do
      local has_secret
      due[colour], has_secret = guests.due(settings.has_secrets and index > 2 and colour or nil, public)
      secret_steps = secret_steps + (has_secret and 1 or 0)
      guests.assert_sees(colour, due[colour])
    end
    for _, glimpse in ipairs(glimpses) do
      local colour, key = glimpse[1], glimpse[2]
      assert(due[colour][key] or before[colour][key], colour .. " glimpsed " .. key)
    end
    equal(#things.shown_to("Grey") + #things.shown_to("Teal"), 0)
    if game.finished then break end
    assert(game.state.step < 1500, "The game does not end.")
    if game.state.step % 25 == 7 then guests.load(guests.save()) end
    mover, glimpses, simulator.watch = game.to_act[1], {}, settings.has_secrets and watch
    take_a_turn(mover, public, settings.has_secrets)
    simulator.watch = nil
  end
  equal(things.shown_to("Red")[1].text:sub(1, 17), "The game is over.")
  print(("%s: %d steps, %d drops, %d clicks, %d throws, %d views with a hidden piece, %d requests"):format(
    settings.game, step(), guests.drops, guests.clicks, guests.throws, secret_steps, #simulator.sent))
end

-- chopper
function scenes.a_refused_drop_goes_back_with_its_rule()
  local _, layout = started("Red", "Blue")
  drop("Blue", "Dutch", layout, "E2")
  equal(count_of("Blue: "), 1)
  equal(count_of("(chopper.move."), 1)
  drop("Red", "Predator", layout, "E5")
  equal(count_of("(chopper.turn."), 1)
  assert(things.carry("Blue", guests.named("Dutch"), 25, 15) and things.carry("Green", guests.named("Mac"), 0, 0))
  simulator.run(3)
  equal(step(), 0)
  guests.assert_table_is_right()
  drop("Blue", "Dutch", layout, "H8")
  equal(guests.game().state.figures[1].at, "H8")
end

-- hirogen --players 3
function scenes.a_drop_in_another_quadrant_is_not_taken_for_one_s_own()
  local _, layout = started("Red", "Blue", "Green")
  local action = guests.ask("actions", {player = "Red", type = "step", limit = 1}).actions[1]
  local piece, cell = as_a_drop(action, layout)
  guests.drop("Red", thing_for(piece, "Red", layout, layout), layout, guests.cell(layout, "2:" .. cell.name))
  equal(step(), 0)
  equal(count_of("Red: No action of yours takes"), 1)
  guests.assert_table_is_right()
end

-- chopper
function scenes.only_the_right_player_rolls_and_the_face_counts()
  local _, layout = started("Red", "Blue")
  drop("Blue", "Dutch", layout, "H8")
  local shot = guests.ask("describe", {action = {player = "Blue", type = "shoot"}}).description
  guests.choose("Blue", shot)
  equal(count_of("all: Blue rolls the die: Dutch shoots"), 1)
  equal(guests.button("Red", "Roll the die"), nil)
  things.click("Red", guests.button("Blue", "Roll the die"))
  equal(things.shake("Red", guests.of_type("Dice")), false)
  drop("Blue", "Dutch", layout, "H7")
  equal(count_of("Blue: A die must be rolled first."), 1)
  things.destroy(guests.of_type("Dice"))
  press("Blue", "Roll the die")
  equal(step(), 1)
  things.faces = {5}
  guests.roll_as_asked()
  equal(guests.game().state.figures[5].wounds, 1)

  press("Admin", "Take back a move")
  equal(guests.game().state.figures[5].wounds, 0)
  guests.choose("Blue", shot)
  press("Admin", "Take back a move")
  equal(count_of("all: The host has called off the roll."), 1)
  guests.choose("Blue", shot)
  guests.start(2)
  equal(step(), 0)
  guests.assert_table_is_right()
end

-- chopper
-- chopper --fair
function scenes.a_rewind_and_a_mis_set_table_are_survived()
  local _, layout = started("Red", "Blue")
  local at_the_start = guests.save()
  drop("Blue", "Dutch", layout, "H8")
  guests.load(at_the_start)
  equal(guests.game().state.figures[1].at, "K10")
  guests.assert_table_is_right()

  things.copy(guests.named("Mac"))
  guests.named("Billy").position = {x = 3, y = 1, z = 3}
  things.destroy(guests.named("Dutch"))
  things.destroy(guests.of_type("Tile"))
  simulator.run(3)
  guests.assert_table_is_right()
  guests.named("Billy").position = {x = 3, y = 1, z = 3}
  press("Admin", "Set the table right")
  guests.assert_table_is_right()

  simulator.faults = {"lost-request", "lost-request", "lost-request", "lost-request", "lost-request"}
  guests.load(guests.save())
  simulator.run(30)
  equal(count_of("host: Once the referee is back"), 1)
  press("Admin", "Set the table right")
  drop("Blue", "Dutch", layout, "H8")
  equal(guests.game().state.figures[1].at, "H8")
  guests.assert_table_is_right()
end

-- xenohunters
function scenes.a_hidden_piece_cannot_be_handled_by_others_or_copied()
  started("Red", "Blue")
  local alien = guests.named("Alien", "Red")
  equal(alien.label, nil)
  equal(things.may("Blue", "PickUp", alien) or things.may("Grey", "Select", alien), false)
  equal(things.may("Red", "Copy", alien), false)
  equal(things.may("Red", "PickUp", alien), true)
  press("Red", "What I know")
  press("Blue", "How to play")
  assert(things.dialogs.Red:find("alien", 1, true) and things.dialogs.Blue:find("Warlord", 1, true))
end

-- hamsters --fair
function scenes.two_seats_answer_at_once_and_a_double_click_counts_once()
  started("Red", "Blue")
  local clicks = {}
  for _, player in ipairs({"Red", "Red", "Blue"}) do
    local coast = guests.ask("describe", {action = {player = player, type = "program"}}).description
    clicks[#clicks + 1] = {player, guests.button(player, coast.label)}
  end
  for _, click in ipairs(clicks) do
    things.click(click[1], guests.button(click[1], click[2].text) or click[2])
  end
  simulator.run(10)
  equal(step(), 2)
end

-- chopper --fair --board large --option death_at=over-limit
function scenes.a_bot_takes_an_empty_seat_and_a_fair_game_ends_with_its_seed()
  simulator.seated = {"Red"}
  guests.load({script = simulator.read(path)})
  guests.start(2)
  guests.load(guests.save())
  simulator.run(60)
  local game = guests.game()
  equal(game.to_act[1] .. " " .. game.state.board .. " " .. game.state.options.death_at, "Red large over-limit")
  local head, image = simulator.fetch(guests.of_type("Tile").image, "GET", nil, {})
  assert(head:find("image/png", 1, true) and image:find("PNG", 1, true), head)
  press("Red", "Resign")
  equal(step(), game.state.step)
  press("Red", "Resign")
  equal(things.shown_to("Red")[1].text, "The game is over. Blue won.")
  equal(count_of("had the seed"), 1)
end

simulator.play(scenes[name])
