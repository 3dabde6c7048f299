"""A game of Candy Land in play."""

from tabletop_referee.engine.position import Position
from tabletop_referee.games.candyland.board import Board
from tabletop_schemas.candyland.state import State, Unit


class CandyLand(Position[State, Board]):
    @property
    def finished(self) -> bool:
        # Asked twice a move, and nearly always while no unit is home, which is quicker to see than who has won.
        return self.board.home in [unit.space for unit in self.state.units] and bool(self.winners)

    @property
    def to_act(self) -> list[str]:
        return [] if self.finished else [self.state.turn]

    @property
    def winners(self) -> list[str]:
        home = self.board.home
        racing = {unit.player for unit in self.state.units if unit.space != home}
        return [player for player in self.state.players if player not in racing]

    def units_of(self, player: str) -> list[Unit]:
        return [unit for unit in self.state.units if unit.player == player]

    def unit(self, unit_id: int) -> Unit | None:
        return next((unit for unit in self.state.units if unit.id == unit_id), None)

    def is_home(self, unit: Unit) -> bool:
        return unit.space == self.board.home

    def loses_turn(self, player: str) -> bool:
        return all(unit.resting for unit in self.units_of(player) if not self.is_home(unit))

    def name_of(self, unit: Unit) -> str:
        return unit.player if self.state.options.units_per_player == 1 else f"{unit.player}'s unit {unit.id}"
