"""Whose eyes a question about a state is answered for."""

from typing import Any, NamedTuple

from schemas.requests import Query
from service.engine import referee
from service.engine.game import AnyGame, AnyPosition
from service.engine.refusals import Refusal


class Asked(NamedTuple):
    position: AnyPosition
    seat: str | None
    """The seat that asks. None for a caller who holds the open state, and so may know everything."""


def asked_about(game: AnyGame, query: Query[Any], player: str | None) -> Asked:
    """The position that a query holds, once its caller is known to be allowed to ask as `player`."""
    if query.session or query.state is None:
        raise Refusal("store-unavailable", "This service runs without sessions.")
    position = referee.take_up(game, query.state)
    if player is not None:
        referee.require_seated(game, position, player)
    return Asked(position, None)
