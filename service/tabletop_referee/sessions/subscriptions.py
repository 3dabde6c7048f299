"""Hears of commits, made by any worker, on one PubSub connection for all of a worker's waiting calls.

A notice that finds nobody subscribed is lost. So a new subscription, and a lost connection, count as a change too.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from redis import Redis
from redis.client import PubSub

from tabletop_referee.sessions.shard import FAILURES

SWEEP_SECONDS = 5.0
"""How often the connection is tested, and subscriptions that nobody has used since the last time are dropped."""
MOST_WAITS = 8000
MOST_WATCHED = 100_000
"""A worker is not told when a waiting client leaves. Past so many waits, or sessions in them, it ends the oldest."""
_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


def channel_of(session_id: str) -> str:
    """Where each commit is announced."""
    return f"referee:{{{session_id}}}:moved"


class Watch:
    """What one waiting call has heard."""

    def __init__(self) -> None:
        self.is_ended = False
        """True once the call must answer, with or without news."""
        self._woken = threading.Event()
        self._changed: set[str] = set()

    def wake(self, *session_ids: str) -> None:
        self._changed.update(session_ids)
        self._woken.set()

    def end(self) -> None:
        self.is_ended = True
        self.wake()

    def changes(self, seconds: float) -> set[str]:
        """The sessions that may have changed since the last call, as soon as there are any, or after `seconds`."""
        self._woken.wait(max(0, seconds))
        self._woken.clear()
        return {self._changed.pop() for _ in range(len(self._changed))}


class Subscriptions:
    """Its thread runs while any session is watched. A subscription outlasts its waiters, who tend to come back."""

    def __init__(self, connect: Callable[[], Redis]) -> None:
        self._is_closed = False
        self._connect = connect
        self._lock = threading.Lock()
        self._watches: dict[str, set[Watch]] = {}
        self._sizes: dict[Watch, int] = {}
        """The watches that have not ended, oldest first."""
        self._total_size = 0
        self._used: set[str] = set()
        self._pubsub: PubSub | None = None
        self._is_listening = False

    @contextmanager
    def watching(self, session_ids: Sequence[str]) -> Iterator[Watch]:
        watch, ids = Watch(), set(session_ids)
        with self._lock:
            self._sizes[watch] = len(session_ids)
            self._total_size += len(session_ids)
            self._make_room()
            new = ids - self._watches.keys()
            for session_id in ids:
                self._watches.setdefault(session_id, set()).add(watch)
            if new and self._pubsub:
                with suppress(*FAILURES):  # The listener meets the same failure, and subscribes anew.
                    self._pubsub.subscribe(*map(channel_of, new))
            if not self._is_listening:
                self._is_listening = True
                threading.Thread(target=self._run, name="subscriptions", daemon=True).start()
        try:
            yield watch
        finally:
            with self._lock:
                self._total_size -= self._sizes.pop(watch, 0)
                self._used |= ids
                for session_id in ids:
                    self._watches[session_id].remove(watch)

    def close(self) -> None:
        """End every wait, and let no other begin."""
        with self._lock:
            self._is_closed = True
            self._make_room()

    def _make_room(self) -> None:
        while len(self._sizes) > (0 if self._is_closed else MOST_WAITS) or self._total_size > MOST_WATCHED:
            oldest = next(iter(self._sizes))
            self._total_size -= self._sizes.pop(oldest)
            oldest.end()

    def _wake(self, session_id: str) -> None:
        for watch in list(self._watches.get(session_id, ())):
            watch.wake(session_id)

    def _run(self) -> None:
        while True:
            with self._lock:
                self._watches = {session_id: each for session_id, each in self._watches.items() if each}
                if not self._watches:
                    self._is_listening = False
                    return
            try:
                with self._connect().pubsub() as pubsub:
                    self._listen(pubsub)
            except Exception as error:  # Whatever it was, calls are waiting on this thread.
                log.warning("Waiting calls hear no notices from Redis: %s", error)
                time.sleep(_RETRY_SECONDS)
                for session_id in list(self._watches):
                    self._wake(session_id)

    def _listen(self, pubsub: PubSub) -> None:
        try:
            with self._lock:
                pubsub.subscribe(*map(channel_of, self._watches))
                self._pubsub = pubsub
            while self._watches:
                self._receive(pubsub, until=time.monotonic() + SWEEP_SECONDS)
                self._sweep(pubsub)
        finally:
            with self._lock:
                self._pubsub = None

    def _receive(self, pubsub: PubSub, until: float) -> None:
        is_alive = False
        while (seconds := until - time.monotonic()) > 0 or not is_alive:
            message = pubsub.get_message(timeout=max(0, seconds))
            if message is None and not is_alive:
                raise TimeoutError("Redis does not answer.")
            is_alive = True
            if message and message["type"] in ("subscribe", "message"):
                self._wake(message["channel"].decode().partition("{")[2].partition("}")[0])

    def _sweep(self, pubsub: PubSub) -> None:
        with self._lock:
            idle = [session_id for session_id, each in self._watches.items() if not (each or session_id in self._used)]
            self._used.clear()
            for session_id in idle:
                del self._watches[session_id]
            if idle:
                pubsub.unsubscribe(*map(channel_of, idle))  # type: ignore[no-untyped-call]
            else:
                pubsub.ping()
