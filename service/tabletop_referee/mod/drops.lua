
-- What a piece that is dropped on a cell may mean. It follows "What an action names" in docs/pictures.md -------------

Drops = {}
do
  local NAMES_NOTHING = {player = true, type = true, quadrant = true}

  local function name_of(thing)
    return thing.name or thing.id
  end
  Drops.name_of = name_of

  local function by_name(things)
    local named = {}
    for _, thing in ipairs(things) do
      named[name_of(thing)] = named[name_of(thing)] or {}
      table.insert(named[name_of(thing)], thing)
    end
    return named
  end

  local function first(things, fits)
    for _, thing in ipairs(things or {}) do
      if fits(thing) then return thing end
    end
  end

  --- Gives a function that finds an action's `piece`, its `cell`, the fields that name them, and the `others` it names.
  local function reader(player)
    local cells, pieces = by_name(Board.cells), by_name((Screen.layout_of(player) or {}).pieces or Pieces.public)
    local function can_act(piece) return piece.kind == "piece" and (piece.player or player) == player end
    return function(action, fields)
      local about, is_first = {others = {}}, true
      local function is_in_reach(cell)
        local home = about.piece and about.piece.at and Board.cell(about.piece.at)
        local quadrant = action.quadrant or home and home.quadrant
        return not cell.quadrant or (quadrant and cell.quadrant == quadrant) or (not quadrant and cell.player == player)
      end
      local function is_meant(piece)
        if piece.holder == player then return piece.kind == "card" end
        if piece.holder then return about.piece and piece.holder == name_of(about.piece) end
        return piece.kind == "piece"
      end
      for _, field in ipairs(fields or Referee.fields(action)) do
        local value = action[field]
        if not NAMES_NOTHING[field] and type(value) ~= "table" then
          local name = tostring(value)
          local piece = is_first and first(pieces[name], can_act)
          local cell = not about.cell and first(cells[name], is_in_reach)
          if piece then
            about.piece, about.piece_field = piece, field
          elseif cell then
            about.cell, about.cell_field = cell, field
          else
            -- MoonSharp would store the "no value" of a search that finds nothing, and ipairs would not stop at it.
            local other = first(pieces[name], is_meant)
            if other and other.holder then about.card_field = field end
            if other and (other.holder or type(value) == "string") then table.insert(about.others, other) end
          end
          is_first = false
        end
      end
      return about
    end
  end

  local function moves(about)
    return about.cell_field == "to" or about.cell and about.piece and not about.piece.at
  end

  --- The offers that have to do with a piece, each as {offer, about}.
  function Drops.concerning(piece, player, offers)
    local read, found = reader(player), {}
    for _, offer in ipairs(offers) do
      local about = read(offer.action)
      local is_its = about.piece and about.piece.id == piece.id or not about.piece and piece.player == player
      if piece.kind == "card" then
        is_its = first(about.others, function(other)
          return other.holder == piece.holder and name_of(other) == name_of(piece)
        end)
      end
      if is_its then
        found[#found + 1] = {offer = offer, about = about}
      end
    end
    return found
  end

  function Drops.go_on_edges(concerning)
    return first(concerning, function(each) return each.about.cell and each.about.cell.edge end) ~= nil
  end

  --- The offers that take the piece to the cell, and those that only aim at the cell or at a piece on it.
  function Drops.onto(cell, piece, concerning)
    local going, aiming = {}, {}
    for _, each in ipairs(concerning) do
      local about = each.about
      if about.cell == cell and moves(about) and about.piece and about.piece.id == piece.id then
        going[#going + 1] = each.offer
      elseif about.cell == cell or first(about.others, function(other) return other.at == cell.id end) then
        aiming[#aiming + 1] = each.offer
      end
    end
    return going, aiming
  end

  local function unescaped(text)
    return (text:gsub("%+", " "):gsub("%%([0-7]%x)", function(hex) return string.char(tonumber(hex, 16)) end))
  end

  local function fits(action, query)
    for name, value in query:gmatch("([^&=]+)=([^&]*)") do
      if tostring(action[name] or "") ~= unescaped(value) then return false end
    end
    return true
  end

  --- The offers that name no cell but end on this one. `layout` must be the player's own, of this step.
  function Drops.meant_by(cell, layout, concerning)
    local meant = {}
    for _, query in ipairs(first(layout.cells, function(other) return other.id == cell.id end).means or {}) do
      for _, each in ipairs(concerning) do
        if fits(each.offer.action, query) then meant[#meant + 1] = each.offer end
      end
    end
    return meant
  end

  --- Each cell that any of the offers names or ends on, with those offers.
  function Drops.by_cell(player, offers, layout)
    local read, each_about, targets = reader(player), {}, {}
    for index, offer in ipairs(offers) do each_about[index] = {offer = offer, about = read(offer.action)} end
    for _, cell in ipairs(layout.cells) do
      local here = cell.means and Drops.meant_by(cell, layout, each_about) or {}
      for _, each in ipairs(each_about) do
        if each.about.cell == Board.cell(cell.id) then here[#here + 1] = each.offer end
      end
      if #here > 0 then targets[#targets + 1] = {cell = cell, offers = here} end
    end
    return targets
  end

  --- What would play a card that is not on offer, going by one that is, for the referee to say why not.
  function Drops.attempt_with(card, player, offers)
    local read = reader(player)
    for _, offer in ipairs(offers) do
      local field = read(offer.action).card_field
      if field then
        local is_number = type(offer.action[field]) == "number"
        return Referee.with(offer.action, {[field] = is_number and tonumber(name_of(card)) or name_of(card)})
      end
    end
  end

  --- The piece's commonest move, as {type, piece_field, cell_field, ...}; or else one of the game's that could name it.
  local function pattern_for(piece, concerning)
    local counts, best = {}, nil
    for _, each in ipairs(concerning) do
      local action, about = each.offer.action, each.about
      if moves(about) and about.piece and about.piece.id == piece.id then
        counts[action.type] = (counts[action.type] or 0) + 1
        if not best or counts[action.type] > counts[best.type] then
          best = {type = action.type, piece_field = about.piece_field, cell_field = about.cell_field,
            piece_is_number = type(action[about.piece_field]) == "number",
            cell_is_number = type(action[about.cell_field]) == "number", has_quadrant = action.quadrant ~= nil}
        end
      end
    end
    local is_number = tonumber(name_of(piece)) ~= nil
    return best or piece.at and first(MOD.moves, function(move) return move.piece_is_number == is_number end)
  end

  --- A move that is not on offer, for the referee to say why not. Gives nil if no action can say it.
  function Drops.attempt(cell, piece, player, concerning)
    local pattern = pattern_for(piece, concerning)
    if not pattern then return nil end
    local action = {player = player, type = pattern.type}
    action[pattern.piece_field] = pattern.piece_is_number and tonumber(name_of(piece)) or name_of(piece)
    action[pattern.cell_field] = pattern.cell_is_number and tonumber(name_of(cell)) or name_of(cell)
    if pattern.has_quadrant then action.quadrant = cell.quadrant end
    -- Names repeat from one quadrant to the next, so the action could mean another piece or cell than these.
    local about = reader(player)(action, {pattern.piece_field, pattern.cell_field})
    if about.piece then return about.piece.id == piece.id and about.cell == cell and action or nil end
    return piece.player ~= player and action or nil
  end
end
