"""One request as WSGI sees it: its environ, and the reply that the app gives."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextvars import Context
from io import BytesIO
from time import perf_counter
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from tabletop_referee.api.middleware import BEGAN, CAN_PARK, TRIAL, Headers
from tabletop_referee.budget import Trial

PIECE_BYTES = 64 * 1024

_SAME_FOR_ALL = {
    "SCRIPT_NAME": "",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "wsgi.input_terminated": True,
    CAN_PARK: True,
}
_UNPREFIXED = {b"content-length": "CONTENT_LENGTH", b"content-type": "CONTENT_TYPE"}


def environ_of(scope: Mapping[str, Any]) -> WSGIEnvironment:
    path, (host, port) = scope["raw_path"], scope["server"] or ("", 0)
    environ = {
        **_SAME_FOR_ALL,
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1") if b"%" in path else scope["path"],
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": "HTTP/" + scope["http_version"],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        BEGAN: perf_counter(),
    }
    for name, value in scope["headers"]:
        # In an environ, X_Forwarded_For could pass for the header that our proxy sets.
        if b"_" not in name:
            key = _UNPREFIXED.get(name) or "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


class Call:
    """A request that has been read. It may be run more than once, and on any thread, though on one at a time."""

    __slots__ = ("_app", "_context", "_pieces", "_source", "body", "environ", "headers", "piece", "status")

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment, body: bytes) -> None:
        self._app, self.environ, self.body = app, environ, body
        self._pieces: Iterator[bytes] | None = None
        self._source: Iterable[bytes] = ()
        # A reply in pieces keeps Flask's context variables from one piece to the next, whichever thread makes it.
        self._context = Context()
        self.status = 500
        self.headers: Headers = []
        self.piece = b""
        """The part of the reply that is to be sent next. For most replies it is all."""

    @property
    def has_more(self) -> bool:
        return self._pieces is not None

    def run(self, trial: Trial | None = None) -> None:
        """Get the reply's head and first piece. On a trial, this may raise Outgrown."""
        self.environ["wsgi.input"], self.environ[TRIAL] = BytesIO(self.body), trial
        self._context.run(self._run)

    def read_on(self) -> None:
        self._context.run(self._read_on)

    def read_all(self) -> None:
        """Make the whole reply one piece, and state its length."""
        pieces = [self.piece]
        while self.has_more:
            self.read_on()
            pieces.append(self.piece)
        self.piece = b"".join(pieces)
        self.headers.append(("Content-Length", str(len(self.piece))))

    def close(self) -> None:
        """Give up the rest of the reply."""
        if self._pieces is not None:
            self._context.run(self._close)

    def _run(self) -> None:
        self._source = self._app(self.environ, self._start_response)
        self._pieces = iter(self._source)
        self._read_on()

    def _start_response(self, status: str, headers: Headers, exc_info: object = None) -> Any:
        self.status, self.headers = int(status[:3]), headers

    def _read_on(self) -> None:
        pieces, size = [], 0
        for piece in self._pieces or ():
            pieces.append(piece)
            size += len(piece)
            if size >= PIECE_BYTES and ("Content-Length", str(size)) not in self.headers:
                break
        else:
            self._close()
        self.piece = b"".join(pieces)

    def _close(self) -> None:
        source, self._source, self._pieces = self._source, (), None
        if hasattr(source, "close"):
            source.close()
