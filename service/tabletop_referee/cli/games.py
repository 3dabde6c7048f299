"""Naming a game on the command line."""

import traceback
from pathlib import Path
from typing import Any

import click

from tabletop_referee.cpu_limit import CpuLimit
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import BadGame, Refusal
from tabletop_referee.registry import GAMES, add_file
from tabletop_schemas.fields import nearest, shown


class GameName(click.ParamType[Game]):
    """A game's id, or the Python file that declares it."""

    name = "game"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Game:
        if isinstance(value, Game):
            return value
        if not value.lower().endswith(".py"):
            return GAMES.get(value.lower()) or self.fail(f"There is no game {shown(value)}. {nearest(value, GAMES)}")
        games = _added(_FILE.convert(value, param, ctx))
        if len(games) > 1:
            self.fail(f"{value} declares {listed(game.id for game in games)}. Give it as --game, and name one.")
        return games[0]


def _add_files(ctx: click.Context, param: click.Parameter, paths: tuple[Path, ...]) -> None:
    for path in paths:
        _added(path)


def _added(path: Path) -> list[Game]:
    """Loading runs the game's set-up, which may never return."""
    try:
        with CpuLimit(_MOST_SECONDS):
            return add_file(path)
    except Refusal as refusal:
        frames = traceback.extract_tb((refusal.__cause__ or refusal).__traceback__)
        own = [f"line {frame.lineno}, in {frame.name}," for frame in frames if frame.filename == str(path.resolve())]
        place = own[-1] if own else "it"
        raise BadGame(f"Cannot load the game in {path}: {place} ran for over {_MOST_SECONDS} s.") from None


_MOST_SECONDS = 10
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

game_argument = click.argument("game", type=GameName())

GAME_FILES = click.Option(
    ["--game", "game_files"],
    metavar="FILE.py",
    type=_FILE,
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_add_files,
    help="Also load the game that this file declares. Its code is trusted. May be repeated.",
)
