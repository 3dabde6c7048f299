"""The one loop that every call in a session runs in: read the head, do the work, and start over if it lost a race."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tabletop_referee.sessions import due
from tabletop_referee.sessions.callers import Caller, Outdated, identify
from tabletop_referee.sessions.store import Store, unavailable

T = TypeVar("T")

_MOST_TRIES = 50


def transact(
    store: Store,
    token: str,
    work: Callable[[Caller], T],
    *,
    identify: Callable[[Store, str], Caller] = identify,
) -> T:
    """What `work` returns for the holder of `token`, on the session's newest head, after the moves that are due."""
    for _ in range(_MOST_TRIES):
        with suppress(Outdated):
            caller = identify(store, token)
            if caller.head.has_move_due():
                caller = due.catch_up(caller, lambda: identify(store, token))
            return work(caller)
    raise unavailable("Other requests kept moving the game on.")
