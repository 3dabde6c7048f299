"""Who holds each seat: handing seats out, joining by invitation, and passing a seat to a bot or a new token."""

from typing import NamedTuple

from msgspec.structs import replace

from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Impossible, Refusal
from tabletop_referee.engine.validation import require_distinct
from tabletop_referee.sessions import journal
from tabletop_referee.sessions.callers import Caller, Role, identify_invited
from tabletop_referee.sessions.keys import derived_token, digest_of, new_token
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.replay import seat_step
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.transaction import transact
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.requests import BotName, BotSeat
from tabletop_schemas.sessions import JoinRequest, Seat, SeatReply, SeatRequest

# Each change is a step, so without a limit a seat that is losing could fill the log.
MOST_CHANGES_BY_A_SEAT = 20
# The host knows every invitation, so without a limit it could find a weak secret by trying.
MOST_WRONG_SECRETS = 100


class Seating(NamedTuple):
    """What `new` hands out."""

    players: list[str]
    seats: list[Seat]
    bots: dict[str, BotName]
    spectator_token: str

    def applied_to(self, head: Head) -> Head:
        tokens = {seat.player: digest_of(seat.token) for seat in self.seats if seat.token}
        invitations = {seat.player: digest_of(seat.invitation) for seat in self.seats if seat.invitation}
        return replace(
            head,
            players=self.players,
            seat_digests=[tokens.get(player, "") for player in self.players],
            invitation_digests=[invitations.get(player, "") for player in self.players] if invitations else [],
            spectator_digest=digest_of(self.spectator_token),
            bots=self.bots,
        )


def deal(host: Caller, players: list[str], bots: list[BotSeat]) -> Seating:
    """Tokens come from the host's own, so that a resent `new` returns them again and the revealed seed gives none."""
    require_distinct([seat.player for seat in bots], "/bots/{}/player")
    for index, seat in enumerate(bots):
        _require_seated(players, seat.player, f"/bots/{index}/player")
    by_bots = {seat.player: seat.bot for seat in bots}

    def token(purpose: str) -> str:
        return derived_token(host.head.id, host.token, purpose)

    seats = [
        Seat(player=player, invitation=token(f"invitation:{number}"))
        if host.head.blind_host
        else Seat(player=player, token=token(f"seat:{number}"))
        for number, player in enumerate(players)
        if player not in by_bots
    ]
    return Seating(players, seats, by_bots, token("spectator"))


def join(store: Store, session_id: str, request: JoinRequest) -> SeatReply:
    """Give an invitation's seat to the first secret that comes with it."""

    def take_seat(caller: Caller) -> SeatReply:
        if caller.head.id != session_id:
            raise Refusal("unauthorized", "This invitation is to another session.")
        caller.require_undeleted()
        head, seat = caller.head, caller.seat or 0
        player, token = head.players[seat], derived_token(head.id, head.join_key, f"{caller.token}:{request.secret}")
        wrong = head.wrong_secrets.get(player, 0)
        if not head.seat_digests[seat]:
            journal.amend(caller, seat_digests=_with_token(head, player, token))
        elif wrong >= MOST_WRONG_SECRETS or head.seat_digests[seat] != digest_of(token):
            if wrong < MOST_WRONG_SECRETS:
                journal.amend(caller, wrong_secrets=head.wrong_secrets | {player: wrong + 1})
            raise Refusal("seat-taken", f"{player}'s invitation has been used. If not by you, tell the other players.")
        return SeatReply(session=caller.head.session(), player=player, token=token)

    return transact(store, request.invitation.strip(), take_seat, identify=identify_invited)


def change(caller: Caller, request: SeatRequest) -> SeatReply:
    """Hand a seat to a bot, or give it a new token."""
    head, player, bot = caller.head, request.player, request.bot
    if (bot is not None) == request.reissue:
        raise Invalid([Fault(pointer="/bot", detail="Give either `bot` or `reissue: true`.")])
    if caller.player != player:
        caller.require_sighted_host("change another's seat")
    game = caller.game
    caller.require_open()
    _require_seated(head.players, player, "/player")
    if bot and head.bots.get(player) == bot:
        return SeatReply(session=head.session(), player=player, bot=bot)
    changes = head.seat_changes.get(player, 0) + (caller.role is Role.SEAT)
    if changes > MOST_CHANGES_BY_A_SEAT:
        raise Refusal("forbidden", f"A player may change their seat {MOST_CHANGES_BY_A_SEAT} times in a game.")
    token = None if bot else new_token(head.id)
    others = {other: name for other, name in head.bots.items() if other != player}
    after = replace(
        head,
        bots=others | {player: bot} if bot else others,
        seat_digests=_with_token(head, player, token) if token else head.seat_digests,
        seat_changes=head.seat_changes | {player: changes},
    )
    step = seat_step(head.newest_position(game), request)
    journal.append_seat_change(caller, game, after, request, step)
    return SeatReply(session=caller.head.session(), player=player, token=token, bot=bot)


def _with_token(head: Head, player: str, token: str) -> list[str]:
    seated = zip(head.players, head.seat_digests, strict=True)
    return [digest_of(token) if name == player else digest for name, digest in seated]


def _require_seated(players: list[str], player: str, pointer: str) -> None:
    if player not in players:
        raise Impossible(pointer, f"{player} is not in this game: its players are {listed(players)}.")
