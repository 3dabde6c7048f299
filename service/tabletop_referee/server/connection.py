"""uvicorn's HTTP connection, with the deadlines and limits that it leaves to a proxy.

This overrides asyncio's and httptools' callbacks, and two hooks of uvicorn's own (`shutdown`, `send_400_response`).
It reads none of uvicorn's state. pyproject.toml pins the minor version, since those two are not documented.
"""

import asyncio
import logging
import math
import re
from collections.abc import Callable
from http import HTTPStatus
from time import monotonic
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tabletop_referee.api.problems import CODES, PROBLEM_JSON, problem_body

MOST_CONNECTIONS = 10_000
LONGEST_URL = 8 * 1024
LARGEST_HEAD = 32 * 1024
MOST_PIPELINED = 64
# Longer than the 60 s for which most proxies reuse a connection, so that it is never we who close it first.
IDLE_SECONDS = 75
LINGER_SECONDS = 2.0

_UPGRADE = re.compile(rb"\r\nupgrade:[^\r]*", re.IGNORECASE)

log = logging.getLogger(__name__)


class Connections:
    """All of one worker's."""

    def __init__(self, most: int = MOST_CONNECTIONS, client_seconds: float = 30) -> None:
        self.most = most
        self.client_seconds = client_seconds
        """For a request to arrive, and again for its reply to be taken."""
        self.open: set[Connection] = set()
        self.spare: dict[Connection, None] = {}
        """Those that no work is being done for, oldest first."""

    def admit(self, connection: "Connection") -> None:
        self.open.add(connection)
        self.spare[connection] = None
        if len(self.open) > self.most:
            oldest = next(iter(self.spare))
            self.forget(oldest)
            oldest.dismiss()

    def forget(self, connection: "Connection") -> None:
        self.open.discard(connection)
        self.spare.pop(connection, None)

    def end_overdue(self) -> None:
        """One sweep costs less than a timer for every request."""
        now = monotonic()
        for connection in [each for each in self.open if now > each.read_by or now > each.written_by]:
            connection.abort()


