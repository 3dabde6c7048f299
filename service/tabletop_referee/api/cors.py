"""Lets pages on the operator's chosen origins call the service. No cookie is used, so no credentials are allowed."""

from wsgiref.types import WSGIEnvironment

from tabletop_referee.api.middleware import HeaderHook, Headers
from tabletop_referee.settings import Settings

_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, X-API-Key, X-Request-Id"),
    ("Access-Control-Max-Age", "7200"),
]


def header_hook(settings: Settings) -> HeaderHook | None:
    origins = frozenset(settings.cors_origins)

    def allow(environ: WSGIEnvironment, headers: Headers) -> None:
        if "*" in origins:
            origin = "*"
        else:
            headers.append(("Vary", "Origin"))
            origin = environ.get("HTTP_ORIGIN", "")
            if origin not in origins:
                return
        headers.append(("Access-Control-Allow-Origin", origin))
        if environ["REQUEST_METHOD"] == "OPTIONS":
            headers.extend(_PREFLIGHT)
        else:
            headers.append(("Access-Control-Expose-Headers", "Retry-After, X-Request-Id"))

    return allow if origins else None
