"""What the request log, metrics, CORS and the rate limit share. It runs on every request, so it stays below Flask."""

from collections.abc import Callable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from tabletop_referee.registry import GAMES

Headers = list[tuple[str, str]]
ReplyHook = Callable[[WSGIEnvironment, str, Headers, float], None]
"""Is given the request, the status code, the reply's headers to add to, and the seconds taken."""

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})


def on_reply(app: Flask, hook: ReplyHook) -> None:
    inner = app.wsgi_app

    def outer(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        started = perf_counter()

        def start(status: str, headers: Headers, *exc_info: Any) -> Any:
            hook(environ, status[:3], headers, perf_counter() - started)
            return start_response(status, headers, *exc_info)

        return inner(environ, start)

    app.wsgi_app = outer  # type: ignore[method-assign]


def method_of(environ: WSGIEnvironment) -> str:
    method: str = environ["REQUEST_METHOD"]
    return method if method in _METHODS else "other"


def route_of(environ: WSGIEnvironment) -> str:
    """The route's pattern with its game filled in: one of a fixed few texts, and never the caller's own."""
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
