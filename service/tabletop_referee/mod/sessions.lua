
-- Sessions: receipts, seats, proposals and waiting ------------------------------------------------------------------
do
  local WAIT_SECONDS = 25
  local MOVES = {action = true, timeout = true, restore = true}
  local NO_SESSION = {code = "no-game", detail = "No fair game has been started."}
  local NO_INVITATION = {code = "unauthorized", detail = "That is not an invitation. Give it with no link or quotes."}
  local ROLLED_BACK = {code = "session-rolled-back", detail = "This game has been stopped."}
  local with = Referee.with

  local function random_text(salt)
    local function part() return ("%06x"):format((math.random(2 ^ 24) + salt) % 2 ^ 24) end
    return part() .. part()
  end

  --- The same text until its call has worked, so that one whose reply was lost can be made again.
  --- The game has no secure source of chance. The referee guards a secret this short by allowing only 100 guesses.
  function Referee:_secret_for(purpose)
    self.secrets[purpose] = self.secrets[purpose] or random_text(math.floor(os.clock() * 1e7))
    self:_store()
    return self.secrets[purpose]
  end

  function Referee:_in_session(job, run)
    self:_enqueue(job, function()
      if self.session then run(job, "/sessions/" .. self.session.id) else job.done(nil, NO_SESSION) end
    end)
  end

  -- Receipts ------------------------------------------------------------------------------------------------------

  --- Holds the session to the table's receipt. If its store has lost that step, the referee stops the game.
  function Referee:_post_receipt(job, answered)
    if not (self.receipt and self.receipt.mac) then return answered() end
    self:_call(job, "POST", "/sessions/" .. self.session.id .. "/receipts", self.receipt, function(reply, problem)
      if not (reply and reply.session.rolled_back) then return answered(problem) end
      Referee.warn_all("The referee's store has gone back in time. Seen dice would come again, so play stops.")
      answered(ROLLED_BACK)
    end)
  end

  local function has_fallen(session, receipt)
    if not (session and receipt and receipt.step and session.id == receipt.id) then return false end
    if session.rolled_back then return false end
    return (session.step or -1) < receipt.step or session.step == receipt.step and session.hash ~= receipt.hash
  end

  --- A call whose reply is not believed if it has the session behind the table's receipt.
  function Referee:_checked_call(job, method, path, body, answered)
    self:_call(job, method, path, body, function(reply, problem)
      if not has_fallen((reply or problem.current or {}).session, self.receipt) then return answered(reply, problem) end
      self:_post_receipt(job, function(failure)
        if failure then answered(nil, failure) else answered(reply, problem) end
      end)
    end)
  end

  -- Keeping up ----------------------------------------------------------------------------------------------------

  --- Gets the newest result, with the events of each step since the table's. `has_moved` says if any was a move.
  function Referee:_catch_up(job, answered)
    local path, step = "/sessions/" .. (job.session or self.session).id, not job.session and self.step
    if not step then return self:_checked_call(job, "GET", path, nil, answered) end
    self:_checked_call(job, "GET", path .. "?after=" .. step - 1, nil, function(newest, problem)
      if problem then return answered(nil, problem) end
      if not newest.entries then return self:_call(job, "GET", path, nil, answered) end
      newest.events = {}
      for index = 2, #newest.entries do
        local entry = newest.entries[index]
        job.has_moved = job.has_moved or MOVES[entry.kind] or entry.carried
        for _, event in ipairs(entry.events) do table.insert(newest.events, event) end
      end
      answered(newest)
    end)
  end

  --- A session does not go back with the table. Either the log records the rewind, or the table catches up.
  function Referee:_rejoin(job)
    self:_post_receipt(job, function(failure)
      if failure and failure ~= ROLLED_BACK then return job.done(nil, failure) end
      self:_catch_up(job, function(newest, problem)
        if failure or not job.has_moved then return job.done(newest, problem) end
        if newest.state and newest.session.allow_restore and newest.session.status == "open" then
          job.is_load = false
          return self:_step(job, "restore", {step = newest.session.step, to = self.step}, job.done)
        end
        Referee.warn_all("This game cannot be rewound: it goes on from step " .. newest.session.step .. ".")
        job.done(newest)
      end)
    end)
  end

  --- Waits for bots, clocks and other seats, while other calls go on. `fields` may have `wait` and other `sessions`.
  function Referee:wait(fields, callback)
    local body = with({wait = WAIT_SECONDS}, fields)
    self:_enqueue({is_aside = true, seconds = body.wait, callback = callback}, function(job)
      if body.sessions then return self:_call(job, "POST", "/wait", body, job.done) end
      if not self.session then return job.done(nil, NO_SESSION) end
      body.sessions = {{token = self.session.token, after = self.step or -1}}
      self:_call(job, "POST", "/wait", body, function(reply, problem)
        if problem then return job.done(nil, problem) end
        self:_in_session({is_quiet = true, reply = reply, callback = callback}, function(next_job)
          self:_catch_up(next_job, next_job.done)
        end)
      end)
    end)
  end

  -- Opening and closing -------------------------------------------------------------------------------------------

  function Referee:_open(job, body)
    local terms = with({allow_restore = self.settings.allow_restore == true}, self.settings.terms)
    self:_call(job, "POST", "/sessions", terms, function(opened, problem)
      if problem then return job.done(nil, problem) end
      job.session = {id = opened.session.id, token = opened.host_token, seats = {}}
      Referee.announce({{text = "The dice are committed to " .. opened.session.commitment}})
      self:_step(job, "new", with({client_seed = random_text(0)}, body), function(result, refusal)
        for _, seat in ipairs(result and result.seats or {}) do job.session.seats[seat.player] = seat.token end
        job.done(result, refusal)
      end)
    end)
  end

  --- Takes a seat at another's table, and plays as that seat from then on. `fields` has `invitation`.
  function Referee:join(fields, callback)
    self:_enqueue({callback = callback, overrides = true, session = {}}, function(job)
      local invitation = Referee.ascii(tostring(fields.invitation)) or ""
      local id = invitation:match("^([%w_-]+)%.")
      if not id then return job.done(nil, NO_INVITATION) end
      local body = with({secret = self:_secret_for(id), share = random_text(0)}, fields)
      body.invitation = invitation
      self:_call(job, "POST", "/sessions/" .. id .. "/join", body, function(seat, problem)
        if problem then return job.done(nil, problem) end
        job.session, job.reply = {id = id, token = seat.token, player = seat.player}, seat
        self:_catch_up(job, job.done)
      end)
    end)
  end

  --- Ends a fair game and reveals its seed. The reply's `session` has it.
  function Referee:close(callback)
    self:_in_session({callback = callback}, function(job, path)
      self:_call(job, "POST", path .. "/close", {}, function(reply, problem)
        if reply then self.receipt = with(self.receipt, {status = "closed"}) end
        job.done(reply, problem)
      end)
    end)
  end

  -- Agreements and seats ------------------------------------------------------------------------------------------

  --- Proposes or answers, as in {player = "Red", kind = "undo", to = 4} or {player = "Blue", kind = "draw"}.
  function Referee:propose(proposal, callback)
    self:_in_session({player = proposal.player, callback = callback}, function(job, path)
      local body = with({step = self.step}, proposal)
      body.player, job.token = nil, (self.session.seats or {})[proposal.player or ""]
      self:_checked_call(job, "POST", path .. "/proposals", body, function(_, refusal)
        job.token = nil
        if refusal and not refusal.current then return job.done(nil, refusal) end
        self:_catch_up(job, function(newest, problem) job.done(newest, refusal or problem) end)
      end)
    end)
  end

  --- The host's take-back, to an earlier step. The session needs allow_restore.
  function Referee:restore(to, callback)
    self:_in_session({callback = callback}, function(job)
      self:_step(job, "restore", self:_about({to = to}), job.done)
    end)
  end

  --- Changes a seat: {player = "Red"} with bot = "heuristic", take_back = true or reissue = true.
  function Referee:seat(change, callback)
    self:_in_session({player = change.player, callback = callback}, function(job, path)
      local session, purpose = self.session, "reissue " .. tostring(change.player)
      local body = with({secret = change.reissue and self:_secret_for(purpose) or nil}, change)
      self:_checked_call(job, "POST", path .. "/seats", body, function(seat, problem)
        if problem then return job.done(nil, problem) end
        if seat.token and session.player then
          session.token = seat.token
        elseif seat.token then
          session.seats = with(session.seats, {[seat.player] = seat.token})
        end
        job.reply, self.secrets[purpose] = seat, nil
        self:_store()
        self:_catch_up(job, job.done)
      end)
    end)
  end
end
