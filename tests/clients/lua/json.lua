-- JSON with Tabletop Simulator's quirks: an empty table is [], nulls are dropped, numbers keep 14 digits, and a \u
-- escape comes out garbled.

local JSON = {}
local ESCAPES = {n = "\n", t = "\t", r = "\r", b = "\b", f = "\f", u = "\239\191\189"}

function JSON.encode(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return type(value) == "number" and ("%.14g"):format(value) or tostring(value)
  end
  local parts, is_list = {}, next(value) == nil or value[1] ~= nil
  for key, item in (is_list and ipairs or pairs)(value) do
    table.insert(parts, (is_list and "" or JSON.encode(key) .. ":") .. JSON.encode(item))
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local function read_string(text, at)
  local pieces = {}
  while true do
    local piece, mark, after = text:match('^([^"\\]*)(["\\])()', at)
    table.insert(pieces, piece)
    if mark == '"' then return table.concat(pieces), after end
    local letter = text:sub(after, after)
    table.insert(pieces, ESCAPES[letter] or letter)
    at = after + (letter == "u" and 5 or 1)
  end
end

local function read(text, at)
  local mark, after = text:match("^[%s,:]*(.)()", at)
  if mark == '"' then return read_string(text, after) end
  if mark ~= "{" and mark ~= "[" then
    local word, rest = text:match("^([%w.+-]+)()", after - 1)
    assert(tonumber(word) or word == "true" or word == "false" or word == "null", "not JSON")
    return tonumber(word) or ({["true"] = true, ["false"] = false})[word], rest
  end
  local items = {}
  while not text:match("^%s*[%]}]", after) do
    local key = #items + 1
    if mark == "{" then key, after = read(text, after) end
    items[key], after = read(text, after)
  end
  return items, text:match("^%s*.()", after)
end

function JSON.decode(text)
  return (read(text, 1))
end

return JSON
