-- A Tabletop Referee client for Tabletop Simulator. Paste it at the top of the Global script.
-- docs/tabletop-simulator.md explains it.

Referee = {}
Referee.__index = Referee

local SAVE_VERSION = 1
local MOST_TRIES = 5
local PATIENCE_SECONDS = 15
local PLAIN, WARNING = {1, 1, 1}, {1, 0.6, 0.3}

--- settings: url, game, and optionally api_key, roll, fair, allow_restore, on_result and on_refusal.
function Referee.new(settings)
  assert(settings.url and settings.game, "Referee.new needs a url and a game.")
  assert(not (settings.roll and settings.fair), "Choose the table's dice (roll) or a session's (fair), not both.")
  return setmetatable({settings = settings, queue = {}, saved = ""}, Referee)
end

local function with(base, additions)
  local merged = {}
  for key, value in pairs(base or {}) do merged[key] = value end
  for key, value in pairs(additions or {}) do merged[key] = value end
  return merged
end

-- Chat ------------------------------------------------------------------------------------------------------------

--- Chat reads square brackets as markup, which a player's name must not become.
local function plain(text)
  return (text:gsub("%[", "("):gsub("%]", ")"))
end

--- A player's chat is found by name, so name each after a seat's colour. Returns false if nobody sits there.
local function whisper(player, text, tint)
  for _, colour in ipairs(getSeatedPlayers()) do
    if colour:lower() == player:lower() then
      printToColor(plain(text), colour, tint)
      return true
    end
  end
  return false
end

local function announce(events)
  for _, event in ipairs(events) do
    if event.seen_by then
      for _, player in ipairs(event.seen_by) do whisper(player, event.text, PLAIN) end
    else
      printToAll(plain(event.text), PLAIN)
    end
  end
end

--- A refusal can name a secret of the player who asked, so only that player, or else the host, reads it.
function Referee:_refuse(problem, player)
  local text = problem.detail .. (problem.rule and " (" .. problem.rule .. ")" or "")
  if not (player and whisper(player, text, WARNING)) then print(plain(text)) end
  if self.settings.on_refusal then self.settings.on_refusal(problem, player) end
end

-- Calls -----------------------------------------------------------------------------------------------------------

--- A 4xx does not set is_error, so the status decides. Returns a reply, or nil and a problem.
local function read(request)
  if request.is_error then return nil, {code = "unreachable", detail = tostring(request.error)} end
  local is_json = (request.getResponseHeader("Content-Type") or ""):find("json", 1, true)
  local ok, data = pcall(JSON.decode, is_json and request.text or "")
  if ok and type(data) == "table" and request.response_code < 300 then return data end
  if ok and type(data) == "table" and data.code and data.detail then return nil, data end
  return nil, {code = "unreachable", detail = "The server answered " .. tostring(request.response_code) .. "."}
end

local PASSING = {["unreachable"] = true, ["store-unavailable"] = true, ["rate-limited"] = true}

--- Sends the very same text until there is an answer. A session counts it once; without one, nothing was kept.
function Referee:_call(method, path, body, answered)
  local queue, text = self.queue, body and JSON.encode(body) or ""
  local headers = {["Content-Type"] = "application/json", ["Accept"] = "application/json"}
  headers["X-API-Key"] = self.settings.api_key
  headers["Authorization"] = self.session and "Bearer " .. self.session.token or nil
  local url = self.settings.url:gsub("/$", "") .. "/v1" .. path

  local function attempt(try)
    local is_over = false
    local function finish(reply, problem, seconds)
      -- After a load, what was under way belongs to a table that is gone.
      if is_over or queue ~= self.queue then return end
      is_over = true
      if problem and PASSING[problem.code] and try < MOST_TRIES then
        Wait.time(function() if queue == self.queue then attempt(try + 1) end end, seconds or 2 ^ (try - 2))
      else
        answered(reply, problem)
      end
    end
    local request = WebRequest.custom(url, method, true, text, headers, function(request)
      local reply, problem = read(request)
      finish(reply, problem, not request.is_error and tonumber(request.getResponseHeader("Retry-After") or "") or nil)
    end)
    Wait.time(function()
      if is_over then return end
      finish(nil, {code = "unreachable", detail = "The referee did not answer."})
      request.dispose()
    end, PATIENCE_SECONDS)
  end
  attempt(1)
end

function Referee:_post(route, body, answered)
  local session = {session = self.session and self.session.id}
  self:_call("POST", "/games/" .. self.settings.game .. "/" .. route, with(body, session), answered)
end

