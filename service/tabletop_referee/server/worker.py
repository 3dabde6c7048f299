"""gunicorn's gthread worker, changed so that a slow client waits in the poller and not in a thread.

The stock worker gives a connection a thread as soon as it opens, and waits for a closing one in its main loop, so a
handful of silent clients stall it. This one leans on that worker's internals: pyproject.toml pins the major version.
"""

import re
import selectors
import socket
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gunicorn.http.parser import RequestParser
from gunicorn.http.unreader import Unreader
from gunicorn.workers.gthread import TConn, ThreadWorker

LARGEST_HEAD = 32 * 1024
LARGEST_BUFFERED_BODY = 256 * 1024
UPLOAD_THREADS = 8

_FRAMING = re.compile(rb"\r\n(content-length|transfer-encoding|expect):[ \t]*([^\r]*)")


def bytes_missing(data: bytes | bytearray) -> int | None:
    """How much at least is still to come of the request that `data` starts, or None if it must be streamed.

    This only decides when a thread takes over. Parsing, and refusing, stay with gunicorn.
    """
    end = data.find(b"\r\n\r\n", 0, LARGEST_HEAD)
    if end < 0:
        return 1 if len(data) < LARGEST_HEAD else None
    match _FRAMING.findall(data[:end].lower()):
        case []:
            return 0
        case [(b"content-length", size)] if size.isdigit() and len(size) < 10 and int(size) <= LARGEST_BUFFERED_BODY:
            return max(0, end + 4 + int(size) - len(data))
        case _:
            return None


@dataclass(slots=True)
class _Arrival:
    since: float = field(default_factory=time.monotonic)
    data: bytearray = field(default_factory=bytearray)


class PatientWorker(ThreadWorker):
    client_seconds = 30.0
    """For a request to arrive, and again for its reply to be made and taken."""
    linger_seconds = 2.0

    def init_process(self) -> None:
        # Each is in order of age, so that only its first entries need a look.
        self._arriving: dict[TConn, _Arrival] = {}
        self._serving: dict[TConn, float] = {}
        self._closing: dict[TConn, float] = {}
        # Large, chunked and 100-continue bodies are read by the app. In threads apart, they can only delay each other.
        self._uploads = ThreadPoolExecutor(UPLOAD_THREADS)
        super().init_process()

    def enqueue_req(self, conn: TConn) -> None:
        conn.init()
        arrival = _Arrival()
        arrival.data += _unreader(conn).take_buffered()
        if bytes_missing(arrival.data):
            arrival.data += _receive(conn) or b""
        if missing := bytes_missing(arrival.data):
            self._arriving[conn] = arrival
            self.poller.register(conn.sock, selectors.EVENT_READ, partial(self._read_more, conn))
        else:
            self._hand_over(conn, arrival, whole=missing == 0)

    def _read_more(self, conn: TConn, _: object) -> None:
        data = _receive(conn)
        if data == b"":
            self._drop(conn)
            return
        arrival = self._arriving[conn]
        arrival.data += data or b""
        if not (missing := bytes_missing(arrival.data)):
            self.poller.unregister(conn.sock)
            self._hand_over(conn, self._arriving.pop(conn), whole=missing == 0)

    def _hand_over(self, conn: TConn, arrival: _Arrival, *, whole: bool) -> None:
        _unreader(conn).unread(arrival.data)
        self._serving[conn] = time.monotonic()
        job = (self.tpool if whole else self._uploads).submit(self.handle, conn)
        job.add_done_callback(partial(self.method_queue.defer, self.finish_request, conn))

    def finish_request(self, conn: TConn, fs: Future[Any]) -> None:
        self._serving.pop(conn, None)
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
            return
        # Closing on unread input would reset the connection, and the client could lose the reply (RFC 9112, 9.6).
        with suppress(OSError):
            conn.sock.shutdown(socket.SHUT_WR)
        self._closing[conn] = time.monotonic()
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(self._drain, conn))

    def _drain(self, conn: TConn, _: object) -> None:
        if _receive(conn) == b"":
            self._drop(conn)

    def _drop(self, conn: TConn) -> None:
        self._arriving.pop(conn, None)
        self._closing.pop(conn, None)
        self.poller.unregister(conn.sock)
        self.nr_conns -= 1
        conn.close()

    def murder_pending(self) -> None:
        """End what is overdue. gunicorn calls this on every turn of its loop."""
        now = time.monotonic()
        while self._closing and now - self._closing[conn := next(iter(self._closing))] > self.linger_seconds:
            self._drop(conn)
        while self._arriving and now - self._arriving[conn := next(iter(self._arriving))].since > self.client_seconds:
            self._drop(conn)
        while self._serving and now - self._serving[conn := next(iter(self._serving))] > self.client_seconds:
            del self._serving[conn]
            with suppress(OSError):
                conn.sock.shutdown(socket.SHUT_RDWR)
        if not self.alive:
            for conn, arrival in list(self._arriving.items()):
                if not arrival.data and now - arrival.since > self.linger_seconds:
                    self._drop(conn)
        elif self.nr_conns >= self.worker_connections:
            self._make_room()

    def _make_room(self) -> None:
        """A full worker would stop accepting, so it lets go of a connection that has nothing for it to do."""
        if len(self.keepalived_conns) > len(self._closing) + len(self._arriving):
            self._drop(self.keepalived_conns.popleft())
        elif self._closing or self._arriving:
            self._drop(next(iter(self._closing or self._arriving)))


def _unreader(conn: TConn) -> Unreader:
    assert isinstance(conn.parser, RequestParser)
    return conn.parser.unreader


def _receive(conn: TConn) -> bytes | None:
    """What has come in: None if nothing has yet, and no bytes if nothing more will."""
    try:
        return conn.sock.recv(65536, socket.MSG_DONTWAIT)
    except BlockingIOError:
        return None
    except OSError:
        return b""
