"""Gives every request an id, one line in the log, and a count in the metrics."""

import logging
import random
import re
from collections.abc import Callable
from time import perf_counter

from flask import Flask, Request, Response, request

from tabletop_referee.logs import request_id
from tabletop_referee.registry import GAMES

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_CALLERS_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_BEGAN = "referee.began"

log = logging.getLogger(__name__)


def install(app: Flask, count: Callable[[str, str, int, float], None]) -> None:
    """`count` gets the method, route, status and seconds. The first two are from a fixed few, never a caller's text."""

    @app.before_request
    def begin() -> None:
        environ = request.environ
        given = environ.get("HTTP_X_REQUEST_ID", "")
        # An id is no secret, and `random` reseeds itself in each forked worker.
        request_id.set(given if _CALLERS_ID.fullmatch(given) else f"{random.getrandbits(64):016x}")
        environ[_BEGAN] = perf_counter()

    @app.after_request
    def end(response: Response) -> Response:
        response.headers.add("X-Request-Id", request_id.get())
        method = request.method if request.method in _METHODS else "other"
        route, status, seconds = _route_of(request), response.status_code, perf_counter() - request.environ[_BEGAN]
        count(method, route, status, seconds)
        fields = {"client": request.remote_addr, "method": method, "route": route, "status": status}
        fields["ms"] = round(seconds * 1000, 2)
        log.log(logging.ERROR if status >= 500 else logging.INFO, "request", extra={"fields": fields})
        request_id.set(None)
        return response


def _route_of(request: Request) -> str:
    """The route's pattern, with its game filled in."""
    if not (url_rule := request.url_rule):
        return "unmatched"
    game = (request.view_args or {}).get("game", "").lower()
    return url_rule.rule.replace("<game>", game) if game in GAMES else url_rule.rule
