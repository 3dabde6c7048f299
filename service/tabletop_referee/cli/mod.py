"""`referee mod`."""

import json
import re
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import click
import msgspec

from tabletop_referee.cli.games import game_argument
from tabletop_referee.cli.private_files import private_file
from tabletop_referee.cli.seating import seated_bots, table_for
from tabletop_referee.engine.game import Game
from tabletop_referee.mod import SEATS, save_for
from tabletop_schemas.fields import shown

_FILE = click.Path(path_type=Path)
_PRINTABLE = re.compile(r"[!-~]+")


def _address(ctx: click.Context, param: click.Parameter, given: str | None) -> str | None:
    if given is None:
        return None
    url = given.strip()
    with suppress(ValueError):
        parts = urlsplit(url)
        if "@" in parts.netloc:
            raise click.BadParameter("Anyone who has a save can read it, so its addresses must hold no password.")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and _PRINTABLE.fullmatch(url):
            return url
    raise click.BadParameter(
        f"{shown(given)} is not an address like http://192.168.1.20:8000, in ASCII with no spaces."
    )


def _service(ctx: click.Context, param: click.Parameter, given: str) -> str:
    url = _address(ctx, param, given) or ""
    if "?" in url or "#" in url:
        raise click.BadParameter(f"{shown(given)} has a ? or a #. Give only the address that comes before /v1.")
    return url.rstrip("/").removesuffix("/v1")


def _no_key(ctx: click.Context, param: click.Parameter, given: str | None) -> None:
    if given is not None:
        raise click.BadParameter("Anyone who has a save can read it. Leave this out: the table asks the host for it.")


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost"


@click.command(epilog="GAME is a game's id, such as chopper, or the Python file that declares one.")
@game_argument
@click.option("--url", metavar="URL", required=True, callback=_service, help="Where the host's game finds the referee.")
@click.option("--out", metavar="FILE", type=_FILE, required=True, help="The save to write, such as TS_Save_90.json.")
@click.option(
    "--image-url",
    metavar="URL",
    callback=_address,
    help="Where every player's game finds the board's image. {players} stands for their number.  [default: at --url]",
)
@click.option("--api-key", callback=_no_key, hidden=True, expose_value=False)
@click.option("--fair", is_flag=True, help="Roll a session's provable dice, and not the table's.")
@click.option("--players", metavar="N", type=int, help="How many seats.  [default: the host picks at the table]")
@click.option("--board", metavar="NAME", help="A built-in board.  [default: the game's first]")
@click.option("--components", metavar="FILE", type=_FILE, help="Your own, as JSON or YAML. It needs --image-url.")
@click.option("--option", "options", metavar="NAME=VALUE", multiple=True, help="A game option. May be repeated.")
@click.option("--rules-version", metavar="N", type=int, help="[default: the referee's newest]")
@click.option("--force", is_flag=True, help="Overwrite a file that is already there.")
def mod(
    game: Game,
    url: str,
    out: Path,
    image_url: str | None,
    fair: bool,
    players: int | None,
    board: str | None,
    components: Path | None,
    options: tuple[str, ...],
    rules_version: int | None,
    force: bool,
) -> None:
    """Write a Tabletop Simulator save that plays a game, with the script inside."""
    table = table_for(game, list(seated_bots(game, players, ["random"])), board, options, components, rules_version)
    counts = [count for count in game.players if count <= len(SEATS) and players in (None, count)]
    if not counts:
        raise click.UsageError(f"Tabletop Simulator has only {len(SEATS)} seats.")
    if components and not image_url:
        draw = f"referee render {game.id} --components {components} --part empty-board --out board.png"
        raise click.UsageError(
            f"The referee has no image of your own board. Run `{draw}`, host it, and give --image-url."
        )
    new = {
        "board": table.board,
        "components": table.components,
        "options": table.options if options else None,
        "rules_version": rules_version,
    }
    settings = {"url": url, "image_url": image_url, "fair": fair, "players": counts}
    save = save_for(game, settings | {"new": msgspec.to_builtins(new)})
    if not force and _holds_more_than_a_fresh_mod(out):
        raise click.BadParameter(f"{out} is already there, and may be a saved game. Give --force.", param_hint="--out")
    try:
        # Saved over in play, it holds a game's secrets or the token that reads them.
        with private_file(out) as file:
            file.write(json.dumps(save, indent=2).encode() + b"\n")
    except OSError as error:
        raise click.BadParameter(f"{out} cannot be written: {error.strerror}.", param_hint="--out") from None
    if _is_local(image_url or url):
        click.echo("Only this computer can load the board's image from there. For others, give --image-url.", err=True)


def _holds_more_than_a_fresh_mod(path: Path) -> bool:
    """Saves are numbered, so a number is easily given that a game in progress already has."""
    try:
        if not path.is_file() or not path.stat().st_size:
            return False
        save = json.loads(path.read_bytes())
        return bool(save["LuaScriptState"]) or "Date" in save or "\nMOD = Referee.decode(" not in save["LuaScript"]
    except (OSError, ValueError, LookupError, TypeError):
        return True
