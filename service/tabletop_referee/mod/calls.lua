
-- Chat, the queue and requests --------------------------------------------------------------------------------------
do
  local MOST_TRIES, PATIENCE_SECONDS = 5, 15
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
    if job ~= self.queue[1] or job.is_over then return end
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
    self.awaited_roll = nil
    local queue = self.queue
    if problem then
      -- A refusal can name a secret of the player who asked.
      local rule = problem.rule and " (" .. problem.rule .. ")" or ""
      Referee.call_back(Referee.warn, job.player, problem.detail .. rule)
      Referee.call_back(self.settings.on_refusal, problem, job.player)
    end
    if reply and reply.state then Referee.call_back(self._keep, self, reply, job) end
    Referee.call_back(job.callback, reply, problem)
    table.remove(queue, 1)
    if queue[1] then self:_resume(queue[1], queue[1].run, queue[1]) end
  end

  --- Jobs run one at a time, so that each starts from the state that the last one left.
  function Referee:_enqueue(job, run)
    job.run = run
    function job.done(reply, problem) self:_finish(job, reply, problem) end
    table.insert(self.queue, job)
    if #self.queue == 1 then
      self:_resume(job, run, job)
    elseif self.awaited_roll and job.overrides then
      self:cancel()
    elseif self.awaited_roll then
      local needed = self.awaited_roll
      Referee.warn(job.player, "That waits for a roll" .. (needed.secret and "." or ": " .. needed.purpose))
    end
  end

  --- A 4xx does not set is_error, so the status decides. Gives a reply, or nil and a problem.
  local function outcome(status, data)
    if type(data) == "table" and status < 300 then return data end
    if type(data) == "table" and data.code and data.detail then return nil, data end
    return nil, {code = "unreachable", detail = "The server answered " .. status .. "."}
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

  --- Sends the very same text until there is an answer. A session counts it once; without one, nothing was kept.
  function Referee:_call(job, method, path, body, answered)
    local session, key, root = job.session or self.session, self.settings.api_key, self.settings.url
    local url = (root:sub(-1) == "/" and root:sub(1, -2) or root) .. "/v1" .. path
    -- Unity refuses an empty body, so a GET has nil.
    local text = body and Referee.encode(body)
    local headers = {["Accept"] = "application/json"}
    if text then headers["Content-Type"] = "application/json" end
    if key and key ~= "" then headers["X-API-Key"] = tostring(key) end
    if session and session.token then headers["Authorization"] = "Bearer " .. session.token end

    local function attempt(try)
      local is_over, request = false, nil
      local function settle(seconds, reply, problem)
        if not (problem and PASSING[problem.code] and try < MOST_TRIES) then return answered(reply, problem) end
        Wait.time(function() self:_resume(job, attempt, try + 1) end, seconds or 2 ^ (try - 2))
      end
      local function give_up()
        if is_over then return end
        is_over = true
        if request then request.dispose() end
        settle(nil, nil, {code = "unreachable", detail = "The referee did not answer."})
      end
      -- The game disposes of a request once this returns, so all is read from it here.
      local function receive(done)
        if is_over then return end
        is_over = true
        if done.is_error then return settle(nil, nil, {code = "unreachable", detail = tostring(done.error)}) end
        local status, seconds = done.response_code, tonumber(done.getResponseHeader("Retry-After") or "")
        self:_decode(job, done.text or "", function(data) settle(seconds, outcome(status, data)) end)
      end
      -- Set first: pcall does not catch what C# throws, and the job must end even then.
      Wait.time(function() self:_resume(job, give_up) end, PATIENCE_SECONDS)
      request = WebRequest.custom(url, method, true, text, headers, function(done) self:_resume(job, receive, done) end)
    end
    attempt(1)
  end
end
