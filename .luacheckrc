std = "lua52"
max_line_length = 120

local GAME = {
  "Player", "UI", "Wait", "WebRequest", "broadcastToAll", "getObjectsWithTag", "getSeatedPlayers", "printToAll",
  "printToColor", "spawnObject",
}

-- These files are joined into one script, and share a table each. The game calls the functions named on... and try...
files["service/tabletop_referee/mod"] = {
  read_globals = GAME,
  globals = {
    "Board", "Choices", "Dice", "Drops", "Listings", "MOD", "Mod", "Panels", "Pieces", "Reading", "Referee", "Screen",
    "Undo", "referee",
  },
  ignore = {"111/on%u.*", "111/try%u.*"},
}

files["tests/clients/lua"] = {read_globals = {"HOST"}}
