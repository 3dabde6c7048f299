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
