"""Questions in a session, which may be about any state that it has been in."""

from collections.abc import Container
from typing import Any

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.positions import position_at
from tabletop_referee.sessions.results import newest_result
from tabletop_schemas.game import BaseState
from tabletop_schemas.requests import Query, ViewQuery


def asked_about(caller: Caller, game: Game, query: Query[Any], player: str | None) -> Table:
    head, state = caller.head, query.state
    # The close has made every secret public, so a replay may look through any player's eyes.
    require_allowed(caller, game, None if head.closed and isinstance(query, ViewQuery) else player, state)
    step = state.step if state else head.step if query.step is None else query.step
    if step > head.step:
        raise stale(caller, game, f"There is no step {step} yet: the newest is {head.step}.")
    position = position_at(caller, game, step)
    if state is not None and state != position.state:
        raise stale(caller, game, f"This is not the session's state at step {step}.")
    return position


def require_allowed(caller: Caller, game: Game, player: str | None, state: BaseState | None) -> None:
    """Refuse a caller who may not speak as `player`, or send a `state`."""
    caller.require_player(player)
    if state is not None:
        # Otherwise a seat could try guesses at the secrets, and see which one is not called stale.
        caller.require_sighted_host("send `state` in place of `step`")
    caller.require_game(game)


def stale(caller: Caller, game: Game, reason: str, include: Container[str] = ()) -> Refusal:
    """The refusal for a request that is not about the session as it is."""
    if caller.head.rolled_back:
        caller.require_open()
    return Refusal("stale-state", f"{reason} Go on from `current`.", current=newest_result(caller, game, include))
