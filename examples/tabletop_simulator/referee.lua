-- A Tabletop Referee client for Tabletop Simulator. Paste it at the top of the Global script.
-- docs/tabletop-simulator.md explains it. `make spec` joins it from the files of tabletop_referee/mod.

Referee = {}
Referee.__index = Referee

-- Text and JSON ---------------------------------------------------------------------------------------------------
-- In MoonSharp, the game's Lua, a string is UTF-16 and a pattern sees only each letter's low byte: U+015B matches "%[".
-- A search also copies its whole subject. The game's own JSON is built on patterns, so it garbles names and is slow on
-- long text. Here a pattern is used only on ASCII.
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
  local PRINTABLE = {}
  for code = 32, 126 do PRINTABLE[string.char(code)] = true end

  local function translated(text, letters, width)
    local parts, from = {}, 1
    for at = 1, #text do
      local other = letters[text:sub(at, at + width - 1)]
      if other then
        parts[#parts + 1] = text:sub(from, at - 1) .. other
        from = at + width
      end
    end
    return from == 1 and text or table.concat(parts) .. text:sub(from)
  end

  --- A deep copy for the game's API. MoonSharp keeps a key that was given nil and hands it to C#, but `pairs` skips it.
  function Referee.without_nils(value)
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, item in pairs(value) do copy[key] = Referee.without_nils(item) end
    return copy
  end

  --- A new table with the fields of both.
  function Referee.with(base, additions)
    local merged = {}
    for key, value in pairs(base or {}) do merged[key] = value end
    for key, value in pairs(additions or {}) do merged[key] = value end
    return merged
  end

  --- An empty table is written as [], which the referee also takes for {}.
  function Referee.encode(value)
    local kind = type(value)
    if kind == "string" then return '"' .. translated(value, ESCAPED, 1) .. '"' end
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

  local function letter_of(code)
    return IS_UTF16 and string.char(code) or utf8_of(code)
  end

  -- The spaces and unseen marks that come with text copied from a web page or a chat.
  local PASTED_BLANKS = {0xA0, 0x200B, 0x200E, 0x200F, 0x202F, 0x3000, 0xFEFF}

  --- Pasted text without the blanks around it. Gives nil unless the rest is printable ASCII.
  function Referee.ascii(text)
    for _, code in ipairs(PASTED_BLANKS) do text = translated(text, {[letter_of(code)] = " "}, #letter_of(code)) end
    for at = 1, #text do
      if not (PRINTABLE[text:sub(at, at)] or BLANK[text:sub(at, at)]) then return nil end
    end
    return text:match("^%s*([ -~]-)%s*$")
  end

  local MARKUP, BIDI_CONTROLS = {["["] = "(", ["]"] = ")", ["<"] = "(", [">"] = ")"}, {}
  for _, code in ipairs({0x202A, 0x202B, 0x202C, 0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069}) do
    BIDI_CONTROLS[letter_of(code)] = ""
  end

  --- Keeps a player's name text. Chat and tooltips read square brackets as markup, and the UI angle brackets.
  --- A bidirectional control, which a stored game's names may hold, would reverse the rest of the line.
  function Referee.plain(text)
    return translated(translated(text, MARKUP, 1), BIDI_CONTROLS, IS_UTF16 and 1 or 3)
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
