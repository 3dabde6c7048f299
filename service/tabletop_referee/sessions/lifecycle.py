"""Opening, closing and deleting a session."""

import math
import secrets
import time

from tabletop_referee.engine.prose import counted
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import capacity, journal, metrics
from tabletop_referee.sessions.callers import Caller, Role
from tabletop_referee.sessions.chain import new_key_pair
from tabletop_referee.sessions.keys import digest_of, new_session_id, new_token
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.store import DAY, Store
from tabletop_schemas.sessions import OpenedSession, Session, SessionRequest

STANDSTILL_DAYS = 7


def open_session(store: Store, request: SessionRequest, client: str | None) -> OpenedSession:
    """A session with no game yet. It counts against the share of `client`, if there is one."""
    session_id = new_session_id()
    token = new_token(session_id)
    private_key, public_key = new_key_pair()
    head = Head(
        id=session_id,
        seed=request.seed or secrets.token_hex(32),
        seed_chosen=request.seed is not None,
        allow_restore=request.allow_restore and not request.blind_host,
        host_digest=digest_of(token),
        private_key=private_key,
        public_key=public_key,
        label=request.label or None,
        blind_host=request.blind_host,
        join_key=secrets.token_hex(32) if request.blind_host else "",
        move_seconds=request.move_seconds,
        on_timeout=(request.on_timeout or "bot") if request.move_seconds else None,
    )
    if not store.commit(None, capacity.admit_session(store, head, client)):
        raise RuntimeError("A new session's random id was already in use.")
    metrics.count_session("opened")
    return OpenedSession(session=head.session(), host_token=token)


def close(caller: Caller) -> Session:
    """End play, sign the log and reveal the seed. Closing twice is harmless."""
    if caller.role is Role.SPECTATOR:
        raise Refusal("forbidden", "A spectator may only read.")
    if not caller.head.closed:
        _require_right_to_close(caller)
        journal.append_close(caller)
    return caller.head.session()


def delete(caller: Caller) -> None:
    """Shortens the session's life instead of ending it, so that a loser cannot destroy the evidence."""
    caller.require_host("delete the session")
    close(caller)
    if not caller.head.deleted:
        journal.amend(caller, deleted=True)


def _require_right_to_close(caller: Caller) -> None:
    head = caller.head
    wait = head.moved_at + STANDSTILL_DAYS * DAY - time.time()
    # With a blind host, nobody else could close a game that the store has stopped.
    if caller.sees_all or head.finished or wait <= 0 or (head.rolled_back and head.blind_host):
        return
    who, advice = ("A seat or a blind host", "") if head.blind_host else ("A seat", " The host may close it now.")
    raise Refusal(
        "forbidden",
        f"{who} may close the session once the game is finished, or has stood still for {STANDSTILL_DAYS} days: "
        f"that is in {counted(math.ceil(wait / 3600), 'hour')}.{advice}",
    )
