"""The registry. One line here gives a game every route, its part of the spec and every shared test."""

from importlib import import_module

from service.engine.game import AnyGame

_REGISTERED = (
    "candyland",
    "chopper",
    "hamsters",
    "hirogen",
    "xenohunters",
)  # fmt: skip

GAMES: dict[str, AnyGame] = {name: import_module(f"{__name__}.{name}").GAME for name in _REGISTERED}
