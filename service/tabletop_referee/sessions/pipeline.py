"""Redis for calls on a worker's event loop. Commands that come together share one round trip, and so one fsync."""

import asyncio
from typing import Any

import redis
import redis.asyncio
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tabletop_referee.sessions.connection import CONNECT_SECONDS, REPLY_SECONDS, WIRE_FORMAT, Command

_Queued = list[tuple[Command, asyncio.Future[Any]]]


class Pipeline:
    """One connection to one server. Like `connection.Node`, it fails fast and never resends."""

    def __init__(self, url: str) -> None:
        options: dict[str, Any] = {"socket_connect_timeout": CONNECT_SECONDS, "retry": Retry(NoBackoff(), 0)}
        options |= {"socket_timeout": REPLY_SECONDS, **parse_url(url), **WIRE_FORMAT}
        self._options = options
        self._connection: Any = None
        self._queued: _Queued = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: Command) -> asyncio.Future[Any]:
        """The command's reply, or its error."""
        reply = asyncio.get_running_loop().create_future()
        self._queued.append((command, reply))
        self._sender = self._sender or asyncio.create_task(self._send_all())
        return reply

    async def _send_all(self) -> None:
        try:
            while self._queued:
                batch, self._queued = self._queued, []
                try:
                    await self._exchange(batch)
                except Exception as error:
                    # Those that were not even sent would otherwise wait out a second time-out.
                    batch, self._queued = batch + self._queued, []
                    for _, reply in batch:
                        _settle(reply, error)
                    await self._disconnect()
        finally:
            self._sender = None

    async def _exchange(self, batch: _Queued) -> None:
        connection = await self._connected()
        is_replica = False
        await connection.send_packed_command(connection.pack_commands(command for command, _ in batch))
        for _, reply in batch:
            try:
                _settle(reply, await connection.read_response())
            except redis.ResponseError as error:
                _settle(reply, error)
                is_replica |= isinstance(error, redis.ReadOnlyError)
        if is_replica:
            await self._disconnect()  # After a failover, the same name leads to the new primary.

    async def _connected(self) -> Any:
        if self._connection is not None:
            try:
                if not await self._connection.can_read():
                    return self._connection
            except redis.ConnectionError:
                pass  # The server has closed it since its last use.
            await self._disconnect()
        self._connection = redis.asyncio.ConnectionPool(**self._options).make_connection()  # type: ignore[no-untyped-call]
        await self._connection.connect()
        return self._connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.disconnect(nowait=True)


def _settle(reply: asyncio.Future[Any], outcome: object) -> None:
    if reply.done():
        return
    if isinstance(outcome, Exception):
        reply.set_exception(outcome)
    else:
        reply.set_result(outcome)
