
-- The pieces: an object for each that a spectator may see ------------------------------------------------------------

Pieces = {public = {}}
do
  local NOWHERE = {0, -50, 0}
  local wanted, objects = {}, {}

  local function is_pawn(piece)
    return piece.kind == "piece" and piece.player ~= nil
  end

  local function on_board(piece, crowd)
    local x, z = Board.spot(piece)
    return {x = x, z = z, size = Board.cell_size * 0.5 / math.sqrt(crowd)}
  end

  --- Before the seat of the player who holds it. The seats alternate between the near side and the far one.
  local function before_seat(holder, number)
    for seat, colour in ipairs(MOD.seats) do
      if colour == holder then
        local middle = (math.floor((seat - 1) / 2) - (math.ceil(#MOD.seats / 2) - 1) / 2) * 11
        local z = (seat % 2 == 1 and -1 or 1) * (15 + math.floor(number / 7) * 1.8)
        return {x = middle + (number % 7 - 3) * 1.5, z = z, size = 1.2}
      end
    end
  end

  --- Lays out a spectator's pieces. With no board in the way, each pile has rows of its own on the mat.
  function Pieces.take(pieces)
    local counts, next_row, rows, crowds = {}, 0, {}, {}
    local function count(heap)
      counts[heap] = (counts[heap] or -1) + 1
      return counts[heap]
    end
    local function off_board(piece)
      local place = piece.holder and before_seat(piece.holder, count("seat " .. piece.holder))
      if place then return place end
      if piece.pile and #Board.cells == 0 then
        local number = count("pile " .. piece.pile)
        if number % 13 == 0 then rows[piece.pile], next_row = next_row, next_row + 1 end
        return {x = (number % 13 - 6) * 2.2, z = 9 - rows[piece.pile] * 3, size = 1.8}
      end
      local number = count("spare")
      return {x = 20 + math.floor(number / 16) * 1.6, z = 12 - number % 16 * 1.6, size = 0.9}
    end
    Pieces.public, wanted = pieces, {}
    for _, piece in ipairs(pieces) do
      if piece.at then crowds[piece.at] = (crowds[piece.at] or 0) + 1 end
    end
    for _, piece in ipairs(pieces) do
      local place = piece.at and on_board(piece, crowds[piece.at]) or off_board(piece)
      place.piece, wanted[piece.id .. "|" .. tostring(is_pawn(piece))] = piece, place
    end
  end

  function Pieces.colour_of(player)
    for _, colour in ipairs(Player.getColors()) do
      if colour:lower() == player:lower() then return colour end
    end
  end

  local function tint_of(piece)
    local hex = piece.colour or piece.face and "#ffffff" or piece.face_down and "#4060a0" or "#c0c0c0"
    local function channel(at) return (tonumber(hex:sub(at, at + 1), 16) or 0) / 255 end
    return {channel(2), channel(4), channel(6)}
  end

  local function scale_of(place)
    local piece, size = place.piece, place.size
    local cell = piece.at and Board.cell(piece.at)
    if cell and cell.edge then
      local length, thickness = Board.cell_size * 0.7, Board.cell_size * 0.12
      return Board.runs_north(cell) and {thickness, size, length} or {length, size, thickness}
    end
    if piece.kind == "card" then return {size, 0.1, size * 1.4} end
    return {size, piece.kind == "marker" and 0.1 or size, size}
  end

  local function put(object, place)
    local piece, scale = place.piece, scale_of(place)
    object.setName(Referee.plain(piece.label))
    object.setDescription(Referee.plain(piece.description or ""))
    object.setColorTint(Referee.without_nils(tint_of(piece)))
    object.setScale(Referee.without_nils(scale))
    object.setLock(piece.kind == "marker" or not Board.is_solid)
    object.setRotation({0, (piece.facing or 0) % 360 - 180, 0})
    object.setPosition(Referee.without_nils({place.x, Board.TOP + scale[2] / 2, place.z}))
    object.setVelocity({0, 0, 0})
    object.clearButtons()
    if piece.at and Board.cell(piece.at).edge then return end
    local label = piece.face_down and tostring(piece.face_down) or Referee.plain(piece.label)
    object.createButton(Referee.without_nils({
      click_function = "onRefereeLabel", label = label .. (piece.facing and " >" or ""), width = 0, height = 0,
      font_size = 280, position = {0, is_pawn(piece) and 1.6 or 0.6, 0},
    }))
  end

  local function make(key, place)
    local made = {is_ready = false}
    local function ready(object)
      if object.isDestroyed() or not wanted[key] then return end
      made.is_ready = true
      put(object, wanted[key])
    end
    local object = spawnObject(Referee.without_nils({
      type = is_pawn(place.piece) and "PlayerPawn" or "BlockSquare", position = NOWHERE, sound = false,
      callback_function = ready,
    }))
    object.addTag(Board.TAG)
    object.setLock(true)
    object.use_hands, object.use_grid, object.sticky = false, false, false
    made.object = object
    return made
  end

  --- Makes the table match the game, whatever has been moved or deleted. A piece in someone's hand stays there.
  function Pieces.arrange()
    local kept, before = {}, objects
    for key, made in pairs(before) do
      if wanted[key] and not made.object.isDestroyed() then kept[key] = made end
    end
    objects = kept
    for key, made in pairs(before) do
      if not (kept[key] or made.object.isDestroyed()) then made.object.destruct() end
    end
    for key, place in pairs(wanted) do
      local made = objects[key]
      if not made then
        objects[key] = make(key, place)
      elseif made.is_ready and not made.object.held_by_color then
        put(made.object, place)
      end
    end
  end

  --- The layout's piece that an object stands for.
  function Pieces.of(object)
    for key, made in pairs(objects) do
      if made.object == object then return (wanted[key] or {}).piece end
    end
  end
end
