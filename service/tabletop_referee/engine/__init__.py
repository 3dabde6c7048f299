"""What all games share: the Game protocol, chance, refusals, rule catalogues and grids."""
