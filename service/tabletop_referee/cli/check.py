"""`referee check`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import click
import msgspec
from tqdm import tqdm

from tabletop_referee.cli.games import game_argument
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import counted
from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.testing.baselines import Baseline, Recording, first_change, first_change_elsewhere, recorded
from tabletop_referee.testing.flaws import Flaw, Kind
from tabletop_referee.testing.harness import Examination, require_an_end
from tabletop_referee.testing.playouts import variations
from tabletop_schemas.files import BadFile, load_from, read_file

_SKILL = 0.7
_RESIGNING = 0.05


@click.command()
@game_argument
@click.option("--games", type=click.IntRange(1), default=2, show_default=True, help="Games for each variation.")
@click.option("--steps", type=click.IntRange(1), default=300, show_default=True, help="The most actions in a game.")
@click.option("--seed", default="check", show_default=True, help="Another seed plays other games.")
@click.option(
    "--baseline",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Record the games in this file. If it exists, fail when its games play differently or no longer load.",
)
def check(game: Game, games: int, steps: int, seed: str, baseline: Path | None) -> None:
    """Play a game at each player count, board and option, and say what is wrong with it.

    GAME is a game's id, or the Python file that declares one. Exits with 1 if anything is found.
    """
    earlier = _read_baseline(game, baseline) if baseline and baseline.exists() else []
    flaws: dict[Kind, str] = {}
    recordings: list[Recording] = []
    played = actions = finished = 0
    has_ended_by_rule = False
    for name, examination in tqdm(list(_examinations(game, games, seed)), unit="game", leave=False, disable=None):
        try:
            taken = list(examination.steps(steps))
        except Flaw as flaw:
            flaws.setdefault(flaw.kind, f"{flaw.detail}\nIn {name}, at {flaw.place}.")
        else:
            finished += taken[-1].position.finished
            has_ended_by_rule |= taken[-1].position.finished and not taken[-1].position.state.resigned
            if baseline or game.fingerprint:
                recordings.append(recorded(game, name, examination.body, examination.seed, taken))
        played, actions = played + 1, actions + len(examination.actions)
        if Kind.HANG in flaws:
            break
    if not flaws and not has_ended_by_rule:
        try:
            require_an_end(game, seed)
        except Flaw as flaw:
            flaws[flaw.kind] = flaw.detail
    if not flaws and game.fingerprint and (change := first_change_elsewhere(game, recordings)):
        advice = "The order of a set differs between processes: keep a list, and take every roll from the table."
        flaws[Kind.CHANCE] = f"On the same dice in another process, {change}\n{advice}"
    if change := first_change(game, earlier):
        advice = f"If you mean this, make it a new `rules_version`, or delete {baseline} to start afresh."
        flaws[Kind.BASELINE] = f"{change}\n{advice}"
    for kind, report in flaws.items():
        click.echo(f"{click.style(kind, fg='red', bold=True)}\n{indent(report, '  ')}\n")
    found = f"{counted(len(flaws), 'kind')} of fault" if flaws else "no fault"
    click.echo(f"{game.name}: {found} in {counted(played, 'game')} and {counted(actions, 'action')}; {finished} ended.")
    if baseline and not flaws:
        _extend_baseline(game, baseline, earlier, recordings)
    sys.exit(1 if flaws else 0)


def _examinations(game: Game, games: int, seed: str) -> Iterator[tuple[str, Examination]]:
    full_table = {"players": list(DEFAULT_PLAYERS[: game.players[-1]])}
    for number in range(1, games + 1):
        for name, body in variations(game).items():
            yield f"game {number} with {name}", Examination(game, body, f"{seed}:{name}:{number}", skill=_SKILL)
        examination = Examination(game, full_table, f"{seed}:resigning:{number}", skill=_SKILL, resigning=_RESIGNING)
        yield f"game {number} with resignations", examination


def _read_baseline(game: Game, path: Path) -> list[Recording]:
    try:
        baseline = load_from(Baseline, read_file(path, as_json=True), path)
    except BadFile as error:
        raise click.BadParameter(f"This cannot be read as a baseline.\n{error}", param_hint="--baseline") from None
    if baseline.game != game.id:
        raise click.BadParameter(f"{path} records {baseline.game}, not {game.id}.", param_hint="--baseline")
    return baseline.games


def _extend_baseline(game: Game, path: Path, earlier: list[Recording], recordings: list[Recording]) -> None:
    """Adds the games of any rules version that the file does not have yet."""
    if earlier:
        click.echo(f"The {counted(len(earlier), 'game')} in {path} play as recorded.")
    versions = [recording.new.get("rules_version") for recording in earlier]
    if added := [recording for recording in recordings if recording.new["rules_version"] not in versions]:
        try:
            with click.open_file(path, "wb", atomic=True) as file:
                file.write(msgspec.json.encode(Baseline(version=1, game=game.id, games=earlier + added)) + b"\n")
        except OSError as error:
            raise click.FileError(str(path), error.strerror) from None
        click.echo(f"Recorded {counted(len(added), 'game')} in {path}.")
