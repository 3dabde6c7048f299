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
  guests.drop(colour, guests.named(label), layout, guests.cell(layout, cell))
end

--- The piece and the cell of a move or a placing, worked out apart from the mod.
local function as_a_drop(action, layout)
  local moved, home = nil, nil
  local subject = action.figure or action.character or action.piece or action.object or action.kind or action.unit
  if action.column then subject = "disc" end
  for _, piece in ipairs(layout.pieces or {}) do
    local is_named = (piece.name or piece.id) == tostring(subject or action.player)
    local is_free = not (action.column and piece.at)
    if is_named and is_free and (piece.player or action.player) == action.player then moved, home = piece, piece.at end
  end
  local quadrant = action.quadrant or home and guests.cell(layout, home).quadrant
  for _, cell in ipairs(moved and layout.cells or {}) do
    local is_named = (cell.name or cell.id) == tostring(action.to or action.where) and cell.quadrant == quadrant
    local query = ("size=%s&direction=%s&cleats=&brakes="):format(action.size or "", action.direction or "")
    if action.column then query = "column=" .. action.column end
    local is_meant = cell.means and cell.means[1] == query and not (action.cleats or action.brakes)
    if (is_named or is_meant) and cell.id ~= home then return moved, cell end
  end
end

local function thing_for(piece, layout)
  return guests.find(function(thing)
    if thing.name ~= piece.label then return false end
    return piece.at and guests.is_at(thing, guests.spot(layout, piece)) or not piece.at and thing.position.x > 18
  end)
end

local function described(action)
  return guests.ask("describe", {action = action}).description
end

local function card_named(layout, card)
  for _, piece in ipairs(layout.pieces) do
    if piece.secret and piece.pile and piece.name == tostring(card) then return piece end
  end
end

--- In a game with secrets: by the cards in the hand, or by a piece and a cell on the map.
local function play_on_the_screen(player, action)
  local layout = guests.ask("layout", {player = player})
  for _, card in ipairs(action.cards or {}) do assert(guests.click(player, "hand", card_named(layout, card).label)) end
  if action.cards then return press(player, "Done") end
  local card = action.card and card_named(layout, action.card)
  if card then return assert(guests.click(player, "hand", card.label)) end
  local piece, cell = as_a_drop(action, layout)
  local description = described(action)
  if piece and piece.at then assert(guests.click(player, "map", piece.label, piece.description)) end
  if piece and guests.click(player, "map", cell.name or cell.id, description.label) then
    return description.warning and press(player, description.label)
  end
  guests.choose(player, description)
end

