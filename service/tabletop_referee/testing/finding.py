"""Finds and reads case files."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from tabletop_referee.engine.game import Game
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.clients import Client
from tabletop_referee.testing.coercion import with_texts_as_typed
from tabletop_referee.testing.merging import merged
from tabletop_schemas.cases import CaseFile
from tabletop_schemas.decoding import Malformed, decode_text
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.files import BadFile, load_file, load_from, places_in, read_file

_SUFFIXES = (".yaml", ".yml", ".json")


def case_paths(paths: Iterable[Path]) -> list[Path]:
    """The given files, and the case files anywhere under the given folders. A components file is not one."""
    found: list[Path] = []
    for path in paths:
        within = sorted(filter(_is_case_file, path.rglob("*"))) if path.is_dir() else [path]
        if not within:
            raise BadFile(f"{path}: This folder holds no {', '.join(_SUFFIXES)} file.")
        found += within
    boards = {board.resolve() for path in found for board in _components_named_in(path)}
    return [path for path in dict.fromkeys(found) if path.resolve() not in boards]


def shipped_cases(game: Game) -> list[Path]:
    """The case files in the `cases` folder beside the file that declares a game."""
    for module in list(sys.modules.values()):
        members = getattr(module, "__dict__", {})
        if members.get("__file__") and any(member is game for member in members.values()):
            folder = Path(members["__file__"]).with_name("cases")
            if folder.is_dir():
                return case_paths([folder])
    raise BadFile(f"{game.name} has no folder called cases beside the file that declares it.")


def cases_of(game: Game) -> Iterator[tuple[Path, CaseFile]]:
    """A game's own case files, read. Games that are declared side by side share one folder."""
    files = ((path, read_cases(path)) for path in shipped_cases(game))
    return ((path, file) for path, file in files if file.game == game.id)


def read_cases(path: Path, server: Client | None = None) -> CaseFile:
    """A case file, with the components files that it names read in. Its game is loaded here, or else the server's."""
    file = load_file(CaseFile, path)
    game = GAMES.get(file.game)
    if game is None:
        served = [entry["id"] for entry in server("/v1/games", None).body.get("games", ())] if server else []
        if file.game not in served:
            known = dict.fromkeys([*GAMES, *served])
            raise BadFile(
                f"{places_in(path, ['/game'])[0]}: There is no game {shown(file.game)}. {nearest(file.game, known)}"
            )
    file = with_texts_as_typed(file, game) if game else file
    if file.components_file:
        shared = _components(path.parent / file.components_file, game)
        file.new["components"] = merged(shared, file.new.get("components", {}))
    for case in file.cases:
        if case.components_file:
            own = merged(_components(path.parent / case.components_file, game), case.new.get("components", {}))
            case.new["components"] = {"exactly": own}
    return file


def _components(path: Path, game: Game | None) -> object:
    """The file holds components, or the components route's reply as it was saved."""
    data, parent = read_file(path), ""
    if isinstance(data, dict) and list(data) == ["components"]:
        data, parent = data["components"], "/components"
    return msgspec.to_builtins(load_from(game.models.components, data, path, parent)) if game else data


def _is_case_file(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".") and path.is_file()


def _components_named_in(path: Path) -> list[Path]:
    """A file that cannot be read names none. Its fault is told when its turn comes."""
    with suppress(BadFile, OSError, Malformed):
        # Parsing takes longer than running the cases, so most files are spared it.
        if "components_file" in decode_text(path.read_bytes()):
            file = load_file(CaseFile, path)
            names = [file.components_file, *(case.components_file for case in file.cases)]
            return [path.parent / name for name in names if name]
    return []
