"""Opening, closing and deleting a session."""

import math
import time

from msgspec.structs import replace

from tabletop_referee.engine.prose import counted
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import capacity, journal, metrics
from tabletop_referee.sessions.callers import Caller, Role
from tabletop_referee.sessions.facts import facts_of
from tabletop_referee.sessions.keys import new_session_id, new_token
from tabletop_referee.sessions.records import new_head
from tabletop_referee.sessions.store import DAY, Store
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.sessions import OpenedSession, Session, SessionRequest
from tabletop_schemas.terms import TimeControl

STANDSTILL_DAYS = 7


def open_session(store: Store, request: SessionRequest, client: str | None) -> OpenedSession:
    """A session with no game yet. It counts against the share of `client`, if there is one."""
    if request.blind_host and request.allow_restore:
        detail = "A blind host cannot restore. Its seats take moves back by proposing an `undo`."
        raise Invalid([Fault(pointer="/allow_restore", detail=detail)])
    session_id = new_session_id()
    token = new_token(session_id)
    head = replace(
        new_head(session_id, token, request.seed),
        allow_restore=request.allow_restore,
        blind_host=request.blind_host,
        time_control=TimeControl(
            move_seconds=request.move_seconds,
            bank_seconds=request.bank_seconds,
            increment_seconds=request.increment_seconds,
            on_timeout=(request.on_timeout or "bot") if request.move_seconds or request.bank_seconds else None,
        ),
        label=request.label or None,
    )
    head = journal.renewed(store, capacity.admit_session(store, head, client))
    if not store.commit(None, head):
        raise RuntimeError("A new session's random id was already in use.")
    metrics.count_session("opened")
    return OpenedSession(session=facts_of(head, disposable=store.is_disposable), host_token=token)


def close(caller: Caller) -> Session:
    """End play, sign the log and reveal the seed. Closing twice is harmless."""
    if not caller.head.closed:
        _require_right_to_close(caller)
        journal.append_close(caller)
    return caller.session()


def delete(caller: Caller) -> None:
    """Shortens the session's life instead of ending it, so that a loser cannot destroy the evidence."""
    caller.require_host("delete the session")
    close(caller)
    if not caller.head.deleted:
        journal.amend(caller, journal.renewed(caller.store, replace(caller.head, deleted=True)))


def _require_right_to_close(caller: Caller) -> None:
    head = caller.head
    if caller.sees_all or caller.role is Role.OPERATOR or head.finished or head.rolled_back:
        return
    if caller.role is Role.SPECTATOR:
        raise Refusal("forbidden", "A spectator may close the session once the game is finished.")
    if not head.is_dealt or head.awaiting or head.is_full:
        return
    who, advice = ("A seat or a blind host", "") if head.blind_host else ("A seat", " The host may close it now.")
    rule = f"{who} may close the session once the game is finished"
    # Where clocks run, they end a game that was left. A player who is behind must not close it sooner.
    if head.clocks.running:
        raise Refusal("forbidden", f"{rule}.{advice}")
    # A session that lives only a few days must not expire before it may be closed.
    wait = head.moved_at + min(STANDSTILL_DAYS, caller.store.days / 2) * DAY - time.time()
    if wait > 0:
        hours = counted(math.ceil(wait / 3600), "hour")
        raise Refusal("forbidden", f"{rule}, or if nobody moves for {hours} more.{advice}")
