-- For wrk, with one thread. Each line of the file is a key, a token and a body.
-- Bodies with the key "-" are sent round and round. The others are the steps of sessions, each sent once its
-- predecessor is answered.

local waiting, ready, first, last, same = {}, {}, 1, 0, nil
local is_trial = true

local function advance(key)
  local step = table.remove(waiting[key] or {}, 1)
  if step then last = last + 1; ready[last] = step end
end

function init(args)
  for line in io.lines(args[1]) do
    local key, token, body = line:match("^(%S+) (%S+) (.*)$")
    local headers = {["Content-Type"] = "application/json", Authorization = key ~= "-" and "Bearer " .. token or nil}
    waiting[key] = waiting[key] or {}
    table.insert(waiting[key], wrk.format("POST", nil, headers, body))
  end
  same = waiting["-"]
  if same then response = nil else for key in pairs(waiting) do advance(key) end end
end

function request()
  -- wrk asks for one request to look at, and never sends it.
  if is_trial then is_trial = false; return (same or ready)[1] end
  first = first + 1
  if same then return same[first % #same + 1] end
  return assert(ready[first - 1], "The sessions have run out of steps.")
end

function response(status, headers, body)
  advance(body:match('"session":{"id":"(%x+)"'))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(('{"rate": %f, "p99": %f, "failures": %d}\n'):format(
    summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000,
    errors.status + errors.connect + errors.write + errors.timeout))
end
