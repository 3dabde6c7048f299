-- `lua scenes.lua NAME URL` plays one scene against a live service, and prints the chat.

local simulator = require("simulator")
local name
name, REFEREE_URL = ...
local FOLDER = "../../../examples/tabletop_simulator/"
local DRAWS = {Red = {player = "Red", type = "draw"}, Blue = {player = "Blue", type = "draw"}}
dofile(FOLDER .. "referee.lua")

local function equal(actual, expected)
  assert(actual == expected, ("expected %s, not %s"):format(tostring(expected), tostring(actual)))
end

local function count_of(text)
  local count = 0
  for _, line in ipairs(simulator.chat) do count = count + (line:find(text, 1, true) and 1 or 0) end
  return count
end

local function say(colour, message)
  onChat(message, {color = colour})
  simulator.run()
end

local function client(settings)
  settings.url, settings.game, settings.api_key = REFEREE_URL, settings.game or "candyland", "sesame"
  return Referee.new(settings)
end

local function started(settings, body)
  local referee = client(settings)
  referee:start(body or {players = {"Red", "Blue"}})
  simulator.run()
  return referee
end

local function act(referee, action)
  referee:act(action)
  simulator.run()
end

local scenes = {}

function scenes.the_example_is_played_with_the_table_s_dice()
  dofile(FOLDER .. "chopper.lua")
  referee.settings.api_key = "sesame"
  onLoad("")
  say("Blue", "!new")
  say("Blue", "!shoot")
  equal(count_of("Blue: The Predator is 6 hexes away"), 1)
  equal(count_of("(chopper.ranged.range)"), 1)

  say("Blue", "!move h8")
  local before_the_shot = onSave()
  say("Blue", "!shoot")
  equal(count_of("all: Roll a die: Dutch shoots"), 1)
  simulator.throw(17)
  equal(count_of('cannot be "17"'), 1)
  simulator.throw(5)
  equal(count_of("all: Dutch hits the Predator"), 1)
  equal(referee.state.figures[5].wounds, 1)

  onLoad(before_the_shot)
  equal(referee.state.figures[5].wounds, 0)
  say("Blue", "!shoot")
  simulator.throw(4)
  equal(count_of("all: Dutch misses the Predator"), 1)
end

function scenes.calls_made_at_once_wait_their_turn()
  local referee = client({})
  referee:start({players = {"Red", "Blue"}}, function() error("A mod's own bug does not stop the queue.") end)
  for _, player in ipairs({"Red", "Red", "Blue"}) do referee:act(DRAWS[player]) end
  equal(#simulator.sent, 1)
  simulator.run()
  equal(referee.state.step, 2)
  equal(count_of("Red: It is Blue's turn, not Red's. (candyland.turn.order)"), 1)
end

function scenes.a_lost_reply_is_asked_for_again_and_counts_once()
  local referee = started({fair = true})
  simulator.sent, simulator.faults = {}, {"lost-request", "proxy", "lost-reply", "late-reply"}
  act(referee, DRAWS.Red)
  equal(#simulator.sent, 5)
  for _, request in ipairs(simulator.sent) do equal(request.data, simulator.sent[1].data) end
  equal(referee.receipt.step, 1)
  equal(count_of("all: Red draws"), 1)
end

function scenes.after_giving_up_the_table_catches_up()
  local referee = started({fair = true})
  simulator.faults = {"lost-reply", "lost-request", "lost-request", "lost-request", "lost-request"}
  act(referee, DRAWS.Red)
  equal(count_of("Red: Cannot connect"), 1)
  equal(referee.state.step, 0)
  act(referee, DRAWS.Blue)
  equal(count_of("all: Red draws"), 1)
  act(referee, DRAWS.Blue)
  equal(referee.state.step, 2)
end

function scenes.a_rewind_is_logged_where_it_is_allowed()
  local referee = started({fair = true, allow_restore = true})
  local at_the_start = referee:save()
  act(referee, DRAWS.Red)
  local reloaded = client({fair = true})
  reloaded:load(at_the_start)
  simulator.run()
  equal(reloaded.state.units[1].space, 0)
  equal(reloaded.receipt.restores, 1)
  act(reloaded, DRAWS.Red)
  equal(reloaded.state.step, 3)
end

function scenes.a_rewind_is_undone_where_it_is_not()
  local referee = started({fair = true})
  local at_the_start = referee:save()
  referee:act(DRAWS.Red)
  referee:act(DRAWS.Blue)
  referee:load(at_the_start)
  simulator.run()
  equal(count_of("cannot be rewound"), 1)
  equal(referee.state.step, 1)

  referee:load(referee:save())
  referee:close(function(reply) referee.seed = reply.session.seed end)
  simulator.run()
  equal(count_of("cannot be rewound"), 1)
  equal(#referee.seed, 64)
end

function scenes.secrets_reach_only_their_seat_and_names_stay_text()
  local referee = started({game = "xenohunters"}, {players = {"Red", "Blue", "[b]Zoë"}, setup = {eggs = {"A1"}}})
  equal(count_of("all: Warlord draws from the Military deck."), 1)
  equal(count_of("Blue: It is"), 2)
  equal(count_of("all: It is"), 0)
  equal(count_of("Armature draws"), 1)
  act(referee, {player = "[b]Zoë", type = "done"})
  equal(count_of("all: (b)Zoë is done."), 1)
end

function scenes.every_game_goes_through_the_quirks_and_a_save()
  for _, game in ipairs({"candyland", "chopper", "hamsters", "hirogen", "xenohunters"}) do
    local to_act
    local referee = started({game = game, fair = true, on_result = function(result) to_act = result.to_act end}, {})
    while to_act[1] and referee.state.step < 25 do
      local step = referee.state.step
      referee:load(referee:save())
      referee:ask("suggest", {player = to_act[1]}, function(reply) referee:act(reply.action) end)
      simulator.run()
      equal(referee.state.step, step + 1)
    end
  end
end

local ok, fault = xpcall(scenes[name], debug.traceback)
simulator.print(table.concat(simulator.chat, "\n"))
assert(ok, fault)