--- Posts with the rolls made so far, and has the table make one more for as long as the rules ask for it.
function Referee:_post_with_dice(route, body, answered)
  if not self.settings.roll then return self:_post(route, body, answered) end
  local queue, rolls = self.queue, {}
  local function post()
    self:_post(route, with(body, {rolls = rolls}), function(reply, problem)
      if not (problem and problem.roll) then return answered(reply, problem) end
      if problem.code == "rolls-mismatch" then
        printToAll(plain(problem.detail), WARNING)
        table.remove(rolls)
      end
      local is_given = false
      self.settings.roll(problem.roll, function(result)
        if is_given or queue ~= self.queue then return end
        is_given = true
        table.insert(rolls, result)
        post()
      end)
    end)
  end
  post()
end

--- Jobs run one at a time, so that each starts from the state that the last one left.
function Referee:_enqueue(player, callback, job)
  local queue = self.queue
  local function done(reply, problem)
    local ok, fault = pcall(function()
      if problem then self:_refuse(problem, player) end
      if reply and reply.state then self:_keep(reply) end
      if callback then callback(reply, problem) end
    end)
    if not ok then print("Referee: " .. tostring(fault)) end
    table.remove(queue, 1)
    if queue[1] and queue == self.queue then queue[1]() end
  end
  table.insert(queue, function() job(done) end)
  if #queue == 1 then queue[1]() end
end

function Referee:_keep(result)
  self.state = result.state
  self.receipt = result.session
  -- Encoded here and not in onSave, which Tabletop Simulator calls every few seconds.
  self.saved = JSON.encode({version = SAVE_VERSION, state = self.state, session = self.session, receipt = self.receipt})
  announce(result.events)
  if self.settings.on_result then self.settings.on_result(result) end
end

local NO_GAME = {code = "no-game", detail = "No game has been started."}

-- What a mod calls ------------------------------------------------------------------------------------------------
-- Each takes an optional callback(reply, problem).

--- Starts a game. `body` is that of `new`: players, board, options and so on.
function Referee:start(body, callback)
  self:_enqueue(nil, callback, function(done)
    local former = self.session
    local function started(result, problem)
      if problem then self.session = former end
      done(result, problem)
    end
    self.session = nil
    if not self.settings.fair then return self:_post_with_dice("new", body, started) end
    self:_call("POST", "/sessions", {allow_restore = self.settings.allow_restore == true}, function(opened, problem)
      if problem then return started(nil, problem) end
      self.session = {id = opened.session.id, token = opened.host_token}
      printToAll("The dice are committed to " .. opened.session.commitment, PLAIN)
      self:_post("new", with({client_seed = os.time() .. ":" .. math.random(2 ^ 30)}, body), started)
    end)
  end)
end

--- Proposes an action, such as {player = "Blue", type = "move", to = "H8"}.
function Referee:act(action, callback)
  self:_enqueue(action.player, callback, function(done)
    if not self.state then return done(nil, NO_GAME) end
    self:_post_with_dice("adjudicate", {state = self.state, action = action}, function(result, problem)
      -- An earlier action counted though its reply was lost. Show that one before anyone acts again.
      done(result or problem.current, problem)
    end)
  end)
end

--- Asks about the newest state: `route` is "actions", "view", "check", "odds" or "suggest".
function Referee:ask(route, fields, callback)
  self:_enqueue(fields.player or fields.action and fields.action.player, callback, function(done)
    if not self.state then return done(nil, NO_GAME) end
    self:_post(route, with(fields, {state = self.state}), done)
  end)
end

--- Ends a fair game and reveals its seed. The reply's `session` has it.
function Referee:close(callback)
  self:_enqueue(nil, callback, function(done)
    if not self.session then return done(nil, NO_GAME) end
    self:_call("POST", "/sessions/" .. self.session.id .. "/close", {}, done)
  end)
end

--- Return this from onSave.
function Referee:save()
  return self.saved
end

--- Call this from onLoad, which also runs after a rewind.
function Referee:load(text, callback)
  local saved = text ~= nil and text ~= "" and JSON.decode(text) or {version = SAVE_VERSION}
  self.queue, self.saved = {}, text or ""
  assert(saved.version == SAVE_VERSION, "This save was made by a newer referee.lua.")
  self.state, self.session, self.receipt = saved.state, saved.session, saved.receipt
  if not self.session then return end
  -- A session does not go back with the table. Either the log records the rewind, or the table catches up.
  self:_enqueue(nil, callback, function(done)
    self:_call("GET", "/sessions/" .. self.session.id, nil, function(newest, problem)
      if problem or newest.state.step == self.state.step then return done(newest and {}, problem) end
      if newest.session.allow_restore and newest.session.status == "open" then
        return self:_post("restore", {step = newest.session.step, state = self.state}, done)
      end
      printToAll("This game cannot be rewound: it goes on from step " .. newest.state.step .. ".", WARNING)
      done(newest)
    end)
  end)
end
