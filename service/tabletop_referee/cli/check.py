"""`referee check`."""

import sys
from collections import deque
from collections.abc import Iterator
from textwrap import indent

import click
from tqdm import tqdm

from tabletop_referee.cli.games import game_argument
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import counted
from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.testing.flaws import Flaw, Kind
from tabletop_referee.testing.harness import Examination
from tabletop_referee.testing.playouts import variations

_SKILL = 0.7
_RESIGNING = 0.05


@click.command()
@game_argument
@click.option("--games", type=click.IntRange(1), default=2, show_default=True, help="Games for each variation.")
@click.option("--steps", type=click.IntRange(1), default=300, show_default=True, help="The most actions in a game.")
@click.option("--seed", default="check", show_default=True, help="Another seed plays other games.")
def check(game: Game, games: int, steps: int, seed: str) -> None:
    """Play a game at each player count, board and option, and say what is wrong with it.

    GAME is a game's id, or the Python file that declares one. Exits with 1 if anything is found.
    """
    flaws: dict[Kind, str] = {}
    played = actions = finished = 0
    for name, examination in tqdm(list(_examinations(game, games, seed)), unit="game", leave=False, disable=None):
        try:
            finished += deque(examination.steps(steps), 1)[0].position.finished
        except Flaw as flaw:
            flaws.setdefault(flaw.kind, f"{flaw.detail}\nIn {name}, at {flaw.place}.")
        played, actions = played + 1, actions + len(examination.actions)
    for kind, report in flaws.items():
        click.echo(f"{click.style(kind, fg='red', bold=True)}\n{indent(report, '  ')}\n")
    found = f"{counted(len(flaws), 'kind')} of fault" if flaws else "no fault"
    click.echo(f"{game.name}: {found} in {counted(played, 'game')} and {counted(actions, 'action')}; {finished} ended.")
    sys.exit(1 if flaws else 0)


def _examinations(game: Game, games: int, seed: str) -> Iterator[tuple[str, Examination]]:
    full_table = {"players": list(DEFAULT_PLAYERS[: game.players[-1]])}
    for number in range(1, games + 1):
        for name, body in variations(game).items():
            yield f"game {number} with {name}", Examination(game, body, f"{seed}:{name}:{number}", skill=_SKILL)
        examination = Examination(game, full_table, f"{seed}:resigning:{number}", skill=_SKILL, resigning=_RESIGNING)
        yield f"game {number} with resignations", examination
