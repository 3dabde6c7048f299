
-- The board: a tile with the referee's image on it, and where each of its cells lies on the table ---------------------

Board = {TAG = "Referee", TOP = 1.2, cells = {}}
do
  local MOST_WIDTH, MOST_DEPTH = 36, 26
  local MIDDLE, UPRIGHT = {0, 1, 0}, {0, 180, 0}
  local REACH, LOADING_SECONDS = 0.75, 10
  local layout, units_a_pixel, by_id, tile, tile_image

  local function gap(one, other)
    return math.sqrt((one.x - other.x) ^ 2 + (one.y - other.y) ^ 2)
  end

  local function nearest(point, wants_edge)
    local found, least = nil, math.huge
    for _, cell in ipairs(Board.cells) do
      if cell ~= point and (cell.edge or false) == wants_edge then
        local distance = gap(cell, point)
        if distance < least then found, least = cell, distance end
      end
    end
    return found, least
  end

  --- Takes a reply of `layout`.
  function Board.measure(measured)
    layout, by_id, Board.cells = measured, {}, measured.cells or {}
    units_a_pixel = math.min(MOST_WIDTH / layout.width, MOST_DEPTH / layout.height)
    for _, cell in ipairs(Board.cells) do by_id[cell.id] = cell end
    local middle = Board.cells[math.ceil(#Board.cells / 2)]
    local square = middle and middle.edge and nearest(middle, false) or middle
    local _, pitch = nearest(square or {}, false)
    Board.pitch, Board.cell_size = pitch, math.min(pitch * units_a_pixel, 3)
  end

  --- The game keeps an image for ever by its URL, so that has the image's version. A query of the user's may be signed.
  function Board.image(state)
    local version = "v=" .. (layout.image_version or "")
    if not MOD.image_url then
      local query = "?players=" .. #state.players .. (state.board and "&board=" .. state.board or "") .. "&" .. version
      return MOD.url .. "/v1/games/" .. MOD.game .. "/board.png" .. query
    end
    local url = MOD.image_url:gsub("{players}", tostring(#state.players))
    return url:find("[?#]") and url or url .. "?" .. version
  end

  function Board.cell(id)
    return by_id[id]
  end

  --- The table's x and z for a pixel of the image.
  function Board.spot(point)
    return (point.x - layout.width / 2) * units_a_pixel, (layout.height / 2 - point.y) * units_a_pixel
  end

  --- The cell under a position on the table, or the edge between two cells. Gives nil if there is none.
  function Board.cell_under(position, wants_edge)
    local x, y = position.x / units_a_pixel + layout.width / 2, layout.height / 2 - position.z / units_a_pixel
    local cell, distance = nearest({x = x, y = y}, wants_edge)
    if not cell or x < 0 or y < 0 or x > layout.width or y > layout.height then return nil end
    local _, to_neighbour = nearest(cell, wants_edge)
    return distance <= to_neighbour * (wants_edge and 1 or REACH) and cell or nil
  end

  --- Whether an edge parts a left cell from a right one.
  function Board.runs_north(edge)
    local beside = nearest(edge, false)
    return math.abs(beside.x - edge.x) > math.abs(beside.y - edge.y)
  end

  -- The game's docs do not say how large a tile is, so it is measured once its image has come, and scaled to fit.
  local function fit(object)
    local size, scale = object.getBoundsNormalized().size, object.getScale()
    if size.x == 0 then return end
    local width, depth = layout.width * units_a_pixel, layout.height * units_a_pixel
    object.setScale({scale.x * width / size.x, 1, scale.z * depth / size.z})
  end

  --- A tile is not solid until its image has come, and a piece would fall through it. If none comes, play must go on.
  local function when_solid(object, run)
    local function solid()
      if object ~= tile or object.isDestroyed() then return end
      Board.is_solid = true
      run()
    end
    Board.is_solid = false
    Wait.time(function() if not Board.is_solid then solid() end end, LOADING_SECONDS)
    Wait.condition(solid, function() return object.isDestroyed() or not (object.spawning or object.loading_custom) end)
  end

  --- Puts the board in its place, or a new one if it is gone or shows another image.
  function Board.lay(image, on_solid)
    if tile and not tile.isDestroyed() and image ~= tile_image then tile.destruct() end
    if not tile or tile.isDestroyed() then
      tile, tile_image = spawnObject({type = "Custom_Tile", position = MIDDLE, sound = false}), image
      tile.setCustomObject({image = tostring(image), type = 0, thickness = 0.1})
      tile.addTag(Board.TAG)
      when_solid(tile, on_solid)
    end
    tile.setLock(true)
    tile.interactable = false
    tile.setPosition(MIDDLE)
    tile.setRotation(UPRIGHT)
    if Board.is_solid then fit(tile) end
  end

  function Board.owns(object)
    return object == tile
  end
end
