"""`referee render`."""

from pathlib import Path
from typing import get_args

import click

from tabletop_referee.cli.games import game_argument
from tabletop_referee.cli.seating import seated_bots, table_for
from tabletop_referee.drawing.images import image
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import seated_as
from tabletop_referee.engine.refusals import Impossible, Refusal, other_game_in
from tabletop_referee.engine.table import Table
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.files import BadFile, load_from, places_in, read_file
from tabletop_schemas.requests import PictureFormat, PicturePart

_FORMATS: dict[str, PictureFormat] = {".svg": "svg", ".png": "png", ".txt": "text"}
_FILE = click.Path(path_type=Path)


@click.command(epilog="GAME is a game's id, such as chopper, or the Python file that declares one.")
@game_argument
@click.option(
    "--out", metavar="FILE", type=_FILE, help="Where to write it: .svg, .png or .txt.  [default: text, printed]"
)
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(PictureFormat), case_sensitive=False),
    help="[default: as --out ends]",
)
@click.option("--state", metavar="FILE", type=_FILE, help="A state, or a saved reply that has one.")
@click.option("--components", metavar="FILE", type=_FILE, help="Start a game with your own, as JSON or YAML.")
@click.option("--board", metavar="NAME", help="Start a game on a built-in board.  [default: the game's first]")
@click.option("--players", metavar="N", type=int, help="How many seats.  [default: the game's usual number]")
@click.option("--player", metavar="NAME", help="Draw what this player may know.  [default: a spectator]")
@click.option(
    "--part",
    type=click.Choice(get_args(PicturePart), case_sensitive=False),
    default="whole",
    help="The board alone has the size and coordinates that `layout` gives.  [default: whole]",
)
def render(
    game: Game,
    out: Path | None,
    form: PictureFormat | None,
    state: Path | None,
    components: Path | None,
    board: str | None,
    players: int | None,
    player: str | None,
    part: PicturePart,
) -> None:
    """Draw a state, or the start of a game, as a picture or as text."""
    form = form or (_FORMATS.get(out.suffix.lower()) if out else "text")
    if form is None:
        raise click.BadParameter(f"{out} must end in .png, .svg or .txt.", param_hint="--out")
    if state is None:
        table = table_for(game, list(seated_bots(game, players, ["random"])), board, (), components, None)
        position = referee.start(game, table, Seeded("render")).position
    elif (components, board, players) == (None, None, None):
        position = _position_in(game, state)
    else:
        raise click.UsageError("A state has its own board and players: leave out --components, --board and --players.")
    if player is not None and (player := seated_as(player, position.state.players)) not in position.state.players:
        reason = f"{shown(player)} is not at this table. {nearest(player, position.state.players)}"
        raise click.BadParameter(reason, param_hint="--player")
    try:
        drawn = image(game, position, player, form, part)
        if out:
            out.write_bytes(drawn)
        else:
            click.echo(drawn, nl=False)
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    except OSError as error:
        raise click.BadParameter(f"{out} cannot be written: {error.strerror}.", param_hint="--out") from None


def _position_in(game: Game, path: Path) -> Table:
    try:
        data, parent = read_file(path), ""
        if isinstance(data, dict) and "state" in data and "game" not in data:
            data, parent = data["state"], "/state"
        if (named := other_game_in(data, game.id)) is not None:
            raise BadFile(f"{path}: This is a state of {shown(named)}, not of {game.id}.")
        return referee.load_position(game, load_from(game.models.state, data, path, parent))
    except BadFile as fault:
        reason = str(fault)
    except Impossible as fault:
        pointer = parent + fault.pointer.removeprefix("/state")
        reason = f"{places_in(path, [pointer])[0]}: {pointer}: {fault.reason}"
    except Refusal as refusal:
        reason = f"{path}: {refusal.detail}"
    raise click.BadParameter(reason, param_hint="--state")
