"""What every request gets: an id, a ban on caching, a line in the log and a count in the metrics."""

import logging
import random
import re
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tabletop_referee import logs
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.metrics import seconds_waited

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_CALLERS_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")

log = logging.getLogger(__name__)


def observed(app: WSGIApplication, count: Callable[[str, str, int, float], None]) -> WSGIApplication:
    """`count` gets the method, route, status and seconds. The first two are from a fixed few, never a caller's text."""

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, request_id = perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _CALLERS_ID.fullmatch(request_id)):
            # An id is no secret, and `random` reseeds itself in each forked worker.
            request_id = f"{random.getrandbits(64):016x}"

        def start(status: str, headers: list[tuple[str, str]], *exc_info: Any) -> Any:
            headers.append(("X-Request-Id", request_id))
            # All seats read one URL, so a cache would hand one's secrets to the next. What is public says so itself.
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            record(environ, int(status[:3]), perf_counter() - began - seconds_waited.get())
            return start_response(status, headers, *exc_info)

        seconds_waited.set(0)
        logs.request_id.set(request_id)
        try:
            return app(environ, start)
        finally:
            logs.request_id.set(None)

    def record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        route, client, ms = _route_of(environ), environ.get("REMOTE_ADDR", "")[:64], round(seconds * 1000, 2)
        count(method, route, status, seconds)
        if status >= 500 or log.isEnabledFor(logging.INFO):
            level = "error" if status >= 500 else "info"
            logs.write(level, "request", client=client, method=method, route=route, status=status, ms=ms)

    return middleware


def _route_of(environ: WSGIEnvironment) -> str:
    """The route's pattern, with its game filled in."""
    request = environ.get("werkzeug.request")
    if request is None or request.url_rule is None:
        return "unmatched"
    rule: str = request.url_rule.rule
    game = request.view_args.get("game", "").lower()
    return rule.replace("<game>", game) if game in GAMES else rule
