"""Hears of commits, made by any worker or replica, over one Redis connection for all of a worker's waiters.

The commit script publishes the new head's tip on the session's channel. A cluster passes that on to every node, so any
one of them will do. A notice that finds nobody subscribed is lost. So a waiter reads the head once it is subscribed,
and all are woken after a reconnect.
"""

import asyncio
import logging
import random
from contextlib import suppress
from typing import Any

import redis.asyncio
from redis.asyncio.connection import AbstractConnection, parse_url

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.connection import WIRE_FORMAT
from tabletop_referee.sessions.diagnosis import cause_of
from tabletop_referee.sessions.store import Store, channel_of

HEARTBEAT_SECONDS = 5.0
POLL_SECONDS = 1.0
"""How long a waiter goes without a subscription before it looks for itself."""
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.05, 2.0

log = logging.getLogger(__name__)


async def may_have_moved(store: Store, session_id: str, tip: str, seconds: float) -> bool:
    """Wait for a session's head to differ from `tip`. False only if it is known not to have, for all of `seconds`."""
    loop = asyncio.get_running_loop()
    if (loop, store) not in _listeners:
        _listeners[loop, store] = _Listener(store)
    return await _listeners[loop, store].wait(session_id, tip, loop.time() + seconds)


class _Channel:
    __slots__ = ("is_subscribed", "waiters")

    def __init__(self) -> None:
        self.is_subscribed = False
        self.waiters: dict[asyncio.Event, str] = {}
        """Each with the tip that it knows."""

    def wake(self, tip: str | None = None) -> None:
        for woken, known in self.waiters.items():
            if known != tip:
                woken.set()


class _Listener:
    """Runs while it has channels. A channel outlasts its waiters by a heartbeat, since they tend to come back."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: dict[str, _Channel] = {}
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()
        self._pause = _FIRST_PAUSE_SECONDS
        self._task = asyncio.create_task(self._run())

    async def wait(self, session_id: str, tip: str, until: float) -> bool:
        name, woken = channel_of(session_id), asyncio.Event()
        if name not in self._channels:
            self._channels[name] = _Channel()
            self._unsent.add(name)
            self._has_unsent.set()
        channel = self._channels[name]
        channel.waiters[woken] = tip
        try:
            if not channel.is_subscribed:
                if not await _is_set_by(woken, min(until, asyncio.get_running_loop().time() + POLL_SECONDS)):
                    return True
                woken.clear()
            if await asyncio.to_thread(self._store.tip, session_id) != tip:
                return True
            return await _is_set_by(woken, until) or not channel.is_subscribed
        except Refusal:
            # Redis went away just now. The reconnect wakes this waiter with the rest.
            await _is_set_by(woken, min(until, asyncio.get_running_loop().time() + POLL_SECONDS))
            return True
        finally:
            del channel.waiters[woken]

    async def _run(self) -> None:
        try:
            while True:
                try:
                    await self._listen()
                except (redis.RedisError, OSError, Refusal) as error:
                    log.warning("Waiting calls hear no notices from Redis: %s", cause_of(error) or type(error).__name__)
                    for channel in self._channels.values():
                        channel.is_subscribed = False
                    await asyncio.sleep(self._pause)
                    self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
                self._channels = {name: channel for name, channel in self._channels.items() if channel.waiters}
                self._unsent = set(self._channels)
                if not self._channels:
                    return
        finally:
            _listeners.pop((self._task.get_loop(), self._store))

    async def _listen(self) -> None:
        """Serve one connection, until it fails or there is no channel left."""
        connection = await asyncio.to_thread(_connection_to, self._store)
        tasks: list[asyncio.Task[None]] = []
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            tasks = [asyncio.create_task(half(connection)) for half in (self._send, self._receive)]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await connection.disconnect(nowait=True)

    async def _send(self, connection: AbstractConnection) -> None:
        loop = asyncio.get_running_loop()
        beat_at = loop.time() + HEARTBEAT_SECONDS
        while self._channels:
            self._has_unsent.clear()
            if self._unsent:
                names, self._unsent = self._unsent, set()
                await connection.send_command("SUBSCRIBE", *names)
            if loop.time() < beat_at and await _is_set_by(self._has_unsent, beat_at):
                continue
            beat_at = loop.time() + HEARTBEAT_SECONDS
            # Only a confirmed channel is dropped, so that no confirmation can be taken for a later one's.
            idle = [name for name, channel in self._channels.items() if channel.is_subscribed and not channel.waiters]
            for name in idle:
                del self._channels[name]
            await connection.send_command(*(["UNSUBSCRIBE", *idle] if idle else ["PING"]))

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            async with asyncio.timeout(2 * HEARTBEAT_SECONDS):
                kind, name, *rest = await connection.read_response()
            channel = self._channels.get(name.decode())
            if channel and kind == b"subscribe":
                channel.is_subscribed, self._pause = True, _FIRST_PAUSE_SECONDS
                channel.wake()
            elif channel and kind == b"message":
                channel.wake(rest[0].decode())


_listeners: dict[tuple[asyncio.AbstractEventLoop, Store], _Listener] = {}


async def _is_set_by(event: asyncio.Event, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await event.wait()
    return event.is_set()


def _connection_to(store: Store) -> AbstractConnection:
    """An unopened connection to a node. It first reads from the store, so that none is woken while Redis is loading."""
    store.tip("ready")
    scheme, _, rest = store.url.partition("://")
    options: dict[str, Any] = {**parse_url(f"{scheme.removesuffix('+cluster')}://{rest}"), **WIRE_FORMAT}
    options |= {"health_check_interval": 0, "socket_timeout": None, "socket_connect_timeout": POLL_SECONDS}
    options |= random.choice(store.shards()).address
    connection: AbstractConnection = redis.asyncio.ConnectionPool(**options).make_connection()  # type: ignore[no-untyped-call]
    return connection
