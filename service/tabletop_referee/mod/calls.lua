
-- Chat, the queue and requests --------------------------------------------------------------------------------------
do
  local MOST_TRIES, PATIENCE_SECONDS, TYPING_SECONDS = 5, 15, 120
  local PASSING = {["unreachable"] = true, ["store-unavailable"] = true, ["rate-limited"] = true}
  local PLAIN, WARNING = {1, 1, 1}, {1, 0.6, 0.3}

  --- A player is found by name, so name each after a seat's colour. Gives nil if nobody sits there.
  function Referee.seat_of(player)
    for _, colour in ipairs(getSeatedPlayers()) do
      if colour:lower() == tostring(player):lower() then return colour end
    end
  end

  function Referee.warn_all(text)
    printToAll(Referee.plain(text), WARNING)
  end

  --- Only that player reads it, or the host if the seat is empty.
  function Referee.warn(player, text)
    local colour = Referee.seat_of(player)
    if colour then printToColor(Referee.plain(text), colour, WARNING) else print(Referee.plain(text)) end
  end

  function Referee.announce(events)
    for _, event in ipairs(events) do
      if not event.seen_by then printToAll(Referee.plain(event.text), PLAIN) end
      for _, player in ipairs(event.seen_by or {}) do
        local colour = Referee.seat_of(player)
        if colour then printToColor(Referee.plain(event.text), colour, PLAIN) end
      end
    end
  end

  --- Runs a part of a job, unless the job is over or belongs to a table from before a load. An error ends the job.
  function Referee:_resume(job, part, ...)
    if job.queue ~= self.queue or job.is_over then return end
    local ok, fault = pcall(part, ...)
    if ok then return end
    self:_finish(job, nil, {code = "script-error", detail = "The script failed: " .. tostring(fault)})
  end

  --- A mod's own callback may fail without harm to the rest.
  function Referee.call_back(callback, ...)
    if not callback then return end
    local ok, fault = pcall(callback, ...)
    if not ok then print(Referee.plain("Referee: " .. tostring(fault))) end
  end

  function Referee:_finish(job, reply, problem)
    if job.is_over then return end
    job.is_over = true
    local queue, was_queued = job.queue, job == job.queue[1]
    if was_queued then self.awaited_roll = nil end
    if problem then
      -- A refusal can name a secret of the player who asked.
      local rule = problem.rule and " (" .. problem.rule .. ")" or ""
      Referee.call_back(Referee.warn, job.player, problem.detail .. rule)
      Referee.call_back(self.settings.on_refusal, problem, job.player)
    end
    if reply and reply.to_act then Referee.call_back(self._keep, self, reply, job) end
    Referee.call_back(job.callback, job.reply or reply, problem)
    if not was_queued then return end
    table.remove(queue, 1)
    if queue[1] then self:_resume(queue[1], queue[1].run, queue[1]) end
  end

  --- Jobs run one at a time, so that each starts from the state that the last one left. One that `is_aside` runs now.
  function Referee:_enqueue(job, run)
    job.run, job.queue = run, self.queue
    function job.done(reply, problem) self:_finish(job, reply, problem) end
    if not job.is_aside then table.insert(self.queue, job) end
    if job.is_aside or #self.queue == 1 then
      self:_resume(job, run, job)
    elseif self.awaited_roll and job.overrides then
      self:cancel()
    elseif self.awaited_roll then
      local needed = self.awaited_roll
      Referee.warn(job.player, "That waits for a roll" .. (needed.secret and "." or ": " .. needed.purpose))
    end
  end

  --- Gives a reply, or nil and a problem. What came back decides, since Unity can call a 4xx an error too.
  local function outcome(status, data, failure)
    if type(data) == "table" and status >= 200 and status < 300 then return data end
    if type(data) == "table" and data.code and data.detail then return nil, data end
    return nil, {code = "unreachable", detail = failure or "The server answered " .. status .. "."}
  end

  --- Reads a long reply over several frames, since the game stands still while a script runs.
  function Referee:_decode(job, text, decoded)
    local reader = coroutine.create(function() return Referee.decode(text, coroutine.yield) end)
    local function read_on()
      local ok, data = coroutine.resume(reader)
      if coroutine.status(reader) == "dead" then return decoded(ok and data) end
      Wait.frames(function() self:_resume(job, read_on) end, 1)
    end
    read_on()
  end

  local function lacks_key(problem)
    return problem.code == "unauthorized" and problem.detail:find("X-API-Key", 1, true)
  end

  --- A save holds the script and all that onSave gives, so the key is kept in memory alone.
  function Referee:_ask_for_key(job, given, not_given)
    local question, is_over = "The API key of the referee at " .. self.settings.url, false
    if job.key_fault then question = job.key_fault .. " " .. question end
    local function answer(run)
      if is_over then return end
      is_over = true
      self:_resume(job, run)
    end
    local function typed(text)
      local key = Referee.ascii(text)
      self.key, job.key_fault = key or self.key, key and "That key is wrong." or "A key is one line of ASCII."
      answer(key == "" and not_given or given)
    end
    for _, player in ipairs(Player.getPlayers()) do
      if player.host then
        player.showInputDialog(question, "", typed)
        return Wait.time(function() answer(not_given) end, TYPING_SECONDS)
      end
    end
    not_given()
  end

  --- Sends the very same text until there is an answer. A session counts it once; without one, nothing was kept.
  function Referee:_call(job, method, path, body, answered)
    local session, root = job.session or self.session or {}, Referee.ascii(self.settings.url) or self.settings.url
    local key = self.key or Referee.ascii(tostring(self.settings.api_key or ""))
    local url = (root:sub(-1) == "/" and root:sub(1, -2) or root) .. "/v1" .. path
    -- Unity refuses an empty body, so a GET has nil.
    local text = body and Referee.encode(body)
    local headers = {["Accept"] = "application/json"}
    if text then headers["Content-Type"] = "application/json" end
    if key and key ~= "" then headers["X-API-Key"] = tostring(key) end
    if session.token then headers["Authorization"] = "Bearer " .. (job.token or session.token) end

    local function attempt(try)
      local is_over, request = false, nil
      local function settle(seconds, reply, problem)
        if problem and lacks_key(problem) then
          local function again() self:_call(job, method, path, body, answered) end
          return self:_ask_for_key(job, again, function() answered(nil, problem) end)
        end
        if not (problem and PASSING[problem.code] and try < MOST_TRIES) then return answered(reply, problem) end
        Wait.time(function() self:_resume(job, attempt, try + 1) end, seconds or 2 ^ (try - 2))
      end
      local function give_up()
        if is_over then return end
        is_over = true
        if request then request.dispose() end
        settle(nil, nil, {code = "unreachable", detail = "The referee at " .. root .. " did not answer."})
      end
      -- The game disposes of a request once this returns, so all is read from it here.
      local function receive(done)
        if is_over then return end
        is_over = true
        local status, failure = done.response_code or 0, done.is_error and tostring(done.error) .. ": " .. root
        local seconds = status > 0 and tonumber(done.getResponseHeader("Retry-After") or "")
        self:_decode(job, done.text or "", function(data) settle(seconds, outcome(status, data, failure)) end)
      end
      -- Set first: pcall does not catch what C# throws, and the job must end even then.
      Wait.time(function() self:_resume(job, give_up) end, PATIENCE_SECONDS + (job.seconds or 0))
      request = WebRequest.custom(url, method, true, text, headers, function(done) self:_resume(job, receive, done) end)
    end
    attempt(1)
  end
end
