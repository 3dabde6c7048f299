"""An id and one log line for every request."""

import logging
import random
import re
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Flask

from tabletop_referee.api.middleware import Headers, client_of, method_of, on_reply, route_of
from tabletop_referee.logs import request_id
from tabletop_referee.settings import Settings

_CALLERS_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")

log = logging.getLogger(__name__)


def install(app: Flask, settings: Settings) -> None:
    def record(environ: WSGIEnvironment, status: str, headers: Headers, seconds: float) -> None:
        headers.append(("X-Request-Id", request_id.get() or ""))
        failed = status >= "500"
        if not log.isEnabledFor(logging.ERROR if failed else logging.INFO):
            return
        line = {
            "time": datetime.now(UTC),
            "level": "error" if failed else "info",
            "message": "request",
            "request_id": request_id.get(),
            "client": client_of(environ, settings.proxies),
            "method": method_of(environ),
            "route": route_of(environ),
            "status": int(status),
            "ms": round(seconds * 1000, 2),
        }
        # Written directly, since a logging record costs several times what the line does. A full disk or a closed
        # pipe must not fail the request.
        with suppress(OSError):
            sys.stderr.write(msgspec.json.encode(line).decode() + "\n")

    on_reply(app, record)
    inner = app.wsgi_app

    def identified(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        given = environ.get("HTTP_X_REQUEST_ID")
        # An id is no secret, and `random` reseeds itself in each forked worker.
        token = request_id.set(given if given and _CALLERS_ID.fullmatch(given) else random.randbytes(8).hex())
        try:
            return inner(environ, start_response)
        finally:
            request_id.reset(token)

    app.wsgi_app = identified  # type: ignore[method-assign]
