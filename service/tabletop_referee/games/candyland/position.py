"""A game of Candy Land in play."""

from tabletop_referee import BySeat, Event, Table
from tabletop_referee.toolkit import CoreRules, Decision, Ending
from tabletop_schemas.candyland.components import Card
from tabletop_schemas.candyland.events import Skipped, Won
from tabletop_schemas.candyland.state import State, Unit

from .board import Board
from .rules import Rule


class CandyLand(Table[State, Board]):
    core_rules = CoreRules(players=Rule.SETUP_START, turn=Rule.TURN_ORDER, end=Rule.WIN_HOME, resign=Rule.WIN_RESIGN)
    turns = BySeat(round=None)

    @property
    def decision(self) -> Decision | None:
        return Decision([self.state.turn], "move", f"play {self.state.pending}") if self.state.pending else None

    @property
    def result(self) -> Ending | None:
        home = []
        for unit in self.state.units:
            if unit.space == self.board.home and all(map(self.is_home, self.units_of(unit.player))):
                home.append(unit.player)
        return Ending(Rule.WIN_HOME, home, "Every unit is home.") if home else None

    @property
    def pending_card(self) -> Card:
        return self.board.cards[str(self.state.pending)]

    def begin_turn(self) -> None:
        if self.loses_turn(player := self.state.turn):
            self.tell(Skipped(rule=Rule.STICKY_LOSE_TURN, player=player))
            self.wake(player)
            self.end_turn()

    def announcement(self, ending: Ending, text: str) -> Event:
        if not self.winners:
            return super().announcement(ending, text)
        return Won(rule=ending.rule, text=text, player=self.winners[0])

    def units_of(self, player: str) -> list[Unit]:
        return [unit for unit in self.state.units if unit.player == player]

    def unit(self, unit_id: int) -> Unit | None:
        return next((unit for unit in self.state.units if unit.id == unit_id), None)

    def is_home(self, unit: Unit) -> bool:
        return unit.space == self.board.home

    def loses_turn(self, player: str) -> bool:
        return all(unit.resting or self.is_home(unit) for unit in self.state.units if unit.player == player)

    def wake(self, player: str) -> None:
        for unit in self.state.units:
            if unit.player == player:
                unit.resting = False

    def name_of(self, unit: Unit) -> str:
        return unit.player if self.state.options.units_per_player == 1 else f"{unit.player}'s unit {unit.id}"
