"""`referee vectors`."""

import click
import msgspec

from tabletop_referee.cli.games import game_argument
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.testing.vectors import vectors_of
from tabletop_schemas.files import BadFile


@click.command()
@game_argument
@click.option("--rules-version", type=int, metavar="N", help="The newest, if not given.")
@click.option("--inline-boards", is_flag=True, help="Put each board into the states, in place of its name.")
def vectors(game: Game, rules_version: int | None, inline_boards: bool) -> None:
    """Print a game's cases as requests and replies.

    Each line is a JSON object with name, rules, route, request, status and reply.
    """
    try:
        found = vectors_of(game, game.pinned(rules_version), inline_boards=inline_boards)
    except Refusal as refusal:
        raise click.BadParameter(refusal.detail, param_hint="--rules-version") from None
    except BadFile as fault:
        raise click.ClickException(str(fault)) from None
    click.echo(msgspec.json.Encoder().encode_lines(found), nl=False)
