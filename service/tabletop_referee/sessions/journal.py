"""Adds an entry to a session's log."""

import time
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.callers import Caller, Outdated
from tabletop_referee.sessions.chain import first_link, link
from tabletop_referee.sessions.records import Head, LogRecord, RetryKey
from tabletop_schemas.exports import MAX_STEPS, Entry, EntryKind

FULL_LOG_BYTES = 8 * 2**20
MAX_ENTRY_BYTES = 2 * 2**20
# Sealed, a state is a third longer, and must still fit a request after it has grown in play.
MAX_STATE_BYTES = 2**19


def require_room(head: Head) -> None:
    """Asked before the dice are rolled, so that the refusal says nothing of how they would have fallen."""
    if head.step >= MAX_STEPS or head.log_bytes >= FULL_LOG_BYTES:
        limits = f"{MAX_STEPS} steps or {FULL_LOG_BYTES // 2**20} MiB"
        raise Refusal("session-full", f"This session's log has reached its limit of {limits}. It can still be closed.")


def append(
    caller: Caller, after: Head, kind: EntryKind, mark: RetryKey, step: Step | None = None, given: Any = None
) -> None:
    """Log a step and make `after` the caller's head. Raises Outdated if another request got there first."""
    before, now = caller.head, int(time.time())
    entry = Entry(
        step=before.step + 1,
        kind=kind,
        by=caller.name,
        seat=caller.seat,
        input=given,
        rolls=step.rolls if step else [],  # type: ignore[arg-type]  # Models encode as the plain data that is declared.
        events=step.events if step else [],  # type: ignore[arg-type]
        rules_version=after.rules_version,
        # Whole seconds, since clients that read a time as a date write its fraction back in their own way.
        time=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(now)),
        hash="",
    )
    key = after.keys.chain
    entry.hash = link(key, before.hash or first_link(key, after.header()), entry)
    line = LogRecord(msgspec.json.encode(entry), msgspec.msgpack.encode(mark))
    state = msgspec.Raw(msgspec.json.encode(step.position.state)) if step else before.state
    if len(line.entry_json) > MAX_ENTRY_BYTES or (kind in ("new", "restore") and len(state) > MAX_STATE_BYTES):
        limits = f"a state of {MAX_STATE_BYTES // 2**10} KiB and a log entry of {MAX_ENTRY_BYTES // 2**20} MiB"
        raise Refusal("too-complex", f"A session holds at most {limits}.")
    after = replace(
        after,
        step=entry.step,
        hash=entry.hash,
        moved_at=now,
        log_bytes=before.log_bytes + len(line.entry_json),
        finished=step.position.finished if step else before.finished,
        state=state,
    )
    if not caller.store.commit(before, after, line):
        raise Outdated
    caller.head, caller.is_guess = after, False
