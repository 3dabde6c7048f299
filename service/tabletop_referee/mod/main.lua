
-- The mod: it keeps the table in step with the referee, and answers the game's events. MOD holds its settings ---------

Mod = {}
do
  local BOT_SECONDS = 1
  -- `shown` is the state that the table shows, which lags while its pieces are fetched.
  local shown, is_measured = nil, false

  function Mod.when_idle(run)
    if #referee.queue == 0 then return run() end
    Wait.condition(function() Mod.when_idle(run) end, function() return #referee.queue == 0 end)
  end

  function Mod.say_how_to_resume(problem)
    local wait = problem.code == "unreachable" and "Once the referee is back" or "Once that is mended"
    Referee.warn(nil, wait .. ', press "Set the table right".')
  end

  function Mod.standing()
    if not referee.finished then return "Waiting for " .. table.concat(referee.to_act, ", ") .. "." end
    local places = {}
    for index, each in ipairs(referee.standings or {}) do
      places[index] = each.place .. ". " .. each.player .. (each.score and " (" .. each.score .. ")" or "")
    end
    local winners = #referee.winners > 0 and table.concat(referee.winners, ", ") or "Nobody"
    return "The game is over. " .. winners .. " won.\n" .. table.concat(places, "   ")
  end

  --- Puts the board and the pieces where they belong, and removes copies of them.
  local function arrange()
    for _, object in ipairs(getObjectsWithTag(Board.TAG)) do
      local is_ours = Board.owns(object) or Dice.owns(object) or Pieces.of(object)
      if not (is_ours or object.isDestroyed()) then object.destruct() end
    end
    if not shown then return end
    Board.lay(Board.image(shown), arrange)
    Pieces.arrange()
  end

  function Mod.tidy()
    arrange()
    if not shown or referee.awaited_roll then return end
    for _, player in ipairs(shown.players) do Choices.renew(player) end
  end

  --- A seat that was empty at the start is played by a bot, whenever it is still empty.
  local function let_a_bot_move()
    local state = referee.state
    for _, player in ipairs(referee.to_act) do
      if (referee.notes.bots or {})[player] and not Referee.seat_of(player) then
        return referee:ask("suggest", {player = player}, function(reply)
          if not reply or referee.state ~= state then return end
          Undo.require_consent()
          referee:act(reply.action)
        end)
      end
    end
  end

  local function soon_let_a_bot_move()
    local state = referee.state
    Wait.time(function()
      Mod.when_idle(function() if referee.state == state then let_a_bot_move() end end)
    end, BOT_SECONDS)
  end

  local function reveal_the_seed()
    if not referee.session or referee.receipt.status ~= "open" then return end
    referee:close(function(reply)
      if not reply then return end
      Referee.announce({{text = "Session " .. reply.session.id .. " had the seed " .. reply.session.seed}})
    end)
  end

  local function is_playing(player)
    for _, other in ipairs(referee.state.players) do
      if other == player then return true end
    end
    return false
  end

  --- Fetches the buttons, and then each viewer's pieces, which are shown all at once, or not at all if a call fails.
  local function show(result)
    local state, public, views, missing = result.state, result.pieces, {}, 1
    local function arrived()
      missing = missing - 1
      if missing > 0 or referee.state ~= state then return end
      shown = state
      Pieces.take(public or {})
      Screen.take(views, Board.image(state))
      arrange()
      if referee.finished then reveal_the_seed() else soon_let_a_bot_move() end
    end
    local function fetch(player, keep)
      missing = missing + 1
      referee:ask("layout", {player = player}, function(layout, problem)
        if not layout then return Mod.say_how_to_resume(problem) end
        keep(layout)
        arrived()
      end)
    end
    Undo.lapse()
    Listings.renew()
    for _, player in ipairs(shown and shown.players or {}) do
      if not is_playing(player) then Panels.show(Pieces.colour_of(player), nil) end
    end
    for _, player in ipairs(state.players) do Choices.renew(player) end
    if referee.finished and result.events[1] then Referee.announce({{text = Mod.standing()}}) end
    if state.step == 0 then is_measured = false end
    if not (public and is_measured) then
      fetch(nil, function(layout)
        Board.measure(layout)
        public, is_measured = layout.pieces, true
      end)
    end
    for _, player in ipairs(MOD.has_secrets and state.players or {}) do
      if Referee.seat_of(player) then fetch(player, function(layout) views[player] = layout end) end
    end
    arrived()
  end

  referee = Referee.new({
    url = MOD.url, game = MOD.game, include = {"pieces"}, on_result = show,
    fair = MOD.fair, allow_restore = true, roll = not MOD.fair and Dice.ask or nil,
  })

  -- The host's panel ----------------------------------------------------------------------------------------------

  local show_host_panel

  local function start(count)
    local taken, players, bots = {}, {}, {}
    for _, colour in ipairs(getSeatedPlayers()) do taken[colour] = true end
    for _, colour in ipairs(MOD.seats) do
      if taken[colour] then count = count - 1 end
    end
    if count < 0 then return Referee.warn(nil, "More people than that are seated.") end
    for _, colour in ipairs(MOD.seats) do
      if not taken[colour] and count > 0 then bots[colour], count = true, count - 1 end
      if taken[colour] or bots[colour] then players[#players + 1] = colour end
    end
    local body, notes = Referee.without_nils(MOD.new), referee.notes
    body.players, referee.notes = players, {bots = bots}
    show_host_panel()
    referee:start(body, function(result)
      if result then Undo.forget() else referee.notes = notes end
    end)
  end

  local function ask_how_many()
    local buttons = {}
    for index, count in ipairs(MOD.players) do
      buttons[index] = {label = count .. (count == 1 and " player" or " players"), press = function() start(count) end}
    end
    local loss = referee.step and not referee.finished and "This ends the game under way. " or ""
    Panels.open("Admin", {text = loss .. "Bots take the seats that are empty.", buttons = buttons})
  end

  local function set_right()
    arrange()
    if referee.awaited_roll then return Dice.ask_again() end
    if referee.step then referee:refresh() end
  end

  function show_host_panel()
    Panels.show("Admin", {text = MOD.name, buttons = {
      {label = "New game", press = ask_how_many},
      {label = "Take back a move", press = Undo.by_host},
      {label = "Set the table right", press = set_right},
    }})
  end

  -- The game's events ---------------------------------------------------------------------------------------------

  function onSave()
    return referee:save()
  end

  --- The saved objects are thrown away first. Nothing promises that they match the state.
  function onLoad(saved)
    arrange()
    show_host_panel()
    referee:load(saved, function(result, problem)
      if not result and referee.step then Mod.say_how_to_resume(problem) end
    end)
  end

  local function player_at(colour)
    for _, player in ipairs(shown.players) do
      if player:lower() == colour:lower() then return player end
    end
  end

  function onObjectDrop(colour, object)
    if Dice.owns(object) then return Dice.handled(colour) end
    if not object.hasTag(Board.TAG) then return end
    local piece, position = Pieces.of(object), object.getPosition()
    local player = piece and player_at(colour)
    if player and referee.awaited_roll then Referee.warn(player, "A die must be rolled first.") end
    if not player or referee.awaited_roll or MOD.has_secrets then return Wait.frames(arrange, 1) end
    Wait.frames(function()
      Mod.when_idle(function()
        -- A step that came in between may have moved the piece, and the drop was not meant for that.
        local now = not object.isDestroyed() and Pieces.of(object)
        if now and now.at == piece.at then Choices.dropped(player, now, position) else arrange() end
      end)
    end, 1)
  end

  --- In a game with secrets nothing is carried, since all would see where to. Reaching for a piece shows its moves.
  function onPlayerAction(person, action, targets)
    if not MOD.has_secrets or action ~= Player.Action.PickUp then return true end
    for _, object in ipairs(targets) do
      local piece = Pieces.of(object)
      local player = piece and player_at(person.color)
      if player then Choices.select(player, piece) end
      if piece then return false end
    end
    return true
  end

  function onObjectDestroy(object)
    if Pieces.of(object) or Board.owns(object) then Wait.frames(arrange, 2) end
  end

  function tryObjectEnterContainer(_, object)
    return not object.hasTag(Board.TAG)
  end

  function onObjectRandomize(object, colour)
    if Dice.owns(object) then Dice.handled(colour) end
  end

  --- Whoever sits down needs their buttons and their hand, and a seat that is left may be a bot's.
  function onPlayerChangeColor()
    if referee.awaited_roll then Dice.ask_again() end
    Mod.when_idle(function() if referee.state then show({state = referee.state, events = {}}) end end)
  end
end
