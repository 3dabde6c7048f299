
-- What a mod calls --------------------------------------------------------------------------------------------------
-- Each call takes an optional callback(reply, problem).
do
  local SAVE_VERSION = 2
  local NO_GAME = {code = "no-game", detail = "No game has been started."}
  local CANCELLED = {code = "cancelled", detail = "The roll was called off, and the action with it."}
  local with = Referee.with

  --- settings: url, game, and optionally roll, fair, allow_restore, terms, include, on_result and on_refusal.
  function Referee.new(settings)
    assert(settings.url and settings.game, "Referee.new needs a url and a game.")
    assert(not (settings.roll and settings.fair), "Choose the table's dice (roll) or a session's (fair), not both.")
    return setmetatable({settings = settings, queue = {}, saved = "", to_act = {}, notes = {}, secrets = {}}, Referee)
  end

  function Referee:_post(job, route, body, answered)
    local session = job.session or self.session
    local path = "/games/" .. self.settings.game .. "/" .. route
    self:_checked_call(job, "POST", path, with(body, {session = session and session.id}), answered)
  end

  --- A body about the game as the table has it. A session keeps its own state, and needs only the step.
  function Referee:_about(fields)
    return self.session and with({step = self.step or 0}, fields) or with(fields, {state = self.state})
  end

  --- Posts to a route that gives a result.
  function Referee:_step(job, route, body, answered)
    self:_post(job, route, with({include = self.settings.include}, body), function(result, problem)
      -- An earlier step counted though its reply was lost. Show that one before anyone acts again.
      answered(result or problem.current, problem)
    end)
  end

  --- Posts with the rolls made so far, and has the table make one more for as long as the rules ask for it.
  function Referee:_step_with_dice(job, route, body, answered)
    if not self.settings.roll or (job.session or self.session or {}).id then
      return self:_step(job, route, body, answered)
    end
    local rolls = {}
    local function post()
      self:_step(job, route, with(body, {rolls = rolls}), function(reply, problem)
        if not (problem and problem.roll) then return answered(reply, problem) end
        local needed = problem.roll
        if problem.code == "rolls-mismatch" then
          if needed.secret then Referee.warn(needed.player, problem.detail) else Referee.warn_all(problem.detail) end
          table.remove(rolls)
        end
        self.awaited_roll = needed
        for index = 2, #self.queue do
          if self.queue[index].overrides then return self:cancel() end
        end
        self.settings.roll(needed, function(result)
          if self.awaited_roll ~= needed then return end
          self.awaited_roll = nil
          self:_resume(job, function()
            rolls[#rolls + 1] = result
            post()
          end)
        end)
      end)
    end
    post()
  end

  --- A fair draw for a `roll` setting. A die that a player can hold, nudge or turn cannot be trusted to make one.
  function Referee.draw(needed)
    local heap = {}
    for index, choice in ipairs(needed.choices) do
      for _ = 1, needed.counts and needed.counts[index] or 1 do heap[#heap + 1] = choice end
    end
    return heap[math.random(#heap)]
  end

  --- Encodes now and not in onSave, which the game calls every few seconds. A session's state stays with the referee.
  function Referee:_store()
    local saved = {version = SAVE_VERSION, notes = self.notes, secrets = self.secrets}
    self.saved = Referee.encode(with(saved, self.session and {session = self.session, receipt = self.receipt} or {
      state = self.state, to_act = self.to_act, finished = self.finished, winners = self.winners,
      ending = self.ending, standings = self.standings,
    }))
  end

  function Referee:_keep(result, job)
    local step = (result.session or result.state).step
    local is_news = job.session or not job.is_load and step ~= self.step
    if job.session then self.session = job.session.id and job.session end
    self.step, self.state, self.view, self.receipt = step, result.state, result.view, result.session
    self.to_act, self.finished, self.winners = result.to_act, result.finished or false, result.winners or {}
    self.ending, self.standings, self.rematch = result.ending, result.standings, result.rematch
    self:_store()
    if is_news then Referee.announce(result.events or {}) else result.events, result.rolls = {}, {} end
    if self.settings.on_result and (is_news or not job.is_quiet) then self.settings.on_result(result) end
  end

  --- Starts a game. `body` is that of `new`: players, board, options and so on. A refusal leaves the old game as it is.
  function Referee:start(body, callback)
    self:_enqueue({callback = callback, overrides = true, session = {}}, function(job)
      if self.settings.fair then return self:_open(job, body) end
      self:_step_with_dice(job, "new", body, job.done)
    end)
  end

  function Referee:_in_game(job, run)
    self:_enqueue(job, function()
      if self.state or self.session then run(job) else job.done(nil, NO_GAME) end
    end)
  end

  --- Proposes an action, such as {player = "Blue", type = "move", to = "H8"}.
  function Referee:act(action, callback)
    self:_in_game({player = action.player, callback = callback}, function(job)
      self:_step_with_dice(job, "adjudicate", self:_about({action = action}), job.done)
    end)
  end

  --- Asks about the newest state, by any route that takes one, such as "actions", "view", "check" or "layout".
  function Referee:ask(route, fields, callback)
    fields = fields or {}
    self:_in_game({player = fields.player or fields.action and fields.action.player, callback = callback}, function(job)
      self:_post(job, route, self:_about(fields), job.done)
    end)
  end

  --- Fetches "components", "rules" or "guide": those of the game under way, unless the route has a query of its own.
  function Referee:fetch(route, callback)
    self:_enqueue({callback = callback}, function(job)
      local game, query = self.state or self.view, ""
      if game and route == "guide" then return self:_post(job, route, self:_about(), job.done) end
      if game and route == "components" and game.components then return job.done({components = game.components}) end
      if game and route == "components" and game.board then query = "?board=" .. game.board end
      if game and route == "rules" then query = "?rules_version=" .. (game.rules_version or 1) end
      self:_call(job, "GET", "/games/" .. self.settings.game .. "/" .. route .. query, nil, job.done)
    end)
  end

  --- Corrects a mis-set table. `change` is a state, or a function that edits a copy of the newest one.
  function Referee:correct(change, callback)
    self:_in_game({callback = callback, overrides = true}, function(job)
      local given = type(change) == "table" and change or self.state
      if not given then return job.done(nil, NO_GAME) end
      local state = Referee.decode(Referee.encode(given))
      if type(change) == "function" then change(state) end
      if self.session then return self:_step(job, "restore", self:_about({state = state}), job.done) end
      -- A batch of no actions has the referee check the state, and say who is to act.
      self:_step(job, "batch", {state = state, actions = {}}, function(result, problem)
        if result then Referee.warn_all("The table has been corrected.") end
        job.done(result, problem)
      end)
    end)
  end

  --- Calls off the action that waits for a roll, at once. Gives false if there is none.
  function Referee:cancel()
    if not self.awaited_roll then return false end
    self:_finish(self.queue[1], nil, CANCELLED)
    return true
  end

  --- Fetches the newest result again. In a session it has the events of every step that the table has missed.
  function Referee:refresh(callback)
    self:_in_game({callback = callback}, function(job)
      if self.session then return self:_catch_up(job, job.done) end
      self:_step(job, "batch", {state = self.state, actions = {}}, job.done)
    end)
  end

  --- Return this from onSave.
  function Referee:save()
    return self.saved
  end

  --- Call this from onLoad, which also runs after a rewind. The callback and on_result get a result with no events.
  function Referee:load(text, callback)
    self.queue, self.saved, self.to_act, self.notes, self.secrets = {}, text or "", {}, {}, {}
    self.finished, self.winners, self.ending, self.standings, self.rematch = false, {}, nil, nil, nil
    self.awaited_roll, self.step, self.state, self.view, self.session, self.receipt = nil, nil, nil, nil, nil, nil
    if self.saved == "" then return Referee.call_back(callback, nil, NO_GAME) end
    local ok, saved = pcall(Referee.decode, text)
    assert(ok, "This save is damaged, or was not made by referee.lua: " .. tostring(saved))
    assert(type(saved) == "table" and type(saved.version) == "number", "This save was not made by referee.lua.")
    assert(saved.version <= SAVE_VERSION, "This save was made by a newer referee.lua.")
    self.state, self.session, self.receipt = saved.state, saved.session, saved.receipt
    self.step = (saved.receipt or saved.state or {}).step
    self.notes, self.secrets = saved.notes or {}, saved.secrets or {}
    self:_in_game({callback = callback, is_load = true}, function(job)
      if self.session then return self:_rejoin(job) end
      -- A save of version 1 has no standings, and may not say who is to act.
      if saved.version == 1 and saved.finished ~= false then
        return self:_step(job, "batch", {state = self.state, actions = {}}, job.done)
      end
      job.done({
        state = saved.state, to_act = saved.to_act, finished = saved.finished, winners = saved.winners,
        ending = saved.ending, standings = saved.standings,
      })
    end)
  end
end
