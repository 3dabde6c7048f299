"""The position that a request in a session means: by its step, by its open or sealed state, or the newest."""

from collections.abc import Container
from typing import Any

from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import journal, metrics
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.records import SNAPSHOT_EVERY, fingerprint, state_in
from tabletop_referee.sessions.replay import replayed, under_rules
from tabletop_referee.sessions.results import newest_result
from tabletop_referee.sessions.sealing import unseal, was_sealed_after_close
from tabletop_schemas.game import BaseState
from tabletop_schemas.requests import AdjudicateRequest, Query, ViewQuery

Request = Query[Any] | AdjudicateRequest[Any, Any]


def asked_about(caller: Caller, game: Game, query: Query[Any], player: str | None) -> AnyPosition:
    """A question may be about any state that the session has been in."""
    head, state = caller.head, posted_state(caller, game, query, player)
    if state is not None:
        if not _has_been_in(caller, game, state):
            raise stale(caller, game, query, f"This is not the session's state at step {state.step}.")
        return referee.load_position(game, state)
    if query.step is not None and query.step > head.step:
        raise stale(caller, game, query, f"There is no step {query.step} yet: the newest is {head.step}.")
    return position_at(caller, game, head.step if query.step is None else query.step)


def position_at(caller: Caller, game: Game, step: int) -> AnyPosition:
    """The position after a step of the log. A past one is replayed from the snapshot before it."""
    head = caller.head
    if step >= head.state_step:
        return head.newest_position(game)
    start = step - step % SNAPSHOT_EVERY
    snapshot = start and caller.record(start).retry_key.snapshot
    position = referee.load_position(game, state_in(snapshot, game, head.newest_state(game))) if snapshot else None
    records = caller.records(range(start + 1 if snapshot else 0, step + 1))
    for record in records:
        position = replayed(game, position, record.entry, head.seed, head.client_seed).position
    assert position is not None
    return position


def posted_state(caller: Caller, game: Game, request: Request, player: str | None) -> BaseState | None:
    """The state that a request holds, if any, once its caller is known to be allowed to send it as `player`."""
    # The close has made every secret public, so a replay may look through any player's eyes.
    if not (caller.head.closed and isinstance(request, ViewQuery)):
        caller.require_player(player)
    state: BaseState | None = request.state
    if state is not None:
        # Otherwise a seat could try guesses at the secrets, and see which one is not called stale.
        caller.require_sighted_host("send `state` in place of `step` or `sealed_state`")
    caller.require_game(game)
    head = caller.head
    if state is not None:
        return under_rules(state, head.rules_version)
    if not request.sealed_state:
        return None
    state = under_rules(unseal(head.keys, game, request.sealed_state), head.rules_version)
    if not head.is_stopped and _proves_rollback(caller, game, state, request.sealed_state):
        journal.amend(caller, rolled_back=True)
        metrics.count_session("rolled-back")
        caller.require_open()
    return state


def stale(caller: Caller, game: Game, request: Request | None, reason: str, include: Container[str] = ()) -> Refusal:
    """The refusal for a request that is not about the session as it is."""
    if caller.head.rolled_back:
        caller.require_open()
    current = newest_result(caller, game, include, sealed=request is None or request.step is None)
    return Refusal("stale-state", f"{reason} Go on from `current`.", current=current)


def _proves_rollback(caller: Caller, game: Game, state: BaseState, sealed: str) -> bool:
    """Only the service can seal a state, and it hands one out only once the step is committed."""
    head = caller.head
    if state.step > head.step or was_sealed_after_close(head.keys, sealed):
        return True
    # A fingerprint that another release took may differ for the same state, and is no ground to stop a game.
    is_comparable = state.step == head.step or head.public_key is not None
    return is_comparable and not _has_been_in(caller, game, state)


def _has_been_in(caller: Caller, game: Game, state: BaseState) -> bool:
    if state.step < caller.head.state_step:
        return caller.record(state.step + 1).retry_key.state_before == fingerprint(state)
    return state == caller.head.newest_state(game)
