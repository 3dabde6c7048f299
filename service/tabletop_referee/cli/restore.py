"""`referee restore`."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

import click

from tabletop_referee.cli.stores import opened_store, redis_server
from tabletop_referee.engine.prose import counted
from tabletop_referee.server.embedded_redis import embedded_redis
from tabletop_referee.server.redis_supervisor import MANIFEST
from tabletop_referee.sessions import backup
from tabletop_referee.sessions.store import Store


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Add the sessions in FILE to the store: a backup, or a snapshot that Redis wrote.

    A session that is already there is left as it is. Open games are stopped, since their dice may have been seen,
    unless `referee backup --move` wrote the file.
    """
    with file.open("rb") as start:
        is_snapshot = start.read(5) in (b"REDIS", b"VALKE")
    try:
        end = None if is_snapshot else backup.read_end(file)
    except backup.BadBackup as fault:
        raise click.ClickException(str(fault)) from None
    with opened_store(may_be_new=True) as store:
        written = backup.restore(store, file, end) if end else _restore_snapshot(store, file)
    outcome = "go on" if end and end.is_move else "are stopped, and can be closed and exported"
    click.echo(f"Restored {counted(written[True], 'session')}. Those that were open {outcome}.")
    if written[False]:
        click.echo(f"Left alone, as already in the store: {counted(written[False], 'session')}.")


def _restore_snapshot(store: Store, snapshot: Path) -> Counter[bool]:
    """Only Redis reads its own format, so one is started on a copy."""
    with tempfile.TemporaryDirectory() as data_dir:
        manifest = Path(data_dir, "redis", MANIFEST)
        manifest.parent.mkdir(parents=True)
        shutil.copy(snapshot, manifest.with_name("base.rdb"))
        manifest.write_text("file base.rdb seq 1 type b\n")
        with embedded_redis(redis_server(), Path(data_dir)) as url:
            source = Store(url, replicas=0, days=store.days, is_serving=False)
            return backup.write_sessions(store, backup.stored_sessions(source))
