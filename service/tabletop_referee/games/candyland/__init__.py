"""Candy Land, in wargame wording."""
