"""The one loop that every call in a session runs in: read the head, do the work, and start over if it lost a race."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions import due, journal, migrations
from tabletop_referee.sessions.callers import Caller, Outdated, Role, identify
from tabletop_referee.sessions.store import Store, unavailable

T = TypeVar("T")

_MOST_TRIES = 50


def transact(
    store: Store,
    token: str,
    work: Callable[[Caller], T],
    *,
    identify: Callable[[Store, str], Caller] = identify,
    catch_up: bool = True,
) -> T:
    """What `work` returns for the holder of `token`, on the session's newest head, after the moves that are due."""
    for _ in range(_MOST_TRIES):
        with suppress(Outdated):
            caller = identify(store, token)
            if not caller.head.expires_at:
                _migrate(caller)
            if is_arriving(caller):
                _note_arrival(caller)
            if catch_up and caller.head.has_move_due():
                caller = due.catch_up(caller, lambda: identify(store, token))
            return work(caller)
    raise unavailable("Other requests kept moving the game on.")


def _migrate(caller: Caller) -> None:
    head = caller.head
    if head.deleted or (head.game and head.game not in GAMES):
        return
    try:
        after = migrations.completed(head, GAMES.get(head.game or ""), caller.records(range(head.step + 1)))
    except Refusal as refusal:
        # A session whose log or state cannot be read must still be closed.
        if refusal.code == "store-unavailable":
            raise
    else:
        journal.amend(caller, journal.renewed(caller.store, after))


def is_arriving(caller: Caller) -> bool:
    """The first call with a token starts its seat's clock, and shows that the reply to a `reissue` arrived."""
    if caller.role is not Role.SEAT:
        return False
    seat = caller.head.seats[caller.seat or 0]
    return bool(seat.salt) or not (seat.has_shown_up or caller.head.is_stopped)


def _note_arrival(caller: Caller) -> None:
    arrived = caller.head.with_seat(caller.player or "", has_shown_up=True, salt="", replaced_token="")
    # A store that is full must still be read. The next call tries again.
    with suppress(Refusal):
        journal.amend(caller, arrived)
