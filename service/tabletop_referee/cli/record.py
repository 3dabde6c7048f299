"""`referee record`."""

from pathlib import Path

import click

from tabletop_referee.cli.spec import as_yaml
from tabletop_referee.engine.prose import printable
from tabletop_referee.engine.refusals import Refusal, require_version
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.verifying import verify
from tabletop_referee.testing.recording import case_file
from tabletop_schemas.exports import VerifyRequest
from tabletop_schemas.files import BadFile, load_from, read_file


class CannotRecord(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("path", metavar="EXPORT.json", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def record(path: Path) -> None:
    """Print a played game as a case file.

    It holds every action, roll and event of a session's export, secrets included, and the state that they lead to.
    """
    try:
        data = read_file(path, as_json=True)
        require_version(data)
        export = load_from(VerifyRequest, data, path)
    except BadFile as fault:
        raise CannotRecord(str(fault)) from None
    except Refusal as refusal:
        raise CannotRecord(f"{path}: {refusal.detail}") from None
    if export.game is None:
        raise CannotRecord(f"{path}: No game was started in this session.")
    if export.game not in GAMES:
        raise CannotRecord(f"{path}: The game {export.game} is not loaded. Install it, or name its file with --game.")
    game, found = GAMES[export.game], verify(export, export.receipt)
    if not found.valid:
        raise CannotRecord(printable(f"{path}: The export does not hold at step {found.step}. {found.reason}"))
    if found.rules_differ:
        raise CannotRecord(f"{path}: The log was played by other code than this copy of {game.name}.")
    if found.replayed != found.steps:
        raise CannotRecord(f"{path}: This release lacks the rules that the game was played under.")
    click.echo(as_yaml(case_file(game, export), compact=True).encode(), nl=False)
