"""Routes of provably fair sessions. Play itself goes through each game's own routes."""

from typing import Any

from tabletop_referee.api.access import current_caller, store
from tabletop_referee.api.play import result_model
from tabletop_referee.api.routing import Routes, generic
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import require_version
from tabletop_referee.engine.results import AnyResult
from tabletop_referee.sessions import lifecycle, results, steps, verifying
from tabletop_schemas.exports import Export, Verification, VerifyRequest
from tabletop_schemas.sessions import (
    ClosedSession,
    DeletedSession,
    LogPage,
    LogQuery,
    OpenedSession,
    RestoreRequest,
    SessionRequest,
    Standing,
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
    return lifecycle.open_session(store(), body)


@routes.get("/v1/sessions/{id}", reply=Standing, light=True, **_OF_A_SESSION)
def get_session(id: str) -> Standing | AnyResult:
    """Fetch a session and its newest result.

    This is how a seat gets its first `sealed_state`, and catches up with the others.
    """
    return results.standing(current_caller())


@routes.get("/v1/sessions/{id}/log", query=LogQuery, reply=LogPage, **_OF_A_SESSION)
def get_log(id: str, query: LogQuery) -> LogPage:
    """Read a page of the log.

    Until the close, a seat reads only the events and rolls that it may see, and only its own actions.
    """
    return results.log_page(current_caller(), query)


@routes.post("/v1/sessions/{id}/close", reply=ClosedSession, light=True, **_OF_A_SESSION)
def close_session(id: str) -> ClosedSession:
    """End play for good, and reveal the seed.

    The host may close at any time; a seat, once the game is finished or has stood still for 7 days.
    """
    return ClosedSession(session=lifecycle.close(current_caller()))


@routes.get("/v1/sessions/{id}/export", reply=Export, outlives_deletion=True, **_OF_A_SESSION)
def export_session(id: str) -> Export:
    """Fetch the whole record of a closed session."""
    return results.export(current_caller())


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
def restore(game: AnyGame, body: RestoreRequest[Any]) -> AnyResult:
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
    max_body_bytes=MAX_EXPORT_BYTES,
    check_format=require_version,
    cpu_seconds=VERIFY_CPU_SECONDS,
)
def verify(body: VerifyRequest) -> Verification:
    """Verify an export.

    Checks the commitment, the hash chain and every roll, and plays the game again. Add a `receipt` that a player saved
    during play to show that the log has not been rewritten since.
    """
    return verifying.verify(body, body.receipt, VERIFY_CPU_SECONDS)
