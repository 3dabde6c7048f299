"""Adds an entry to a session's log, and works out the head that goes with it."""

import math
import time

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import capacity, metrics
from tabletop_referee.sessions.callers import Caller, Outdated
from tabletop_referee.sessions.chain import first_link, link, sign
from tabletop_referee.sessions.clocks import Clocks
from tabletop_referee.sessions.history import Turn, is_undo
from tabletop_referee.sessions.records import (
    FULL_LOG_BYTES,
    SNAPSHOT_EVERY,
    Head,
    LogRecord,
    RetryKey,
    seconds_of,
    snapshot_of,
    timestamp,
)
from tabletop_referee.sessions.replay import impose
from tabletop_referee.sessions.store import DAY, Store
from tabletop_schemas.exports import MAX_STEPS, Entry, EntryKind

MAX_ENTRY_BYTES = 2 * 2**20
MAX_STATE_BYTES = 2**19

UNSTARTED_SECONDS = 60 * 60
DELETED_SECONDS = 7 * DAY


def require_room(head: Head) -> None:
    """Asked before the dice are rolled, so that the refusal says nothing of how they would have fallen."""
    if head.is_full:
        limits = f"{MAX_STEPS} steps or {FULL_LOG_BYTES // 2**20} MiB"
        detail = f"This session's log has reached its limit of {limits}. A player can still resign, or close it."
        raise Refusal("session-full", detail)


def entry_for(caller: Caller, kind: EntryKind, given: object, step: Step | None, *, by: str | None = None) -> Entry:
    """The next entry. It is the caller's own, unless `by` names the player whose seat the service plays."""
    head, player = caller.head, by or caller.player
    return Entry(
        step=head.step + 1,
        kind=kind,
        by=player or caller.role.name.lower(),
        seat=None if player is None else head.players.index(player),
        input=msgspec.to_builtins(given),
        rolls=step.rolls if step else [],  # type: ignore[arg-type]  # Models encode as the plain data that is declared.
        events=step.events if step else [],  # type: ignore[arg-type]
        to_act=step.position.to_act if step else [],
        rules_version=step.position.rules_version if step else head.rules_version,
        time=timestamp(int(time.time())),
        hash="",
    )


def append(
    caller: Caller,
    game: Game,
    entry: Entry,
    step: Step,
    before: Turn,
    retry_key: RetryKey,
    *,
    head: Head | None = None,
    clocks: Clocks | None = None,
) -> None:
    """Log a step that began in the turn `before`.

    `head` is the caller's, with whatever else the step changes. `clocks` are an earlier reading that runs on.
    """
    head, position = head or caller.head, step.position
    state, turn = msgspec.json.encode(position.state), Turn.of(position)
    if entry.kind in ("new", "restore"):
        require_size(len(state))
        head = capacity.admit_state(caller.store, head, len(state))
    else:
        head = capacity.admit_step(caller.store, head)

    is_replaced = entry.kind in ("new", "restore") or is_undo(entry)
    turn_over = [] if is_replaced else before.ended_by(turn)
    history = head.history.after(entry, turn_over, finished=position.finished, has_secrets=game.has_secrets)
    impose(position, history.ending)
    has_moved = history.last_move == entry.step
    # Other seats may still answer an earlier step of a simultaneous phase, and their clocks run on.
    is_same_phase = not is_replaced and before.phase == turn.phase
    is_answerable = not has_moved or (is_same_phase and turn.phase is not None)
    after = replace(
        head,
        state=msgspec.Raw(state),
        finished=position.finished,
        to_act=turn.to_act,
        history=history,
        since=head.since if is_answerable else entry.step,
        moved_at=seconds_of(entry.time) if has_moved else head.moved_at,
    )
    if clocks:
        after = replace(after, clocks=clocks.switched(head.time_control, after.timed))
    elif head.time_control.on_timeout:
        actor = [entry.input["player"]] if entry.kind == "action" and entry.input else []
        renewed_for = actor if is_same_phase else turn.to_act
        after = replace(after, clocks=head.clocks.switched(head.time_control, after.timed, renewed_for, turn_over))
    after = renewed(caller.store, after)

    retry_key = _for_resends(retry_key, entry, head, after)
    if entry.step and (is_replaced or entry.kind == "rules" or not entry.step % SNAPSHOT_EVERY):
        retry_key = replace(retry_key, snapshot=snapshot_of(position.state))
    _append(caller, after, entry, retry_key)
    if entry.kind == "new":
        metrics.count_session("started")
    if after.finished and not head.finished:
        metrics.count_session("finished")


def append_close(caller: Caller) -> None:
    """After a rollback the key may already have signed another log, so it signs nothing."""
    head, entry = caller.head, entry_for(caller, "close", None, None)
    entry.rolled_back = head.rolled_back
    if head.private_key and not head.rolled_back:
        entry.signature = sign(head.private_key, _previous_hash(head), entry)
    after = replace(
        head,
        closed=True,
        private_key="",
        moved_at=seconds_of(entry.time),
        history=head.history.after(entry, (), finished=head.finished, has_secrets=False),
        clocks=head.clocks.switched(head.time_control, ()),
    )
    _append(caller, renewed(caller.store, after), entry, RetryKey())
    metrics.count_session("closed")


def amend(caller: Caller, after: Head) -> None:
    """Change the head without an entry."""
    after = replace(after, revision=after.revision + 1)
    if after.time_control.on_timeout and set(after.timed) != set(after.clocks.running):
        after = renewed(caller.store, replace(after, clocks=after.clocks.switched(after.time_control, after.timed)))
    _commit(caller, after, None)


def renewed(store: Store, head: Head) -> Head:
    """The head with a whole lifetime before it, which begins when its last clock would run out."""
    lifetime = UNSTARTED_SECONDS if head.game is None else DELETED_SECONDS if head.deleted else store.days * DAY
    last_deadline = math.ceil(max(head.clocks.deadlines.values(), default=0) / 1000)
    return replace(head, expires_at=max(int(time.time()), last_deadline) + lifetime)


def require_size(state_bytes: int) -> None:
    if state_bytes > MAX_STATE_BYTES:
        raise _too_large()


def _for_resends(retry_key: RetryKey, entry: Entry, before: Head, after: Head) -> RetryKey:
    """The key, with what it takes to give the entry's reply again, or to take its action back."""
    undo_alone = after.history.undo_alone if entry.kind == "action" else None
    return replace(
        retry_key,
        since=before.since,
        restores=after.history.restores,
        deadlines=after.clocks.deadlines,
        bots=after.history.bots,
        dealt_bots=after.history.dealt_bots,
        banks=after.clocks.banks,
        awaiting=after.awaiting,
        expires_at=after.expires_at,
        undo_alone_to=undo_alone and undo_alone.to,
        clocks_before=before.clocks if undo_alone and before.clocks.running else None,
    )


def _append(caller: Caller, head: Head, entry: Entry, retry_key: RetryKey) -> None:
    entry.hash = link(head.keys.chain, _previous_hash(head), entry)
    record = LogRecord(msgspec.json.encode(entry), msgspec.msgpack.encode(retry_key))
    if len(record.entry_json) > MAX_ENTRY_BYTES:
        raise _too_large()
    after = replace(head, step=entry.step, hash=entry.hash, log_bytes=head.log_bytes + len(record.entry_json))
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
