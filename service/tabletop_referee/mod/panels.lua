
-- The buttons on the screen. Each seat has a panel that only it sees, and the host has one more ----------------------

Panels = {}
do
  local PAGE, WIDTH, ROW = 10, 400, 38
  local menus, serial, is_due = {}, 0, false

  local function with_paging(audience, menu)
    local buttons, from = {}, (menu.page or 0) * PAGE
    for index = from + 1, math.min(from + PAGE, #menu.buttons) do buttons[#buttons + 1] = menu.buttons[index] end
    local pages = math.ceil(#menu.buttons / PAGE)
    if pages > 1 then
      local label = "More (" .. (menu.page or 0) + 1 .. " of " .. pages .. ")"
      buttons[#buttons + 1] = {label = label, is_minor = true, press = function()
        menu.page = ((menu.page or 0) + 1) % pages
        Panels.show(audience, menu)
      end}
    end
    for _, button in ipairs(menu.footer or {}) do
      buttons[#buttons + 1] = {label = button.label, press = button.press, is_minor = true}
    end
    return buttons
  end

  local function element(tag, text, height, attributes)
    attributes.text, attributes.preferredHeight, attributes.horizontalOverflow = Referee.plain(text), height, "Wrap"
    attributes.resizeTextForBestFit, attributes.resizeTextMaxSize = "true", 15
    return {tag = tag, attributes = attributes}
  end

  local function panel(audience, menu)
    local children, height = {element("Text", menu.text, 2 * ROW, {color = "#FFFFFF"})}, 2 * ROW + 16
    for _, button in ipairs(menu.showing) do
      local row = button.is_minor and ROW - 14 or ROW
      children[#children + 1] = element("Button", button.label, row, {id = button.id, onClick = "onRefereeButton"})
      height = height + row + 4
    end
    local is_host = audience == "Admin"
    return {tag = "VerticalLayout", children = children, attributes = {
      visibility = audience, rectAlignment = is_host and "UpperLeft" or "UpperRight", color = "rgba(0,0,0,0.8)",
      offsetXY = is_host and "90 -80" or "-10 -240", width = is_host and WIDTH / 2 or WIDTH, height = height,
      padding = "8 8 8 8", spacing = 4, childForceExpandHeight = "false",
    }}
  end

  local function redraw()
    if is_due then return end
    is_due = true
    Wait.frames(function()
      local drawn = {}
      is_due = false
      for audience, menu in pairs(menus) do drawn[#drawn + 1] = panel(audience, menu) end
      UI.setXmlTable(Referee.without_nils(drawn))
    end, 1)
  end

  --- `audience` is a colour or "Admin". A menu has `text`, `buttons` and a `footer`, each button a `label` and `press`.
  function Panels.show(audience, menu)
    if not (audience and menu) then return end
    menus[audience], menu.showing = menu, with_paging(audience, menu)
    -- No id is used twice, so a click on a panel that has since changed does nothing.
    for _, button in ipairs(menu.showing) do
      serial = serial + 1
      button.id = "referee-" .. serial
    end
    redraw()
  end

  function Panels.clear_seats()
    menus = {Admin = menus.Admin}
    redraw()
  end

  --- Asks before something that cannot be undone.
  function Panels.confirm(audience, text, label, press)
    Panels.open(audience, text, {{label = label, press = press}})
  end

  --- Opens a menu from which "Back" returns to the one that is showing.
  function Panels.open(audience, text, buttons)
    local before = menus[audience]
    local back = {label = "Back", press = function() Panels.show(audience, before) end}
    Panels.show(audience, {text = text, buttons = buttons, footer = {back}})
  end

  function onRefereeButton(player, _, id)
    for audience, menu in pairs(menus) do
      local is_theirs = audience == player.color or audience == "Admin" and player.admin
      for _, button in ipairs(is_theirs and menu.showing or {}) do
        if button.id == id then return button.press(player) end
      end
    end
  end

  --- A piece's label is a button of no size, which must still name a function.
  function onRefereeLabel() end
end
