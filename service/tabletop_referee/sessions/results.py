"""A session's results and log, as one caller may see them."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from tabletop_referee.drawing.layout import add_pieces
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import events_for, rolls_for, view_for
from tabletop_referee.results import AnyResult, result_of
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.records import Head, LogRecord
from tabletop_referee.sessions.sealing import seal
from tabletop_referee.sessions.store import Store
from tabletop_schemas.exports import Entry, Export
from tabletop_schemas.game import Event, Roll
from tabletop_schemas.sessions import LogQuery, Session, SessionReply

PIECE_BYTES = 2**18


class _LoggedEvent(dict[str, Any]):
    """An event as it was logged, perhaps by a release whose model of it was different."""

    @property
    def seen_by(self) -> list[str] | None:
        return self.get("seen_by")


def result_for(
    caller: Caller,
    game: Game,
    step: Step,
    include: Container[str],
    session: Session | None = None,
    *,
    sealed: bool = True,
) -> AnyResult:
    """A step as the caller may see it. `session` is given for a step that may not be the newest."""
    if caller.sees_all or caller.player is not None:
        result = result_of(game, step, include, seat=caller.player)
    else:
        public = Step(step.position, events_for(step.events, None), rolls_for(step.rolls, None))
        result = replace(result_of(game, public), state=None, view=view_for(game, step.position, None))
    if "pieces" in include:
        add_pieces(result, game, step.position, caller.player)
    result.session, result.player = session or caller.head.session(), caller.player
    if sealed and caller.player is not None:
        after_close = result.session.status == "closed"
        result.sealed_state = seal(caller.head.keys, game, step.position, after_close=after_close)
    return result


def logged_step(position: AnyPosition, entry: Entry) -> Step:
    """The step that an entry records, given the position that it led to."""
    return Step(position, _events_of(entry), list[Roll](entry.rolls))


def newest_result(caller: Caller, game: Game, include: Container[str] = (), *, sealed: bool = True) -> AnyResult:
    entry = caller.record(caller.head.state_step).entry
    position = caller.head.newest_position(game)
    return result_for(caller, game, logged_step(position, entry), include, sealed=sealed)


def standing(caller: Caller) -> SessionReply | AnyResult:
    """The session, with its newest result once it has one."""
    return newest_result(caller, caller.game) if caller.head.game else SessionReply(session=caller.head.session())


def news(caller: Caller, after: int) -> Iterable[bytes]:
    """The session's standing and every entry after a step, as JSON."""
    head = caller.head
    return _with_entries(standing(caller), caller.store, head, range(after + 1, head.step + 1), _reader(caller))


def log_page(caller: Caller, query: LogQuery) -> Iterable[bytes]:
    """A LogPage, as JSON."""
    head = caller.head
    steps = range(0 if query.after is None else query.after + 1, head.step + 1)[: query.limit]
    more = {"next_after": steps[-1]} if steps and steps[-1] < head.step else {}
    return _with_entries(more, caller.store, head, steps, _reader(caller))


def export(store: Store, head: Head) -> Iterable[bytes]:
    """An Export, as JSON."""
    if not head.closed:
        raise Refusal("session-open", "An export reveals the seed and every secret, so the session must be closed.")
    fields = msgspec.to_builtins(head.header()) | {"seed": head.seed}
    return _with_entries(fields, store, head, range(head.step + 1), _whole_entry)


def give_back_signature(store: Store, stripped: Export) -> None:
    """A client generated from the first release's spec drops an export's `public_key` and `signature`.

    If the store has this very log, both are put back. Nothing is taken on trust, since the hashes cover them.
    """
    head = store.head(stripped.id)
    if not (head and head.closed and head.header().public_key):
        return
    first, close = (next(store.pieces(head.id, range(step, step + 1)))[0].entry for step in (0, head.step))
    # A long export's entries can be read only once.
    entries = iter(stripped.entries)
    opening = list(islice(entries, 1))
    whole: Iterator[Entry] = chain(opening, entries)
    if opening and opening[0].hash == first.hash:
        stripped.public_key = head.header().public_key
        whole = (replace(each, signature=close.signature) if each.hash == close.hash else each for each in whole)
    stripped.entries = whole  # type: ignore[assignment]


def _with_entries(
    fields: object, store: Store, head: Head, steps: range, read: Callable[[LogRecord], bytes]
) -> Iterable[bytes]:
    """An object's JSON with `entries` added. A long log comes in pieces, each read once the last has been sent."""
    opening = msgspec.json.encode(fields)[:-1]
    opening += b'"entries":[' if opening == b"{" else b',"entries":['
    entries = (read(record) for piece in store.pieces(head.id, steps) for record in piece)
    pieces = _regrouped(opening, entries)
    # Read before the status goes out, so that a store which is down or has lost the log gets its problem.
    first = next(pieces)
    if len(first) < PIECE_BYTES:
        return [first]
    return chain([first], pieces)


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
        input=entry.input if is_own or entry.kind == "seat" else None,
        rolls=rolls_for(entry.rolls, player),
        events=events_for(_events_of(entry), player),
    )
    return msgspec.json.encode(seen)


def _events_of(entry: Entry) -> list[Event]:
    return cast(list[Event], [_LoggedEvent(event) for event in entry.events])
