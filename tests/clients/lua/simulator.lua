-- A stand-in for Tabletop Simulator: its clock, web requests, chat and script host. Requests are real; time is not.
-- api.lua explains the sources in brackets.

local api = require("api")
local things = require("things")

-- `draws` are what a script's next calls of math.random give.
local simulator = {chat = {}, sent = {}, faults = {}, draws = {}, now = 0, seated = {"Red", "Blue"}}
local FRAME = 1 / 60
local timers = {}

-- Time [api wait.md] --------------------------------------------------------------------------------------------------

function simulator.after(seconds, run)
  local index = #timers + 1
  while index > 1 and timers[index - 1].at > simulator.now + seconds do index = index - 1 end
  table.insert(timers, index, {at = simulator.now + seconds, run = run})
end

local function when(run, holds, seconds, timed_out)
  local stop = simulator.now + (seconds or math.huge)
  local function look()
    if holds() then return run() end
    if simulator.now < stop then return simulator.after(3 * FRAME, look) end
    if timed_out then timed_out() end
  end
  simulator.after(FRAME, look)
end

--- Lets so many seconds pass, or else ten minutes. `simulator.watch` sees the table whenever something has happened.
function simulator.run(seconds)
  local stop = simulator.now + (seconds or 600)
  while timers[1] and timers[1].at <= stop do
    local timer = table.remove(timers, 1)
    simulator.now = timer.at
    timer.run()
    if simulator.watch then simulator.watch() end
  end
  simulator.now = stop
end

-- Requests [api webrequest/manager.md, webrequest/instance.md] --------------------------------------------------------

local function quoted(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

local function curl(url, method, data, headers)
  local body = os.tmpname()
  local command = {"curl -si --noproxy '*' -H Expect: -X", method, quoted(url), data and "--data-binary @" .. body}
  assert(io.open(body, "wb")):write(data or ""):close()
  for name, value in pairs(headers) do table.insert(command, "-H " .. quoted(name .. ": " .. value)) end
  local pipe = io.popen(table.concat(command, " "))
  local reply = pipe:read("*a")
  pipe:close()
  os.remove(body)
  local at = reply:find("\r\n\r\n", 1, true)
  return at and reply:sub(1, at + 1), at and reply:sub(at + 4)
end

simulator.fetch = HOST and HOST.fetch or curl

--- The first of `simulator.faults` strikes the next request: "lost-request", "lost-reply", "late-reply" or "proxy".
local function custom(url, method, download, data, headers, callback)
  -- [unity UploadHandlerRaw, UnityWebRequest.SetRequestHeader]
  assert(data ~= "", "Cannot create a data handler without payload data")
  for name, value in pairs(headers) do
    assert(type(name) == "string" and type(value) == "string", "A header's name and value must be strings.")
  end
  table.insert(simulator.sent, {url = url, data = data, headers = headers, at = simulator.now})
  local fault, head, text = simulator.faults[1] and table.remove(simulator.faults, 1), nil, nil
  if fault == "proxy" then
    head, text = "HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\n", "<h1>Bad Gateway</h1>"
  elseif fault ~= "lost-request" then
    head, text = simulator.fetch(url, method, data, headers)
  end
  local members, readable = {is_done = false}, api.set_of("is_done is_error error response_code text")
  local request = api.class({
    dispose = function() end,
    getResponseHeader = function(name)
      assert(readable.text and members.is_done, "The request is not done, or has been disposed of.")
      return head and head:lower():match("\n" .. name:lower():gsub("%-", "%%-") .. ": ([^\r]*)")
    end,
  }, members, readable)
  simulator.after(fault == "late-reply" and 60 or 0.1, function()
    local is_lost = not head or fault == "lost-reply"
    members.response_code = is_lost and 0 or tonumber(head:match("^%S+ (%d+)"))
    -- The docs say that a 4xx or 5xx is no error, and [unity UnityWebRequest.result] that it is one.
    local is_refused = members.response_code >= 400 and not simulator.keeps_to_the_docs
    members.is_done, members.is_error = true, is_lost or is_refused
    members.error = is_lost and "Cannot connect to destination host" or is_refused and head:match("^[^\r]*") or nil
    members.text = download and not is_lost and text or nil
    callback(request)
    -- A request is disposed of once it has completed.
    readable.text, readable.response_code = nil, nil
  end)
  return request
end

-- Chat and seats [api base.md] ----------------------------------------------------------------------------------------

local function say(reader, text)
  table.insert(simulator.chat, reader .. ": " .. tostring(text))
end

local function say_to_seat(text, colour)
  -- [assumed] An empty seat is an error.
  assert(api.set_of(table.concat(simulator.seated, " "))[colour], "Nobody sits at " .. colour)
  say(colour, text)
end

function simulator.count_of(text)
  local count = 0
  for _, line in ipairs(simulator.chat) do count = count + (line:find(text, 1, true) and 1 or 0) end
  return count
end

-- Scripts -------------------------------------------------------------------------------------------------------------

-- [api lua-in-tabletop-simulator.md] There is no io, require or load. JSON is left out, since ours must not use it.
local LIBRARY = [[assert error select type tonumber tostring coroutine pcall xpcall setmetatable getmetatable
  rawget rawset string table next ipairs pairs]]

function simulator.read(path)
  if HOST then return HOST.read(path) end
  local file = assert(io.open(path))
  local text = file:read("*a")
  file:close()
  return text
end

--- Runs a Global script afresh, as loading a save does [api events.md: onLoad], and gives its globals.
function simulator.script(text, globals)
  globals, timers = globals or {}, {}
  for name in pairs(api.set_of(LIBRARY)) do globals[name] = _G[name] end
  globals.math = setmetatable({random = function(...)
    return table.remove(simulator.draws) or math.random(...)
  end}, {__index = math})
  globals.os = {clock = os.clock, time = os.time}
  globals.print = function(message) say("host", message) end
  globals.WebRequest = api.class({custom = custom})
  globals.Wait = api.class({
    time = function(run, seconds) simulator.after(seconds, run) end,
    frames = function(run, frames) simulator.after((frames or 1) * FRAME, run) end,
    condition = when,
  })
  globals.UI, globals.Player = things.UI, things.Player
  local base = api.class({
    printToAll = function(message) say("all", message) end,
    broadcastToAll = function(message) say("all", message) end,
    printToColor = say_to_seat,
    getSeatedPlayers = function() return {table.unpack(simulator.seated)} end,
    spawnObject = things.spawn,
    getObjectsWithTag = things.with_tag,
  })
  for name in pairs(api.set_of([[printToAll broadcastToAll printToColor getSeatedPlayers spawnObject
      getObjectsWithTag]])) do
    globals[name] = base[name]
  end
  things.attach(globals, simulator.after)
  assert(load(text, "=Global", "t", globals))()
  return globals
end

function simulator.equal(actual, expected)
  if actual ~= expected then error(("expected %s, not %s"):format(tostring(expected), tostring(actual)), 2) end
end

--- Plays a scene and prints the end of the chat. It fails too if the API refused a call, or a script caught an error.
function simulator.play(scene, ...)
  math.randomseed(1)
  local ok, fault = xpcall(scene, debug.traceback, ...)
  print(table.concat(simulator.chat, "\n", math.max(#simulator.chat - 30, 1)))
  assert(#api.refused == 0, api.refused[1])
  local caught = simulator.count_of("host: Referee: ") + simulator.count_of("The script failed")
  simulator.equal(caught, simulator.errors or 0)
  assert(ok, fault)
end

return simulator
