
-- Chance at the table. The script draws every result, and a die only shows it ----------------------------------------
-- A die's own face cannot be trusted: it can be shaken and set down, turned by a key, or nudged as it rolls.

Dice = {}
do
  local MODELS = {d4 = "Die_4", d6 = "Die_6", d8 = "Die_8", d10 = "Die_10", d12 = "Die_12", d20 = "Die_20"}
  local BESIDE_THE_BOARD = {-22, 2, 0}
  local TUMBLING_SECONDS = 1.5
  local asked, die, model

  local function is_open(ask)
    return ask ~= nil and ask == asked and ask.needed == referee.awaited_roll and not ask.is_thrown
  end

  local function throw(ask)
    if not is_open(ask) then return end
    local thrown, face = die, Referee.draw(ask.needed)
    ask.is_thrown = true
    Panels.show(Pieces.colour_of(ask.needed.player), {text = ask.needed.purpose})
    if not thrown.isDestroyed() then
      thrown.interactable = false
      thrown.roll()
    end
    Wait.time(function()
      if ask.needed ~= referee.awaited_roll then return end
      if not thrown.isDestroyed() then thrown.setRotationValue(tonumber(face)) end
      ask.give(face)
    end, TUMBLING_SECONDS)
  end

  --- The client's `roll`.
  function Dice.ask(needed, give)
    if needed.secret or not MODELS[needed.kind] then return give(Referee.draw(needed)) end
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
    Panels.show(Pieces.colour_of(needed.player), {text = needed.purpose, buttons = {button}})
    if not Referee.seat_of(needed.player) then Wait.time(button.press, 1) end
  end

  function Dice.ask_again()
    if is_open(asked) then Dice.ask(asked.needed, asked.give) end
  end

  function Dice.owns(object)
    return object == die
  end

  --- Shaking the die or letting it go throws it, but only for the player whose roll is wanted.
  function Dice.handled(colour)
    if not is_open(asked) then return end
    if colour:lower() == asked.needed.player:lower() then return throw(asked) end
    Referee.warn(colour, "It is " .. asked.needed.player .. " who rolls.")
  end
end
