"""One request as ASGI sees it: the wire, and the turns that it holds."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from time import monotonic
from typing import Any

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.server.connection import Connection
from tabletop_referee.server.shares import Turns

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# A client that has closed its socket cannot be told from one that has shut only its sending side, and still reads.
GONE_AFTER_SECONDS = 5


class Gone(Exception):
    """The client has left."""


class Exchange:
    """A request and its reply on the wire, with the turns that it holds until the reply has left."""

    __slots__ = ("client", "connection", "is_read", "receive", "send", "turns")

    def __init__(self, connection: Connection, client: str, receive: Receive, send: Send) -> None:
        self.connection, self.client, self.receive, self.send = connection, client, receive, send
        self.is_read = False
        self.turns: AsyncExitStack | None = None

    async def read(self) -> bytes:
        message = await self.receive()
        if message["type"] != "http.request":
            raise Gone
        self.is_read = not message["more_body"]
        body: bytes = message["body"]
        return body

    async def write(self, piece: bytes, *, more: bool) -> None:
        if self.connection.is_lost:
            raise Gone
        await self.send({"type": "http.response.body", "body": piece, "more_body": more})

    async def take(self, turns: Turns, most_waiting: int) -> None:
        if turns.asked_by(self.client) >= most_waiting:
            raise Refusal("rate-limited", f"You have {most_waiting} such calls waiting. Send more once some are done.")
        self.turns = self.turns or AsyncExitStack()
        await self.turns.enter_async_context(turns.turn(self.client))

    async def release(self) -> None:
        if self.turns:
            await self.turns.aclose()

    def require_present(self) -> None:
        if self.connection.is_lost or monotonic() > self.connection.hung_up_at + GONE_AFTER_SECONDS:
            raise Gone
