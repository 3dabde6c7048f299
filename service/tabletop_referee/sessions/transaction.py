"""The one loop that every call in a session runs in: read the head, do the work, and start over if it lost a race."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import due
from tabletop_referee.sessions.callers import Caller, Outdated, identify, recall
from tabletop_referee.sessions.store import Store, unavailable
from tabletop_schemas.faults import Invalid

T = TypeVar("T")

_MOST_TRIES = 50


def transact(
    store: Store,
    token: str,
    work: Callable[[Caller], T],
    *,
    optimistic: bool = False,
    identify: Callable[[Store, str], Caller] = identify,
) -> T:
    """What `work` returns for the holder of `token`, on the session's newest head, after the moves that are due.

    `optimistic` suits work that nearly always commits. It is first tried on the head that this process last wrote,
    which saves a round trip. Only a commit proves that head to be the newest, so any other outcome is thrown away.
    """
    if optimistic and (caller := recall(store, token)) and not caller.head.has_move_due():
        try:
            reply = work(caller)
        except (Outdated, Invalid, Refusal) as failure:
            if not caller.is_guess or (isinstance(failure, Refusal) and failure.code == "store-unavailable"):
                raise
        else:
            if not caller.is_guess:
                return reply
    for _ in range(_MOST_TRIES):
        with suppress(Outdated):
            caller = identify(store, token)
            if caller.head.has_move_due():
                caller = due.catch_up(caller, lambda: identify(store, token))
            return work(caller)
    raise unavailable("Other requests kept moving the game on.")
