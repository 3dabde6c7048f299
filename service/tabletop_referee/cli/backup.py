"""`referee backup`."""

from pathlib import Path

import click

from tabletop_referee.cli.private_files import private_file
from tabletop_referee.cli.stores import opened_store
from tabletop_referee.engine.prose import counted
from tabletop_referee.sessions.backup import back_up, erase_moved


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--move", is_flag=True, help="Take the sessions out of a stopped service, to go on where restored.")
def backup(file: Path, move: bool) -> None:
    """Write every session to FILE, while games go on.

    The file holds seeds and keys, so only you can read it, and git ignores it.
    """
    if move and file.exists():
        raise click.ClickException(f"{file} exists, and may be the only copy of games that were moved.")
    with opened_store(may_be_unfit=True) as store:
        with private_file(file) as out:
            count = back_up(store, out, is_move=move)
        if move:
            erase_moved(store, file)
    outcome = (
        "They are erased here. Open games go on where the file is first restored."
        if move
        else "Its open games would be restored as stopped: to take them elsewhere, use --move."
    )
    click.echo(f"Wrote {counted(count, 'session')} to {file}. {outcome}")
