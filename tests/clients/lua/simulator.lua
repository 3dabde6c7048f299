-- A stand-in for the parts of Tabletop Simulator's API that the client uses. Requests are real; time is not.

JSON = require("json")

local simulator = {chat = {}, sent = {}, faults = {}, now = 0}
local timers = {}

Wait = {}

function Wait.time(run, seconds)
  local index = #timers + 1
  while index > 1 and timers[index - 1].at > simulator.now + seconds do index = index - 1 end
  table.insert(timers, index, {at = simulator.now + seconds, run = run})
end

function Wait.condition(run, holds)
  Wait.time(function() if holds() then run() else Wait.condition(run, holds) end end, 0.1)
end

--- Lets time pass until nothing is left to happen, or for so many seconds.
function simulator.run(seconds)
  local stop = simulator.now + (seconds or math.huge)
  while timers[1] and timers[1].at <= stop do
    local timer = table.remove(timers, 1)
    simulator.now = timer.at
    timer.run()
  end
end

local function quoted(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

local function fetch(url, method, data, headers)
  local command = {"curl -si --noproxy '*' -H Expect: -X", method, quoted(url), "--data-binary", quoted(data)}
  for name, value in pairs(headers) do
    assert(type(name) == "string" and type(value) == "string", "Headers must be strings.")
    table.insert(command, "-H " .. quoted(name .. ": " .. value))
  end
  local curl = io.popen(table.concat(command, " "))
  local head, text = curl:read("*a"):match("^(.-\r\n)\r\n(.*)$")
  curl:close()
  return head, text
end

WebRequest = {}

--- The first of `simulator.faults` strikes the next request: "lost-request", "lost-reply", "late-reply" or "proxy".
function WebRequest.custom(url, method, download, data, headers, callback)
  assert(download == true and type(data) == "string")
  table.insert(simulator.sent, {url = url, data = data, at = simulator.now})
  local fault, head, text = table.remove(simulator.faults, 1)
  if fault == "proxy" then
    head, text = "HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\n", "<h1>Bad Gateway</h1>"
  elseif fault ~= "lost-request" then
    head, text = fetch(url, method, data, headers)
  end
  local request = {is_done = true, is_error = not head or fault == "lost-reply", dispose = function() end}
  request.error = request.is_error and "Cannot connect to destination host" or nil
  request.response_code = request.is_error and 0 or tonumber(head:match("^%S+ (%d+)"))
  request.text = request.is_error and "" or text
  function request.getResponseHeader(name)
    return head and head:match("\n" .. name:gsub("%-", "%%-") .. ": ([^\r]*)")
  end
  Wait.time(function() callback(request) end, fault == "late-reply" and 60 or 0.1)
  return request
end

local function chat_to(reader)
  return function(text) table.insert(simulator.chat, reader .. ": " .. text) end
end

simulator.print = print
print, printToAll, broadcastToAll = chat_to("host"), chat_to("all"), chat_to("all")

function getSeatedPlayers()
  return {"Red", "Blue"}
end

function printToColor(text, colour)
  assert(colour == "Red" or colour == "Blue", "Nobody sits at " .. colour)
  chat_to(colour)(text)
end

--- A die that is thrown, and comes to rest on a value.
function simulator.throw(value)
  local die = {type = "Dice", resting = true, isDestroyed = function() return false end}
  die.getRotationValue = function() return 1 end
  onObjectRandomize(die, "Blue")
  Wait.time(function() die.resting = false end, 0.2)
  Wait.time(function() die.resting, die.getRotationValue = true, function() return value end end, 2)
  simulator.run()
end

return simulator
