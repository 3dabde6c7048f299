"""Tells an author's code from ours and from libraries, so that an error can be laid at the right door."""

import os
from functools import cache
from pathlib import Path
from traceback import walk_tb

from tabletop_referee.loading import installed

_OURS = ("tabletop_referee", "tabletop_schemas", "__main__", "__mp_main__")
_STANDARD_LIBRARY = Path(os.__file__).parent


def authors_line(error: BaseException | None) -> str | None:
    """The last line of an author's own code that an error passed through, such as `pig.py, line 12`."""
    places = [
        f"{Path(frame.f_code.co_filename).name}, line {line}"
        for frame, line in walk_tb(error.__traceback__ if error else None)
        if is_authors(frame.f_globals.get("__name__", ""), frame.f_code.co_filename)
    ]
    return places[-1] if places else None


@cache
def is_authors(module: str, file: str) -> bool:
    """Whether it is of a package with a game in it, or is no installed library at all."""
    package = module.partition(".")[0]
    if package in _OURS or not file.lower().endswith(".py"):
        return False
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)
    return package in _game_packages() or not (is_installed or Path(file).is_relative_to(_STANDARD_LIBRARY))


@cache
def _game_packages() -> set[str]:
    return {point.module.partition(".")[0] for point in installed()}
