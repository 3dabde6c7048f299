
-- Taking moves back: the host at will, and a player with the consent of the others who are seated --------------------

Undo = {}
do
  local MOST_TAKEN_BACK = 20
  -- Each of the people's moves: its `player`, the `state` before it, and whether it `is_free` to take back.
  local history, vote = {}, nil

  function Undo.forget()
    history = {}
  end

  --- A bot has moved, or a move may have counted unseen. It goes back with the move before it, which needs consent.
  function Undo.require_consent()
    if history[1] then history[#history].is_free = false end
  end

  function Undo.remember(action, before, result)
    local is_free = not MOD.has_secrets and #result.rolls == 0 and action.type ~= "resign"
    history[#history + 1] = {player = action.player, state = before, is_free = is_free}
    if #history > MOST_TAKEN_BACK then table.remove(history, 1) end
  end

  local function go_back(move)
    local function done(_, problem)
      for index = problem and 0 or #history, 1, -1 do
        if history[index].state.step >= move.state.step then table.remove(history, index) end
      end
    end
    if referee.session then referee:restore(move.state.step, done) else referee:correct(move.state, done) end
  end

  function Undo.by_host()
    if referee:cancel() then
      Referee.warn_all("The host has called off the roll.")
      return Mod.tidy()
    end
    Mod.when_idle(function()
      if history[1] then return go_back(history[#history]) end
      Referee.warn(nil, "There is no move to take back since the table was loaded.")
    end)
  end

  --- A question lapses at the next step, as at a refusal.
  function Undo.lapse()
    local menus = vote and vote.menus or {}
    vote = nil
    for player, menu in pairs(menus) do
      if Panels.showing(Pieces.colour_of(player)) == menu then Choices.show(player) end
    end
  end

  local function put_to_the_vote(move, others)
    local own, missing = {menus = {}}, #others
    local function answer(player, agrees)
      Choices.show(player)
      if vote ~= own then return end
      Referee.warn_all(player .. (agrees and " agrees." or " refuses."))
      missing = missing - 1
      if not agrees then return Undo.lapse() end
      if missing == 0 then Mod.when_idle(function() if vote == own then go_back(move) end end) end
    end
    local question = move.player .. " asks to take back their last move, and all since."
    vote = own
    Referee.warn_all(question)
    for _, player in ipairs(others) do
      own.menus[player] = {text = question, buttons = {
        {label = "Agree", press = function() answer(player, true) end},
        {label = "Refuse", press = function() answer(player, false) end},
      }}
      Panels.show(Pieces.colour_of(player), own.menus[player])
    end
  end

  --- Nobody is asked about the newest move if it rolled nothing, in a game with no secrets.
  local function ask(player)
    local move, others = nil, {}
    for _, each in ipairs(history) do move = each.player == player and each or move end
    if not move then return Referee.warn(player, "You have no move to take back since the table was loaded.") end
    if move.is_free and move == history[#history] then return go_back(move) end
    for _, other in ipairs(referee.state.players) do
      if other ~= player and Referee.seat_of(other) then others[#others + 1] = other end
    end
    if #others == 0 then return Referee.warn(player, "Bots cannot agree to that. The host can take a move back.") end
    if move.asked_at == referee.state then return Referee.warn(player, "You have asked already.") end
    move.asked_at = referee.state
    Undo.lapse()
    put_to_the_vote(move, others)
  end

  function Undo.button(player)
    return {label = "Undo", press = function()
      if referee.awaited_roll then return Referee.warn(player, "A die must be rolled first.") end
      local state = referee.state
      Mod.when_idle(function() if referee.state == state then ask(player) end end)
    end}
  end
end
