-- Get to the Chopper!!! with the table's own dice. Paste it below referee.lua, and put a six-sided die on the table.
-- Red plays the Predator and Blue the Soldiers, by typing in chat:
--   !new   !move H8   !shoot   !shoot mac   !melee   !board   !place-claymore   !heal   !end-turn
-- !cancel calls off an action whose die nobody rolls.

local give_roll

referee = Referee.new({
  url = REFEREE_URL or "http://127.0.0.1:8000",
  game = "chopper",
  roll = function(needed, give)
    broadcastToAll(Referee.plain("Roll a die: " .. needed.purpose), {1, 0.8, 0.2})
    give_roll = give
  end,
})

function onObjectRandomize(object)
  if not give_roll or object.type ~= "Dice" then return end
  local give = give_roll
  give_roll = nil
  local function read_die()
    if object.isDestroyed() then give_roll = give else give(object.getRotationValue()) end
  end
  -- A die that has only just been thrown may still count as resting.
  Wait.time(function()
    Wait.condition(read_die, function() return object.isDestroyed() or object.resting end)
  end, 0.5)
end

function onChat(message, sender)
  local command, word = message:match("^!(%S+)%s*(%S*)")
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
  give_roll = nil
  referee:load(saved)
end
