"""The ASGI app between uvicorn and Flask. It reads a request, decides where it runs, and holds it if it must wait.

A call to a light route is tried on the event loop, which is cheapest by far. If it must block or needs more time it is
tried on a thread, and if it needs still more it joins the costly calls, of which each client runs one at a time.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from time import monotonic, perf_counter
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from tabletop_referee.api.middleware import BEGAN, PARK, RECORD, REFUSAL, client_of
from tabletop_referee.api.rate_limit import subscriber
from tabletop_referee.api.terms import Terms
from tabletop_referee.budget import MustBlock, Outgrown, Trial
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.server.calls import Call, environ_of
from tabletop_referee.server.connection import LINGER_SECONDS
from tabletop_referee.server.exchange import Exchange, Gone, Receive, Send
from tabletop_referee.server.memory import give_back
from tabletop_referee.server.on_loop import Loop
from tabletop_referee.server.shares import Lane, Turns

ON_A_THREAD = Trial(cpu_seconds=0.025, may_block=True)
LOOP_BYTES = 12 * 1024
LIGHT_BYTES = 64 * 1024
"""A longer body is an upload: its client waits for a turn to send the rest, and the call counts as costly."""
UPLOAD_BYTES = 2**20
MOST_WAITING_CALLS = 1000
MOST_WAITING_UPLOADS = 200
CLIENT_GONE = 499
_GZIP = b"\x1f\x8b"

log = logging.getLogger(__name__)


class Front:
    def __init__(self, app: WSGIApplication, terms_of: Callable[[str, str], Terms], proxies: int = 0) -> None:
        self._app, self._terms_of, self._proxies = app, terms_of, proxies
        self._loop = Loop()
        self._blocking = Lane("blocking", each=8, threads=16)
        # These never wait, so more of them would only keep the loop from the interpreter.
        self._brief = Lane("brief", each=1, threads=2)
        self._costly = Lane("costly", each=1, threads=4)
        # These three bound what a client can make a worker hold: replies not yet taken, and bodies not yet answered.
        self._costly_replies = Turns(each=8)
        self._uploads = Turns(each=4, total=32)
        self._huge_uploads = Turns(each=1, total=2)

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        connection, environ = scope["state"]["connection"], environ_of(scope)
        exchange = Exchange(connection, subscriber(client_of(environ, self._proxies)), receive, send)
        terms = self._terms_of(scope["method"], scope["path"])
        call = Call(self._app, environ, b"")
        try:
            try:
                call.body = await self._read(exchange, environ, terms.max_body_bytes)
                await self._run(exchange, call, terms)
                while PARK in environ and await self._park(exchange, call):
                    await self._run(exchange, call, terms)
            except Refusal as refusal:
                environ[REFUSAL] = refusal
                call.run()
            if RECORD in environ:
                environ.pop(RECORD)(CLIENT_GONE if connection.is_lost else call.status)
            await self._reply(exchange, call)
        except Gone:
            connection.abort()
            # uvicorn would log a fault if this ended before it had heard that the connection is lost.
            await asyncio.sleep(0)
        finally:
            connection.answered()
            call.close()
            if exchange.turns:
                was_huge = len(call.body) > UPLOAD_BYTES
                call.body = call.piece = b""
                environ.clear()
                await exchange.release()
                give_back(thoroughly=was_huge)

    async def _read(self, exchange: Exchange, environ: WSGIEnvironment, limit: int) -> bytes:
        """The body. One that is past the limit is left unread, and the app refuses it by its length."""
        declared = int(environ.get("CONTENT_LENGTH", 0))
        if declared > limit:
            return b""
        if "HTTP_UPGRADE" in environ:
            raise Refusal("malformed-json", "The request could not be read: a pipelined one may not ask to upgrade.")
        body = await exchange.read()
        is_encoded = "HTTP_CONTENT_ENCODING" in environ or body.startswith(_GZIP)
        if exchange.is_read and len(body) <= LIGHT_BYTES and not is_encoded:
            return body
        parts, size, has_turn = [body], len(body), False
        while size <= limit:
            if not has_turn and (is_encoded or max(size, declared) > LIGHT_BYTES):
                largest = declared if declared and not is_encoded else limit
                exchange.connection.hold()
                uploads = self._huge_uploads if largest > UPLOAD_BYTES else self._uploads
                await exchange.take(uploads, MOST_WAITING_UPLOADS)
                exchange.connection.expect_more()
                has_turn = True
            if exchange.is_read:
                return b"".join(parts)
            parts.append(await exchange.read())
            size += len(parts[-1])
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ["CONTENT_LENGTH"] = str(size)
        return b""

    async def _run(self, exchange: Exchange, call: Call, terms: Terms) -> None:
        # A body left unread is about to be refused, and that need not wait.
        if (terms.is_light and not exchange.turns) or not exchange.is_read:
            in_session = "HTTP_AUTHORIZATION" in call.environ
            lane = self._blocking if in_session or not terms.may_use_loop else self._brief
            if terms.may_use_loop and len(call.body) <= LOOP_BYTES:
                run_on_loop = self._loop.run_with_waits if in_session else self._loop.run
                try:
                    # By route too: behind one address there may be a flood, and a health check.
                    await run_on_loop((exchange.client, terms.route), call)
                    return
                except Outgrown as outgrown:
                    lane = self._blocking if isinstance(outgrown, MustBlock) else self._brief
            with suppress(Outgrown):
                await lane.run(exchange.client, partial(call.run, ON_A_THREAD))
                return
        await exchange.take(self._costly_replies, MOST_WAITING_CALLS)

        def run() -> None:
            exchange.require_present()
            call.run()

        await self._costly.run(exchange.client, run)

    async def _park(self, exchange: Exchange, call: Call) -> bool:
        """Wait as the route has asked, holding no thread or turn. True if the call is to be run again."""
        wait, connection = call.environ.pop(PARK), exchange.connection
        await exchange.release()
        exchange.turns = None
        if connection.is_ending:
            return False
        began, waiting = perf_counter(), asyncio.ensure_future(wait())
        connection.interrupt = waiting.cancel
        connection.offer()
        try:
            has_news: bool = await waiting
        except asyncio.CancelledError:
            if not connection.is_ending:
                raise
            has_news = False
        except Exception:
            log.exception("A wait failed.")
            has_news = False
        connection.interrupt = None
        connection.hold()
        call.environ[BEGAN] += perf_counter() - began
        if has_news:
            call.close()
            call.environ.pop(RECORD, None)
        return has_news

    async def _reply(self, exchange: Exchange, call: Call) -> None:
        if exchange.connection.is_lost:
            raise Gone
        if call.environ["SERVER_PROTOCOL"] == "HTTP/1.0" and "Content-Length" not in dict(call.headers):
            # uvicorn would send it in chunks, which that version does not know.
            await self._costly.run(exchange.client, call.read_all)
        headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in call.headers]
        if not exchange.is_read or (exchange.connection.is_ending and exchange.connection.hung_up_at > monotonic()):
            headers.append((b"connection", b"close"))
        await exchange.send({"type": "http.response.start", "status": call.status, "headers": headers})
        while call.has_more:
            await exchange.write(call.piece, more=True)
            # An empty write waits until the client has taken the last.
            await exchange.write(b"", more=True)
            await (self._costly if exchange.turns else self._blocking).run(exchange.client, call.read_on)
        if exchange.is_read and not exchange.turns:
            await exchange.write(call.piece, more=False)
            return
        await exchange.write(call.piece, more=True)
        # Closing on unread input would reset the connection, and the client could lose the reply (RFC 9112, 9.6).
        exchange.connection.expect_more()
        with suppress(TimeoutError):
            while not exchange.is_read:
                await asyncio.wait_for(exchange.read(), LINGER_SECONDS)
        await exchange.write(b"", more=False)
