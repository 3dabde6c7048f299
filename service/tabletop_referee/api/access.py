"""Who may call: the operator's API key, and the tokens of a session."""

import hashlib
import hmac
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec
from flask import Flask, current_app, request

from tabletop_referee.engine.names import respell
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.callers import Caller, UnknownToken, identify
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.transaction import transact
from tabletop_referee.settings import Settings

T = TypeVar("T")

_KEY = "api_key_digest"
_STORE = "session_store"


def install(app: Flask, settings: Settings) -> None:
    app.extensions[_KEY] = settings.api_key and _digest(settings.api_key)
    if settings.redis_url:
        app.extensions[_STORE] = Store(
            settings.redis_url,
            replicas=settings.redis_replicas,
            days=settings.session_days,
            is_disposable=settings.redis_disposable,
        )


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


def stop_waiting(app: Flask) -> None:
    """Tell every call that waits for a step, now or later, that nothing has happened."""
    if found := app.extensions.get(_STORE):
        found.stop_waiting()


def require_key_or_token() -> str | None:
    """Asked before a body is read. If a token stands in for the API key, returns the session that it is good for."""
    if has_key():
        return None
    if (token := bearer_token()) and _STORE in current_app.extensions:
        with suppress(UnknownToken):
            return identify(store(), token, or_replaced=True).head.id
    raise key_needed()


def require_within(session_id: str, model: type, data: object) -> None:
    """Refuse a call that is not about this session. `data` is its body, not yet loaded as `model`."""
    fields = data if isinstance(data, dict) else {}
    named = (request.view_args or {}).get("id")
    if not named and hasattr(model, "session"):
        is_by_step = fields.get("step") is not None and fields.get("state") is None
        named = fields.get("session") or (is_by_step and session_id)
    elif not named and hasattr(model, "id"):
        named = fields.get("id")
    if named != session_id:
        raise key_needed()


def in_session(
    session_id: str | None,
    work: Callable[[Caller], T],
    body: msgspec.Struct | None = None,
    *,
    even_if_deleted: bool = False,
    identify: Callable[[Store, str], Caller] = identify,
) -> T:
    """Do `work` as one transaction, for the bearer token's holder. Names in `body` get the session's spelling first."""
    sessions, token = store(), bearer_token()
    if token is None:
        raise Refusal("unauthorized", "A call in a session needs the header `Authorization: Bearer <token>`.")

    def attempt(caller: Caller) -> T:
        if session_id:
            caller.require_session(session_id)
        if not even_if_deleted:
            caller.require_undeleted()
        if body and (players := caller.head.players):
            respell(body, players, but="state" if all(map(str.isascii, players)) else "")
        return work(caller)

    try:
        return transact(sessions, token, attempt, identify=identify)
    except UnknownToken:
        # Without the API key, any bad token is the same 401.
        if request.method == "POST" and not has_key():
            raise key_needed() from None
        raise


def _digest(key: str) -> bytes:
    """Comparing digests keeps the key's length out of the timing too."""
    return hashlib.sha256(key.encode(errors="replace")).digest()
