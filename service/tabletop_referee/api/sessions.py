"""Routes of provably fair sessions. Play itself goes through each game's own routes."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from flask import Response, request

from tabletop_referee.api.access import current_caller, has_operator_key, store
from tabletop_referee.api.middleware import CAN_PARK, PARK
from tabletop_referee.api.play import result_model
from tabletop_referee.api.rate_limit import current_client
from tabletop_referee.api.routing import JSON, Routes, generic
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal, require_version
from tabletop_referee.results import AnyResult
from tabletop_referee.sessions import lifecycle, results, seats, steps, verifying, waiting
from tabletop_schemas.exports import Export, Verification, VerifyRequest
from tabletop_schemas.sessions import (
    ClosedSession,
    CloseRequest,
    DeletedSession,
    JoinRequest,
    LogPage,
    LogQuery,
    OpenedSession,
    RestoreRequest,
    SeatReply,
    SeatRequest,
    SessionReply,
    SessionRequest,
    WaitQuery,
)

# Room for the largest export after a client has indented it or written it as UTF-16.
MAX_EXPORT_BYTES = 32 * 2**20
VERIFY_CPU_SECONDS = 10

_OF_A_SESSION: dict[str, Any] = {"tag": "sessions", "needs_token": True, "problems": (401, 403, 404, 409, 503)}

routes = Routes()


@routes.post(
    "/v1/sessions",
    tag="sessions",
    body=SessionRequest,
    reply=OpenedSession,
    status=201,
    problems=(429, 503),
    rate_limited=True,
    light=True,
)
def open_session(body: SessionRequest) -> OpenedSession:
    """Open a session.

    The referee makes a secret seed and commits to it. Show the players the `commitment`, then start the game with a
    game's `new`, giving `session` and a `client_seed`. A session with no game expires in an hour.
    """
    return lifecycle.open_session(store(), body, None if has_operator_key() else current_client())


@routes.get("/v1/sessions/{id}", query=WaitQuery, reply=SessionReply, light=True, **_OF_A_SESSION)
def get_session(id: str, query: WaitQuery) -> SessionReply | AnyResult | Response:
    """Fetch a session and its newest result, or wait for a step.

    With `after`, it answers as soon as the session is past that step, and adds the `entries` since. If that does not
    happen within `wait` seconds, the reply is `session` alone.
    """
    caller, environ = current_caller(), request.environ
    if query.after is None:
        return results.standing(caller)
    # A front that parks the request runs it again with the same environ, so the end of the wait is kept there.
    until = environ.setdefault("referee.wait_until", time.monotonic() + query.wait)
    if not environ.get(CAN_PARK):
        return _in_pieces(waiting.wait_in_thread(caller, query.after, until))
    reply, park = waiting.look(caller, query.after, until)
    if park:
        environ[PARK] = park
    return _in_pieces(reply)


@routes.post(
    "/v1/sessions/{id}/join",
    tag="sessions",
    body=JoinRequest,
    reply=SeatReply,
    problems=(404, 409, 503),
    credential="invitation",
    light=True,
)
def join_session(id: str, body: JoinRequest) -> SeatReply:
    """Trade an invitation for a seat's token.

    The host cannot work the token out. The same `secret` gets it again, and any other gets `seat-taken`.
    """
    return seats.join(store(), id, body)


@routes.post("/v1/sessions/{id}/seats", body=SeatRequest, reply=SeatReply, light=True, **_OF_A_SESSION)
def change_seat(id: str, body: SeatRequest) -> SeatReply:
    """Hand a seat to a bot, or give it a new token.

    A seat may for itself, and a host that is not blind may for any. It is a step of the log, which everyone sees.
    """
    return seats.change(current_caller(), body)


@routes.get("/v1/sessions/{id}/log", query=LogQuery, reply=LogPage, light=True, **_OF_A_SESSION)
def get_log(id: str, query: LogQuery) -> Response:
    """Read a page of the log.

    Until the close, a seat reads only the events and rolls that it may see, and only its own actions.
    """
    return _in_pieces(results.log_page(current_caller(), query))


@routes.post("/v1/sessions/{id}/close", body=CloseRequest, reply=ClosedSession, light=True, **_OF_A_SESSION)
def close_session(id: str, body: CloseRequest) -> ClosedSession:
    """End play for good, and reveal the seed.

    The host may close at any time; a seat or a blind host, once the game is finished or has stood still for 7 days.
    """
    return ClosedSession(session=lifecycle.close(current_caller()))


@routes.get("/v1/sessions/{id}/export", reply=Export, outlives_deletion=True, **_OF_A_SESSION)
def export_session(id: str) -> Response:
    """Fetch the whole record of a closed session."""
    return _in_pieces(results.export(current_caller().store, current_caller().head))


@routes.add("DELETE", "/v1/sessions/{id}", reply=DeletedSession, outlives_deletion=True, light=True, **_OF_A_SESSION)
def delete_session(id: str) -> DeletedSession:
    """Close and delete a session.

    Only the host may. The export stays for 7 more days.
    """
    lifecycle.delete(current_caller())
    return DeletedSession(deleted=True)


@routes.post(
    "/v1/games/{game}/restore",
    body=lambda models: generic(RestoreRequest, models.state),
    reply=result_model,
    needs_token=True,
)
def restore(game: Game, body: RestoreRequest[Any]) -> AnyResult:
    """Take a move back, or correct the table.

    Only the host may, in a session opened with `allow_restore`. Every seat sees that it happened, and the dice are new.
    """
    return steps.restore(current_caller(), game, body)


@routes.post(
    "/v1/verify",
    tag="sessions",
    body=VerifyRequest,
    reply=Verification,
    problems=(409, 429),
    rate_limited=True,
    session_field="id",
    max_body_bytes=MAX_EXPORT_BYTES,
    check_format=require_version,
    cpu_seconds=VERIFY_CPU_SECONDS,
)
def verify(body: VerifyRequest) -> Verification:
    """Verify an export.

    Checks the commitment, the hash chain, its signature and every roll, and plays the game again. Add a `receipt` that
    a player saved during play to show that the log has not been rewritten since.
    """
    if not body.public_key and not (body.receipt and body.receipt.public_key):
        # Verifying needs no store, so one that is down or absent changes nothing else.
        with suppress(Refusal):
            results.give_back_signature(store(), body)
    return verifying.verify(body, body.receipt)


def _in_pieces(json: Iterable[bytes]) -> Response:
    return Response(json, content_type=JSON)
