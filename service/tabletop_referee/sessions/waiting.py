"""A call that waits for a session's next step."""

import time

from tabletop_referee.sessions import metrics
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.transaction import transact

# A timer may fire a little early, and the call would then find that nothing is due.
_SLACK_SECONDS = 0.005
# A move that is still due could not be made just now, and trying again at once would spin.
_OVERDUE_SECONDS = 0.5


def wait(caller: Caller, after: int, seconds: float) -> Caller:
    """The caller as it stands once the session is past step `after`, has changed with no step, or `seconds` are up.

    Meanwhile it makes the moves that fall due.
    """
    store, until = caller.store, time.monotonic() + seconds
    if not seconds or _must_answer(caller.head, after):
        return caller
    with store.subscriptions.watching([caller.head.id]) as watch, metrics.waiting():
        while not watch.is_ended:
            step, etag = caller.head.step, caller.head.etag
            # In place, so that each of thousands of waiting calls keeps only one head in memory.
            caller.head = transact(store, caller.token, lambda newest: newest.head)
            head, left = caller.head, until - time.monotonic()
            if _must_answer(head, after) or (head.step == step and head.etag != etag) or left <= 0:
                break
            watch.changes(min(left, seconds_until_due(head)))
    caller.require_undeleted()
    return caller


def seconds_until_due(head: Head) -> float:
    """When a waiting call should next try to make the session's moves."""
    seconds = head.due_at() - time.time()
    return seconds + _SLACK_SECONDS if seconds > 0 else _OVERDUE_SECONDS


def _must_answer(head: Head, after: int) -> bool:
    return head.step > after or head.is_stopped
