
-- A seat's turn: its actions as buttons, and its drops and clicks as moves -------------------------------------------

Choices = {}
do
  local function act(action)
    local player = action.player
    if referee.awaited_roll then return Referee.warn(player, "A die must be rolled first.") end
    local listing = Listings.of(player)
    local held = listing or {}
    held.is_paused = true
    Panels.show(Pieces.colour_of(player), {text = "Asking the referee..."})
    Mod.when_idle(function()
      -- Another seat's move may have come first, and changed this one's choices.
      if Listings.of(player) ~= listing and action.type ~= "resign" then return Mod.tidy() end
      local before = referee.state
      held.is_answered = true
      referee:act(action, function(result, problem)
        if not problem then return Undo.remember(action, before, result) end
        if result or problem.code == "unreachable" then Undo.require_consent() end
        held.is_answered, held.is_paused = false, false
        if listing then Listings.go_on(listing) end
        Mod.tidy()
      end)
    end)
  end

  local function choose(offer)
    if not offer.warning then return act(offer.action) end
    Panels.confirm(Pieces.colour_of(offer.action.player), offer.warning, offer.label, function() act(offer.action) end)
  end

  --- For an action that is in no listing: the referee describes it, or says which rule forbids it.
  local function put_forward(action)
    referee:ask("describe", {action = action}, function(reply)
      if reply then choose(Referee.with(reply.description, {action = action})) end
    end)
  end

  -- Menus ---------------------------------------------------------------------------------------------------------

  local function buttons_for(offers, is_short)
    local buttons = {}
    for index, offer in ipairs(offers) do
      buttons[index] = {label = is_short and offer.choice or offer.label, press = function() choose(offer) end}
    end
    return buttons
  end

  --- Opens a menu of offers. On a seat's own map, the cells that they lead to can be clicked too.
  local function open(player, text, offers, buttons)
    local layout, colour = Screen.layout_of(player), Pieces.colour_of(player)
    local targets = layout and Drops.by_cell(player, offers, layout) or {}
    for _, target in ipairs(targets) do
      local here = target.offers
      target.label = #here == 1 and here[1].label or #here .. " choices"
      target.press = function()
        if #here == 1 then return choose(here[1]) end
        Panels.open(colour, {text = text, buttons = buttons_for(here)})
      end
    end
    Panels.open(colour, {text = text, buttons = buttons, targets = targets})
  end

  --- A button for each action that stands alone, and then one that opens each group. `offers()` may still be growing.
  local function grouped(player, offers)
    local function members_by_group()
      local members, order = {}, {}
      for _, offer in ipairs(offers()) do
        local group = offer.group or offer.label
        if not members[group] then members[group], order[#order + 1] = {}, group end
        table.insert(members[group], offer)
      end
      return members, order
    end
    local members, order = members_by_group()
    local alone = {}
    for _, group in ipairs(order) do
      if #members[group] == 1 then alone[#alone + 1] = members[group][1] end
    end
    local buttons = buttons_for(alone)
    for _, group in ipairs(order) do
      local function press()
        open(player, group, members[group], function() return buttons_for(members_by_group()[group] or {}, true) end)
      end
      if #members[group] > 1 then buttons[#buttons + 1] = {label = group .. "...", press = press} end
    end
    return buttons
  end

  --- The menu that chooses some of several things, such as three cards to pass.
  local function open_picker(player, pick)
    local marked = {}
    local function toggle(index)
      marked[index] = not marked[index]
      Panels.redraw()
    end
    -- The second of two equal cards in a hand is the second of them in `among`.
    local function index_of(piece)
      local skip = 0
      for _, other in ipairs((Screen.layout_of(player) or {}).pieces or {}) do
        if other.id == piece.id then break end
        if other.holder == piece.holder and Drops.name_of(other) == Drops.name_of(piece) then skip = skip + 1 end
      end
      for index, thing in ipairs(pick.among) do
        if tostring(thing) == Drops.name_of(piece) then skip = skip - 1 end
        if skip < 0 then return index end
      end
    end
    local menu = {text = pick.prompt, pick = pick}
    function menu.is_chosen(piece) return marked[index_of(piece) or 0] end
    function menu.toggle(piece) toggle(index_of(piece) or 0) end
    function menu.buttons()
      local buttons = {}
      for index, label in ipairs(pick.labels) do
        local shown = marked[index] and "* " .. label .. " *" or label
        buttons[index] = {label = shown, key = "pick " .. index, press = function() toggle(index) end}
      end
      return buttons
    end
    function menu.footer()
      local chosen = {}
      for index, thing in ipairs(pick.among) do
        if marked[index] then chosen[#chosen + 1] = thing end
      end
      if #chosen < pick.least or #chosen > pick.most then return {} end
      local action = {player = player, type = pick.type, [pick.field] = chosen}
      return {{label = "Done", press = function() put_forward(action) end}}
    end
    Panels.open(Pieces.colour_of(player), menu)
    return menu
  end

  function Choices.show(player)
    local colour, listing = Pieces.colour_of(player), Listings.of(player)
    local menu = {listing = listing, footer = Reading.buttons(player)}
    function menu.text()
      if not listing then return Mod.standing() end
      return listing.status .. (listing.is_whole and "" or " More choices are on their way.")
    end
    function menu.buttons()
      local buttons = grouped(player, function() return Listings.offers(player) end)
      for _, pick in ipairs(listing and listing.picks or {}) do
        table.insert(buttons, 1, {label = pick.prompt .. "...", press = function() open_picker(player, pick) end})
      end
      return buttons
    end
    local function resign() act({player = player, type = "resign"}) end
    if not referee.finished then
      table.insert(menu.footer, Undo.button(player))
      table.insert(menu.footer, {label = "Resign", press = function()
        Panels.confirm(colour, "Whoever resigns cannot win, and cannot come back.", "Resign", resign)
      end})
    end
    Panels.show(colour, menu)
  end

  --- Shows a seat its first menu, unless it is in one that still holds.
  function Choices.renew(player)
    local menu = Panels.showing(Pieces.colour_of(player))
    if menu and menu.listing and menu.listing == Listings.of(player) then return Panels.redraw() end
    Choices.show(player)
  end

  -- Pieces and cards ----------------------------------------------------------------------------------------------

  local function offer_these(player, text, offers)
    Pieces.arrange()
    Choices.show(player)
    if #offers > 0 then open(player, text, offers, grouped(player, function() return offers end)) end
  end

  local function offers_in(concerning)
    local offers = {}
    for index, each in ipairs(concerning) do offers[index] = each.offer end
    return offers
  end

  --- Has the referee say why not. A listing leaves out moves that others equal, so the attempt may yet be a move.
  local function explain(player, attempt, otherwise)
    if attempt then return put_forward(attempt) end
    if Listings.of(player) or not MOD.plain_action then return Referee.warn(player, otherwise) end
    referee:ask("describe", {action = {player = player, type = MOD.plain_action}})
  end

  local function picker_for(player, piece)
    local menu = Panels.showing(Pieces.colour_of(player))
    for _, pick in ipairs(piece.holder and (Listings.of(player) or {}).picks or {}) do
      for _, thing in ipairs(pick.among) do
        if tostring(thing) == Drops.name_of(piece) then
          return menu.pick and menu.pick.type == pick.type and menu or open_picker(player, pick)
        end
      end
    end
  end

  local function show_uses(player, piece)
    local all = Listings.offers(player)
    local offers, picker = offers_in(Drops.concerning(piece, player, all)), picker_for(player, piece)
    local is_in_hand = piece.kind == "card" and piece.holder == player
    if picker then return picker.toggle(piece) end
    if is_in_hand and #offers == 1 then return choose(offers[1]) end
    offer_these(player, piece.label, offers)
    if #offers > 0 then return end
    local attempt = is_in_hand and Drops.attempt_with(piece, player, all)
    explain(player, attempt, "You can do nothing with " .. piece.label .. " now.")
  end

  --- A player has clicked a card or a piece. A card is marked or played, and a piece shows what it can do.
  function Choices.select(player, piece)
    if referee.awaited_roll then return Referee.warn(player, "A die must be rolled first.") end
    local listing = Listings.of(player)
    Mod.when_idle(function() if Listings.of(player) == listing then show_uses(player, piece) end end)
  end

  --- A player has put a piece down. Unless that is plainly one move, the piece goes back.
  function Choices.dropped(player, piece, position)
    local concerning = Drops.concerning(piece, player, Listings.offers(player))
    local cell = Board.cell_under(position, Drops.go_on_edges(concerning))
    if not cell or cell.id == piece.at then return offer_these(player, piece.label, offers_in(concerning)) end
    local going, aiming = Drops.onto(cell, piece, concerning)
    local place = cell.name or cell.id
    local function decide()
      if #going == 0 then
        offer_these(player, piece.label .. " aims at " .. place, aiming)
        local attempt = Drops.attempt(cell, piece, player, concerning)
        return explain(player, attempt, "No action of yours takes " .. piece.label .. " there now.")
      end
      if #going == 1 and not going[1].warning then return act(going[1].action) end
      for _, offer in ipairs(aiming) do going[#going + 1] = offer end
      offer_these(player, piece.label .. " to " .. place, going)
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
