
-- What each seat may do. The first page is shown at once, and the rest of a long listing arrives behind it ------------
-- A listing has `status`, `picks` and its offers: each an `action` with its `label`, `warning`, `group` and `choice`.

Listings = {}
do
  local FIRST_PAGE, PAGE = 100, 250
  local listings = {}

  function Listings.of(player)
    return listings[player]
  end

  function Listings.offers(player)
    local offers = {}
    for _, part in ipairs((listings[player] or {}).parts or {}) do
      for _, offer in ipairs(part.offers) do offers[#offers + 1] = offer end
    end
    return offers
  end

  local function ask(player, fields, answered)
    local body = Referee.with(fields, {player = player, describe = true, compact = true})
    referee:ask("actions", body, function(reply, problem)
      if not reply then return Mod.say_how_to_resume(problem) end
      local offers = reply.descriptions or {}
      for index, offer in ipairs(offers) do offer.action = reply.actions[index] end
      answered(reply, offers)
    end)
  end

  --- Fetches a page at a time, of the type that has fewest so far, so that a long type holds up no other.
  function Listings.go_on(listing)
    local parts, part = listing.parts, nil
    for _, other in ipairs(parts) do
      if not other.is_whole and (not part or #other.offers < #part.offers) then part = other end
    end
    listing.is_whole = not part
    if not part or listing.is_paused or listings[listing.player] ~= listing then return end
    ask(listing.player, {type = part.type, after = #part.offers, limit = PAGE}, function(reply, offers)
      if listing.parts ~= parts then return end
      for _, offer in ipairs(offers) do table.insert(part.offers, offer) end
      part.is_whole = not reply.next_after
      Listings.go_on(listing)
      Panels.redraw()
    end)
  end

  --- The first page's offers, by type. It holds the whole of each type before its last.
  local function parts_of(reply, offers)
    local parts, by_type, is_whole = {}, {}, true
    for index, name in ipairs(reply.types) do
      if reply.next_after and name == offers[#offers].action.type then is_whole = false end
      parts[index] = {type = name, offers = {}, is_whole = is_whole}
      by_type[name] = parts[index]
    end
    for _, offer in ipairs(offers) do table.insert(by_type[offer.action.type].offers, offer) end
    return parts
  end

  --- A seat whose choices have not changed keeps its listing, and with it any menu that it has open.
  local function fetch(player)
    ask(player, {limit = FIRST_PAGE}, function(reply, offers)
      local words = {Referee.encode(reply.picks or {}), table.concat(reply.types, " ")}
      for _, offer in ipairs(offers) do words[#words + 1] = offer.label .. (offer.warning or "") end
      local listing, wording = listings[player], table.concat(words, "\n")
      if not listing or listing.wording ~= wording then listing = {player = player, wording = wording} end
      listings[player] = listing
      listing.status, listing.picks, listing.parts = reply.status, reply.picks or {}, parts_of(reply, offers)
      Listings.go_on(listing)
      Choices.renew(player)
    end)
  end

  --- Called at each step. An empty seat has nobody to read its listing.
  function Listings.renew()
    local before = listings
    listings = {}
    for _, player in ipairs(referee.to_act) do
      if before[player] and not before[player].is_answered then listings[player] = before[player] end
      if Referee.seat_of(player) then fetch(player) end
    end
  end
end
