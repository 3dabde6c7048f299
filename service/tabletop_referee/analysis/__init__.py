"""Odds, bots and simulation, written once against the Game protocol."""
