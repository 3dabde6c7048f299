"""Adds an entry to a session's log, and works out the head that goes with it."""

import time
from collections.abc import Hashable
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import capacity, metrics
from tabletop_referee.sessions.callers import Caller, Outdated
from tabletop_referee.sessions.chain import first_link, link, sign
from tabletop_referee.sessions.records import (
    SNAPSHOT_EVERY,
    Head,
    LogRecord,
    RetryKey,
    fingerprint,
    seconds_of,
    snapshot_of,
    timestamp,
)
from tabletop_referee.sessions.replay import timed_out_event
from tabletop_referee.sessions.sealing import padded_size
from tabletop_schemas.exports import HOST, MAX_STEPS, Entry, EntryKind
from tabletop_schemas.game import Action

FULL_LOG_BYTES = 8 * 2**20
MAX_ENTRY_BYTES = 2 * 2**20
# Sealed, a state is a third longer, and must still fit a request after it has grown in play.
MAX_STATE_BYTES = 2**19


def require_room(head: Head) -> None:
    """Asked before the dice are rolled, so that the refusal says nothing of how they would have fallen."""
    if head.step >= MAX_STEPS or head.log_bytes >= FULL_LOG_BYTES:
        limits = f"{MAX_STEPS} steps or {FULL_LOG_BYTES // 2**20} MiB"
        raise Refusal("session-full", f"This session's log has reached its limit of {limits}. It can still be closed.")


def action_fingerprint(state_before: bytes, action: Action) -> bytes:
    return fingerprint("action", state_before, action)


def append_action(
    caller: Caller, game: Game, position: AnyPosition, action: Action, *, bot: str | None = None, late: bool = False
) -> Step:
    """Apply an action to the newest position, which it uses up, and log it. `bot` or `late` makes it the service's."""
    require_room(caller.head)
    head = capacity.admit_step(caller.store, caller.head)
    is_own = not (bot or late)
    before, phase = fingerprint(position.state), position.simultaneous
    retry_key = RetryKey(before, action_fingerprint(before, action) if is_own else b"")
    step = referee.advance(game, position, action, Seeded(head.seed, head.client_seed))
    if late:
        step = step._replace(events=[timed_out_event(action.player), *step.events])
    entry = _entry(head, "action", caller.seat if is_own else head.players.index(action.player), step.action, step)
    entry.bot, entry.timed_out = bot, late
    _append_step(caller, game, _after_action(head, action.player, phase, step.position), entry, step, retry_key)
    return step


def append_state(caller: Caller, game: Game, head: Head, given: object, step: Step, retry_key: RetryKey) -> None:
    """Log the `new` or the restore that led to `step`. `head` is the caller's, with what else that changes."""
    size = len(msgspec.json.encode(step.position.state))
    if size > MAX_STATE_BYTES:
        raise _too_large()
    head = capacity.admit_state(caller.store, head, size)
    entry = _entry(head, "restore" if head.hash else "new", None, given, step)
    _append_step(caller, game, replace(head, since=entry.step, deadlines={}), entry, step, retry_key)


def append_seat_change(caller: Caller, game: Game, head: Head, given: object, step: Step) -> None:
    """Log that a seat changed hands. It is no move: clocks run on, and an action on the step before still counts."""
    require_room(head)
    head = replace(capacity.admit_step(caller.store, head), since=head.earliest_answerable)
    retry_key = RetryKey(fingerprint(head.newest_state(game)))
    _append_step(caller, game, head, _entry(head, "seat", caller.seat, given, step), step, retry_key)


def append_close(caller: Caller) -> None:
    head = caller.head
    entry = _entry(head, "close", caller.seat, None, None)
    entry.rolled_back = head.rolled_back
    if head.private_key:
        entry.signature = sign(head.private_key, _previous_hash(head), entry)
    _append(caller, replace(head, closed=True, private_key=""), entry, RetryKey())
    metrics.count_session("closed")


def amend(caller: Caller, **changes: Any) -> None:
    """Change the head without an entry."""
    _commit(caller, replace(caller.head, revision=caller.head.revision + 1, **changes), None)


def _entry(head: Head, kind: EntryKind, seat: int | None, given: Any, step: Step | None) -> Entry:
    return Entry(
        step=head.step + 1,
        kind=kind,
        by=HOST if seat is None else head.players[seat],
        seat=seat,
        input=given,
        rolls=step.rolls if step else [],  # type: ignore[arg-type]  # Models encode as the plain data that is declared.
        events=step.events if step else [],  # type: ignore[arg-type]
        rules_version=head.rules_version,
        time=timestamp(int(time.time())),
        hash="",
    )


def _after_action(head: Head, actor: str, phase: Hashable | None, position: AnyPosition) -> Head:
    """The others' clocks run on, unless a simultaneous phase began or ended."""
    is_same_phase = phase == position.simultaneous
    running = {player: at for player, at in head.deadlines.items() if player != actor and is_same_phase}
    since = head.earliest_answerable if is_same_phase and phase is not None else head.step + 1
    return replace(head, deadlines=running, since=since)


def _append_step(caller: Caller, game: Game, head: Head, entry: Entry, step: Step, retry_key: RetryKey) -> None:
    position, before = step.position, caller.head
    state = msgspec.json.encode(position.state)
    # A state that cannot be sealed must fail here. Once logged, it would fail every call of every seat.
    padded_size(game, position, len(state))
    to_act = position.to_act if head.bots or head.move_seconds else []
    deadline = int((time.time() + (head.move_seconds or 0)) * 1000)
    timed = [player for player in to_act if head.move_seconds and player not in head.bots]
    after = replace(
        head,
        state=msgspec.Raw(state),
        finished=position.finished,
        bots_to_act=[player for player in to_act if player in head.bots],
        deadlines={player: head.deadlines.get(player, deadline) for player in timed},
    )
    retry_key = replace(
        retry_key,
        restores=after.restores,
        since=before.earliest_answerable,
        deadlines=after.deadlines,
        bots=after.bots,
        snapshot=b"" if entry.step % SNAPSHOT_EVERY or not entry.step else snapshot_of(position.state),
    )
    _append(caller, after, entry, retry_key)
    if entry.kind == "new":
        metrics.count_session("started")
    if after.finished and not before.finished:
        metrics.count_session("finished")


def _append(caller: Caller, head: Head, entry: Entry, retry_key: RetryKey) -> None:
    entry.hash = link(head.keys.chain, _previous_hash(head), entry)
    record = LogRecord(msgspec.json.encode(entry), msgspec.msgpack.encode(retry_key))
    if len(record.entry_json) > MAX_ENTRY_BYTES:
        raise _too_large()
    after = replace(
        head,
        step=entry.step,
        hash=entry.hash,
        moved_at=head.moved_at if entry.kind == "seat" else seconds_of(entry.time),
        log_bytes=head.log_bytes + len(record.entry_json),
    )
    _commit(caller, after, record)
    metrics.count_step("timeout" if entry.timed_out else "bot" if entry.bot else entry.kind)


def _commit(caller: Caller, after: Head, record: LogRecord | None) -> None:
    if not caller.store.commit(caller.head, after, record):
        raise Outdated
    caller.head = after


def _previous_hash(head: Head) -> str:
    return head.hash or first_link(head.keys.chain, head.header())


def _too_large() -> Refusal:
    limits = f"a state of {MAX_STATE_BYTES // 2**10} KiB and a log entry of {MAX_ENTRY_BYTES // 2**20} MiB"
    return Refusal("too-complex", f"A session holds at most {limits}.")
