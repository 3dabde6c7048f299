
-- The mod: it keeps the table in step with the referee, and answers the game's events. MOD holds its settings ---------

Mod = {}
do
  local BOT_SECONDS, MOST_TAKEN_BACK = 1, 20
  local TRY_AGAIN = 'Once the referee is back, press "Set the table right".'
  -- `shown` is the state that the table shows, which lags while its pieces are fetched.
  local shown, is_measured, history = nil, false, {}

  function Mod.when_idle(run)
    if #referee.queue == 0 then return run() end
    Wait.condition(function() Mod.when_idle(run) end, function() return #referee.queue == 0 end)
  end

  function Mod.standing()
    if not referee.finished then return "Waiting for " .. table.concat(referee.to_act, ", ") .. "." end
    return "The game is over. " .. (#referee.winners > 0 and table.concat(referee.winners, ", ") or "Nobody") .. " won."
  end

  function Mod.remember(state)
    history[#history + 1] = state
    if #history > MOST_TAKEN_BACK then table.remove(history, 1) end
  end

  local function image_of(state)
    local url = MOD.image_url or MOD.url .. "/v1/games/" .. MOD.game .. "/board.png?players={players}"
    if state.board and not MOD.image_url then url = url .. "&board=" .. state.board end
    local from, to = url:find("{players}", 1, true)
    return from and url:sub(1, from - 1) .. #state.players .. url:sub(to + 1) or url
  end

  --- Puts the board and the pieces where they belong, and removes copies of them.
  local function arrange()
    for _, object in ipairs(getObjectsWithTag(Board.TAG)) do
      local is_ours = Board.owns(object) or Dice.owns(object) or Pieces.of(object)
      if not (is_ours or object.isDestroyed()) then object.destruct() end
    end
    if not shown then return end
    Board.lay(image_of(shown))
    Pieces.arrange()
  end

  function Mod.tidy()
    arrange()
    if not shown or referee.awaited_roll then return end
    for _, player in ipairs(shown.players) do Choices.show(player) end
  end

  --- A seat that was empty at the start is played by a bot, whenever it is still empty.
  local function let_a_bot_move()
    local state = referee.state
    for _, player in ipairs(referee.to_act) do
      if (referee.notes.bots or {})[player] and not Referee.seat_of(player) then
        return referee:ask("suggest", {player = player}, function(reply)
          if reply and referee.state == state then referee:act(reply.action) end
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
    if not referee.session then return end
    referee:close(function(reply)
      if not reply then return end
      Referee.announce({{text = "Session " .. reply.session.id .. " had the seed " .. reply.session.seed}})
    end)
  end

  --- Fetches each viewer's pieces and then shows them all at once, or nothing new if any call fails.
  local function show(result)
    local state, public, views, missing = result.state, result.pieces, {}, 1
    local function arrived()
      missing = missing - 1
      if missing > 0 or referee.state ~= state then return end
      shown = state
      Pieces.take(state.players, public or {}, views)
      Mod.tidy()
      for _, player in ipairs(referee.to_act) do Choices.fetch(player) end
      if referee.finished then reveal_the_seed() else soon_let_a_bot_move() end
    end
    local function fetch(player, keep)
      missing = missing + 1
      referee:ask("layout", {player = player}, function(layout)
        if not layout then return Referee.warn(nil, TRY_AGAIN) end
        keep(layout)
        arrived()
      end)
    end
    Choices.forget()
    Panels.clear_seats()
    if state.step == 0 then is_measured, history = false, {} end
    if not (public and is_measured) then
      fetch(nil, function(layout)
        Board.measure(layout)
        public, is_measured = layout.pieces, true
      end)
    end
    for _, player in ipairs(MOD.has_secrets and state.players or {}) do
      fetch(player, function(layout) views[player] = layout.pieces or {} end)
    end
    arrived()
  end

  referee = Referee.new({
    url = MOD.url, game = MOD.game, api_key = MOD.api_key, include = {"pieces"}, on_result = show,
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
      if not result then referee.notes = notes end
    end)
  end

  local function ask_how_many()
    local buttons = {}
    for index, count in ipairs(MOD.players) do
      buttons[index] = {label = count .. (count == 1 and " player" or " players"), press = function() start(count) end}
    end
    local loss = referee.state and not referee.finished and "This ends the game under way. " or ""
    Panels.open("Admin", loss .. "Bots take the seats that are empty.", buttons)
  end

  local function take_back()
    if referee:cancel() then return Referee.warn_all("The host has called off the roll.") end
    Mod.when_idle(function()
      local state = history[#history]
      if not state then return Referee.warn(nil, "There is no move to take back since the table was loaded.") end
      referee:correct(state, function(_, problem)
        if not problem and history[#history] == state then table.remove(history) end
      end)
    end)
  end

  local function set_right()
    arrange()
    if referee.awaited_roll then return Dice.ask_again() end
    Mod.when_idle(function() if referee.state then referee:load(referee:save()) end end)
  end

  function show_host_panel()
    Panels.show("Admin", {text = MOD.name, buttons = {
      {label = "New game", press = ask_how_many},
      {label = "Take back a move", press = take_back},
      {label = "Set the table right", press = set_right},
    }})
  end

  -- The game's events ---------------------------------------------------------------------------------------------

  function onSave()
    return referee:save()
  end

  --- The saved objects are thrown away first. Nothing promises that they are still hidden, or match the state.
  function onLoad(saved)
    arrange()
    show_host_panel()
    referee:load(saved, function(result)
      if not result and referee.state then Referee.warn(nil, TRY_AGAIN) end
    end)
  end

  local function player_at(colour)
    for _, player in ipairs(shown.players) do
      if player:lower() == colour:lower() then return player end
    end
  end

  function onObjectPickUp(colour, object)
    if MOD.has_secrets then Pieces.cloak(object, colour) end
  end

  function onObjectDrop(colour, object)
    if Dice.owns(object) then return Dice.dropped(colour) end
    if not object.hasTag(Board.TAG) then return end
    local piece, position = Pieces.of(object), object.getPosition()
    local player = piece and player_at(colour)
    if player and referee.awaited_roll then Referee.warn(player, "A die must be rolled first.") end
    local is_void = not player or referee.awaited_roll or Pieces.is_hidden_from(object, colour)
    if is_void then return Wait.frames(arrange, 1) end
    Wait.frames(function()
      Mod.when_idle(function()
        -- A step that came in between may have moved the piece, and the drop was not meant for that.
        local now = not object.isDestroyed() and Pieces.of(object)
        if now and now.at == piece.at then Choices.dropped(player, now, position) else arrange() end
      end)
    end, 1)
  end

  --- Whoever cannot see a piece could still pick it up. A copy of a hidden piece would be seen by all.
  function onPlayerAction(player, action, targets)
    local is_handling = action == Player.Action.PickUp or action == Player.Action.Select
    for _, object in ipairs(targets) do
      if Pieces.is_hidden_from(object, player.color) then return false end
      if Pieces.is_secret(object) and not is_handling then return false end
    end
    return true
  end

  function onObjectDestroy(object)
    if Pieces.of(object) or Board.owns(object) then Wait.frames(arrange, 2) end
  end

  function tryObjectEnterContainer(_, object)
    return not object.hasTag(Board.TAG)
  end

  function tryObjectRandomize(object, colour)
    return not Dice.owns(object) or Dice.allows(colour)
  end

  function onObjectRandomize(object, colour)
    if Dice.owns(object) then Dice.shaken(colour) end
  end

  function onPlayerChangeColor()
    if referee.state then soon_let_a_bot_move() end
  end
end
