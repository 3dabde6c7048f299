"""Finds and reads case files."""

from collections.abc import Iterable
from pathlib import Path

from tabletop_referee.registry import GAMES
from tabletop_referee.testing.numerals import with_texts_as_typed
from tabletop_schemas.cases import CaseFile
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.files import BadFile, load_file, places_in

_SUFFIXES = (".yaml", ".yml", ".json")


def case_paths(paths: Iterable[Path]) -> list[Path]:
    """The given files, and the case files anywhere under the given folders."""
    found: list[Path] = []
    for path in paths:
        within = sorted(filter(_is_case_file, path.rglob("*"))) if path.is_dir() else [path]
        if not within:
            raise BadFile(f"{path}: This folder holds no {', '.join(_SUFFIXES)} file.")
        found += within
    return list(dict.fromkeys(found))


def read_cases(path: Path) -> CaseFile:
    file = load_file(CaseFile, path)
    if file.game not in GAMES:
        raise BadFile(
            f"{places_in(path, ['/game'])[0]}: There is no game {shown(file.game)}. {nearest(file.game, GAMES)}"
        )
    return with_texts_as_typed(file, GAMES[file.game])


def _is_case_file(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".") and path.is_file()
