"""A session's log as JSON, with only what one caller may read. A long one is sent in pieces."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import events_for, rolls_for
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.records import Head, LogRecord
from tabletop_referee.sessions.store import Store
from tabletop_schemas.exports import Entry
from tabletop_schemas.game import Event
from tabletop_schemas.sessions import LogQuery

PIECE_BYTES = 2**18

_PUBLIC_INPUTS = ("seat", "proposal", "timeout")


class _LoggedEvent(dict[str, Any]):
    """An event as it was logged, perhaps by a release whose model of it was different."""

    @property
    def seen_by(self) -> list[str] | None:
        return self.get("seen_by")


def events_of(entry: Entry) -> list[Event]:
    return cast(list[Event], [_LoggedEvent(event) for event in entry.events])


def with_entries_after(fields: object, caller: Caller, after: int) -> Iterable[bytes]:
    """An object with every entry after a step."""
    return _with_entries(fields, caller.store, caller.head, range(after + 1, caller.head.step + 1), _reader(caller))


def page(caller: Caller, query: LogQuery) -> Iterable[bytes]:
    """A LogPage."""
    head = caller.head
    steps = range(0 if query.after is None else query.after + 1, head.step + 1)[: query.limit]
    more = {"next_after": steps[-1]} if steps and steps[-1] < head.step else {}
    return _with_entries(more, caller.store, head, steps, _reader(caller))


def export(store: Store, head: Head) -> Iterable[bytes]:
    """An Export."""
    if not head.closed:
        raise Refusal("session-open", "An export reveals the seed and every secret, so the session must be closed.")
    fields = msgspec.to_builtins(head.header()) | {"seed": head.seed}
    return _with_entries(fields, store, head, range(head.step + 1), _whole_entry)


def _with_entries(
    fields: object, store: Store, head: Head, steps: range, read: Callable[[LogRecord], bytes]
) -> Iterable[bytes]:
    """An object's JSON with `entries` added. Each piece is read once the last has been sent."""
    opening = msgspec.json.encode(fields)[:-1]
    opening += b'"entries":[' if opening == b"{" else b',"entries":['
    entries = (read(record) for piece in store.pieces(head.id, steps) for record in piece)
    pieces = _regrouped(opening, entries)
    # Read before the status goes out, so that a store which is down or has lost the log gets its problem.
    first = next(pieces)
    return [first] if len(first) < PIECE_BYTES else chain([first], pieces)


def _regrouped(opening: bytes, entries: Iterator[bytes]) -> Iterator[bytes]:
    """Cut by what the caller sees. Where the store's own pieces end would tell the size of what is hidden."""
    piece = bytearray(opening)
    for number, entry in enumerate(entries):
        piece += b"," + entry if number else entry
        if len(piece) >= PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece + b"]}")


def _reader(caller: Caller) -> Callable[[LogRecord], bytes]:
    return _whole_entry if caller.sees_all or caller.head.closed else partial(_entry_for, caller.player)


def _whole_entry(record: LogRecord) -> bytes:
    return record.entry_json


def _entry_for(player: str | None, record: LogRecord) -> bytes:
    entry = record.entry
    is_own = entry.kind == "action" and entry.input is not None and entry.input["player"] == player
    seen = replace(
        entry,
        input=entry.input if is_own or entry.kind in _PUBLIC_INPUTS else None,
        rolls=rolls_for(entry.rolls, player),
        events=events_for(events_of(entry), player),
    )
    return msgspec.json.encode(seen)