--- Does what the referee's bot would: with the pieces and cards if they can say it, and otherwise by the buttons.
local function take_a_turn(player, public, has_secrets)
  local before, action = step(), guests.ask("suggest", {player = player, seed = "guest"}).action
  local piece, cell = as_a_drop(action, public)
  if has_secrets then
    play_on_the_screen(player, action)
  else
    if piece then guests.drop(player, thing_for(piece, public), public, cell) end
    if not piece or guests.button(player, "Back") then guests.choose(player, described(action)) end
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
-- examples/games/hearts/hearts.py
-- examples/games/connect-four/connect_four.py
-- examples/games/liars-dice/liars_dice.py --fair
function scenes.a_whole_game_by_pieces_cards_and_buttons()
  local settings = guests.load({script = simulator.read(path)}).MOD
  started(table.unpack(settings.seats, 1, math.max(settings.players[1], 2)))
  local glimpses, before = {}, {}
  -- Nor may a secret be an object for a single frame between one step and the next.
  local function watch()
    for key in pairs(guests.on_the_table()) do glimpses[key] = true end
  end
  local game = guests.game()
  while true do
    local public, due = guests.assert_table_is_right()
    for key in pairs(glimpses) do assert(due[key] or before[key], "All glimpsed " .. key) end
    if game.finished then break end
    assert(game.state.step < 1500, "The game does not end.")
    if game.state.step % 25 == 7 then guests.load(guests.save()) end
    before, glimpses, simulator.watch = due, {}, settings.has_secrets and watch
    take_a_turn(game.to_act[1], public, settings.has_secrets)
    game, simulator.watch = guests.game(), nil
  end
  local last = game.standings[#game.standings]
  local line = last.place .. ". " .. last.player .. (last.score and " (" .. last.score .. ")" or "")
  equal(count_of(line), 1)
  guests.load(guests.save())
  equal(things.shown_to("Red")[1].text:sub(-#line), line)
  print(("%s: %d steps, %d drops, %d cards and cells, %d buttons, %d throws, %d secrets shown, %d requests"):format(
    settings.game, step(), guests.drops, guests.taps, guests.clicks, guests.throws, guests.secrets, #simulator.sent))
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
  guests.drop("Red", thing_for(piece, layout), layout, guests.cell(layout, "2:" .. cell.name))
  equal(step(), 0)
  equal(count_of("Red: No action of yours takes"), 1)
  guests.assert_table_is_right()
end

-- chopper
function scenes.only_the_right_player_rolls_and_the_face_counts()
  local _, layout = started("Red", "Blue")
  drop("Blue", "Dutch", layout, "H8")
  local shot = described({player = "Blue", type = "shoot"})
  guests.choose("Blue", shot)
  equal(count_of("all: Blue rolls the die: Dutch shoots"), 1)
  equal(guests.button("Red", "Roll the die"), nil)
  things.click("Red", guests.button("Blue", "Roll the die"))
  things.shake("Red", guests.of_type("Dice"))
  equal(count_of("Red: It is Blue who rolls."), 1)
  drop("Blue", "Dutch", layout, "H7")
  equal(count_of("Blue: A die must be rolled first."), 1)
  things.destroy(guests.of_type("Dice"))
  equal(step(), 1)
  simulator.draws = {5}
  press("Blue", "Roll the die")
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

-- chopper
function scenes.a_save_that_is_refused_is_kept_and_not_taken_for_an_outage()
  local mod = started("Red", "Blue")
  local save = mod.Referee.decode(mod.onSave())
  save.state.figures[1].status = "asleep"
  local text = mod.Referee.encode(save)
  equal(guests.load({state = text}).Referee.decode(guests.save().state).state.figures[1].status, "asleep")
  equal(count_of('host: /state/figures/0/status: "asleep" is not known'), 1)
  equal(count_of("Once the referee is back"), 0)
end

-- chopper
function scenes.nobody_can_choose_a_die_s_face()
  local _, layout = started("Red", "Blue")
  drop("Blue", "Dutch", layout, "H8")
  local cheats = {
    function(die) things.shake("Blue", die, 6) end,
    function(die) things.knock(die, 6) things.carry("Blue", die, -22, 3) things.knock(die, 6) end,
    function(die) things.shake("Blue", die) simulator.run(1) things.knock(die, 6) end,
    function(die) things.shake("Blue", die) simulator.run(1) things.destroy(die) end,
  }
  for count, cheat in ipairs(cheats) do
    guests.choose("Blue", described({player = "Blue", type = "shoot"}))
    local die = guests.of_type("Dice")
    simulator.draws = {2}
    cheat(die)
    simulator.run(10)
    equal(count_of("all: Dutch misses the Predator"), count)
    assert(die.is_destroyed or die.face == 2)
    press("Admin", "Take back a move")
  end
end

-- xenohunters
function scenes.a_secret_is_no_object_and_nothing_is_carried()
  started("Red", "Blue")
  for _, thing in ipairs(things.all) do
    assert(thing.name ~= "Alien" or thing.position.x > 18, "The hidden Alien is on the board.")
  end
  equal(guests.click("Blue", "map", "Alien"), false)
  equal(things.carry("Red", guests.named("Alien"), 0, 0), false)
  simulator.run(1)
  assert(guests.click("Red", "map", "C3"))
  equal(step(), 1)
  guests.assert_table_is_right()
  press("Red", "What I know")
  press("Blue", "How to play")
  assert(things.dialogs.Red:find("alien", 1, true) and things.dialogs.Blue:find("Warlord", 1, true))
end

-- examples/games/hearts/hearts.py --fair
function scenes.a_hand_is_marked_while_bots_pass_and_a_wrong_card_gets_its_rule()
  simulator.seated = {"Red"}
  guests.load({script = simulator.read(path)})
  press("Admin", "New game")
  things.click("Admin", guests.button("Admin", "4 players"))
  simulator.run(1.8)
  local hand = things.shown_to("Red", "hand")
  equal(#hand + #things.shown_to("Blue", "hand"), 13)
  assert(step() < 3)
  for _, index in ipairs({11, 12, 1, 1, 13}) do assert(guests.click("Red", "hand", hand[index].text)) end
  equal(step(), 3)
  equal(things.shown_to("Red", "hand")[11].color ~= things.shown_to("Red", "hand")[1].color, true)
  press("Red", "Done")
  simulator.run(10)
  equal(count_of(("Red: Red passes")), 1)
  -- On the first trick no hand can play all its cards, unless it has nothing but clubs.
  local legal, at = {}, step()
  for _, action in ipairs(guests.ask("actions", {player = "Red"}).actions) do legal[action.card] = true end
  for _, piece in ipairs(guests.ask("layout", {player = "Red"}).pieces) do
    if piece.secret and not legal[piece.name] then
      guests.click("Red", "hand", piece.label)
      equal(count_of("(hearts.turn."), 1)
      break
    end
  end
  equal(step(), at)

  simulator.seated = {"Red", "Green"}
  things.change_seat("Green")
  simulator.run(3)
  guests.assert_table_is_right()
end

-- hamsters --fair
function scenes.two_seats_answer_at_once_and_a_double_click_counts_once()
  started("Red", "Blue")
  local function coast(player) return guests.button(player, described({player = player, type = "program"}).label) end
  local buttons = {Red = coast("Red"), Blue = coast("Blue")}
  for _, player in ipairs({"Red", "Red", "Blue"}) do things.click(player, buttons[player]) end
  simulator.run(10)
  equal(step(), 2)
  for _, request in ipairs(simulator.sent) do equal((request.data or ""):find('"state"', 1, true), nil) end
end

-- hamsters
function scenes.one_seat_s_answer_leaves_another_s_menu_open()
  started("Red", "Blue")
  local east = described({player = "Blue", type = "program", size = 1, direction = "east"})
  press("Blue", east.group .. "...")
  local button = guests.button("Blue", east.choice)
  guests.choose("Red", described({player = "Red", type = "program"}))
  equal(step(), 1)
  equal(things.shown_to("Blue")[1].text, east.group)
  things.click("Blue", button)
  simulator.run(3)
  equal(step(), 2)
end

-- hirogen --players 8
function scenes.buttons_show_at_once_however_many_actions_there_are()
  local mod = guests.load({script = simulator.read(path)})
  simulator.seated = mod.MOD.seats
  press("Admin", "New game")
  local fetch, letters = simulator.fetch, 0
  function simulator.fetch(url, ...)
    local head, text = fetch(url, ...)
    if url:sub(-8) == "/actions" then letters = letters + #text end
    return head, text
  end
  things.click("Admin", guests.button("Admin", "8 players"))
  while not guests.button("Red", "Piece 1 steps...") do
    assert(simulator.now < 60)
    simulator.run(0.05)
  end
  local at_first = letters
  simulator.run(20)
  assert(at_first < 80000 and letters > 400000, at_first .. " of " .. letters)
  local last = guests.ask("actions", {player = "Red", type = "place", after = 1500, limit = 1}).actions[1]
  guests.choose("Red", described(last))
  equal(step(), 1)
end

-- chopper
function scenes.no_piece_falls_through_a_board_that_is_still_loading()
  function simulator.watch()
    for _, thing in ipairs(things.all) do assert(not thing.is_covered, thing.name .. " fell through the board.") end
  end
  started("Red", "Blue")
  things.destroy(guests.of_type("Tile"))
  simulator.run(3)
  equal(guests.named("Dutch").locked, false)
end

-- hirogen
-- hirogen --image-url https://example.org/board.png
function scenes.a_board_that_looks_different_has_another_url()
  things.hosted = "three quadrants"
  local _, layout = started("Red", "Blue", "Green")
  equal(guests.of_type("Tile").image:match("[?&]v=(%x+)$"), layout.image_version)
  things.hosted = "four quadrants"
  guests.start(4)
  equal(guests.of_type("Tile").shows, "four quadrants")
end

-- chopper
-- chopper --fair
function scenes.undo_needs_consent_once_a_die_or_another_player_has_had_a_say()
  local _, layout = started("Red", "Blue")
  local function dutch() return guests.game().state.figures[1].at end
  press("Blue", "Undo")
  equal(count_of("Blue: You have no move to take back"), 1)
  drop("Blue", "Dutch", layout, "H8")
  press("Blue", "Undo")
  equal(dutch(), "K10")

  drop("Blue", "Dutch", layout, "H8")
  guests.choose("Blue", described({player = "Blue", type = "shoot"}))
  guests.roll_as_asked()
  local after_the_shot = step()
  press("Blue", "Undo")
  press("Red", "Refuse")
  press("Blue", "Undo")
  equal(count_of("Blue: You have asked already."), 1)
  equal(step(), after_the_shot)

  press("Admin", "Set the table right")
  press("Blue", "Undo")
  equal(guests.button("Blue", "Agree"), nil)
  press("Red", "Agree")
  equal(dutch(), "H8")
  guests.choose("Blue", described({player = "Blue", type = "shoot"}))
  guests.roll_as_asked()
  equal(count_of("all: Dutch hits") + count_of("all: Dutch misses"), 2)
  guests.assert_table_is_right()
end

-- examples/games/connect-four/connect_four.py
function scenes.a_bot_cannot_agree_to_an_undo()
  simulator.seated = {"Red"}
  guests.load({script = simulator.read(path)})
  guests.start(2)
  guests.choose("Red", described({player = "Red", type = "drop", column = "D"}))
  press("Red", "Undo")
  equal(step() .. count_of("Red: Bots cannot agree"), "21")
  press("Admin", "Take back a move")
  equal(step(), 0)
end

-- xenohunters --fair
function scenes.a_save_has_no_key_and_a_fair_one_no_state()
  local mod = started("Red", "Blue")
  equal(table.concat(things.asked), "Black: The API key of the referee at " .. mod.MOD.url)
  local save = guests.save()
  equal((simulator.read(path) .. save.state):find("sesame", 1, true), nil)
  equal(save.state:find("alien", 1, true), nil)
  guests.load(save)
  take_a_turn("Red", guests.assert_table_is_right(), true)
  equal(#things.asked, 1)
end

-- xenohunters
function scenes.a_save_of_an_earlier_release_plays_on()
  local url = guests.load({script = simulator.read(path)}).MOD.url
  local save = simulator.script(simulator.read(path)).Referee.decode(simulator.read("released-mod-save.json"))
  local from, to = save.LuaScript:find("http://127.0.0.1:8000", 1, true)
  -- The script in that save took the game to be as its docs say.
  simulator.keeps_to_the_docs, things.has_no_list_of_players = true, true
  local its_own = save.LuaScript:sub(1, from - 1) .. url .. save.LuaScript:sub(to + 1)
  for _, script in ipairs({its_own, simulator.read(path)}) do
    guests.load({script = script, state = save.LuaScriptState})
    for _ = 1, 3 do
      local before, player = step(), guests.game().to_act[1]
      guests.choose(player, described(guests.ask("suggest", {player = player, seed = "guest"}).action))
      guests.roll_as_asked()
      equal(step(), before + 1)
    end
    equal(step(), 15)
  end
  guests.assert_table_is_right()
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
  equal(things.shown_to("Red")[1].text, "The game is over. Blue won.\n1. Blue   2. Red")
  equal(count_of("had the seed"), 1)
end

simulator.play(scenes[name])
