"""The games that this process serves: those of installed packages, ours too, and those in files that it is given."""

import hashlib
import os
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import BadGame
from tabletop_schemas.bridge import field_for
from tabletop_schemas.game import type_of
from tabletop_schemas.options import option_entries

ENTRY_POINT_GROUP = "tabletop_referee.games"
FILES_VARIABLE = "REFEREE_GAMES"

GAMES: dict[str, Game] = {}
_SOURCES: dict[str, str] = {}


def add_file(path: Path) -> list[Game]:
    """Serve the games that a Python file declares, here and in any process that this one starts."""
    path = path.resolve()
    source = str(path)
    if source not in _SOURCES.values():
        _add(source, lambda: _imported(path))
        os.environ[FILES_VARIABLE] = os.pathsep.join(dict.fromkeys([*_named_files(), source]))
    return [GAMES[game_id] for game_id, origin in _SOURCES.items() if origin == source]


def _named_files() -> list[str]:
    return [name for name in os.environ.get(FILES_VARIABLE, "").split(os.pathsep) if name]


def _add(source: str, load: Callable[[], object]) -> None:
    try:
        for game in _games_in(load()):
            if game.id in GAMES:
                raise BadGame(f"The id {game.id} is already taken by {_SOURCES[game.id]}.")
            _require_whole(game)
            GAMES[game.id], _SOURCES[game.id] = game, source
    except (Exception, SystemExit) as error:
        raise BadGame(f"Cannot load the game in {source}: {_cause(error)}") from error


def _imported(path: Path) -> ModuleType:
    # Under a name of its own, so that a game in random.py or in two folders' game.py shadows nothing.
    name = f"tabletop_game_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise BadGame("It is not a Python file.")
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _games_in(loaded: object) -> list[Game]:
    found = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    if games := list(dict.fromkeys(each for each in found if isinstance(each, Game))):
        return games
    raise BadGame("It declares no tabletop_referee.Game.")


def _require_whole(game: Game) -> None:
    """Works out now what would otherwise fail in some later request."""
    models = game.models
    if not game.actions:
        raise BadGame(f"{game.name} has no action.")
    for kind, kinds in (("action", models.actions), ("event", models.events)):
        if repeated := [name for name, count in Counter(map(type_of, kinds)).items() if count > 1]:
            raise BadGame(f"There is more than one {kind} called {listed(repeated)}, counting the engine's own.")
    for rule in game.actions:
        if not (rule.legal or rule.candidates or rule.every_choice):
            raise BadGame(f"There is no way to fill in {rule.model.__name__}.")
    for model in (models.state, models.view, models.setup, *models.actions):
        field_for(model)
    option_entries(models.options)
    models.options()
    models.setup()


def _cause(error: BaseException) -> str:
    """The error, with the line of the author's code that it came from."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    place = f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: " if frames else ""
    return place + (str(error) if isinstance(error, BadGame) else f"{type(error).__name__}: {error}")


def _load() -> None:
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        _add(f"{point.value} (of the package {point.dist.name if point.dist else point.name})", point.load)
    for name in _named_files():
        add_file(Path(name))


_load()
