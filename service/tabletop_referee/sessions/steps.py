"""The steps of a game in a session: `new`, an action and a restore. Each counts once, however often it is sent."""

import hashlib
from collections.abc import Container
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.results import AnyResult
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.journal import append, require_room
from tabletop_referee.sessions.records import RetryKey
from tabletop_referee.sessions.restoring import restore_step
from tabletop_referee.sessions.results import newest_result, result_for
from tabletop_referee.sessions.sealing import unseal
from tabletop_referee.sessions.tokens import digest_of, seat_token
from tabletop_schemas.game import Action, BaseTable
from tabletop_schemas.requests import AdjudicateRequest, NewRequest, Query
from tabletop_schemas.sessions import RestoreRequest, Seat, Session


def start(caller: Caller, game: AnyGame, request: NewRequest[Any, Any, Any]) -> AnyResult:
    caller.require_host("start the game")
    client_seed = request.client_seed or ""
    asked = _fingerprint("new", game.id, replace(request, include=[], client_seed=client_seed))
    setup = msgspec.to_builtins(request.setup)
    if not (session := _already_taken(caller, game, 0, asked)):
        caller.require_open()
        if caller.head.game is not None:
            raise Refusal("session-started", f"A session holds one game, and this one's {caller.head.game} has begun.")
    step = referee.start(game, request, Seeded(caller.head.seed, client_seed))
    table = step.position.state
    seats = [Seat(player=player, token=seat_token(caller.token, seat)) for seat, player in enumerate(table.players)]
    if not session:
        after = replace(
            caller.head,
            game=game.id,
            client_seed=client_seed,
            players=table.players,
            seat_digests=[digest_of(seat.token) for seat in seats],
            rules_version=step.position.rules_version,
        )
        # Defaults are spelled out, so that the log still replays when a later release has others.
        given = NewRequest(
            players=table.players, board=table.board, options=table.options, components=table.components, setup=setup
        )
        append(caller, after, "new", RetryKey(request=asked), step, given)
    result = result_for(caller, game, step, request.include, session or caller.head.session())
    result.seats = seats
    return result


def adjudicate(caller: Caller, game: AnyGame, request: AdjudicateRequest[Any, Any]) -> AnyResult:
    state = _posted_state(caller, game, request, request.action.player)
    head = caller.head
    before = _fingerprint(state)
    asked = _fingerprint("action", before, request.action)
    if not (session := _already_taken(caller, game, state.step + 1, asked)):
        _require_playable(caller, game, state, request.include)
    position = referee.load_position(game, state)
    step = referee.adjudicate(game, position, request.action, Seeded(head.seed, head.client_seed))
    if not session:
        append(caller, head, "action", RetryKey(before, asked, head.restores), step, step.action)
    return result_for(caller, game, step, request.include, session or caller.head.session())


def restore(caller: Caller, game: AnyGame, request: RestoreRequest[Any]) -> AnyResult:
    head = caller.head
    caller.require_host("restore a state")
    if not head.allow_restore:
        raise Refusal("forbidden", "This session was opened without allow_restore, so nothing can be taken back.")
    caller.require_game(game)
    state, newest = replace(_with_version(caller, request.state), step=request.step + 1), head.newest_state(game)
    asked = _fingerprint("restore", state)
    if not (session := _already_taken(caller, game, state.step, asked)):
        caller.require_open()
        if request.step != head.step:
            raise _stale(caller, game, f"The newest step is {head.step}, not {request.step}.", request.include)
        require_room(head)
    step = restore_step(game, newest, state)
    if not session:
        after = replace(head, restores=head.restores + 1)
        append(caller, after, "restore", RetryKey(_fingerprint(newest), asked, after.restores), step, state)
    return result_for(caller, game, step, request.include, session or caller.head.session())


def state_asked_about(caller: Caller, game: AnyGame, query: Query[Any], player: str | None) -> BaseTable:
    """A question may be about any state that the session has been in."""
    head = caller.head
    state = _posted_state(caller, game, query, player)
    newest = head.newest_state(game)
    is_past = state.step < newest.step
    if state == newest or (
        is_past and caller.store.line(head.id, state.step + 1).mark.state_before == _fingerprint(state)
    ):
        return state
    raise _stale(caller, game, f"This is not the session's state at step {state.step}.", ())


def state_to_check(caller: Caller, game: AnyGame, query: Query[Any], action: Action) -> BaseTable:
    """Refuses whatever `adjudicate` would refuse before it comes to the rules."""
    state = _posted_state(caller, game, query, action.player)
    if not _already_taken(caller, game, state.step + 1, _fingerprint("action", _fingerprint(state), action)):
        _require_playable(caller, game, state, ())
    return state


def _posted_state(
    caller: Caller, game: AnyGame, request: Query[Any] | AdjudicateRequest[Any, Any], player: str | None
) -> BaseTable:
    caller.require_player(player)
    state: BaseTable | None = request.state
    if state is not None:
        # Otherwise a seat could try guesses at the secrets, and see which one is not called stale.
        caller.require_host("send `state` in place of `sealed_state`")
    caller.require_game(game)
    return _with_version(caller, state) if state else unseal(caller.head.keys, game, request.sealed_state or "")


def _with_version(caller: Caller, state: BaseTable) -> BaseTable:
    """A client older than `rules_version` drops the field, so the session's own stands in for a missing one."""
    version = caller.head.rules_version if state.rules_version is None else state.rules_version
    return replace(state, rules_version=None if version == 1 else version)


def _already_taken(caller: Caller, game: AnyGame, step: int, asked: bytes) -> Session | None:
    """The session as it stood after this very request, if it has been accepted before."""
    if step > caller.head.step:
        return None
    line = caller.store.line(caller.head.id, step)
    entry, mark = line.entry, line.mark
    if mark.request != asked:
        return None
    return replace(caller.head, step=step, hash=entry.hash, restores=mark.restores, closed=False).session()


def _require_playable(caller: Caller, game: AnyGame, state: BaseTable, include: Container[str]) -> None:
    head = caller.head
    caller.require_open()
    if state.step != head.step:
        raise _stale(caller, game, f"This state is of step {state.step}, and the newest is of {head.step}.", include)
    if state != head.newest_state(game):
        raise _stale(caller, game, f"This state differs from the session's own at step {head.step}.", include)
    require_room(head)


def _stale(caller: Caller, game: AnyGame, reason: str, include: Container[str]) -> Refusal:
    return Refusal("stale-state", f"{reason} Go on from `current`.", current=newest_result(caller, game, include))


def _fingerprint(*parts: object) -> bytes:
    return hashlib.sha256(msgspec.json.encode(parts)).digest()[:16]
