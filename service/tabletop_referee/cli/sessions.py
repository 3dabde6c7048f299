"""`referee sessions`."""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import click
import msgspec

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.server.embedded_redis import CannotStart, embedded_redis, find_server, url_if_running
from tabletop_referee.sessions import administration, results
from tabletop_referee.sessions.callers import no_session
from tabletop_referee.sessions.records import Head, timestamp
from tabletop_referee.sessions.store import Store
from tabletop_referee.settings import BadSetting, Settings

_COLUMNS = {"id": "ID", "game": "GAME", "stage": "STAGE", "step": "STEP", "moved_at": "MOVED", "label": "LABEL"}


@click.group()
def sessions() -> None:
    """List, show, export or erase the stored sessions.

    It uses the service's own Redis: the one at REFEREE_REDIS_URL, or else the embedded one in REFEREE_DATA_DIR, whether
    or not the service is running.
    """


@sessions.command("list")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line, with all that `show` gives.")
def list_(as_json: bool) -> None:
    """List the sessions, the last moved first."""
    found = []
    with _store() as store:
        for session_id in administration.session_ids(store):
            try:
                if head := store.head(session_id):
                    found.append(_facts(store, head))
            except Refusal as refusal:
                if refusal.code != "unsupported-version":
                    raise
                found.append({"id": session_id, "stage": "unreadable"})
    found.sort(key=lambda facts: (facts.get("moved_at", ""), facts["id"]), reverse=True)
    if as_json:
        for facts in found:
            click.echo(json.dumps(facts))
        return
    rows = [list(_COLUMNS.values()), *([str(facts.get(name, "-")) for name in _COLUMNS] for facts in found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@sessions.command()
@click.argument("session_id", metavar="ID")
def show(session_id: str) -> None:
    """Print a session's public facts, as JSON. Nothing in them is secret from its players."""
    with _store() as store:
        click.echo(json.dumps(_facts(store, _head(store, session_id)), indent=2))


@sessions.command()
@click.argument("session_id", metavar="ID")
@click.option("--out", type=click.File("wb", lazy=True), default="-", help="Write to this file.")
def export(session_id: str, out: IO[bytes]) -> None:
    """Print the export of a closed session."""
    with _store() as store:
        for piece in results.export(store, _head(store, session_id)):
            out.write(piece)
        out.write(b"\n")


@sessions.command()
@click.argument("session_id", metavar="ID")
def erase(session_id: str) -> None:
    """Remove a session and its log, at once and for good. No export is left."""
    with _store() as store:
        if not administration.erase(store, session_id):
            raise click.ClickException(no_session(session_id))
        if administration.purge_from_disk(store, session_id):
            click.echo(f"Erased {session_id}, and rewrote Redis's append-only file. Older backups still hold it.")
        else:
            click.echo(f"Erased {session_id}. Redis's files hold it until they are next rewritten, as do backups.")


@contextmanager
def _store() -> Iterator[Store]:
    logging.basicConfig(format="%(message)s")
    try:
        with ExitStack() as stack:
            settings = Settings.from_env()
            url = settings.redis_url or url_if_running(settings.data_dir) or _start_redis(settings, stack)
            yield Store(url, replicas=settings.redis_replicas, days=settings.session_days)
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    except (BadSetting, CannotStart) as fault:
        raise click.ClickException(str(fault)) from None


def _start_redis(settings: Settings, stack: ExitStack) -> str:
    if not (settings.data_dir / "redis").is_dir():
        folder = settings.data_dir.absolute()
        raise CannotStart(f"{folder} holds no sessions. Set REFEREE_DATA_DIR or REFEREE_REDIS_URL as for the service.")
    if not (server := find_server()):
        raise CannotStart("The service is not running, and there is no redis-server on the PATH to read its data.")
    return stack.enter_context(embedded_redis(server, settings.data_dir))


def _head(store: Store, session_id: str) -> Head:
    if head := store.head(session_id):
        return head
    raise click.ClickException(no_session(session_id))


def _facts(store: Store, head: Head) -> dict[str, Any]:
    stages = {
        "deleted": head.deleted,
        "closed": head.closed,
        "rolled-back": head.rolled_back,
        "finished": head.finished,
        "playing": head.game,
        "unstarted": True,
    }
    facts: dict[str, Any] = msgspec.to_builtins(head.session())
    return facts | {
        "stage": next(stage for stage, holds in stages.items() if holds),
        "players": head.players,
        "rules_version": head.rules_version,
        "log_bytes": head.log_bytes,
        "expires_at": timestamp(int(time.time()) + administration.seconds_left(store, head.id)),
    }
