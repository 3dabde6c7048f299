-- Get to the Chopper!!! with the table's own dice. Paste it below referee.lua, and put a six-sided die on the table.
-- Red plays the Predator and Blue the Soldiers, by typing in chat:
--   !new   !move H8   !shoot   !shoot mac   !melee   !board   !place-claymore   !heal   !end-turn
-- !cancel calls off an action whose die nobody rolls.

local on_throw

referee = Referee.new({
  url = REFEREE_URL or "http://127.0.0.1:8000",
  game = "chopper",
  roll = function(needed, give)
    broadcastToAll(Referee.plain("Roll a die: " .. needed.purpose), {1, 0.8, 0.2})
    -- A die can be shaken and set down on any face, so the script draws the face and the die only shows it.
    function on_throw(die)
      local face = Referee.draw(needed)
      Wait.time(function()
        if not die.isDestroyed() then die.setRotationValue(tonumber(face)) end
        give(face)
      end, 1.5)
    end
  end,
})

function onObjectRandomize(object)
  if not on_throw or object.type ~= "Dice" then return end
  on_throw(object)
  on_throw = nil
end

function onChat(message, sender)
  local command, word = (Referee.ascii(message) or ""):lower():match("^!(%S+)%s*(%S*)")
  if not command then return true end
  if command == "cancel" then
    referee:cancel()
  elseif command == "new" then
    referee:start({players = {"Red", "Blue"}}, function(result)
      if result then printToAll("Blue starts, with Dutch.", {1, 1, 1}) end
    end)
  else
    local action = {player = sender.color, type = command}
    if word ~= "" then action[command == "move" and "to" or "target"] = word end
    referee:act(action)
  end
  return false
end

function onSave()
  return referee:save()
end

function onLoad(saved)
  on_throw = nil
  referee:load(saved)
end
