-- `lua scenes.lua NAME URL` plays one scene against a live service, and prints the chat.

local simulator = require("simulator")
local things = require("things")
local name, url, given = ...
local FOLDER = "../../../examples/tabletop_simulator/"
local DRAWS = {Red = {player = "Red", type = "draw"}, Blue = {player = "Blue", type = "draw"}}
local equal, count_of = simulator.equal, simulator.count_of
local Referee = simulator.script(simulator.read(FOLDER .. "referee.lua")).Referee

local function the_example()
  local script = simulator.read(FOLDER .. "referee.lua") .. simulator.read(FOLDER .. "chopper.lua")
  local mod = simulator.script(script, {REFEREE_URL = url})
  local _, die = things.spawn({type = "Die_6"})
  mod.onLoad("")
  local function say(colour, message)
    mod.onChat(message, {color = colour})
    simulator.run()
  end
  local function throw(face)
    simulator.draws = {face}
    things.shake("Blue", die, 6)
    simulator.run()
  end
  return mod, say, throw
end

local function client(settings)
  settings.url, settings.game = url, settings.game or "candyland"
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
  local mod, say, throw = the_example()
  local referee = mod.referee
  say("Blue", "!new")
  say("Blue", "!shoot")
  equal(count_of("Blue: The Predator is 6 hexes away"), 1)
  equal(count_of("(chopper.ranged.range)"), 1)

  say("Blue", " !Move" .. Referee.decode('"\\u00a0"') .. "h8")
  say("Blue", "小明, your turn")
  local before_the_shot = mod.onSave()
  say("Blue", "!shoot")
  equal(count_of("all: Roll a die: Dutch shoots"), 1)
  throw(5)
  equal(count_of("all: Dutch hits the Predator"), 1)
  equal(referee.state.figures[5].wounds, 1)

  mod.onLoad(before_the_shot)
  equal(referee.state.figures[5].wounds, 0)
  say("Blue", "!shoot")
  throw(4)
  equal(count_of("all: Dutch misses the Predator"), 1)
end

function scenes.calls_made_at_once_wait_their_turn()
  local referee = client({})
  simulator.errors = 1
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

function scenes.every_game_goes_through_a_session_and_a_save()
  for _, game in ipairs({"candyland", "chopper", "hamsters", "hirogen", "xenohunters"}) do
    local to_act
    local referee = started({game = game, fair = true, on_result = function(result) to_act = result.to_act end}, {})
    while to_act[1] and referee.state.step < 4 do
      local step = referee.state.step
      referee:load(referee:save())
      referee:ask("suggest", {player = to_act[1]}, function(reply) referee:act(reply.action) end)
      simulator.run()
      equal(referee.state.step, step + 1)
    end
  end
end

