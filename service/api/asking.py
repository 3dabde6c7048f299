"""Whose eyes a question about a state is answered for."""

from typing import Any, NamedTuple

from schemas.requests import ActionQuery, Query
from service.api.sessions_auth import caller_in
from service.engine import referee
from service.engine.game import AnyGame, AnyPosition
from service.sessions import steps


class Asked(NamedTuple):
    position: AnyPosition
    seat: str | None
    """The seat that asks. None for a caller who holds the open state, and so may know everything."""


def asked_about(game: AnyGame, query: Query[Any], player: str | None) -> Asked:
    """The position that a query holds, once its caller is known to be allowed to ask as `player`."""
    state, seat = query.state, None
    if query.session or state is None:
        caller = caller_in(query.session)
        state, seat = steps.state_asked_about(caller, game, query, player), caller.player
    position = referee.take_up(game, state)
    if player is not None:
        referee.require_seated(game, position, player)
    return Asked(position, seat)


def position_to_check(game: AnyGame, query: ActionQuery[Any, Any]) -> AnyPosition:
    """The position that `adjudicate` would apply the action to. In a session, an old one will not do."""
    state = query.state
    if query.session or state is None:
        state = steps.state_to_check(caller_in(query.session), game, query, query.action)
    return referee.take_up(game, state)
