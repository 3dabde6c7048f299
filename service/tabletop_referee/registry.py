"""The games that this process serves: those of installed packages, ours too, and those in files that it is given."""

import os
from pathlib import Path

from tabletop_referee import loading
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import BadGame

FILES_VARIABLE = "REFEREE_GAMES"

GAMES: dict[str, Game] = {}
_SOURCES: dict[str, str] = {}


def add_file(path: Path) -> list[Game]:
    """Serve the games that a Python file declares, here and in any process that this one starts."""
    source = str(path.resolve())
    if source not in _SOURCES.values():
        _add(source, loading.games_in_file(path))
        os.environ[FILES_VARIABLE] = os.pathsep.join(dict.fromkeys([*_named_files(), source]))
    return [GAMES[game_id] for game_id, origin in _SOURCES.items() if origin == source]


def _named_files() -> list[str]:
    return [name for name in os.environ.get(FILES_VARIABLE, "").split(os.pathsep) if name]


def _add(source: str, games: list[Game]) -> None:
    for game in games:
        if game.id in GAMES:
            raise BadGame(
                f"Cannot load the game in {source}: The id {game.id} is already taken by {_SOURCES[game.id]}."
            )
        GAMES[game.id], _SOURCES[game.id] = game, source


def load() -> None:
    """Load every game, in place of those that are there."""
    GAMES.clear()
    _SOURCES.clear()
    for point in loading.installed():
        _add(loading.source_of(point), loading.games_of(point))
    for name in _named_files():
        add_file(Path(name))


load()
