"""`referee sessions`."""

import json
import time
from typing import IO, Any

import click
import msgspec

from tabletop_referee.cli.stores import opened_store
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import administration, lifecycle, log
from tabletop_referee.sessions.callers import identify_operator, no_session
from tabletop_referee.sessions.facts import facts_of
from tabletop_referee.sessions.records import Head, timestamp
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.transaction import transact

_COLUMNS = {"id": "ID", "game": "GAME", "stage": "STAGE", "step": "STEP", "moved_at": "MOVED", "label": "LABEL"}


@click.group()
def sessions() -> None:
    """List, show, close, export or erase the stored sessions.

    It uses the service's own Redis: the one at REFEREE_REDIS_URL, or else the embedded one in REFEREE_DATA_DIR, whether
    or not the service is running.
    """


@sessions.command("list")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line, with all that `show` gives.")
def list_(as_json: bool) -> None:
    """List the sessions, the last moved first."""
    found = []
    with opened_store() as store:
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
    with opened_store() as store:
        click.echo(json.dumps(_facts(store, _head(store, session_id)), indent=2))


@sessions.command()
@click.argument("session_id", metavar="ID")
def close(session_id: str) -> None:
    """End a session's play for good, and reveal its seed, as its host can."""
    with opened_store() as store:
        head = _closed(store, session_id)
    click.echo(f"Closed {session_id} at step {head.step}.")


@sessions.command()
@click.argument("session_id", metavar="ID")
@click.option("--out", type=click.File("wb", lazy=True), default="-", help="Write to this file.")
def export(session_id: str, out: IO[bytes]) -> None:
    """Print the export of a closed session. A finished game is closed first."""
    with opened_store() as store:
        head = _head(store, session_id)
        for piece in log.export(store, _closed(store, session_id) if head.finished else head):
            out.write(piece)
        out.write(b"\n")


@sessions.command()
@click.argument("session_id", metavar="ID")
def erase(session_id: str) -> None:
    """Remove a session and its log, at once and for good. No export is left."""
    with opened_store() as store:
        if not administration.erase(store, session_id):
            raise click.ClickException(no_session(session_id))
        if administration.purge_from_disk(store, session_id):
            click.echo(f"Erased {session_id}, and rewrote Redis's append-only file. Older backups still hold it.")
        else:
            click.echo(f"Erased {session_id}. Redis's files hold it until they are next rewritten, as do backups.")


def _head(store: Store, session_id: str) -> Head:
    if head := store.head(session_id):
        return head
    raise click.ClickException(no_session(session_id))


def _closed(store: Store, session_id: str) -> Head:
    transact(store, session_id, lifecycle.close, identify=identify_operator, catch_up=False)
    return _head(store, session_id)


def _facts(store: Store, head: Head) -> dict[str, Any]:
    stages = {
        "deleted": head.deleted,
        "closed": head.closed,
        "rolled-back": head.rolled_back,
        "finished": head.finished,
        "playing": head.is_dealt,
        "awaiting": head.game,
        "unstarted": True,
    }
    facts: dict[str, Any] = msgspec.to_builtins(facts_of(head, disposable=store.is_disposable))
    return facts | {
        "stage": next(stage for stage, holds in stages.items() if holds),
        "players": head.players,
        "rules_version": head.rules_version,
        "log_bytes": head.log_bytes,
        # A head in an older format does not hold it.
        "expires_at": timestamp(head.expires_at or int(time.time()) + administration.seconds_left(store, head.id)),
    }
