
-- What a mod calls --------------------------------------------------------------------------------------------------
-- Each call takes an optional callback(reply, problem).
do
  local SAVE_VERSION = 1
  local NO_GAME = {code = "no-game", detail = "No game has been started."}
  local CANCELLED = {code = "cancelled", detail = "The roll was called off, and the action with it."}

  local function with(base, additions)
    local merged = {}
    for key, value in pairs(base or {}) do merged[key] = value end
    for key, value in pairs(additions or {}) do merged[key] = value end
    return merged
  end

  --- settings: url, game, and optionally api_key, roll, fair, allow_restore, include, on_result and on_refusal.
  function Referee.new(settings)
    assert(settings.url and settings.game, "Referee.new needs a url and a game.")
    assert(not (settings.roll and settings.fair), "Choose the table's dice (roll) or a session's (fair), not both.")
    return setmetatable({settings = settings, queue = {}, saved = "", to_act = {}, notes = {}}, Referee)
  end

  function Referee:_post(job, route, body, answered)
    local session = job.session or self.session
    local path = "/games/" .. self.settings.game .. "/" .. route
    self:_call(job, "POST", path, with(body, {session = session and session.id}), answered)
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

  function Referee:_keep(result, job)
    local is_news = job.session or not job.is_load and result.state.step ~= self.state.step
    if job.session then self.session = job.session.id and job.session end
    self.state, self.receipt = result.state, result.session
    self.to_act, self.finished, self.winners = result.to_act or {}, result.finished or false, result.winners or {}
    -- Encoded here and not in onSave, which Tabletop Simulator calls every few seconds.
    self.saved = Referee.encode({
      version = SAVE_VERSION, state = self.state, session = self.session, receipt = self.receipt,
      to_act = self.to_act, finished = self.finished, winners = self.winners, notes = self.notes,
    })
    if is_news then Referee.announce(result.events or {}) else result.events, result.rolls = {}, {} end
    if self.settings.on_result then self.settings.on_result(result) end
  end

  --- Starts a game. `body` is that of `new`: players, board, options and so on. A refusal leaves the old game as it is.
  function Referee:start(body, callback)
    self:_enqueue({callback = callback, overrides = true, session = {}}, function(job)
      if not self.settings.fair then return self:_step_with_dice(job, "new", body, job.done) end
      local terms = {allow_restore = self.settings.allow_restore == true}
      self:_call(job, "POST", "/sessions", terms, function(opened, problem)
        if problem then return job.done(nil, problem) end
        job.session = {id = opened.session.id, token = opened.host_token}
        Referee.announce({{text = "The dice are committed to " .. opened.session.commitment}})
        self:_step(job, "new", with({client_seed = os.time() .. ":" .. math.random(2 ^ 30)}, body), job.done)
      end)
    end)
  end

  --- Proposes an action, such as {player = "Blue", type = "move", to = "H8"}.
  function Referee:act(action, callback)
    self:_enqueue({player = action.player, callback = callback}, function(job)
      if not self.state then return job.done(nil, NO_GAME) end
      self:_step_with_dice(job, "adjudicate", {state = self.state, action = action}, job.done)
    end)
  end

  --- Asks about the newest state, by any route that takes one, such as "actions", "view", "check" or "layout".
  function Referee:ask(route, fields, callback)
    fields = fields or {}
    self:_enqueue({player = fields.player or fields.action and fields.action.player, callback = callback}, function(job)
      if not self.state then return job.done(nil, NO_GAME) end
      self:_post(job, route, with(fields, {state = self.state}), job.done)
    end)
  end

  --- Fetches "components", "rules" or "guide": those of the game under way, unless the route has a query of its own.
  function Referee:fetch(route, callback)
    self:_enqueue({callback = callback}, function(job)
      local state, query = self.state, ""
      if state and route == "guide" then return self:_post(job, route, {state = state}, job.done) end
      if state and route == "components" and state.components then return job.done({components = state.components}) end
      if state and route == "components" and state.board then query = "?board=" .. state.board end
      if state and route == "rules" then query = "?rules_version=" .. (state.rules_version or 1) end
      self:_call(job, "GET", "/games/" .. self.settings.game .. "/" .. route .. query, nil, job.done)
    end)
  end

  --- Corrects a mis-set table. `change` is a state, or a function that edits a copy of the newest one.
  function Referee:correct(change, callback)
    self:_enqueue({callback = callback, overrides = true}, function(job)
      if not self.state then return job.done(nil, NO_GAME) end
      local state = Referee.decode(Referee.encode(type(change) == "table" and change or self.state))
      if type(change) == "function" then change(state) end
      if self.session then return self:_step(job, "restore", {step = self.state.step, state = state}, job.done) end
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

  --- Ends a fair game and reveals its seed. The reply's `session` has it.
  function Referee:close(callback)
    self:_enqueue({callback = callback}, function(job)
      if not self.session then return job.done(nil, NO_GAME) end
      self:_call(job, "POST", "/sessions/" .. self.session.id .. "/close", {}, job.done)
    end)
  end

  --- Return this from onSave.
  function Referee:save()
    return self.saved
  end

  --- A session does not go back with the table. Either the log records the rewind, or the table catches up.
  function Referee:_rejoin(job)
    self:_call(job, "GET", "/sessions/" .. self.session.id, nil, function(newest, problem)
      if problem or newest.state.step == self.state.step then return job.done(newest, problem) end
      if newest.session.allow_restore and newest.session.status == "open" then
        job.is_load = false
        return self:_step(job, "restore", {step = newest.session.step, state = self.state}, job.done)
      end
      Referee.warn_all("This game cannot be rewound: it goes on from step " .. newest.state.step .. ".")
      job.done(newest)
    end)
  end

  --- Call this from onLoad, which also runs after a rewind. The callback and on_result get a result with no events.
  function Referee:load(text, callback)
    self.queue, self.saved, self.to_act, self.notes = {}, text or "", {}, {}
    self.finished, self.winners = false, {}
    self.awaited_roll, self.state, self.session, self.receipt = nil, nil, nil, nil
    if self.saved == "" then return Referee.call_back(callback, nil, NO_GAME) end
    local ok, saved = pcall(Referee.decode, text)
    assert(ok and type(saved) == "table" and saved.version, "This save was not made by referee.lua.")
    assert(saved.version == SAVE_VERSION, "This save was made by a newer referee.lua.")
    self.state, self.session, self.receipt, self.notes = saved.state, saved.session, saved.receipt, saved.notes or {}
    self:_enqueue({callback = callback, is_load = true}, function(job)
      if self.session then return self:_rejoin(job) end
      -- The first release's saves do not say who is to act.
      if not saved.to_act then return self:_step(job, "batch", {state = self.state, actions = {}}, job.done) end
      job.done({state = saved.state, to_act = saved.to_act, finished = saved.finished, winners = saved.winners})
    end)
  end
end
