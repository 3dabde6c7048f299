"""`referee simulate`."""

import secrets
import sys
from concurrent.futures import BrokenExecutor
from importlib import import_module
from pathlib import Path

import click
import msgspec
from tqdm import tqdm

from tabletop_referee.analysis import workers
from tabletop_referee.analysis.bots import acting_bot
from tabletop_referee.analysis.own_bots import BadBot
from tabletop_referee.analysis.report import report_of
from tabletop_referee.analysis.simulation import Census, Plan
from tabletop_referee.analysis.summary import summary_of
from tabletop_referee.cli.games import game_argument
from tabletop_referee.cli.seating import on_other_board, seated_bots, swept_options, table_for
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.sampling import can_sample
from tabletop_schemas.analysis import Report, Sweep
from tabletop_schemas.base import MAX_COUNT

_INTERRUPTED = 130
_LONGEST_SEED = 200


def _checked_seed(context: click.Context, parameter: click.Parameter, seed: str | None) -> str:
    if seed is None:
        return secrets.token_hex(4)
    if not (0 < len(seed) <= _LONGEST_SEED and seed.isprintable()):
        raise click.BadParameter(f"A seed is 1 to {_LONGEST_SEED} printable characters.")
    return seed


@click.command(epilog="GAME is a game's id, such as chopper, or the Python file that declares one.")
@game_argument
@click.option("--games", metavar="N", type=click.IntRange(1, 10_000_000), default=1000, help="[default: 1000]")
@click.option("--players", metavar="N", type=int, help="How many seats.  [default: the game's usual number]")
@click.option("--board", metavar="NAME", help="A built-in board.  [default: the game's first]")
@click.option("--components", metavar="FILE", type=click.Path(path_type=Path), help="Your own, as JSON or YAML.")
@click.option("--against", metavar="BOARD_OR_FILE", help="Also play each game there, and report the differences.")
@click.option("--setup", metavar="FILE_OR_JSON", help="The `setup` that `new` would be given.")
@click.option(
    "--option",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    help="One of the game's options. NAME=A,B,C compares those values.",
)
@click.option("--rules-version", metavar="N", type=int, help="The rules to play under.  [default: the newest]")
@click.option(
    "--bot",
    "bots",
    metavar="NAME",
    multiple=True,
    default=["heuristic"],
    help="heuristic, search, random, one of the game's or FILE.py:NAME, for all seats or each.  [default: heuristic]",
)
@click.option("--rotate", is_flag=True, help="Move the bots on a seat after each game, and compare them.")
@click.option(
    "--budget",
    metavar="N",
    type=click.IntRange(1, 1_000_000_000),
    help="How many actions the bot search may simulate for a move.  [default: the game's own]",
)
@click.option("--seed", callback=_checked_seed, help="The same seed gives the same output.  [default: a new one]")
@click.option(
    "--action-limit",
    metavar="N",
    type=click.IntRange(1, MAX_COUNT),
    default=10_000,
    help="Stop a game that runs this long.  [default: 10000]",
)
@click.option("--jobs", metavar="N", type=click.IntRange(1, 1024), help="How many processes.  [default: all cores]")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--plot", metavar="FILE", type=click.Path(path_type=Path), help="Also draw it, as .png or .svg.")
def simulate(
    game: Game,
    games: int,
    players: int | None,
    board: str | None,
    components: Path | None,
    against: str | None,
    setup: str | None,
    options: tuple[str, ...],
    rules_version: int | None,
    bots: tuple[str, ...],
    rotate: bool,
    budget: int | None,
    seed: str,
    action_limit: int,
    jobs: int | None,
    as_json: bool,
    plot: Path | None,
) -> None:
    """Let bots play many games, and report wins, lengths, the game's own tallies and what smells."""
    seats = seated_bots(game, players, bots)
    swept, settings = swept_options(game, options)
    table, *others = (table_for(game, list(seats), board, each, components, rules_version, setup) for each in settings)
    if against is not None:
        if swept:
            raise click.UsageError("Give --against or several values of an --option, not both.")
        others = [on_other_board(game, table, against)]
    if "search" in map(str.lower, bots) and not can_sample(game):
        stand_in = acting_bot(game, "search")
        click.echo(f"{game.name} has a `view` and no `sample`, so {stand_in} plays in place of search.", err=True)
    if budget and "search" not in seats.values():
        raise click.BadParameter("It is for the bot search, which plays in no seat here.", param_hint="--budget")
    if rotate and len(set(seats.values())) < 2:
        reason = f"It needs different bots, and {next(iter(seats.values()))} plays in every seat."
        raise click.BadParameter(reason, param_hint="--rotate")
    if plot:
        _require_plottable(plot)
    plan = Plan(
        table=table,
        bots=seats,
        games=games + -games % len(seats) if rotate else games,
        seed=seed,
        action_limit=action_limit,
        budget=budget,
        others=others,
        swept=swept,
        rotate=rotate,
    )
    report = report_of(game, plan, _run(game, plan, jobs or workers.usable_cores()))
    click.echo(msgspec.json.format(msgspec.json.encode(report)) if as_json else summary_of(report, game.name))
    if plot:
        _write_plot(plot, report, game)


def _run(game: Game, plan: Plan, jobs: int) -> list[Census]:
    # tqdm's monitor is a thread, and a process with threads is not safe to fork.
    tqdm.monitor_interval = 0
    try:
        with tqdm(total=plan.games, unit=" games", leave=False, disable=not sys.stderr.isatty()) as bar:
            return workers.simulate(game, plan, jobs, bar.update)
    except KeyboardInterrupt:
        click.echo("Stopped before the last game, so there is no report.", err=True)
        sys.exit(_INTERRUPTED)
    except BadBot as fault:
        raise click.ClickException(str(fault)) from None
    except BrokenExecutor:
        raise click.ClickException("A worker process was killed. If memory ran out, try fewer --jobs.") from None


def _require_plottable(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise click.BadParameter(f"{path} must end in .png or .svg.", param_hint="--plot")
    try:
        existed = path.is_symlink() or path.exists()
        # Appending nothing proves that the file can be written, and leaves an older plot whole.
        path.open("ab").close()
        if not existed:
            path.unlink()
    except OSError as error:
        raise click.BadParameter(f"{path} cannot be written: {error.strerror}.", param_hint="--plot") from None
    try:
        import_module("matplotlib")
    except ImportError:
        raise click.UsageError("--plot needs matplotlib. In the checkout, run: pip install '.[plot]'") from None


def _write_plot(path: Path, report: Report | Sweep, game: Game) -> None:
    from tabletop_referee.analysis.plot import plot

    try:
        path.write_bytes(plot(report, game.name, path.suffix.lower().removeprefix(".")))
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
