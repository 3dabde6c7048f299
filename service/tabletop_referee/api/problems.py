"""Every failure as an RFC 9457 problem."""

import logging
from functools import partial
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, TooManyRequests

from tabletop_referee.api.tracebacks import authors_line
from tabletop_referee.engine.refusals import BadGame, Impossible, Refusal
from tabletop_referee.registry import GAMES
from tabletop_schemas.bidi import encode_reply
from tabletop_schemas.decoding import Malformed
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.fields import shown
from tabletop_schemas.maps import UnclearMap
from tabletop_schemas.problems import Problem

PROBLEM_JSON = "application/problem+json"

CODES = {
    "malformed-json": (400, "The body is not JSON"),
    "unauthorized": (401, "A key or token is missing or wrong"),
    "forbidden": (403, "This token may not do that"),
    "not-found": (404, "There is no such thing"),
    "method-not-allowed": (405, "The route does not take this method"),
    "too-slow": (408, "The request took too long to arrive"),
    "illegal-action": (409, "A rule forbids the action"),
    "impossible-state": (409, "No game could be like this"),
    "rolls-needed": (409, "Another roll is needed"),
    "rolls-mismatch": (409, "The rolls do not fit the action"),
    "stale-state": (409, "The session has moved on"),
    "bad-receipt": (409, "The service did not issue this receipt"),
    "wrong-game": (409, "The state belongs to another game"),
    "unsupported-version": (409, "The format's version is not known"),
    "too-complex": (409, "The answer would take too much work"),
    "session-not-started": (409, "The session has no game yet"),
    "session-started": (409, "The session already has a game"),
    "session-open": (409, "The session is still open"),
    "session-closed": (409, "The session is closed"),
    "session-full": (409, "The session's log is full"),
    "session-rolled-back": (409, "The session's store went back in time"),
    "log-lost": (409, "The session's log is lost"),
    "seat-taken": (409, "The invitation has been used"),
    "too-large": (413, "The request is too large"),
    "url-too-long": (414, "The URL is too long"),
    "unsupported-encoding": (415, "The Content-Encoding is not supported"),
    "invalid-request": (422, "The request does not fit its schema"),
    "rate-limited": (429, "Too many costly calls"),
    "headers-too-large": (431, "The headers are too large"),
    "internal-error": (500, "The referee or a game has a bug"),
    "store-unavailable": (503, "The session store does not answer"),
}

log = logging.getLogger(__name__)


def problem_body(code: str, detail: str, **members: Any) -> bytes:
    status, title = CODES[code]
    kind = f"urn:tabletop-referee:{code}"
    return encode_reply(Problem(type=kind, title=title, status=status, code=code, detail=detail, **members))


def problem(code: str, detail: str, **members: Any) -> Response:
    accepted = {media_type.partition(";")[0].lower() for media_type in request.accept_mimetypes.values()}
    media_type = "application/json" if accepted == {"application/json"} else PROBLEM_JSON
    response = Response(problem_body(code, detail, **members), CODES[code][0], content_type=media_type)
    if code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def install(app: Flask, *, shows_messages: bool) -> None:
    """An exception's message tends to quote the value at fault, which may be a secret. Only an author gets it."""
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Impossible, _impossible)
    app.register_error_handler(Malformed, _malformed)
    app.register_error_handler(Invalid, _invalid)
    app.register_error_handler(UnclearMap, _unclear)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, partial(_crashed, shows_message=shows_messages))


def _refused(refusal: Refusal) -> Response:
    if refusal.code == "too-complex" and (place := authors_line(refusal.__cause__)):
        return problem(refusal.code, f"{refusal.detail} It was stopped at {place}.")
    return problem(refusal.code, refusal.detail, **refusal.members)


def _impossible(fault: Impossible) -> Response:
    errors = [Fault(pointer=fault.pointer, detail=fault.reason)]
    return problem(fault.code, fault.detail, errors=errors, **fault.members)


def _unclear(unclear: UnclearMap) -> Response:
    return _impossible(Impossible(unclear.faults[0].pointer, unclear.faults[0].detail))


def _malformed(fault: Malformed) -> Response:
    return problem("malformed-json", fault.detail, pointer=fault.pointer)


def _invalid(invalid: Invalid) -> Response:
    return problem("invalid-request", str(invalid), errors=invalid.faults)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, TooManyRequests):
        response = problem("rate-limited", error.description)
        response.headers["Retry-After"] = str(error.retry_after)
        return response
    if isinstance(error, NotFound):
        return problem("not-found", f"There is no route {shown(request.path)}. All routes are listed at /docs.")
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem("method-not-allowed", f"This route takes {allowed}, not {shown(request.method)}.")
        response.headers["Allow"] = allowed
        return response
    return problem("malformed-json", f"The request could not be read: {error.name}.")


def _crashed(error: Exception, *, shows_message: bool) -> Response:
    log.error("A request failed.", exc_info=error)
    if isinstance(error, BadGame):
        return problem("internal-error", str(error))
    place, kind = authors_line(error), type(error).__name__
    if shows_message:
        return problem("internal-error", f"{place or 'The referee failed'}: {kind}: {error}")
    cause = f"{kind} at {place}. `referee serve --reload` shows its message." if place else "The log has the cause."
    game = GAMES.get(str((request.view_args or {}).get("game")).lower())
    is_state_posted = request.method == "POST" and request.endpoint != "play.new" and not request.authorization
    if game and game.validate is None and is_state_posted:
        # With no `validate`, any state that fits the schema reaches the rules.
        return _impossible(Impossible("/state", f"The rules of {game.name} cannot follow this state. {cause}"))
    return problem("internal-error", f"{'The code of the game' if place else 'The referee'} failed. {cause}")
