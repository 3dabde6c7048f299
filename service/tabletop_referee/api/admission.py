"""Admission control: semaphores that keep one client from taking a worker's CPU or memory from the others."""

import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from threading import Semaphore
from typing import IO
from weakref import WeakValueDictionary

import gevent
from flask import Flask, current_app, request

from tabletop_referee.api.clients import current_client
from tabletop_referee.cpu_limit import yield_to_others
from tabletop_referee.engine.refusals import Refusal
from tabletop_schemas.decoding import Malformed

CLIENT_SECONDS = 30
"""For a body to arrive, and again for a reply to be taken."""
SMALL_BYTES = 64 * 1024
LARGE_BYTES = 2**20
LIGHT_SECONDS = 0.025
PATIENCE_SECONDS = 2
"""A client that has gone looks like one that has shut only its sending side. After so long it is taken for gone."""


class FairSemaphore:
    """Each client may hold it `each` times at once, and all together `total`.

    A client first waits for a place of its own, so it has at most `each` in the common queue, however much it sends.
    """

    def __init__(self, *, each: int, total: int | None = None) -> None:
        self._each = each
        self._common = Semaphore(total) if total else nullcontext()
        self._own: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    @contextmanager
    def held_by(self, client: str) -> Iterator[None]:
        with self._own.setdefault(client, Semaphore(self._each)), self._common:
            yield


class _Semaphores:
    def __init__(self) -> None:
        self.costly_calls = FairSemaphore(each=1, total=4)
        self.uploads = FairSemaphore(each=4, total=32)
        self.large_uploads = FairSemaphore(each=1, total=2)
        self.time_slices = FairSemaphore(each=1)
        self.downloads = FairSemaphore(each=4)


def install(app: Flask) -> None:
    app.extensions["admission"] = _Semaphores()


def _semaphores() -> _Semaphores:
    found: _Semaphores = current_app.extensions["admission"]
    return found


class Admission(ExitStack):
    """The semaphores that one request holds, until the end of the `with`."""

    _may_prove_costly = False
    _is_costly = False

    def receive(self, limit: int) -> bytes:
        """The request's body. One that may be long waits for a turn, and then counts as a costly call."""
        environ = request.environ
        declared = None if "HTTP_TRANSFER_ENCODING" in environ else int(environ.get("CONTENT_LENGTH") or 0)
        if declared and declared > limit:
            raise _too_large(limit)
        is_packed = "HTTP_CONTENT_ENCODING" in environ
        if (most := limit if declared is None or is_packed else declared) > SMALL_BYTES:
            uploads = _semaphores().large_uploads if most > LARGE_BYTES else _semaphores().uploads
            self.enter_context(uploads.held_by(current_client()))
        body = _read(environ["wsgi.input"], limit + 1 if declared is None else declared, is_chunked=declared is None)
        if len(body) > limit:
            raise _too_large(limit)
        if declared and len(body) < declared:
            raise Malformed("The body broke off before its end.")
        if len(body) > SMALL_BYTES or is_packed:
            self.queue_as_costly()
        return body

    def queue_as_costly(self) -> None:
        """Wait for this client's turn, unless it leaves meanwhile."""
        began = time.monotonic()
        self._take_costly_turn()
        if time.monotonic() - began > PATIENCE_SECONDS and _has_hung_up():
            raise Refusal("too-slow", "The connection was closed while this call waited for its turn.")

    def queue_if_it_proves_costly(self) -> None:
        self._may_prove_costly = True

    def on_tick(self, cpu_seconds: float) -> None:
        if self._may_prove_costly and cpu_seconds > LIGHT_SECONDS:
            self._take_costly_turn()
        elif not self._is_costly:
            # However many calls of one client are on their way to proving costly, one of them goes on at a time.
            with _semaphores().time_slices.held_by(current_client()):
                yield_to_others()

    def _take_costly_turn(self) -> None:
        """It comes when the client has no other costly call running, and is reading its replies."""
        if not self._is_costly:
            self._is_costly, client = True, current_client()
            with _semaphores().downloads.held_by(client):
                pass
            self.enter_context(_semaphores().costly_calls.held_by(client))


def download(reply: bytes) -> Iterator[bytes]:
    """A long reply, which counts against its client until the socket has taken it."""
    held = _semaphores().downloads.held_by(current_client())

    def send() -> Iterator[bytes]:
        with held:
            yield reply

    return send()


def _read(stream: IO[bytes], size: int, *, is_chunked: bool) -> bytes:
    try:
        with gevent.Timeout(CLIENT_SECONDS, TimeoutError):
            if not is_chunked:
                return stream.read(size)
            # In pieces, since a million chunks of one byte take seconds to parse.
            body = bytearray()
            while len(body) < size and (piece := stream.read(8192)):
                body += piece
                yield_to_others()
            return bytes(body)
    except TimeoutError:
        raise Refusal("too-slow", f"The body did not arrive within {CLIENT_SECONDS} s.") from None
    except Exception:  # Each server has errors of its own for these.
        raise Malformed("The body broke off before its end, or its chunks are not valid HTTP.") from None


def _has_hung_up() -> bool:
    """A client that gives up and sends again would otherwise queue work faster than it is done."""
    if not (connection := request.environ.get("gunicorn.socket")):
        return False
    connection.settimeout(0)
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    finally:
        connection.settimeout(CLIENT_SECONDS)


def _too_large(limit: int) -> Refusal:
    return Refusal("too-large", f"The body of this request may be at most {limit} bytes.")
