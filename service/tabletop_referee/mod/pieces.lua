
-- The pieces: an object for each, which only those who may know of it can see -----------------------------------------
-- An object keeps one audience for life. A piece that goes into hiding is removed, and a hidden one made in its stead.

Pieces = {}
do
  local NOWHERE = {0, -50, 0}
  -- A hidden piece floats, and is thin. On the board it would push aside the pieces that others can see.
  local HIDDEN_HEIGHT = 3.2
  local CLOAK_SECONDS = 0.3
  local TRAY_STEP, TRAY_ROWS = 1.6, 16
  local public, seen_by, wanted, objects = {}, {}, {}, {}

  local function everyone_but(viewers)
    local others = {}
    for _, colour in ipairs(Player.getColors()) do
      if not viewers[colour:lower()] then others[#others + 1] = colour end
    end
    return others
  end

  local function want(piece, hidden_from, place)
    place.piece, place.hidden_from = piece, hidden_from
    wanted[piece.id .. "|" .. table.concat(hidden_from, ",")] = place
  end

  local function on_board(piece, crowd)
    local x, z = Board.spot(piece)
    return {x = x, z = z, size = Board.cell_size * 0.5 / math.sqrt(crowd)}
  end

  --- Off the board each seat has a row of its own, so that no gap in it tells of another's secret.
  local function want_secrets(players)
    local shared, knowers = {}, {}
    for seat, player in ipairs(players) do
      local held = 0
      for _, piece in ipairs(seen_by[player] or {}) do
        if piece.secret then
          knowers[piece.id] = knowers[piece.id] or {}
          table.insert(knowers[piece.id], player)
        end
        if piece.secret and piece.at then
          local key = table.concat({piece.id, piece.at, piece.label, piece.description or ""}, "|")
          shared[key] = shared[key] or {piece = piece, viewers = {}}
          shared[key].viewers[player:lower()] = true
        elseif piece.secret then
          local z = (seat % 2 == 1 and -1 or 1) * (14 + math.floor((seat - 1) / 2) * 1.1)
          want(piece, everyone_but({[player:lower()] = true}), {x = held * 1.3 - 17, z = z, size = 1, is_secret = true})
          held = held + 1
        end
      end
    end
    for _, secret in pairs(shared) do
      local place = on_board(secret.piece, 1.5)
      place.is_secret = true
      want(secret.piece, everyone_but(secret.viewers), place)
    end
    return knowers
  end

  --- `pieces` are a spectator's, and `views` has each player's, in a game with secrets.
  function Pieces.take(players, pieces, views)
    public, seen_by, wanted = pieces, views, {}
    local knowers, crowds, spare = want_secrets(players), {}, 0
    for _, piece in ipairs(public) do
      if piece.at then crowds[piece.at] = (crowds[piece.at] or 0) + 1 end
    end
    for _, piece in ipairs(public) do
      -- Whoever knows where a piece really is does not need the one that stands for it.
      local hidden_from = {}
      for _, player in ipairs(knowers[piece.id] or {}) do hidden_from[#hidden_from + 1] = Pieces.colour_of(player) end
      if piece.at then
        want(piece, hidden_from, on_board(piece, crowds[piece.at]))
      else
        local column, row = math.floor(spare / TRAY_ROWS), spare % TRAY_ROWS
        want(piece, hidden_from, {x = 20 + column * TRAY_STEP, z = 12 - row * TRAY_STEP, size = 0.9})
        spare = spare + 1
      end
    end
  end

  function Pieces.colour_of(player)
    for _, colour in ipairs(Player.getColors()) do
      if colour:lower() == player:lower() then return colour end
    end
  end

  function Pieces.known_to(player)
    return seen_by[player] or public
  end

  local function tint_of(piece)
    local hex = piece.colour or "#c0c0c0"
    local function channel(at) return (tonumber(hex:sub(at, at + 1), 16) or 0) / 255 end
    return {channel(2), channel(4), channel(6)}
  end

  local function is_pawn(place)
    return place.piece.kind == "piece" and place.piece.player and not place.is_secret
  end

  local function scale_of(place)
    local piece, size = place.piece, place.size
    local cell = piece.at and Board.cell(piece.at)
    if cell and cell.edge then
      local length, thickness = Board.cell_size * 0.7, Board.cell_size * 0.12
      return Board.runs_north(cell) and {thickness, size, length} or {length, size, thickness}
    end
    return {size, (piece.kind ~= "piece" or place.is_secret) and 0.1 or size, size}
  end

  local function uncloak(made, place)
    if made.object.isDestroyed() or made.object.held_by_color then return end
    local position = made.object.getPosition()
    if math.abs(position.x - place.x) + math.abs(position.z - place.z) > place.size then return end
    made.is_cloaked = false
    made.object.setInvisibleTo(Referee.without_nils(place.hidden_from))
  end

  local function put(made, place)
    local object, piece, scale = made.object, place.piece, scale_of(place)
    local label = Referee.plain(piece.label) .. (piece.facing and " >" or "")
    local y = place.is_secret and HIDDEN_HEIGHT or Board.TOP + scale[2] / 2
    object.setName(Referee.plain(piece.label))
    object.setDescription(Referee.plain(piece.description or ""))
    object.setColorTint(Referee.without_nils(tint_of(piece)))
    object.setScale(Referee.without_nils(scale))
    object.setLock(piece.kind == "marker")
    object.setRotation({0, (piece.facing or 0) % 360 - 180, 0})
    object.setPosition(Referee.without_nils({place.x, y, place.z}))
    object.setVelocity({0, 0, 0})
    object.clearButtons()
    if made.is_cloaked then Wait.time(function() uncloak(made, place) end, CLOAK_SECONDS) end
    -- The docs do not say that a button is hidden with its object, so only what all may know has one.
    if #place.hidden_from > 0 or piece.at and Board.cell(piece.at).edge then return end
    object.createButton(Referee.without_nils({
      click_function = "onRefereeLabel", label = label, width = 0, height = 0, font_size = 280,
      position = {0, is_pawn(place) and 1.6 or 0.6, 0},
    }))
  end

  -- It is made out of sight and with no name, and is hidden before it comes to its place.
  local function make(key, place)
    local made = {is_ready = false}
    local function ready(object)
      if object.isDestroyed() or not wanted[key] then return end
      made.is_ready = true
      object.setInvisibleTo(Referee.without_nils(place.hidden_from))
      put(made, wanted[key])
    end
    made.object = spawnObject(Referee.without_nils({
      type = is_pawn(place) and "PlayerPawn" or "BlockSquare", position = NOWHERE, sound = false,
      callback_function = ready,
    }))
    local object = made.object
    object.setInvisibleTo(Referee.without_nils(place.hidden_from))
    object.addTag(Board.TAG)
    object.setLock(true)
    object.use_gravity, object.use_hands, object.use_grid, object.sticky = not place.is_secret, false, false, false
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
        put(made, place)
      end
    end
  end

  local function place_of(object)
    for key, made in pairs(objects) do
      if made.object == object then return wanted[key] end
    end
  end

  --- Hides a piece from all but its carrier until it is back in a proper place. Where it is dropped may be secret.
  function Pieces.cloak(object, colour)
    for _, made in pairs(objects) do
      if made.object == object and not Pieces.is_hidden_from(object, colour) then
        made.is_cloaked = true
        object.setInvisibleTo(Referee.without_nils(everyone_but({[colour:lower()] = true})))
      end
    end
  end

  --- The layout's piece that an object stands for.
  function Pieces.of(object)
    local place = place_of(object)
    return place and place.piece
  end

  function Pieces.is_secret(object)
    return (place_of(object) or {}).is_secret or false
  end

  function Pieces.is_hidden_from(object, colour)
    for _, other in ipairs((place_of(object) or {}).hidden_from or {}) do
      if other == colour then return true end
    end
    return false
  end
end