function scenes.an_error_in_a_job_is_told_and_blocks_nothing()
  local referee = started({roll = function() error("This mod has no deck.") end})
  local codes = {}
  local function note(_, problem) codes[#codes + 1] = problem and problem.code or "ok" end
  simulator.errors = 3
  referee:act(DRAWS.Red, note)
  simulator.run()
  referee:act({player = "Red", type = print}, note)
  referee:correct(function(state) state.no.such = 1 end, note)
  referee:ask("view", {}, note)
  simulator.run()
  equal(table.concat(codes, " "), "script-error script-error script-error ok")
  equal(count_of("This mod has no deck."), 1)
  equal(#referee.queue, 0)
end

function scenes.a_die_that_nobody_rolls_is_told_and_can_be_called_off()
  local mod, say, throw = the_example()
  for _, line in ipairs({"!new", "!move H8", "!shoot", "!end-turn"}) do say("Blue", line) end
  equal(count_of("Blue: That waits for a roll: Dutch shoots"), 1)
  say("Blue", "!cancel")
  equal(mod.referee.state.step, 2)
  for _, line in ipairs({"!new", "!move H8", "!shoot", "!shoot", "!new"}) do say("Blue", line) end
  equal(count_of("The roll was called off"), 3)
  throw(6)
  equal(mod.referee.state.step, 0)
  equal(count_of("Dutch hits"), 0)
end

function scenes.every_load_calls_back_and_repeats_no_chat()
  for _, is_fair in ipairs({false, true}) do
    local referee, heard = started({fair = is_fair}), {}
    act(referee, DRAWS.Red)
    local function note(result) heard[#heard + 1] = result.state.step .. result.to_act[1] .. #result.events end
    local reloaded, lines = client({fair = is_fair, on_result = note}), #simulator.chat
    reloaded:load(referee:save(), note)
    simulator.run()
    equal(table.concat(heard, " "), "1Blue0 1Blue0")
    equal(reloaded.to_act[1], "Blue")
    reloaded:load("", function(_, problem) heard = problem.code end)
    equal(heard, "no-game")
    equal(#simulator.chat, lines)
  end
end

function scenes.a_save_of_the_first_release_goes_on()
  local referee = client({})
  referee:load(simulator.read("released-save.json"))
  equal(referee.state.players[2], "小明")
  simulator.run()
  equal(referee.to_act[1], "小明")
  act(referee, {player = "小明", type = "draw"})
  equal(referee.state.step, 2)
end

function scenes.a_refresh_repeats_no_chat()
  local referee = started({fair = true})
  act(referee, DRAWS.Red)
  referee:refresh()
  simulator.run()
  equal(count_of("all: Red draws"), 1)
end

function scenes.any_name_comes_through_whole()
  -- In UTF-16, the low bytes of ś, 小, Ģ and Ŝ are those of [, a control character, a quote and a backslash.
  local players = {"Łukaś", "小明", 'Ģ"Ŝ\\n', "Zoë 🎲"}
  local referee = started({fair = true}, {players = players})
  for index, player in ipairs(players) do
    referee:load(referee:save())
    act(referee, {player = player, type = "draw"})
    equal(referee.state.players[index], player)
    equal(count_of("all: " .. player .. " draws"), 1)
  end
  equal(Referee.decode('"\\u0141\\u5c0f\\ud83c\\udfb2\\u00e9\\n\\/"'), "Ł小🎲é\n/")
  local mixed = Referee.decode(' [1, null, {"a": null, "b": [false, -2.5]}, "\\t"] ')
  equal(Referee.encode(mixed), '[1,null,{"b":[false,-2.5]},"\\u0009"]')
  for _, broken in ipairs({"", "[1", '{"a" 1}', '["a', "<h1>", "[1 2]"}) do
    equal((pcall(Referee.decode, broken)), false)
  end
end

function scenes.components_and_rules_are_those_of_the_game_under_way()
  local referee, got = started({game = "chopper"}, {board = "large"}), {}
  for _, route in ipairs({"components", "components?board=small", "rules", "guide"}) do
    referee:fetch(route, function(reply) got[route] = reply end)
  end
  simulator.run()
  assert(#got.components.components.rows > #got["components?board=small"].components.rows)
  equal(got.rules.rules[1].id:sub(1, 8), "chopper.")
  equal(got.guide.seats[1].player, "red")
end

function scenes.a_mis_set_table_is_corrected()
  for _, is_fair in ipairs({false, true}) do
    local referee, code = started({fair = is_fair, allow_restore = true}), nil
    referee:correct(function(state) state.units[1].space = 999 end, function(_, problem) code = problem.code end)
    simulator.run()
    equal(code, "impossible-state")
    equal(referee.state.units[1].space, 0)
    referee:correct(function(state) state.units[1].space, state.turn = 12, "Blue" end)
    simulator.run()
    equal(referee.state.units[1].space, 12)
    equal(referee.to_act[1], "Blue")
    equal(referee.receipt and referee.receipt.restores, is_fair and 1 or nil)
  end
end

function scenes.a_long_reply_is_read_over_many_frames()
  local referee, took = started({}), nil
  local asked_at = simulator.now
  referee:ask("odds", {action = DRAWS.Red}, function(reply) took = reply.outcomes and simulator.now - asked_at end)
  simulator.run()
  assert(took > 0.1 + 3 / 60, took)
end

function scenes.a_wrong_result_is_asked_for_again_whatever_the_game_calls_an_error()
  for count, keeps_to_the_docs in ipairs({true, false}) do
    simulator.keeps_to_the_docs = keeps_to_the_docs
    local results = {"red", "beige"}
    local referee = started({roll = function(_, give) give(table.remove(results)) end})
    act(referee, DRAWS.Red)
    equal(count_of('cannot be "beige"'), count)
    equal(referee.step, 1)
  end
end

function scenes.the_host_is_asked_for_the_key_until_it_is_right()
  local pasted = Referee.decode('"\\ufeff sesame\\u00a0\\u200b\\r\\n"')
  things.key = nil
  local referee = started({})
  equal(count_of("host: This call needs the X-API-Key header."), 1)
  referee:start({})
  for _, typed in ipairs({"sésame", "two\nlines", "wrong", pasted}) do
    things.key = typed
    equal(referee.step, nil)
    simulator.run(1)
  end
  equal(referee.step, 0)
  equal(referee:save():find("sesame", 1, true), nil)
  local asked = table.concat(things.asked)
  assert(asked:find("A key is one line of ASCII. The API key", 1, true) and asked:find("That key is wrong.", 1, true))

  things.asked = {}
  equal(started({api_key = pasted}).step .. #things.asked, "00")
end

function scenes.a_pasted_address_works_and_a_failure_names_its_cause()
  local referee = Referee.new({url = " " .. url .. "/\n", game = "candyland"})
  referee:start({})
  simulator.run()
  equal(referee.step, 0)
  simulator.faults = {"lost-request", "lost-request", "lost-request", "lost-request", "lost-request"}
  referee:refresh()
  simulator.run()
  equal(count_of("host: Cannot connect to destination host: " .. url), 1)
  local _, fault = pcall(referee.load, referee, '{"version": 2, "notes": "cut sh')
  assert(fault:find("This save is damaged", 1, true) and fault:find("ends inside a text", 1, true), fault)
end

function scenes.a_stored_name_cannot_reverse_a_line()
  local name_of = function(json) return Referee.decode('"' .. json .. '"') end
  equal(Referee.plain(name_of("a\\u202eb\\u2066\\u2069c\\u202a")), "abc")
  equal(Referee.plain(name_of("שלום\\u200f سلام")), name_of("שלום\\u200f سلام"))
  local referee = started({roll = function(needed) Referee.warn_all(needed.player .. " rolls") end})
  local save = Referee.decode(referee:save())
  local odd = name_of("Re\\u202ed")
  save.state.players[1], save.state.turn, save.state.units[1].player = odd, odd, odd
  referee:load(Referee.encode(save))
  act(referee, {player = odd, type = "draw"})
  equal(count_of("all: Red rolls"), 1)
end

local function call(referee, method, argument)
  local got
  referee[method](referee, argument, function(reply, problem) got = problem or reply end)
  simulator.run()
  return got
end

--- A blind table with banks, whose seats are two more clients.
local function blind_table()
  local host = client({fair = true, terms = {blind_host = true, bank_seconds = 600, increment_seconds = 30}})
  local seats, red, blue = call(host, "start", {players = {"Red", "Blue"}}).seats, client({}), client({})
  equal(call(red, "join", {invitation = "小明"}).detail:sub(1, 26), "That is not an invitation.")
  simulator.faults = {"lost-reply", "lost-request", "lost-request", "lost-request", "lost-request"}
  equal(call(red, "join", {invitation = seats[1].invitation}).code, "unreachable")
  local pasted = Referee.decode('"\\u200b ' .. seats[1].invitation .. '\\u00a0\\n"')
  equal(call(red, "join", {invitation = pasted, share = "red's own"}).player, "Red")
  equal(red.receipt.awaiting[1], "Blue")
  call(blue, "join", {invitation = seats[2].invitation, share = "blue's own"})
  call(red, "wait")
  return host, red, blue
end

function scenes.seats_join_a_blind_table_and_agree_on_a_take_back_a_draw_and_a_rematch()
  local host, red, blue = blind_table()
  equal(red.receipt.client_seed:sub(-11), " blue's own")
  equal(red.state, nil)
  act(red, DRAWS.Red)
  assert(red.receipt.banks[1].seconds_left > 600)
  call(red, "propose", {kind = "undo", to = 0})
  call(blue, "wait")
  equal(blue.receipt.proposals[1].agreed[1], "Red")
  call(blue, "propose", {kind = "undo", to = 0})
  equal(blue.view.units[1].space, 0)
  equal(call(red, "propose", {kind = "draw"}).code, "stale-state")
  call(red, "propose", {kind = "draw"})
  for _, kind in ipairs({"draw", "rematch"}) do
    call(blue, "wait")
    call(blue, "propose", {kind = kind})
    call(red, "wait")
    equal(red.ending .. red.standings[2].place, "draw1")
    if kind == "draw" then call(red, "propose", {kind = "rematch"}) end
  end
  call(host, "wait")
  equal(host.ending, "draw")
  for _, seat in ipairs({red, blue}) do call(seat, "join", {invitation = seat.rematch.invitation}) end
  equal(blue.to_act[1], "Blue")
end

function scenes.a_seat_goes_to_a_bot_and_back_and_gets_a_new_token()
  local _, red = blind_table()
  call(red, "seat", {player = "Red", bot = "random"})
  call(red, "wait", {wait = 1})
  equal(red.to_act[1] .. count_of("all: Red draws"), "Blue1")
  call(red, "seat", {player = "Red", take_back = true})
  equal(red.receipt.bots, nil)
  local old = red.session.token
  simulator.faults = {"lost-reply", "lost-request", "lost-request", "lost-request", "lost-request"}
  equal(call(red, "seat", {player = "Red", reissue = true}).code, "unreachable")
  local token = call(red, "seat", {player = "Red", reissue = true}).token
  red:load(red:save())
  simulator.run()
  assert(token ~= old and red.session.token == token and red.view)
  equal(call(red, "wait", {wait = 0, sessions = {{token = old, after = 0}}}).sessions[1].code, "unauthorized")
end

function scenes.a_host_proposes_for_its_seats_and_a_rewind_over_a_proposal_is_no_restore()
  local referee = started({fair = true, allow_restore = true})
  act(referee, DRAWS.Red)
  local save = referee:save()
  call(referee, "propose", {player = "Red", kind = "abort"})
  call(referee, "propose", {player = "Blue", kind = "abort", agree = false})
  call(referee, "load", save)
  equal(referee.step .. " " .. (referee.receipt.restores or 0), "3 0")
  call(referee, "restore", 0)
  equal(referee.state.units[1].space .. " " .. referee.receipt.restores, "0 1")
  for _, player in ipairs({"Red", "Blue"}) do call(referee, "propose", {player = player, kind = "abort"}) end
  equal(referee.ending, "abort")
  equal(referee.standings, nil)
end

function scenes.a_wait_holds_up_no_move_and_tells_each_step_once()
  local referee, heard = started({fair = true}), 0
  function referee.settings.on_result() heard = heard + 1 end
  simulator.faults = {"late-reply"}
  referee:wait({wait = 0})
  referee:act(DRAWS.Red)
  simulator.run(1)
  equal(referee.step, 1)
  simulator.run()
  equal(heard .. count_of("all: Red draws"), "11")
end

-- test_lua.py plays these in turn, with `given` as a save, and sets the store back between them.
local steps = {}

function steps.start()
  print("SAVE " .. started({fair = true, allow_restore = true}):save())
end

function steps.play_on()
  local referee = client({})
  call(referee, "load", given)
  act(referee, DRAWS.Red)
  print("SAVE " .. referee:save())
end

local function assert_stopped(referee)
  equal(count_of("all: The referee's store has gone back in time."), 1)
  call(referee, "load", referee:save())
  equal(referee.receipt.rolled_back, true)
  equal(referee.receipt.step .. #referee.to_act, "00")
end

function steps.load_ahead()
  local referee = client({})
  call(referee, "load", given)
  assert_stopped(referee)
end

function steps.see_the_step_fall()
  local referee = client({})
  simulator.faults = {"lost-request", "lost-request", "lost-request", "lost-request", "lost-request"}
  equal(call(referee, "load", given).code, "unreachable")
  equal(call(referee, "act", DRAWS.Blue).code, "session-rolled-back")
  assert_stopped(referee)
end

function scenes.the_stand_in_refuses_what_the_game_would()
  local api = require("api")
  for _, line in ipairs({
    'WebRequest.custom(URL, "GET", true, "", {}, print)', 'WebRequest.custom(URL, "GET", true, nil, {Key = 1}, print)',
    'printToColor("Hello", "Green")', 'printToAll(nil)', 'spawnObject({type = "Meeple"})', 'Wait.seconds(print, 1)',
    'spawnObject({type = "Die_6"}).setPosition({1, nil, 2})',
    'UI.setXmlTable({{tag = "Text", attributes = {size = 1}}})',
  }) do
    equal((pcall(simulator.script, line, {URL = url})), false)
    assert(table.remove(api.refused), line)
  end
end

simulator.play(scenes[name] or steps[name])
