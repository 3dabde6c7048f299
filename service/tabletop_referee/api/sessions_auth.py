"""Which session a request is in, and who sends it."""

from flask import Flask, current_app, g, request

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.callers import Caller, identify
from tabletop_referee.sessions.store import Store
from tabletop_referee.settings import Settings

_STORE = "session_store"
_NEEDS_KEY = "This call needs the X-API-Key header. A token stands in for it only within its own session."


def install(app: Flask, settings: Settings) -> None:
    if settings.redis_url:
        app.extensions[_STORE] = Store(settings.redis_url, replicas=settings.redis_replicas, days=settings.session_days)


def store() -> Store:
    found: Store | None = current_app.extensions.get(_STORE)
    if found is None:
        raise Refusal("store-unavailable", "This service runs without sessions: it has no Redis. Its log says why.")
    return found


def authenticate(*, from_memory: bool = False) -> Caller:
    """The holder of the request's bearer token, looked up once."""
    found: Caller | None = g.get("caller")
    if found is None:
        sessions = store()
        scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("unauthorized", "A call in a session needs the header `Authorization: Bearer <token>`.")
        found = g.caller = identify(sessions, token.strip(), from_memory=from_memory)
    return found


def caller_in(session_id: str | None, *, even_if_deleted: bool = False, from_memory: bool = False) -> Caller:
    """The caller, known to belong to the named session. With none named, the token says which is meant."""
    caller = authenticate(from_memory=from_memory)
    if caller.is_from_memory and not from_memory:
        caller.catch_up()
    if session_id is not None:
        caller.require_session(session_id)
    if not even_if_deleted:
        caller.require_undeleted()
    return caller


def names_a_session(data: object) -> bool:
    return isinstance(data, dict) and (data.get("session") is not None or data.get("sealed_state") is not None)


def session_of_keyless_caller() -> str:
    """Without the operator's API key, whatever is wrong with a token is the same 401."""
    if _STORE in current_app.extensions:
        try:
            return authenticate().head.id
        except Refusal as refusal:
            if refusal.code == "store-unavailable":
                raise
    raise Refusal("unauthorized", _NEEDS_KEY)


def require_within(own: str, session_body: object, path_id: str | None) -> None:
    """Refuse a keyless call unless its path, or a body that puts it in a session, leads to the caller's own."""
    named = session_body.get("session") or own if isinstance(session_body, dict) else path_id
    if named != own:
        raise Refusal("unauthorized", _NEEDS_KEY)
