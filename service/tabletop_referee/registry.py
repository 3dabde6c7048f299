"""The registry. One line here gives a game every route, its part of the spec and every shared test."""

from importlib import import_module

from tabletop_referee.engine.game import AnyGame

_REGISTERED = (
    "candyland",
    "chopper",
    "hamsters",
    "hirogen",
    "xenohunters",
)  # fmt: skip

GAMES: dict[str, AnyGame] = {name: import_module(f"tabletop_referee.games.{name}.game").GAME for name in _REGISTERED}
