"""A call that waits for a session's next step."""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any, NamedTuple

import msgspec

from tabletop_referee.sessions import metrics, notices, results
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.transaction import transact
from tabletop_schemas.sessions import SessionReply

Park = Callable[[], Coroutine[Any, Any, bool]]
"""Waits without a thread. It returns True if the call must look again, and False if its reply still stands."""

# A timer may fire a little early, and the call would then find that nothing is due.
_SLACK_SECONDS = 0.005
_OVERDUE_SECONDS = 0.5

_loops: dict[int, asyncio.AbstractEventLoop] = {}
_starting = threading.Lock()


class Look(NamedTuple):
    reply: Iterable[bytes]
    park: Park | None
    """Present if the reply says only that nothing happened, and there is time left to wait."""


def look(caller: Caller, after: int, until: float) -> Look:
    """What has happened since step `after`. `until` is the end of the wait, on the monotonic clock."""
    head = caller.head
    caller.require_undeleted()
    if head.step > after:
        return Look(results.news(caller, after), None)
    reply, now = [msgspec.json.encode(SessionReply(session=head.session()))], time.monotonic()
    if head.is_stopped or now >= until:
        return Look(reply, None)
    # A move that is still due could not be made just now, and trying again at once would spin.
    due_in = head.due_at() - time.time()
    wake_at = min(until, now + (due_in if due_in > 0 else _OVERDUE_SECONDS)) + _SLACK_SECONDS
    # The clocks in the reply go out of date while it is held.
    must_look_again = wake_at < until or bool(head.deadlines)
    return Look(reply, partial(_park, caller.store, head.id, head.tip, wake_at, must_look_again))


def wait_in_thread(caller: Caller, after: int, until: float) -> Iterable[bytes]:
    """The reply, for a server that cannot park a call."""
    reply, park = look(caller, after, until)
    while park and asyncio.run_coroutine_threadsafe(park(), _own_loop()).result():
        reply, park = transact(caller.store, caller.token, partial(look, after=after, until=until))
    return reply


async def _park(store: Store, session_id: str, tip: str, wake_at: float, must_look_again: bool) -> bool:
    with metrics.waiting():
        return await notices.may_have_moved(store, session_id, tip, wake_at - time.monotonic()) or must_look_again


def _own_loop() -> asyncio.AbstractEventLoop:
    """One for each process, since a thread does not outlive a fork."""
    with _starting:
        if (loop := _loops.get(os.getpid())) is None:
            loop = _loops[os.getpid()] = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="session-notices", daemon=True).start()
    return loop
