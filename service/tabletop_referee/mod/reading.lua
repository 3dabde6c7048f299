
-- What a seat can read at any time: how the game is played, and all that it knows ------------------------------------

Reading = {}
do
  local function guide_lines(guide)
    local lines = {guide.goal or ""}
    for _, seat in ipairs(guide.seats or {}) do
      if seat.player and seat.plays then lines[#lines + 1] = seat.player .. " plays " .. seat.plays .. "." end
    end
    for _, role in ipairs(guide.roles or {}) do lines[#lines + 1] = role.name .. ": " .. role.text end
    for _, point in ipairs(guide.turn or {}) do lines[#lines + 1] = "- " .. point end
    for _, entry in ipairs(guide.glossary or {}) do
      lines[#lines + 1] = entry.term .. ": " .. entry.text .. (entry.now and " Now: " .. entry.now or "")
    end
    return lines
  end

  local function in_words(value, between)
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for _, field in ipairs(Referee.fields(value)) do parts[#parts + 1] = field .. " " .. in_words(value[field], " ") end
    for _, item in ipairs(value) do parts[#parts + 1] = in_words(item, ", ") end
    return table.concat(parts, type(value[1]) == "table" and "\n    " or between)
  end

  local function view_lines(reply)
    local lines = {}
    for _, field in ipairs(Referee.fields(reply.view)) do
      if field ~= "components" then lines[#lines + 1] = field .. ": " .. in_words(reply.view[field], ", ") end
    end
    return lines
  end

  function Reading.buttons(player)
    local function button(label, route, lines_of)
      return {label = label, press = function(reader)
        local colour = reader.color
        referee:ask(route, {player = player}, function(reply)
          -- The reader may have changed seats since the click.
          if not reply or reader.color ~= colour then return end
          reader.showMemoDialog(label, Referee.plain(table.concat(lines_of(reply), "\n\n")), function() end)
        end)
      end}
    end
    return {button("How to play", "guide", guide_lines), button("What I know", "view", view_lines)}
  end
end
