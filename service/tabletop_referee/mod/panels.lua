
-- The buttons on the screen. Each seat has a panel that only it sees, and the host has one more ----------------------
-- A menu has `text`, `buttons` and a `footer`, each button a `label` and `press`. Any of the three may be a function,
-- which is asked at each drawing.

Panels = {}
do
  local PAGE, WIDTH, ROW = 10, 400, 38
  local menus, presses, serial, is_due = {}, {}, 0, false

  local function now(value)
    if type(value) == "function" then return value() end
    return value or {}
  end

  local function with_paging(menu)
    local all, buttons = now(menu.buttons), {}
    local pages = math.max(math.ceil(#all / PAGE), 1)
    local page = (menu.page or 0) % pages
    for index = page * PAGE + 1, math.min((page + 1) * PAGE, #all) do buttons[#buttons + 1] = all[index] end
    if pages > 1 then
      local label = "More (" .. page + 1 .. " of " .. pages .. ")"
      buttons[#buttons + 1] = {label = label, key = "More", is_minor = true, press = function()
        menu.page = page + 1
        Panels.redraw()
      end}
    end
    for _, button in ipairs(now(menu.footer)) do buttons[#buttons + 1] = Referee.with(button, {is_minor = true}) end
    return buttons
  end

  function Panels.element(tag, text, attributes)
    attributes.text, attributes.horizontalOverflow = Referee.plain(text), "Wrap"
    attributes.resizeTextForBestFit, attributes.resizeTextMaxSize = "true", attributes.resizeTextMaxSize or 15
    return {tag = tag, attributes = attributes}
  end

  --- A button keeps its id for as long as its menu, and no longer. So a click survives a redrawing, and never lands on
  --- what has taken a button's place.
  function Panels.button(audience, button, attributes)
    local menu, key = menus[audience], button.key or button.label
    while presses[menu.ids[key] or ""] do key = key .. "+" end
    serial = serial + 1
    menu.ids[key] = menu.ids[key] or "referee-" .. serial
    presses[menu.ids[key]] = {audience = audience, ids = menu.ids, press = button.press}
    attributes.id, attributes.onClick = menu.ids[key], "onRefereeButton"
    return Panels.element("Button", button.label, attributes)
  end

  -- The game's own toolbar and list of players take the clicks at the top and the top right.
  local function panel(audience, menu)
    local children = {Panels.element("Text", now(menu.text), {color = "#FFFFFF", preferredHeight = 2 * ROW})}
    local height = 2 * ROW + 16
    for _, button in ipairs(with_paging(menu)) do
      local row = button.is_minor and ROW - 14 or ROW
      children[#children + 1] = Panels.button(audience, button, {preferredHeight = row})
      height = height + row + 4
    end
    local is_host = audience == "Admin"
    return {tag = "VerticalLayout", children = children, attributes = {
      visibility = audience, rectAlignment = "UpperLeft", color = "rgba(0,0,0,0.8)",
      offsetXY = (is_host and 100 + WIDTH or 90) .. " -80", width = is_host and WIDTH / 2 or WIDTH, height = height,
      padding = "8 8 8 8", spacing = 4, childForceExpandHeight = "false",
    }}
  end

  function Panels.redraw()
    if is_due then return end
    is_due = true
    Wait.frames(function()
      local drawn = {}
      is_due, presses = false, {}
      for audience, menu in pairs(menus) do
        drawn[#drawn + 1] = panel(audience, menu)
        for _, part in ipairs(Screen.parts(audience, menu)) do drawn[#drawn + 1] = part end
      end
      UI.setXmlTable(Referee.without_nils(drawn), Referee.without_nils(Screen.assets()))
    end, 1)
  end

  --- `audience` is a colour or "Admin".
  function Panels.show(audience, menu)
    if not audience then return end
    menus[audience] = menu
    if menu then menu.ids = {} end
    Panels.redraw()
  end

  function Panels.showing(audience)
    return menus[audience or ""]
  end

  --- Opens a menu from which "Back" returns to the one that is showing.
  function Panels.open(audience, menu)
    local before, footer = Panels.showing(audience), menu.footer
    local back = {label = "Back", press = function() Panels.show(audience, before) end}
    menu.listing = menu.listing or before and before.listing
    function menu.footer() return {back, table.unpack(now(footer))} end
    Panels.show(audience, menu)
  end

  --- Asks before something that cannot be undone.
  function Panels.confirm(audience, text, label, press)
    Panels.open(audience, {text = text, buttons = {{label = label, press = press}}})
  end

  function onRefereeButton(player, _, id)
    local button = presses[id]
    local menu = button and menus[button.audience]
    if not menu or menu.ids ~= button.ids then return end
    if button.audience == player.color or button.audience == "Admin" and player.admin then button.press(player) end
  end

  --- A piece's label is a button of no size, which must still name a function.
  function onRefereeLabel() end
end
