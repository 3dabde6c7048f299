"""The operator's API key, which every POST and /metrics need if one is set."""

import hashlib
import hmac

from flask import Flask, g, request

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.settings import Settings

# Calls that can name a session. A route that is not listed needs the key whatever token comes with it.
_IN_SESSION = ("new", "adjudicate", "check", "actions", "view", "render", "odds", "suggest", "restore", "close")


def install(app: Flask, settings: Settings) -> None:
    if not settings.api_key:
        return
    expected = _digest(settings.api_key)

    @app.before_request
    def require_key() -> None:
        rule = request.url_rule
        if rule is None or not (request.method == "POST" or rule.rule == "/metrics") or request.method == "OPTIONS":
            return
        given = request.environ.get("HTTP_X_API_KEY", "")
        if hmac.compare_digest(_digest(given), expected):
            return
        # Only the body says which session a token is for, so the route has the last word.
        g.key_missing = True
        scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if not (scheme.lower() == "bearer" and token.strip() and rule.rule.rpartition("/")[2] in _IN_SESSION):
            detail = "The X-API-Key header is wrong." if given else "This call needs the X-API-Key header."
            raise Refusal("unauthorized", detail)


def _digest(key: str) -> bytes:
    """Comparing digests keeps the key's length out of the timing too."""
    return hashlib.sha256(key.encode(errors="replace")).digest()
