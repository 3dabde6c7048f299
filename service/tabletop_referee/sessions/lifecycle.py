"""Opening, closing and deleting a session."""

import math
import secrets
import time

from msgspec.structs import replace

from tabletop_referee.engine.prose import counted
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.journal import append
from tabletop_referee.sessions.records import Head, RetryKey
from tabletop_referee.sessions.store import DAY, Store, unavailable
from tabletop_referee.sessions.tokens import digest_of, new_host_token, new_session_id
from tabletop_schemas.sessions import OpenedSession, Session, SessionRequest

STANDSTILL_DAYS = 7
_MOST_TRIES = 20


def open_session(store: Store, request: SessionRequest) -> OpenedSession:
    session_id = new_session_id()
    token = new_host_token(session_id)
    head = Head(
        id=session_id,
        seed=request.seed or secrets.token_hex(32),
        seed_chosen=request.seed is not None,
        allow_restore=request.allow_restore,
        host_digest=digest_of(token),
    )
    if not store.commit(None, head):
        raise RuntimeError("A new session's random id was already in use.")
    return OpenedSession(session=head.session(), host_token=token)


def close(caller: Caller) -> Session:
    for _ in range(_MOST_TRIES):
        if caller.head.closed:
            return caller.head.session()
        _require_right_to_close(caller)
        append(caller, replace(caller.head, closed=True), "close", RetryKey())
    raise unavailable("Other requests kept moving the game on.")


def delete(caller: Caller) -> None:
    """Shortens the session's life instead of ending it, so that a loser cannot destroy the evidence."""
    caller.require_host("delete the session")
    close(caller)
    if not caller.head.deleted:
        caller.store.commit(caller.head, replace(caller.head, deleted=True))


def _require_right_to_close(caller: Caller) -> None:
    wait = caller.head.moved_at + STANDSTILL_DAYS * DAY - time.time()
    if caller.seat is not None and not caller.head.finished and wait > 0:
        raise Refusal(
            "forbidden",
            f"A seat may close the session once the game is finished, or has stood still for {STANDSTILL_DAYS} days: "
            f"that is in {counted(math.ceil(wait / 3600), 'hour')}. The host may close it now.",
        )
