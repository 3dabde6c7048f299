
-- What one seat alone may know: its hand, and its own map of the board ------------------------------------------------
-- No secret is ever an object. The game can forget whom an object is hidden from, and it writes each into its saves.

Screen = {}
do
  local MAP_WIDTH, MAP_HEIGHT = 580, 480
  local CARD_WIDTH, CARD_HEIGHT, CARDS_A_ROW = 56, 76, 13
  local RED_SUITS = {H = true, D = true}
  local layouts, image = {}, nil

  --- `by_player` has each seated player's `layout`, in a game with secrets.
  function Screen.take(by_player, board_image)
    layouts, image = by_player, board_image
    Panels.redraw()
  end

  function Screen.layout_of(player)
    return layouts[player]
  end

  function Screen.assets()
    return MOD.has_secrets and image and #Board.cells > 0 and {{name = "board", url = image}} or {}
  end

  local function box(x, y, width, height)
    local offset = math.floor(x - width / 2) .. " " .. -math.floor(y - height / 2)
    return {rectAlignment = "UpperLeft", offsetXY = offset, width = math.floor(width), height = math.floor(height)}
  end

  local function sheet(colour, id, place, width, height, children)
    return {tag = "Panel", children = children, attributes = {
      id = id .. "-" .. colour, visibility = colour, rectAlignment = place, offsetXY = "-10 50",
      width = math.floor(width), height = math.floor(height),
    }}
  end

  local function piece_button(colour, player, piece, attributes)
    attributes.tooltip = Referee.plain(piece.description or piece.label)
    local function press() Choices.select(player, piece) end
    return Panels.button(colour, {label = piece.label, key = "piece " .. piece.id, press = press}, attributes)
  end

  local function map(colour, player, layout, targets)
    local zoom = math.min(MAP_WIDTH / layout.width, MAP_HEIGHT / layout.height)
    local size, children = math.min(Board.pitch * zoom, 48), {{tag = "Image", attributes = {image = "board"}}}
    for _, piece in ipairs(layout.pieces) do
      if piece.at then
        local attributes = box(piece.x * zoom, piece.y * zoom, size * 0.7, size * 0.5)
        attributes.color, attributes.outline = piece.colour or "#C0C0C0", piece.secret and "#FFFFFF" or "#000000"
        children[#children + 1] = piece_button(colour, player, piece, attributes)
      end
    end
    for _, target in ipairs(targets or {}) do
      local cell = target.cell
      local attributes = box(cell.x * zoom, cell.y * zoom, size * 0.8, size * 0.8)
      attributes.color, attributes.tooltip = "#FFE14D99", Referee.plain(target.label)
      local button = {label = cell.name or cell.id, key = "cell " .. cell.id, press = target.press}
      children[#children + 1] = Panels.button(colour, button, attributes)
    end
    return sheet(colour, "map", "LowerRight", layout.width * zoom, layout.height * zoom, children)
  end

  local function hand(colour, player, held, is_chosen)
    local children, across = {}, math.min(#held, CARDS_A_ROW)
    for index, piece in ipairs(held) do
      local column, row = (index - 1) % CARDS_A_ROW, math.floor((index - 1) / CARDS_A_ROW)
      local attributes = box((column + 0.5) * CARD_WIDTH, (row + 0.5) * CARD_HEIGHT, CARD_WIDTH - 4, CARD_HEIGHT - 4)
      local is_red = piece.face and #piece.face <= 3 and RED_SUITS[piece.face:sub(-1)]
      attributes.textColor, attributes.resizeTextMaxSize = is_red and "#C01818" or "#202020", 22
      attributes.color = is_chosen and is_chosen(piece) and "#FFE14D" or "#FFFFFF"
      children[index] = piece_button(colour, player, piece, attributes)
    end
    local height = math.ceil(#held / CARDS_A_ROW) * CARD_HEIGHT
    return sheet(colour, "hand", "LowerCenter", across * CARD_WIDTH, height, children)
  end

  --- A menu may have `targets`, which are cells to click on the map, and may say which card `is_chosen`.
  function Screen.parts(colour, menu)
    local parts = {}
    for player, layout in pairs(layouts) do
      if Pieces.colour_of(player) == colour then
        local held = {}
        for _, piece in ipairs(layout.pieces) do
          if piece.secret and not piece.at then held[#held + 1] = piece end
        end
        if #Board.cells > 0 then parts[#parts + 1] = map(colour, player, layout, menu.targets) end
        if #held > 0 then parts[#parts + 1] = hand(colour, player, held, menu.is_chosen) end
      end
    end
    return parts
  end
end
