"""What one player may know of a position and of what happened."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.sight import Sight
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import BaseState, Event, Roll


def view_for(game: Game, position: Table, player: str | None) -> BaseState:
    """What a player may know of the state. None is a spectator."""
    return game.view(position, player) if game.view else position.state


def sight_for(game: Game, position: Table, player: str | None) -> Sight[Any, Any]:
    """A player's view, with the public facts that go with it."""
    view = view_for(game, position, player)
    return Sight(view, position.board, player, position.to_act, position.winners, game.name)


def may_see(player: str | None, seen_by: list[str] | None) -> bool:
    return seen_by is None or player in seen_by


def events_for(events: Iterable[Event], player: str | None) -> list[Event]:
    return [event for event in events if may_see(player, event.seen_by)]


def rolls_for(rolls: Iterable[Roll], player: str | None) -> list[Roll]:
    """The rolls that a player may know of."""
    # A card's number among the candidates would tell which other cards are left.
    visible = (roll for roll in rolls if may_see(player, roll.seen_by))
    return [replace(roll, number=None, sides=None) if roll.secret else roll for roll in visible]
