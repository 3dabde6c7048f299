"""A new game."""

from tabletop_schemas.candyland.state import Setup, Unit

from .position import CandyLand


def set_up(table: CandyLand, setup: Setup) -> None:
    state = table.state
    owners = [player for player in state.players for _ in range(state.options.units_per_player)]
    state.units = [Unit(id=number, player=player, space=0) for number, player in enumerate(owners, 1)]
    state.deck = list(table.board.deck)
