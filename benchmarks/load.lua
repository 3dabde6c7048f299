-- For wrk, with one thread. Each line of the file is a key, a token and a body.
-- Bodies with the key "-" are sent round and round. The others are the steps of sessions, each sent once its
-- predecessor is answered.

local waiting, ready, first, last, same = {}, {}, 1, 0, {}
local is_trial = true

local function post(token, body)
  local headers = {["Content-Type"] = "application/json", Authorization = token and "Bearer " .. token}
  return wrk.format("POST", nil, headers, body)
end

local function advance(key)
  local step = table.remove(waiting[key] or {}, 1)
  if not step then return end
  last = last + 1
  ready[last] = post(step.token, step.body)
end

function init(args)
  for line in io.lines(args[1]) do
    local key, token, body = line:match("^(%S+) (%S+) (.*)$")
    if key == "-" then
      table.insert(same, post(nil, body))
    else
      waiting[key] = waiting[key] or {}
      table.insert(waiting[key], {token = token, body = body})
    end
  end
  if same[1] then response = nil else for key in pairs(waiting) do advance(key) end end
end

function request()
  -- wrk asks for one request to look at, and never sends it.
  if is_trial then is_trial = false; return same[1] or ready[1] end
  first = first + 1
  if same[1] then return same[first % #same + 1] end
  return assert(ready[first - 1], "The sessions have run out of steps.")
end

function response(status, headers, body)
  advance(body:match('"session":{.-"id":"(%x+)"'))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(('{"replies": %d, "rate": %f, "p99": %f, "failures": %d}\n'):format(
    summary.requests, summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000,
    errors.status + errors.connect + errors.write + errors.timeout))
end
