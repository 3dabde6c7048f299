-- A Tabletop Referee client for Tabletop Simulator. Paste it at the top of the Global script.
-- docs/tabletop-simulator.md explains it. It is text.lua, calls.lua and client.lua of tabletop_referee/mod, joined.

Referee = {}
Referee.__index = Referee

-- Text and JSON ---------------------------------------------------------------------------------------------------
-- In MoonSharp, the game's Lua, a string is UTF-16 and a pattern sees only each letter's low byte: U+015B matches "%[".
-- A search also copies its whole subject. The game's own JSON is built on patterns, so it garbles names and is slow on
-- long text. Nothing here uses a pattern.
do
  local IS_UTF16 = pcall(string.char, 256)
  local WINDOW, LETTERS_A_FRAME = 96, 4000
  local NULL = setmetatable({}, {})
  local WORDS = {["true"] = true, ["false"] = false, null = NULL}
  local BLANK = {[" "] = true, ["\n"] = true, ["\r"] = true, ["\t"] = true}
  local ENDS_A_WORD = {[","] = true, ["]"] = true, ["}"] = true, [""] = true}
  local UNESCAPED = {b = "\b", f = "\f", n = "\n", r = "\r", t = "\t"}
  local ESCAPED = {['"'] = '\\"', ["\\"] = "\\\\"}
  for code = 0, 31 do ESCAPED[string.char(code)] = ("\\u%04x"):format(code) end

  local function translated(text, letters)
    local parts, from = {}, 1
    for at = 1, #text do
      local other = letters[text:sub(at, at)]
      if other then
        parts[#parts + 1] = text:sub(from, at - 1) .. other
        from = at + 1
      end
    end
    return from == 1 and text or table.concat(parts) .. text:sub(from)
  end

  local MARKUP = {["["] = "(", ["]"] = ")", ["<"] = "(", [">"] = ")"}

  --- Chat and tooltips read square brackets as markup, and the UI angle brackets. A player's name must stay text.
  function Referee.plain(text)
    return translated(text, MARKUP)
  end

  --- A deep copy for the game's API. MoonSharp keeps a key that was given nil and hands it to C#, but `pairs` skips it.
  function Referee.without_nils(value)
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, item in pairs(value) do copy[key] = Referee.without_nils(item) end
    return copy
  end

  --- An empty table is written as [], which the referee also takes for {}.
  function Referee.encode(value)
    local kind = type(value)
    if kind == "string" then return '"' .. translated(value, ESCAPED) .. '"' end
    if kind == "number" or kind == "boolean" then return tostring(value) end
    if value == NULL then return "null" end
    assert(kind == "table", "JSON cannot hold a " .. kind .. ".")
    local parts = {}
    if value[1] ~= nil or next(value) == nil then
      for index, item in ipairs(value) do parts[index] = Referee.encode(item) end
      return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, item in pairs(value) do
      parts[#parts + 1] = Referee.encode(tostring(key)) .. ":" .. Referee.encode(item)
    end
    return "{" .. table.concat(parts, ",") .. "}"
  end

  local function utf8_of(code)
    if code < 0x80 then return string.char(code) end
    local tail, room = "", 0x40
    while code >= room do
      tail, code, room = string.char(0x80 + code % 0x40) .. tail, math.floor(code / 0x40), room / 2
    end
    return string.char(0x100 - 2 * room + code) .. tail
  end

  local function read_escape(text, at)
    local letter = text:sub(at, at)
    if letter ~= "u" then return UNESCAPED[letter] or letter, at + 1 end
    local code = tonumber(text:sub(at + 1, at + 4), 16)
    if IS_UTF16 then return string.char(code), at + 5 end
    if code < 0xD800 or code > 0xDBFF then return utf8_of(code), at + 5 end
    return utf8_of(0x10000 + (code - 0xD800) * 0x400 + tonumber(text:sub(at + 7, at + 10), 16) - 0xDC00), at + 11
  end

  local function read_string(text, at)
    local read = ""
    while true do
      local window = text:sub(at, at + WINDOW - 1)
      local quote, slash = window:find('"', 1, true), window:find("\\", 1, true)
      if quote and not (slash and slash < quote) then return read .. window:sub(1, quote - 1), at + quote end
      assert(window ~= "", "This JSON ends inside a text.")
      if slash then
        local letter, after = read_escape(text, at + slash)
        read, at = read .. window:sub(1, slash - 1) .. letter, after
      else
        read, at = read .. window, at + WINDOW
      end
    end
  end

  local function next_mark(text, at)
    local mark = text:sub(at, at)
    while BLANK[mark] do
      at = at + 1
      mark = text:sub(at, at)
    end
    return mark, at + 1
  end

  local function read_word(text, from)
    local at = from
    while not (ENDS_A_WORD[text:sub(at, at)] or BLANK[text:sub(at, at)]) do at = at + 1 end
    local word = text:sub(from, at - 1)
    local value = WORDS[word]
    if value == nil then value = assert(tonumber(word), "This is not JSON.") end
    return value, at
  end

  --- `pause`, if given, is called after every few thousand letters. A field that is null is left out.
  function Referee.decode(text, pause)
    local pause_at = pause and LETTERS_A_FRAME or math.huge
    local function read(mark, at)
      if mark == '"' then return read_string(text, at) end
      if mark ~= "{" and mark ~= "[" then return read_word(text, at - 1) end
      if at > pause_at then
        pause_at = at + LETTERS_A_FRAME
        pause()
      end
      local items, keys, closer = {}, mark == "{" and {}, mark == "{" and "}" or "]"
      mark, at = next_mark(text, at)
      while mark ~= closer do
        local key, item = #items + 1
        if keys then
          key, at = read_string(text, at)
          mark, at = next_mark(text, at)
          assert(mark == ":", "This JSON lacks a colon.")
          mark, at = next_mark(text, at)
        end
        item, at = read(mark, at)
        if not (keys and item == NULL) then
          items[key] = item
          if keys then keys[#keys + 1] = key end
        end
        mark, at = next_mark(text, at)
        if mark ~= closer then
          assert(mark == ",", "This JSON lacks a comma.")
          mark, at = next_mark(text, at)
        end
      end
      return keys and setmetatable(items, keys) or items, at
    end
    return (read(next_mark(text, 1)))
  end

  --- The names of a decoded object's fields, in the order in which they were sent.
  function Referee.fields(object)
    return getmetatable(object) or {}
  end
end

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
