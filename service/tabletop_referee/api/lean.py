"""Flask without the work that this service has no use for. Left in, that costs more than refereeing a move does."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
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

    def __init__(self, import_name: str) -> None:
        super().__init__(import_name, static_folder=None)
        self._adapter_for = lru_cache(512)(self._bind)

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        return None if request is None else self._adapter_for(request.method, request.path)

    def _bind(self, method: str, path: str) -> MapAdapter:
        adapter = self.url_map.bind("", path_info=path, default_method=method)
        adapter.match = cache(adapter.match)  # type: ignore[method-assign]
        return adapter

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


class WholeReply(Response):
    """A reply whose body is at hand, and whose headers hold no URL to be made absolute."""

    def get_wsgi_response(self, environ: WSGIEnvironment) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        body: Any = () if environ["REQUEST_METHOD"] == "HEAD" else self.response
        return body, self.status, self.headers.to_wsgi_list()
