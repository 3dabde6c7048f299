"""Routes of provably fair sessions. Play itself goes through each game's own routes."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from flask import Blueprint, Response

from tabletop_referee.api.access import has_operator_key, in_session, store
from tabletop_referee.api.clients import current_client
from tabletop_referee.api.play import result_model
from tabletop_referee.api.routing import JSON, generic, operation
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.results import AnyResult
from tabletop_referee.sessions import lifecycle, log, proposals, receipts, results, seats, steps, verifying, waiting
from tabletop_referee.sessions.callers import Caller, identify, identify_invited
from tabletop_referee.sessions.following import follow
from tabletop_referee.sessions.keys import session_of
from tabletop_referee.sessions.transaction import transact
from tabletop_schemas.exports import Export, Receipt, Verification, VerifyRequest
from tabletop_schemas.following import WaitReply, WaitRequest
from tabletop_schemas.sessions import (
    CheckedReceipt,
    ClosedSession,
    CloseRequest,
    DeletedSession,
    JoinRequest,
    LogPage,
    LogQuery,
    OpenedSession,
    ProposalRequest,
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

_OF_A_SESSION: dict[str, Any] = {"needs_token": True, "problems": (401, 403, 404, 409, 503)}

routes = Blueprint("sessions", __name__)


@routes.post("/v1/sessions")
@operation(body=SessionRequest, reply=OpenedSession, status=201, problems=(429, 503), rate_limited=True)
def open_session(body: SessionRequest) -> OpenedSession:
    """Open a session.

    The referee makes a secret seed and commits to it. Show the players the `commitment`, then start the game with a
    game's `new`, giving `session` and a `client_seed`. A session with no game expires in an hour.
    """
    return lifecycle.open_session(store(), body, None if has_operator_key() else current_client())


@routes.get("/v1/sessions/<id>")
@operation(query=WaitQuery, reply=SessionReply, **_OF_A_SESSION)
def get_session(id: str, query: WaitQuery) -> SessionReply | Response:
    """Fetch a session and its newest result, or wait for a step.

    With `after`, it answers as soon as the session is past that step, and adds the `entries` since. If that does not
    happen within `wait` seconds, or if `session` changes first, as when a seat joins, the reply has no result.
    """
    after = query.after
    if after is None:
        return in_session(id, results.current)
    caller = in_session(id, lambda caller: waiting.wait(caller, after, query.wait))
    if caller.head.step > after:
        return _in_pieces(log.with_entries_after(results.current(caller), caller, after))
    return results.unchanged(caller)


@routes.post("/v1/wait")
@operation(body=WaitRequest, reply=WaitReply, problems=(503,), needs_key=False)
def wait_on_sessions(body: WaitRequest) -> WaitReply:
    """Wait for a step in any of many sessions.

    It answers as soon as any is past its `after`, and meanwhile makes the bots' moves and time-outs that are due in
    all of them. A token that no longer works gets an item with a `code`, and spoils no other.
    """
    return WaitReply(sessions=follow(store(), body.sessions, body.wait))


@routes.post("/v1/sessions/<id>/join")
@operation(body=JoinRequest, reply=SeatReply, problems=(404, 409, 503), needs_key=False)
def join_session(id: str, body: JoinRequest) -> SeatReply:
    """Trade an invitation for a seat's token.

    The host cannot work the token out. The same `secret` gets it again, and any other gets `seat-taken`. The
    last seat to join brings the deal.
    """
    invitation = body.invitation.strip()
    if session_of(invitation) not in (id, None):
        raise Refusal("unauthorized", "This invitation is to another session.")
    return transact(store(), invitation, lambda caller: seats.join(caller, body), identify=identify_invited)


@routes.post("/v1/sessions/<id>/seats")
@operation(body=SeatRequest, reply=SeatReply, **_OF_A_SESSION)
def change_seat(id: str, body: SeatRequest) -> SeatReply:
    """Hand a seat to a bot, take it back, or give it a new token.

    A seat may for itself, and a host that is not blind may for any. It is a step of the log, which everyone sees.
    Before the deal any host may seat a bot or replace an invitation.
    """
    return in_session(id, lambda caller: seats.change(caller, body), body, identify=partial(identify, or_replaced=True))


@routes.post("/v1/sessions/<id>/proposals")
@operation(body=ProposalRequest, reply=SessionReply, **_OF_A_SESSION)
def post_proposal(id: str, body: ProposalRequest) -> SessionReply:
    """Propose a draw, an abort, a take-back or a rematch, or answer a proposal.

    It carries when every person who still plays has posted it, and lapses at the next action.
    """

    def propose(caller: Caller) -> SessionReply:
        proposals.post(caller, body)
        return results.current(caller)

    return in_session(id, propose)


@routes.post("/v1/sessions/<id>/receipts")
@operation(body=Receipt, reply=CheckedReceipt, problems=(404, 409, 503), needs_key=False)
def post_receipt(id: str, body: Receipt) -> CheckedReceipt:
    """Hold the session to a receipt.

    Post the newest `session` that you have if its `step` ever falls. If the log does not lead to it, the store has gone
    back in time, and play stops. The receipt's `mac` stands in for a token.
    """
    identify_holder = partial(receipts.identify_holder, receipt=body)
    session = transact(
        store(), id, lambda caller: receipts.check(caller, body), identify=identify_holder, catch_up=False
    )
    return CheckedReceipt(session=session)


@routes.get("/v1/sessions/<id>/log")
@operation(query=LogQuery, reply=LogPage, **_OF_A_SESSION)
def get_log(id: str, query: LogQuery) -> Response:
    """Read a page of the log.

    Until the close, a seat reads only the events and rolls that it may see, and only its own actions.
    """
    return _in_pieces(in_session(id, lambda caller: log.page(caller, query)))


@routes.post("/v1/sessions/<id>/close")
@operation(body=CloseRequest, reply=ClosedSession, **_OF_A_SESSION)
def close_session(id: str, body: CloseRequest) -> ClosedSession:
    """End play for good, and reveal the seed.

    The host may close at any time, and anyone once the game is finished. A seat or a blind host also may until all
    have shown up, and when a game with no clock has stood still for 7 days.
    """
    return ClosedSession(session=in_session(id, lifecycle.close))


@routes.get("/v1/sessions/<id>/export")
@operation(costly=True, reply=Export, **_OF_A_SESSION)
def export_session(id: str) -> Response:
    """Fetch the whole record of a closed session."""
    return _in_pieces(in_session(id, lambda caller: log.export(caller.store, caller.head), even_if_deleted=True))


@routes.delete("/v1/sessions/<id>")
@operation(reply=DeletedSession, **_OF_A_SESSION)
def delete_session(id: str) -> DeletedSession:
    """Close and delete a session.

    Only the host may. The export stays for 7 more days.
    """
    in_session(id, lifecycle.delete, even_if_deleted=True)
    return DeletedSession(deleted=True)


@routes.post("/v1/games/<game>/restore")
@operation(body=lambda models: generic(RestoreRequest, models.state), reply=result_model, needs_token=True, costly=True)
def restore(game: Game, body: RestoreRequest[Any]) -> AnyResult:
    """Take a move back, or correct the table.

    Only the host may, in a session opened with `allow_restore`. Every seat sees that it happened, and the dice are new.
    """
    return in_session(body.session, lambda caller: steps.restore(caller, game, body), body)


@routes.post("/v1/verify")
@operation(
    body=VerifyRequest,
    reply=Verification,
    problems=(409, 429),
    rate_limited=True,
    max_body_bytes=MAX_EXPORT_BYTES,
    cpu_seconds=VERIFY_CPU_SECONDS,
    advice="`referee verify` has no such limit.",
    costly=True,
)
def verify(body: VerifyRequest) -> Verification:
    """Verify an export.

    Checks the commitment, the hash chain, its signature and every roll, and plays the game again. Add a `receipt` that
    a player saved during play to show that the log has not been rewritten since.
    """
    return verifying.verify(body, body.receipt)


def _in_pieces(json: Iterable[bytes]) -> Response:
    return Response(json, content_type=JSON)
