"""Flask without the work that this service has no use for. It overrides only methods that are made for that."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter

_NO_COOKIE = NullSession()


class _NoCookies(SessionInterface):
    def open_session(self, app: Flask, request: Request) -> NullSession:
        return _NO_COOKIE


class LeanFlask(Flask):
    """For an app with no cookies, no async views, and routes that depend on the method and path alone."""

    session_interface = _NoCookies()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        return None if request is None else self.url_map.bind("", path_info=request.path, default_method=request.method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


class WholeReply(Response):
    """A reply whose body is at hand, and whose headers hold no URL to be made absolute."""

    def get_wsgi_response(self, environ: WSGIEnvironment) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        body: Any = () if environ["REQUEST_METHOD"] == "HEAD" else self.response
        return body, self.status, self.headers.to_wsgi_list()
