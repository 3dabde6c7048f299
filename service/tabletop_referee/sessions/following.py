"""One call that waits on many sessions."""

import math
import time
from collections.abc import Iterable
from operator import itemgetter

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import metrics
from tabletop_referee.sessions.callers import Caller, Role, forgiving_outages, holder_of
from tabletop_referee.sessions.keys import session_of
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.transaction import is_arriving, transact
from tabletop_referee.sessions.waiting import seconds_until_due
from tabletop_schemas.following import FollowedSession, SessionUpdate

_MOVING_SECONDS = 1.0
"""A call begins on no further session's due moves after so long, so that bots cannot hold up its reply."""


def follow(store: Store, followed: list[FollowedSession], seconds: float) -> list[SessionUpdate]:
    """The sessions that are past their step, as soon as there are any, or none after `seconds`."""
    follower, until = _Follower(store, followed), time.monotonic() + seconds
    if not seconds:
        return follower.poll(follower.indexes)
    with store.subscriptions.watching(follower.session_ids) as watch, metrics.waiting():
        updates = follower.poll(follower.indexes)
        while not (updates or watch.is_ended) and time.monotonic() < until:
            changed = watch.changes(min([until, *follower.due_at.values()]) - time.monotonic())
            now = time.monotonic()
            updates = follower.poll(changed | {each for each, at in follower.due_at.items() if at <= now})
    return updates


class _Follower:
    def __init__(self, store: Store, followed: list[FollowedSession]) -> None:
        self._store, self._followed = store, followed
        self.session_ids = [session_of(each.token) or "" for each in followed]
        self.indexes: dict[str, list[int]] = {}
        """Where each session stands in the request."""
        for index, session_id in enumerate(self.session_ids):
            self.indexes.setdefault(session_id, []).append(index)
        self.due_at: dict[str, float] = {}
        """When to look again at each session that has a bot to move or a clock running, on the monotonic clock."""

    def poll(self, session_ids: Iterable[str]) -> list[SessionUpdate]:
        """Most have not moved, which a peek shows. The others get a transaction each."""
        plain, due = [], []
        for session_id, stored in self._store.peek(session_ids):
            indexes, head = self.indexes[session_id], stored and forgiving_outages(self._store, stored)
            if head and head.has_move_due():
                self.due_at[session_id] = 0
                due.append((head.moved_at, indexes))
            else:
                self._note(session_id, head)
                plain += [index for index in indexes if not (head and self._is_quiet(self._followed[index], head))]
        updates = [self._update_of(index) for index in plain]
        give_up = time.monotonic() + _MOVING_SECONDS
        # The game that has stood longest goes first, so that none is passed over call after call.
        for _, indexes in sorted(due, key=itemgetter(0)):
            updates += map(self._update_of, indexes)
            if time.monotonic() > give_up:
                break
        return sorted(filter(None, updates), key=lambda each: each.index)

    def _is_quiet(self, followed: FollowedSession, head: Head) -> bool:
        """Whether a transaction would have nothing to report, to migrate or to note."""
        if head.step > followed.after or head.deleted or head.rolled_back or not head.expires_at:
            return False
        caller = holder_of(followed.token, self._store, head)
        return caller is not None and caller.role is not Role.REPLACED and not is_arriving(caller)

    def _update_of(self, index: int) -> SessionUpdate | None:
        try:
            return transact(self._store, self._followed[index].token, lambda caller: self._update_for(caller, index))
        except Refusal as refusal:
            if refusal.code == "store-unavailable":
                raise
            return SessionUpdate(index=index, code=refusal.code, detail=refusal.detail)

    def _update_for(self, caller: Caller, index: int) -> SessionUpdate | None:
        head = caller.head
        self._note(head.id, head)
        caller.require_undeleted()
        if head.step > self._followed[index].after:
            to_act = [] if head.is_stopped else head.to_act
            return SessionUpdate(index=index, session=caller.session(), to_act=to_act, finished=head.finished)
        if not head.closed:
            caller.require_open()
        return None

    def _note(self, session_id: str, head: Head | None) -> None:
        if head and head.due_at() < math.inf:
            self.due_at[session_id] = time.monotonic() + seconds_until_due(head)
        else:
            self.due_at.pop(session_id, None)
