"""gunicorn's gevent worker, with our refusals, and with an end to connections that would hold it up."""

import signal
import socket
from contextlib import suppress
from http import HTTPStatus
from types import FrameType
from typing import Any, cast

import gevent
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from tabletop_referee.api.access import stop_waiting
from tabletop_referee.api.admission import CLIENT_SECONDS
from tabletop_referee.api.problems import CODES, PROBLEM_JSON, problem_body
from tabletop_referee.cpu_limit import yield_to_others

LINGER_SECONDS = 1


class Worker(GeventWorker):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._is_busy: dict[socket.socket, bool] = {}
        """Whether each connection is in a request. The one whose last request began longest ago is first."""

    def init_signals(self) -> None:
        super().init_signals()
        # Nothing reads gunicorn's wake-up pipe under gevent, and the CPU limit's ticks would fill it.
        signal.set_wakeup_fd(-1)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        """gunicorn accepts nobody once it is full, so the oldest connection makes room before that."""
        if len(self._is_busy) >= 0.9 * self.worker_connections:
            self._stop_reading(next(iter(self._is_busy)))
        self._is_busy[client] = False
        try:
            super().handle(listener, client, addr)
        finally:
            self._is_busy.pop(client, None)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        self._is_busy.pop(sock, None)
        self._is_busy[sock] = True
        sock.settimeout(CLIENT_SECONDS)
        try:
            return super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # The client does not take its reply.
        finally:
            if not _discard_rest(req.body):
                req.force_close()
            sock.settimeout(None)
            self._is_busy[sock] = False
            # A client whose next request is always there would otherwise never let go of the worker.
            gevent.sleep(0)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """gunicorn's own would answer in HTML, and log the header at fault, which may hold a token."""
        if isinstance(exc, LimitRequestLine):
            code, detail = "url-too-long", f"The request line may be at most {self.cfg.limit_request_line} bytes."
        elif isinstance(exc, LimitRequestHeaders):
            limits = f"{self.cfg.limit_request_fields} headers of {self.cfg.limit_request_field_size} bytes"
            code, detail = "headers-too-large", f"A request may have at most {limits}."
        elif isinstance(exc, ParseException):
            code, detail = "malformed-json", "The request could not be read: it is not valid HTTP/1.1."
        else:
            self.log.error("A connection failed.", exc_info=exc)
            return
        self.log.warning("Invalid request from ip=%s", addr[0])
        status, body = HTTPStatus(CODES[code][0]), problem_body(code, detail)
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: {PROBLEM_JSON}\r\nConnection: close\r\n"
        # Closing on unread input would reset the connection, and the client could lose the reply (RFC 9112, 9.6).
        with suppress(OSError), gevent.Timeout(LINGER_SECONDS, False):
            client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
            client.shutdown(socket.SHUT_WR)
            while client.recv(2**16):
                yield_to_others()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._wind_down)

    def _wind_down(self) -> None:
        """Leave only requests in flight for gunicorn to wait for. One that is on its way has a moment to arrive."""
        stop_waiting(cast(Any, self.wsgi))
        while True:
            gevent.sleep(LINGER_SECONDS)
            for idle in [each for each, is_busy in self._is_busy.items() if not is_busy]:
                self._stop_reading(idle)

    def _stop_reading(self, connection: socket.socket) -> None:
        """To gunicorn it is as if the client had no more to send. A request that has arrived is still answered."""
        del self._is_busy[connection]
        # Through a duplicate, since gevent would raise an error in the greenlet that is reading this one.
        with suppress(OSError), connection.dup() as duplicate:
            duplicate.shutdown(socket.SHUT_RD)


def _discard_rest(body: Any) -> bool:
    """Read what a view has left of a body, so that its sender gets to read the refusal. False if it has no end."""
    with suppress(OSError, ParseException):
        if not body.failed and body.read(1):
            with gevent.Timeout(CLIENT_SECONDS, TimeoutError):
                while body.read(8192):
                    yield_to_others()
        return not body.failed
    return False