class Connection(HttpToolsProtocol):
    """The front finds it as `scope["state"]["connection"]`, and tells it of each reply with `answered`."""

    def __init__(self, pool: Connections, **arguments: Any) -> None:
        self._shared: dict[str, Any] = {"connection": self}
        arguments["app_state"] = self._shared
        super().__init__(**arguments)
        self.pool = pool
        self.read_by = monotonic() + pool.client_seconds
        self.written_by = math.inf
        self.is_lost = False
        self.is_ending = False
        """True once no further request will be taken."""
        self.hung_up_at = math.inf
        self.interrupt: Callable[[], object] | None = None
        """Set while a call is parked, to end its wait."""
        self._head = b""
        self._is_fresh = True
        self._is_in_message = False
        self._is_refused = False
        self._unanswered = 0
        self._unparsed = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wire = transport
        self.pool.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.is_lost = True
        self._shared.clear()
        self.pool.forget(self)
        self._end()

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client that has shut only its sending side still reads its reply."""
        self.hung_up_at = monotonic()
        self._end()
        return self._unanswered > 0 and not self._is_in_message and not self._is_refused

    def data_received(self, data: bytes) -> None:
        if self._is_refused:
            return
        if not self._is_in_message and not (data := self._with_whole_head(data)):
            return
        self._unparsed += len(data)
        super().data_received(data)
        # The parser would collect trailers, or the head of a pipelined request, without end.
        if self._unparsed > LARGEST_HEAD:
            self._refuse_head(b"")

    def _with_whole_head(self, data: bytes) -> bytes:
        """What may go to the parser: nothing, until a head has arrived whole and within the limits."""
        if not (self._head or self._is_fresh or self._unanswered):
            self.read_by = monotonic() + self.pool.client_seconds
        data, self._head = (self._head + data).lstrip(b"\r\n"), b""
        end = data.find(b"\r\n\r\n", 0, LARGEST_HEAD)
        if end < 0 and len(data) < LARGEST_HEAD:
            if data[:1].isalpha():
                self._head = data
                return b""
            return data  # No HTTP at all, such as a TLS greeting: the parser refuses it.
        if end < 0 or (end > LONGEST_URL and data.find(b"\r\n") > LONGEST_URL):
            self._refuse_head(data)
            return b""
        # Java's client offers HTTP/2 with every request. The parser would take the body for the new protocol's.
        return _UPGRADE.sub(b"", data[:end]) + data[end:] if _UPGRADE.search(data, 0, end) else data

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_message, self._is_fresh = True, False

    def on_headers_complete(self) -> None:
        if self._unanswered == MOST_PIPELINED:
            raise OverflowError  # The parser stops, and uvicorn calls send_400_response.
        super().on_headers_complete()
        self._unanswered += 1
        self._unparsed = 0

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._unparsed = 0

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._is_in_message, self._unparsed = False, 0
        if self._unanswered:
            self.hold()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.written_by = monotonic() + self.pool.client_seconds

    def resume_writing(self) -> None:
        super().resume_writing()
        self.written_by = math.inf

    def hold(self) -> None:
        """From now on it is the client who waits for us."""
        self.read_by = math.inf
        self.pool.spare.pop(self, None)

    def expect_more(self) -> None:
        """From now on we wait for the rest of a request, if there is any."""
        if self._is_in_message:
            self.read_by = monotonic() + self.pool.client_seconds
            self.offer()

    def offer(self) -> None:
        """Let a full worker have this connection's place."""
        if not self.is_lost:
            self.pool.spare[self] = None

    def answered(self) -> None:
        self._unanswered -= 1
        if not self._unanswered and not self.is_lost:
            self.read_by = monotonic() + IDLE_SECONDS
            self.pool.spare[self] = None
            if self.is_ending:
                self._wire.close()

    def dismiss(self) -> None:
        """Make room for another connection. A parked call is first told that nothing has happened."""
        if self.interrupt:
            self._end()
        else:
            self.abort()

    def abort(self) -> None:
        self._wire.abort()

    def shutdown(self) -> None:
        """The worker is stopping. A connection that has just opened gets a moment to send its request."""
        self._end()
        if self._unanswered:
            super().shutdown()
        elif self._is_fresh or self._head:
            self.read_by = min(self.read_by, monotonic() + LINGER_SECONDS)
        else:
            self._wire.close()

    def _end(self) -> None:
        self.is_ending = True
        if self.interrupt:
            self.interrupt()

    def send_400_response(self, msg: str) -> None:
        self._refuse("malformed-json", "The request could not be read: it is not valid HTTP/1.1.")

    def _refuse_head(self, head: bytes) -> None:
        if len(head.partition(b"\r\n")[0]) > LONGEST_URL:
            self._refuse("url-too-long", f"The request line may be at most {LONGEST_URL} bytes. Send data in the body.")
        else:
            self._refuse("headers-too-large", f"The URL and headers may be at most {LARGEST_HEAD} bytes in all.")

    def _refuse(self, code: str, detail: str) -> None:
        if self._is_refused:
            return
        log.warning("Invalid request from ip=%s", (self._wire.get_extra_info("peername") or "?")[0])
        self._is_refused = True
        # With an earlier request still unanswered, the client would take this for the reply to that one.
        if self._unanswered > self._is_in_message or self._unanswered == MOST_PIPELINED:
            self.abort()
            return
        self.is_lost = True
        status, body = HTTPStatus(CODES[code][0]), problem_body(code, detail)
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: {PROBLEM_JSON}\r\nconnection: close\r\n"
        self._wire.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        # Closing on unread input would reset the connection, and the client could lose the reply (RFC 9112, 9.6).
        self._wire.write_eof()
        self._wire.resume_reading()
        self.read_by = monotonic() + LINGER_SECONDS
