"""Loading a game from its file or its package, and refusing one that is declared wrongly."""

import hashlib
import os
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from tabletop_referee.engine import audiences, referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.fingerprint import fingerprint
from tabletop_schemas.bridge import field_for
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.game import type_of
from tabletop_schemas.options import option_entries
from tabletop_schemas.requests import NewRequest

ENTRY_POINT_GROUP = "tabletop_referee.games"

_OUR_GAMES = "tabletop_referee.games."


def load_game(name: str | os.PathLike[str]) -> Game:
    """An installed game by its id, or the game that a Python file declares. Raises BadGame."""
    if isinstance(name, os.PathLike) or name.lower().endswith(".py"):
        games = games_in_file(Path(name))
        if len(games) > 1:
            raise BadGame(f"{name} declares {listed(game.id for game in games)}. Import the one that you want.")
        return games[0]
    known = []
    # An entry point is usually named after its game, which spares loading the others.
    for point in sorted(installed(), key=lambda point: point.name != name):
        for game in games_of(point):
            if game.id == name.lower():
                return game
            known.append(game.id)
    raise BadGame(f"There is no game {shown(name)}. {nearest(name, known)}")


def installed() -> list[EntryPoint]:
    return sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)


def source_of(point: EntryPoint) -> str:
    return f"{point.value} (of the package {point.dist.name if point.dist else point.name})"


def games_of(point: EntryPoint) -> list[Game]:
    """The games that a package's entry point names."""
    with _blaming(source_of(point)):
        return _games_in(point.load(), import_module(point.module))


def games_in_file(path: Path) -> list[Game]:
    """The games that a Python file declares."""
    with _blaming(str(path := path.resolve())):
        module = module_in_file(path)
        return _games_in(module, module)


def module_in_file(path: Path) -> ModuleType:
    """A Python file as a module. It is run once for each text that it has."""
    source = (path := path.resolve()).read_bytes()
    # Under a name of its own, so that a game in random.py or in two folders' game.py shadows nothing.
    name = f"tabletop_game_{hashlib.sha256(os.fsencode(path) + source).hexdigest()[:12]}"
    return sys.modules.get(name) or _run(name, path, source)


def _run(name: str, path: Path, source: bytes) -> ModuleType:
    # Named, since Python finds no loader for GAME.PY by itself.
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    if spec is None or path.suffix.lower() != ".py":
        raise BadGame("It is not a Python file.")
    module = sys.modules[name] = module_from_spec(spec)
    try:
        # Not from Python's cache of bytecode, which misses an edit of the same length within the same second.
        exec(compile(source, path, "exec"), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _games_in(loaded: object, module: ModuleType) -> list[Game]:
    found = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    if not (games := list(dict.fromkeys(each for each in found if isinstance(each, Game)))):
        raise BadGame("It declares no tabletop_referee.Game.")
    for game in games:
        if not (game.fingerprint or module.__name__.startswith(_OUR_GAMES)):
            _require_whole(game)
            _require_discreet_opening(game)
            game.fingerprint = fingerprint(game, module)
    return games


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


def _require_discreet_opening(game: Game) -> None:
    """Sets a game up once, so that one that deals its secrets in plain sight is stopped before it is served."""
    opening = NewRequest[Any, Any, Any]()
    step = referee.start(game, opening, Seeded("loading"))
    if game.hides_fields:
        audiences.require_hidden(
            game, step.position, step.rolls, lambda chance: referee.set_up(game, opening, chance).position
        )


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    """Turns any error into a BadGame that names the source, and the line of the author's code that it came from."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        run = {frame.filename for frame in frames if frame.name == "<module>"} | {source}
        own = [frame for frame in frames if frame.filename in run]
        place = f"{Path(own[-1].filename).name}, line {own[-1].lineno}: " if own else ""
        cause = str(error) if isinstance(error, BadGame) else f"{type(error).__name__}: {error}"
        raise BadGame(f"Cannot load the game in {source}: {place}{cause}") from error
