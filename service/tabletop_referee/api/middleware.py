"""What is done for every request, below Flask: its id, and the hooks of the log, the metrics and CORS.

The keys below are how the front and the app speak to each other, through a request's environ.
"""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from http import HTTPStatus
from time import perf_counter
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from tabletop_referee.api.problems import CODES, PROBLEM_JSON, problem_body
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.logs import request_id
from tabletop_referee.registry import GAMES

BEGAN = "referee.began"
"""From the front: when the request arrived, by `perf_counter`, moved on by any time that it has been parked."""
TRIAL = "referee.trial"
"""From the front: the `budget.Trial` that this run is on, if any."""
REFUSAL = "referee.refusal"
"""From the front: a Refusal to reply with, in place of running the route."""
CAN_PARK = "referee.can_park"
"""From the front: true, since it can hold a call without a thread."""
PARK = "referee.park"
"""From a route: an async callable. If that gives True the request is run again; if not, the held reply is sent."""
RECORD = "referee.record"
"""To the front, with a held reply: call this with the status to log and count it, unless it is run again."""
_ID = "referee.id"

Headers = list[tuple[str, str]]

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_CALLERS_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")


class Answered(NamedTuple):
    """A request that has had its reply. `method` and `route` are each one of a fixed few, never the caller's text."""

    environ: WSGIEnvironment
    id: str
    method: str
    route: str
    status: int
    seconds: float


Recorder = Callable[[Answered], None]
HeaderHook = Callable[[WSGIEnvironment, Headers], None]


def install(app: Flask, recorders: Sequence[Recorder], add_headers: HeaderHook | None) -> None:
    """Each recorder is told of each request once, however often the front runs it."""
    inner = app.wsgi_app

    def record(environ: WSGIEnvironment, route: str, status: int) -> None:
        method = environ["REQUEST_METHOD"]
        seconds = perf_counter() - environ[BEGAN]
        answered = Answered(environ, environ[_ID], method if method in _METHODS else "other", route, status, seconds)
        for recorder in recorders:
            recorder(answered)

    def outer(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        def start(status: str, headers: Headers, *exc_info: Any) -> Any:
            headers.append(("X-Request-Id", environ[_ID]))
            if add_headers:
                add_headers(environ, headers)
            if PARK in environ:
                environ[RECORD] = partial(record, environ, _route_of(environ))
            else:
                record(environ, _route_of(environ), int(status[:3]))
            return start_response(status, headers, *exc_info)

        if _ID not in environ:
            given = environ.get("HTTP_X_REQUEST_ID")
            # An id is no secret, and `random` reseeds itself in each forked worker.
            environ[_ID] = given if given and _CALLERS_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
            environ.setdefault(BEGAN, perf_counter())
        token = request_id.set(environ[_ID])
        try:
            return _refuse(environ[REFUSAL], start) if REFUSAL in environ else inner(environ, start)
        finally:
            request_id.reset(token)

    app.wsgi_app = outer  # type: ignore[method-assign]


def _refuse(refusal: Refusal, start: Callable[[str, Headers], object]) -> Iterable[bytes]:
    status, body = HTTPStatus(CODES[refusal.code][0]), problem_body(refusal.code, refusal.detail)
    headers = [("Content-Type", PROBLEM_JSON), ("Content-Length", str(len(body)))]
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        headers.append(("Retry-After", "1"))
    start(f"{status.value} {status.phrase}", headers)
    return [body]


def _route_of(environ: WSGIEnvironment) -> str:
    """The route's pattern, with its game filled in."""
    request = environ.get("werkzeug.request")
    if request is None or request.url_rule is None:
        return "unmatched"
    rule: str = request.url_rule.rule
    game = request.view_args.get("game", "").lower()
    return rule.replace("<game>", game) if game in GAMES else rule


def client_of(environ: WSGIEnvironment, proxies: int) -> str:
    """The caller's address. In X-Forwarded-For, all but what our own proxies added is the caller's to make up."""
    if proxies and (forwarded := environ.get("HTTP_X_FORWARDED_FOR")):
        hops: list[str] = forwarded.rsplit(",", proxies)
        if len(hops) >= proxies:
            return hops[-proxies].strip()[:64]
    return environ.get("REMOTE_ADDR") or ""
