"""Who holds each seat: joining by invitation, and passing a seat to a bot, back to its player or to a new token."""

import secrets

from msgspec.structs import replace

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import dealing, journal
from tabletop_referee.sessions.callers import Caller, Role, no_token
from tabletop_referee.sessions.history import Turn
from tabletop_referee.sessions.keys import derived_token, digest_of
from tabletop_referee.sessions.positions import newest_position
from tabletop_referee.sessions.records import Head, RetryKey, SeatRecord, fingerprint
from tabletop_referee.sessions.replay import seat_step
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.sessions import JoinRequest, SeatReply, SeatRequest

# Each change is a step, so without a limit a seat that is losing could fill the log.
MOST_CHANGES_BY_A_SEAT = 20
# The host knows every invitation, so without a limit it could find a short secret by trying.
MOST_WRONG_SECRETS = 100
UNGUESSABLE_LENGTH = 16


def join(caller: Caller, request: JoinRequest) -> SeatReply:
    """Give an invitation's seat to the first secret that comes with it."""
    caller.require_undeleted()
    head, share = caller.head, request.share or ""
    if share and (request.secret == share or (len(request.secret) >= UNGUESSABLE_LENGTH and request.secret in share)):
        raise Invalid([Fault(pointer="/share", detail="A share is made public, so it must not hold your secret.")])
    seat = head.seats[caller.seat or 0]
    token = derived_token(head.id, head.join_key, f"{caller.token}:{request.secret}")
    is_locked = seat.wrong_secrets >= MOST_WRONG_SECRETS
    if not seat.token:
        if not head.is_dealt or head.rolled_back:
            caller.require_open()
        dealing.change_seats(
            caller, head.with_seat(seat.player, token=digest_of(token), share=share, has_shown_up=True)
        )
    elif seat.token != digest_of(token) or (is_locked and len(request.secret) < UNGUESSABLE_LENGTH):
        if not is_locked:
            journal.amend(caller, head.with_seat(seat.player, wrong_secrets=seat.wrong_secrets + 1))
        raise Refusal("seat-taken", f"{seat.player}'s invitation has been used. If not by you, tell the other players.")
    return SeatReply(session=caller.session(), player=seat.player, token=token)


def change(caller: Caller, request: SeatRequest) -> SeatReply:
    """Hand a seat to a bot, take it back, or give it a new token or invitation."""
    head, player = caller.head, request.player
    if caller.role is Role.REPLACED and not (caller.player == player and _is_done(caller, request)):
        raise no_token()
    if [request.bot is not None, request.take_back, request.reissue].count(True) != 1:
        raise Invalid([Fault(pointer="/bot", detail="Give one of `bot`, `take_back: true` and `reissue: true`.")])
    if caller.player != player:
        caller.require_host("change another's seat")
    caller.require_started()
    dealing.require_seated(head.players, player, "/player")
    if not _is_done(caller, request):
        if head.is_dealt and caller.player != player:
            caller.require_sighted_host("change a seat after the deal")
        caller.require_open()
        _change(caller, request)
    reply, seat = SeatReply(session=caller.session(), player=player, bot=request.bot), caller.head.seat_of(player)
    if request.reissue:
        issued = _issued(caller, request, seat.salt)
        reply.token, reply.invitation = (issued, None) if seat.token == digest_of(issued) else (None, issued)
    return reply


def log_change(caller: Caller, head: Head, change: SeatRequest, *, has_left: bool = False) -> None:
    """Log that a seat changed hands. It is no move: clocks run on, and an action on the step before still counts."""
    game = caller.game
    journal.require_room(head)
    position = newest_position(head, game)
    retry_key, step = RetryKey(fingerprint(position.state)), seat_step(position, change)
    entry = journal.entry_for(caller, "seat", change, step, by=change.player if has_left else None)
    entry.timed_out = has_left
    journal.append(caller, game, entry, step, Turn.of(position), retry_key, head=head)


def _is_done(caller: Caller, request: SeatRequest) -> bool:
    """Whether the seat already is as the request would have it, as after a lost reply."""
    history, seat = caller.head.history, caller.head.seat_of(request.player)
    if request.reissue:
        return bool(seat.salt) and digest_of(_issued(caller, request, seat.salt)) in (seat.token, seat.invitation)
    if caller.role is Role.REPLACED:
        return False
    if request.take_back:
        return seat.player not in (*history.bots, *history.standing_in)
    return history.bots.get(seat.player) == request.bot and not history.has_left(seat.player)


def _change(caller: Caller, request: SeatRequest) -> None:
    head, player = caller.head, request.player
    after = replace(
        head, seats=[_changed(caller, seat, request) if seat.player == player else seat for seat in head.seats]
    )
    if head.is_dealt:
        log_change(caller, after, replace(request, secret=None))
    else:
        dealing.change_seats(caller, replace(after, history=head.history.with_seat(player, request.bot)))


def _changed(caller: Caller, seat: SeatRecord, request: SeatRequest) -> SeatRecord:
    if request.take_back:
        if not seat.token:
            detail = f"Nobody holds {seat.player}'s seat. The host can give it to a person with `reissue`."
            raise Refusal("forbidden", detail)
        # This is not counted: it always follows a change that was, or a wait of two whole clocks.
        return seat
    salt = secrets.token_hex(16)
    issued = digest_of(_issued(caller, request, salt))
    if caller.role is Role.HOST and not caller.head.is_dealt:
        # Whoever had joined loses the seat, and their share with it.
        empty = SeatRecord(player=seat.player)
        return replace(empty, invitation=issued, salt=salt) if request.reissue else empty
    seat = replace(seat, changes=seat.changes + (caller.role is Role.SEAT))
    if seat.changes > MOST_CHANGES_BY_A_SEAT:
        raise Refusal("forbidden", f"A player may change their seat {MOST_CHANGES_BY_A_SEAT} times in a game.")
    return replace(seat, token=issued, salt=salt, replaced_token=seat.token) if request.reissue else seat


def _issued(caller: Caller, request: SeatRequest, salt: str) -> str:
    """Redis keeps the salt, but not the caller's token, so only the same caller can make this again."""
    return derived_token(caller.head.id, caller.token, f"reissue:{salt}:{request.secret or ''}")
