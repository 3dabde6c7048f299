
-- Chance at the table: a real die for a roll that all may see, and a blind pick for cards and secrets ----------------

Dice = {}
do
  local MODELS = {d4 = "Die_4", d6 = "Die_6", d8 = "Die_8", d10 = "Die_10", d12 = "Die_12", d20 = "Die_20"}
  local BESIDE_THE_BOARD = {-22, 2, 0}
  local SETTLING_SECONDS, MOST_SECONDS = 0.5, 10
  local asked, die, model

  local function pick(needed)
    local heap = {}
    for index, choice in ipairs(needed.choices) do
      for _ = 1, needed.counts and needed.counts[index] or 1 do heap[#heap + 1] = choice end
    end
    return heap[math.random(#heap)]
  end

  local function is_open(ask)
    return ask ~= nil and ask == asked and ask.needed == referee.awaited_roll
  end

  local function read_when_still(ask)
    local thrown = die
    ask.is_thrown, thrown.interactable = true, false
    local function read()
      if not is_open(ask) then return end
      if thrown.isDestroyed() then return Dice.ask(ask.needed, ask.give) end
      asked = nil
      Panels.clear_seats()
      ask.give(thrown.getRotationValue())
    end
    local function again() if is_open(ask) then Dice.ask(ask.needed, ask.give) end end
    -- A die that has only just been thrown may still count as resting.
    Wait.time(function()
      Wait.condition(read, function() return thrown.isDestroyed() or thrown.resting end, MOST_SECONDS, again)
    end, SETTLING_SECONDS)
  end

  local function throw(ask)
    if not is_open(ask) or ask.is_thrown then return end
    if die.isDestroyed() then return Dice.ask(ask.needed, ask.give) end
    read_when_still(ask)
    die.roll()
  end

  --- The client's `roll`.
  function Dice.ask(needed, give)
    if needed.secret or not MODELS[needed.kind] then return give(pick(needed)) end
    local ask = {needed = needed, give = give}
    asked = ask
    if die and not die.isDestroyed() and model ~= needed.kind then die.destruct() end
    if not die or die.isDestroyed() then
      die, model = spawnObject({type = tostring(MODELS[needed.kind]), scale = {1.5, 1.5, 1.5}}), needed.kind
      die.addTag(Board.TAG)
    end
    die.setLock(false)
    die.setPosition(BESIDE_THE_BOARD)
    die.interactable = true
    broadcastToAll(Referee.plain(needed.player .. " rolls the die: " .. needed.purpose), {1, 0.8, 0.2})
    local button = {label = "Roll the die", press = function() throw(ask) end}
    Panels.clear_seats()
    Panels.show(Pieces.colour_of(needed.player), {text = needed.purpose, buttons = {button}})
    if not Referee.seat_of(needed.player) then Wait.time(button.press, 1) end
  end

  function Dice.ask_again()
    if is_open(asked) and not asked.is_thrown then Dice.ask(asked.needed, asked.give) end
  end

  function Dice.owns(object)
    return object == die
  end

  --- While a roll is wanted, only its player may throw the die.
  function Dice.allows(colour)
    if not is_open(asked) or colour:lower() == asked.needed.player:lower() then return true end
    Referee.warn(colour, "It is " .. asked.needed.player .. " who rolls.")
    return false
  end

  function Dice.shaken(colour)
    if is_open(asked) and not asked.is_thrown and Dice.allows(colour) then read_when_still(asked) end
  end

  --- A die that is let go could have been set down on a face, so it is rolled.
  function Dice.dropped(colour)
    if Dice.allows(colour) then throw(asked) end
  end
end
