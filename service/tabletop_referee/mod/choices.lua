
-- A seat's turn: its actions as buttons, and its drops as moves ------------------------------------------------------

Choices = {}
do
  local PAGE = 5000
  -- For each player to act: `status`, and `offers`, each an `action` with its `label`, `warning`, `group` and `choice`.
  local listings = {}

  local function act(action)
    if referee.awaited_roll then return Referee.warn(action.player, "A die must be rolled first.") end
    local step = referee.state.step
    Panels.show(Pieces.colour_of(action.player), {text = "Asking the referee...", buttons = {}})
    Mod.when_idle(function()
      -- In a simultaneous phase another seat may have answered meanwhile.
      if referee.state.step ~= step and not Choices.is_offered(action) then return Mod.tidy() end
      local before = referee.state
      referee:act(action, function(result)
        if result then Mod.remember(before) else Mod.tidy() end
      end)
    end)
  end

  local function choose(offer)
    if not offer.warning then return act(offer.action) end
    Panels.confirm(Pieces.colour_of(offer.action.player), offer.warning, offer.label, function() act(offer.action) end)
  end

  local function buttons_for(offers, is_short)
    local buttons = {}
    for index, offer in ipairs(offers) do
      buttons[index] = {label = is_short and offer.choice or offer.label, press = function() choose(offer) end}
    end
    return buttons
  end

  --- A button for each action that stands alone, and then one that opens each group.
  local function grouped(offers, colour)
    local members, order, alone = {}, {}, {}
    for _, offer in ipairs(offers) do
      local group = offer.group or offer.label
      if not members[group] then members[group], order[#order + 1] = {}, group end
      table.insert(members[group], offer)
    end
    for _, group in ipairs(order) do
      if #members[group] == 1 then alone[#alone + 1] = members[group][1] end
    end
    local buttons = buttons_for(alone)
    for _, group in ipairs(order) do
      local function open() Panels.open(colour, group, buttons_for(members[group], true)) end
      if #members[group] > 1 then buttons[#buttons + 1] = {label = group .. "...", press = open} end
    end
    return buttons
  end

  function Choices.show(player)
    local colour, listing = Pieces.colour_of(player), listings[player]
    local footer = Reading.buttons(player)
    local function resign() act({player = player, type = "resign"}) end
    if not referee.finished then
      footer[#footer + 1] = {label = "Resign", press = function()
        Panels.confirm(colour, "Whoever resigns cannot win, and cannot come back.", "Resign", resign)
      end}
    end
    local text = listing and listing.status or Mod.standing()
    Panels.show(colour, {text = text, buttons = grouped(listing and listing.offers or {}, colour), footer = footer})
  end

  function Choices.forget()
    listings = {}
  end

  function Choices.is_offered(action)
    local function same(one, other)
      for field, value in pairs(one) do
        if other[field] == nil or Referee.encode(other[field]) ~= Referee.encode(value) then return false end
      end
      return true
    end
    for _, offer in ipairs((listings[action.player] or {}).offers or {}) do
      if same(action, offer.action) then return true end
    end
    return action.type == "resign"
  end

  function Choices.fetch(player)
    local offers = {}
    local function page(after)
      referee:ask("actions", {player = player, describe = true, limit = PAGE, after = after}, function(reply)
        if not reply then return end
        for index, offer in ipairs(reply.descriptions or {}) do
          offer.action, offers[#offers + 1] = reply.actions[index], offer
        end
        if reply.next_after then return page(reply.next_after) end
        listings[player] = {offers = offers, status = reply.status}
        Choices.show(player)
      end)
    end
    page(nil)
  end

  local function offer_these(player, text, offers)
    Pieces.arrange()
    Choices.show(player)
    if #offers > 0 then Panels.open(Pieces.colour_of(player), text, grouped(offers, Pieces.colour_of(player))) end
  end

  --- Has the referee say why a drop is no move. A listing leaves out moves that others equal, so it may yet be one.
  local function explain(player, piece, cell, concerning, aiming)
    local attempt = Drops.attempt(cell, piece, player, concerning)
    local probe = attempt or not listings[player] and MOD.plain_action and {player = player, type = MOD.plain_action}
    local place = cell.name or cell.id
    offer_these(player, piece.label .. " aims at " .. place, aiming)
    if not probe then return Referee.warn(player, "No action of yours takes " .. piece.label .. " there now.") end
    referee:ask("describe", {action = probe}, function(reply)
      if not (reply and attempt) then return end
      reply.description.action = attempt
      choose(reply.description)
    end)
  end

  --- A player has put a piece down. Unless that is plainly one move, the piece goes back.
  function Choices.dropped(player, piece, position)
    local concerning = Drops.concerning(piece, player, (listings[player] or {}).offers or {})
    local cell = Board.cell_under(position, Drops.go_on_edges(concerning))
    if not cell or cell.id == piece.at then
      local offers = {}
      for index, each in ipairs(concerning) do offers[index] = each.offer end
      return offer_these(player, piece.label, offers)
    end
    local going, aiming = Drops.onto(cell, piece, concerning)
    local function decide()
      if #going == 0 then return explain(player, piece, cell, concerning, aiming) end
      if #going == 1 and not going[1].warning then return act(going[1].action) end
      for _, offer in ipairs(aiming) do going[#going + 1] = offer end
      offer_these(player, piece.label .. " to " .. (cell.name or cell.id), going)
    end
    local is_unnamed = #going == 0 and #concerning > 0
    for _, each in ipairs(concerning) do is_unnamed = is_unnamed and not each.about.cell end
    if not is_unnamed then return decide() end
    referee:ask("layout", {player = player}, function(layout)
      if layout then going = Drops.meant_by(cell, layout, concerning) end
      decide()
    end)
  end
end
