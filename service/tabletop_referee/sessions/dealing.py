"""Starting a session's game. A table whose seats join by invitation is dealt when the last is taken."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Fresh, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Impossible, Refusal
from tabletop_referee.engine.validation import require_distinct
from tabletop_referee.results import AnyResult
from tabletop_referee.sessions import capacity, journal
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.clocks import full_banks
from tabletop_referee.sessions.history import History, Turn
from tabletop_referee.sessions.keys import derived_token, digest_of
from tabletop_referee.sessions.records import Head, Invited, RetryKey, SeatRecord, fingerprint
from tabletop_referee.sessions.replay import opening_step
from tabletop_referee.sessions.results import result_again, result_for, undealt_result
from tabletop_schemas.exports import HOST
from tabletop_schemas.requests import BotName, NewRequest
from tabletop_schemas.sessions import Seat

Request = NewRequest[Any, Any, Any]


def start(caller: Caller, game: Game, request: Request) -> AnyResult:
    """Start the session's game, and hand out its seats."""
    caller.require_host("start the game")
    head, client_seed = caller.head, request.client_seed or ""
    asked = fingerprint("new", game.id, replace(request, include=[], client_seed=client_seed, session=head.id))

    # Tokens come from the host's own, so that a resent `new` returns them again and the revealed seed gives none.
    def token(purpose: str) -> str:
        return derived_token(head.id, caller.token, purpose)

    bots = {seat.player: seat.bot for seat in request.bots or ()}
    if head.invited and head.invited.request == asked:
        result = undealt_result(caller, _as_invited(head, bots))
    elif head.is_dealt and (record := caller.record(0)).retry_key.request == asked:
        result = result_again(caller, game, record, request.include)
    else:
        result = _start_anew(caller, game, request, asked, token)
    result.seats = [
        Seat(player=player, invitation=token(f"invitation:{number}"))
        if head.blind_host
        else Seat(player=player, token=token(f"seat:{number}"))
        for number, player in enumerate(caller.head.players)
        if player not in bots
    ]
    result.spectator_token = token("spectator") if caller.head.spectator_digest else None
    return result


def seated(
    head: Head, players: list[str], bots: dict[str, BotName], token: Callable[[str], str], *, invites: bool
) -> Head:
    """The head with its seats, each holding a token or, if the table `invites`, an invitation."""

    def seat(number: int, player: str) -> SeatRecord:
        if player in bots:
            return SeatRecord(player=player)
        if invites:
            return SeatRecord(player=player, invitation=digest_of(token(f"invitation:{number}")))
        return SeatRecord(player=player, token=digest_of(token(f"seat:{number}")))

    seats = [seat(number, player) for number, player in enumerate(players)]
    return replace(head, seats=seats, history=History(bots=bots), spectator_digest=digest_of(token("spectator")))


def change_seats(caller: Caller, after: Head) -> None:
    """Store a change to the seats that adds no entry. If it fills the last seat of a table, the game is dealt."""
    if after.is_dealt or after.invited is None or after.awaiting:
        journal.amend(caller, after if after.is_dealt else journal.renewed(caller.store, after))
        return
    opening, shares = after.invited.opening, [seat.share for seat in after.seats]
    client_seed = " ".join(filter(None, [after.client_seed, *shares]))
    step = opening_step(caller.game, opening, after.invited.rules_version, Seeded(after.seed, client_seed))
    after = replace(after, client_seed=client_seed, invited=replace(after.invited, opening={}))
    _deal(caller, caller.game, after, opening, step, b"")


def require_seated(players: list[str], player: str, pointer: str) -> None:
    if player not in players:
        raise Impossible(pointer, f"{player} is not in this game: its players are {listed(players)}.")


def _start_anew(caller: Caller, game: Game, request: Request, asked: bytes, token: Callable[[str], str]) -> AnyResult:
    head, client_seed, bots = caller.head, request.client_seed or "", request.bots or []
    caller.require_open()
    if head.game is not None:
        raise Refusal("session-started", f"A session holds one game, and this one's {head.game} has begun.")
    step = referee.start(game, request, Fresh() if head.blind_host else Seeded(head.seed, client_seed))
    state, rules_version = step.position.state, step.position.rules_version
    require_distinct([seat.player for seat in bots], "/bots/{}/player")
    for index, seat in enumerate(bots):
        require_seated(state.players, seat.player, f"/bots/{index}/player")
    after = replace(head, game=game.id, client_seed=client_seed)
    after = seated(after, state.players, {seat.player: seat.bot for seat in bots}, token, invites=head.blind_host)
    # Defaults are spelled out, so that the log still replays when a later release has others.
    opening = msgspec.to_builtins(
        NewRequest(
            players=state.players,
            board=state.board,
            options=state.options,
            components=state.components,
            setup=msgspec.to_builtins(request.setup),
        )
    )
    if head.blind_host and after.awaiting:
        # That deal only showed that the game can be set up. The true one waits for every seat's share.
        size = len(msgspec.json.encode(state))
        journal.require_size(size)
        after = journal.renewed(caller.store, capacity.admit_state(caller.store, after, size))
        invited = Invited(opening=opening, rules_version=rules_version, request=asked, expires_at=after.expires_at)
        journal.amend(caller, replace(after, invited=invited))
        return undealt_result(caller, caller.head)
    if head.blind_host:
        step = opening_step(game, opening, rules_version, Seeded(head.seed, client_seed))
    _deal(caller, game, after, opening, step, asked)
    return result_for(caller, game, step, request.include)


def _deal(caller: Caller, game: Game, head: Head, opening: dict[str, Any], step: Step, asked: bytes) -> None:
    bots = [Seat(player=player, bot=bot) for player, bot in head.history.bots.items()]
    entry = journal.entry_for(caller, "new", opening | ({"bots": bots} if bots else {}), step)
    entry.by, entry.seat, entry.fingerprint = HOST, None, game.fingerprint
    people = [player for player in head.players if player not in head.history.bots]
    after = replace(
        head,
        rules_version=entry.rules_version,
        fingerprint=game.fingerprint,
        clocks=replace(head.clocks, banks=full_banks(head.time_control, people)),
    )
    journal.append(caller, game, entry, step, Turn(), RetryKey(request=asked), head=after)


def _as_invited(head: Head, bots: dict[str, BotName]) -> Head:
    """As much of the head that `new` left as its reply shows."""
    assert head.invited is not None
    return replace(
        head,
        seats=[SeatRecord(player=player) for player in head.players],
        history=History(bots=bots),
        clocks=replace(head.clocks, running={}),
        rules_version=0,
        hash="",
        closed=False,
        expires_at=head.invited.expires_at,
    )
