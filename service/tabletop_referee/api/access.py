"""Who may call: the operator's API key, and the tokens of a session."""

import hashlib
import hmac
from collections.abc import Callable
from typing import TypeVar

from flask import Flask, current_app, g, request

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.callers import Caller, UnknownToken
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.transaction import transact
from tabletop_referee.settings import Settings

T = TypeVar("T")

_KEY = "api_key_digest"
_STORE = "session_store"


def install(app: Flask, settings: Settings) -> None:
    app.extensions[_KEY] = settings.api_key and _digest(settings.api_key)
    if settings.redis_url:
        app.extensions[_STORE] = Store(settings.redis_url, replicas=settings.redis_replicas, days=settings.session_days)


def has_key(*, or_as_bearer: bool = False) -> bool:
    """Whether the request brings the operator's API key, or none is set."""
    expected = current_app.extensions[_KEY]
    if not expected:
        return True
    given = [request.environ.get("HTTP_X_API_KEY", ""), bearer_token() or "" if or_as_bearer else ""]
    return any(hmac.compare_digest(_digest(key), expected) for key in given)


def has_operator_key() -> bool:
    """Whether an API key is set and the request brings it, so that the operator vouches for its caller."""
    return bool(current_app.extensions[_KEY]) and has_key()


def key_needed() -> Refusal:
    """The refusal for a request without the API key."""
    if request.environ.get("HTTP_X_API_KEY"):
        return Refusal("unauthorized", "The X-API-Key header is wrong.")
    advice = " A token stands in for it only within its own session." if bearer_token() else ""
    return Refusal("unauthorized", f"This call needs the X-API-Key header.{advice}")


def bearer_token() -> str | None:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def store() -> Store:
    """Where sessions are kept. Refuses if the service runs without them."""
    found: Store | None = current_app.extensions.get(_STORE)
    if found is None:
        raise Refusal("store-unavailable", "This service runs without sessions: it has no Redis. Its log says why.")
    return found


def as_token_holder(work: Callable[[Caller], T], *, lacks_key: bool, optimistic: bool) -> T:
    """Do `work` in the session that the bearer token is for. Without the API key, any bad token is the same 401."""
    if lacks_key and _STORE not in current_app.extensions:
        raise key_needed()
    sessions, token = store(), bearer_token()
    if token is None:
        raise Refusal("unauthorized", "A call in a session needs the header `Authorization: Bearer <token>`.")

    def attempt(caller: Caller) -> T:
        g.caller = caller
        return work(caller)

    try:
        return transact(sessions, token, attempt, optimistic=optimistic)
    except UnknownToken:
        if lacks_key:
            raise key_needed() from None
        raise


def current_caller() -> Caller:
    """Who sends this request, which is known to be in a session."""
    caller: Caller = g.caller
    return caller


def _digest(key: str) -> bytes:
    """Comparing digests keeps the key's length out of the timing too."""
    return hashlib.sha256(key.encode(errors="replace")).digest()
