"""A game of Get to the Chopper!!! in play."""

from tabletop_referee import ByPiece, Event, Table
from tabletop_referee.toolkit import CoreRules, Ending
from tabletop_schemas.chopper.components import Sheet, Terrain
from tabletop_schemas.chopper.events import GameEnded, TurnBegan
from tabletop_schemas.chopper.state import Figure, State

from .board import Board
from .rules import Rule


def hex_of(figure: Figure) -> str:
    """Where a figure that is in play stands."""
    assert figure.at is not None
    return figure.at


def in_play(figure: Figure) -> bool:
    return figure.status == "active"


class Chopper(Table[State, Board]):
    core_rules = CoreRules(
        Rule.SETUP_ALL_FOUR, Rule.TURN_ORDER, Rule.WIN_GAME_END, Rule.WIN_RESIGN, round_limit=Rule.WIN_ROUND_LIMIT
    )
    turns = ByPiece("figures", in_play)

    def begin_turn(self) -> None:
        self.state.spent, self.state.moved_from = [], None

    def turn_began(self) -> Event:
        return TurnBegan(rule=Rule.TURN_ORDER, figure=self.state.turn, player=self.actor.player, round=self.state.round)

    @property
    def result(self) -> Ending | None:
        predator, soldiers, resigned = self.predator, self.soldiers, self.state.resigned
        if resigned and (predator.player in resigned or soldiers[0].player in resigned):
            return self._conceded()
        statuses = {soldier.status for soldier in soldiers}
        if statuses == {"dead"} and in_play(predator):
            return Ending(Rule.WIN_PREDATOR, [predator.player], "All four Soldiers are dead.")
        if statuses == {"dead"}:
            return Ending(Rule.WIN_ANY_DEATH, [predator.player], "All four Soldiers are dead, and so is the Predator.")
        if not in_play(predator) and self.state.options.predator_death == "soldiers-win":
            return Ending(Rule.WIN_PREDATOR_DEAD, self._owners("active", "aboard"), "The Predator is dead.")
        if "active" in statuses and not self.is_out_of_rounds:
            return None
        if "active" in statuses:
            return Ending(Rule.WIN_ROUND_LIMIT, self._owners("aboard"), f"Round {self.last_round} was the last.")
        return Ending(Rule.WIN_GAME_END, self._owners("aboard"), "No Soldier is left in the jungle.")

    def _conceded(self) -> Ending:
        """A side has no player left. Those of the other side win who still could have."""
        predator = self.predator
        if self.rules_version < 2:
            return Ending(Rule.WIN_RESIGN, self.playing, "One side has nobody left to play it.")
        if predator.player in self.state.resigned:
            return Ending(Rule.WIN_RESIGN, self._owners("active", "aboard"), "Nobody is left to play the Predator.")
        if in_play(predator) and all(soldier.status != "aboard" for soldier in self.soldiers):
            return Ending(Rule.WIN_RESIGN, [predator.player], "Nobody is left to play the Soldiers.")
        return Ending(
            Rule.WIN_RESIGN, [], "Nobody is left to play the Soldiers, but the Predator cannot kill all four."
        )

    def _owners(self, *statuses: str) -> list[str]:
        """The players whose own Soldiers have one of these statuses."""
        return [soldier.player for soldier in self.soldiers if soldier.status in statuses and not soldier.abandoned]

    def announcement(self, ending: Ending, text: str) -> Event:
        return GameEnded(rule=ending.rule, text=text, winners=self.winners)

    @property
    def soldiers(self) -> list[Figure]:
        return self.state.figures[:-1]

    @property
    def predator(self) -> Figure:
        return self.state.figures[-1]

    @property
    def actor(self) -> Figure:
        """The figure whose turn it is."""
        actor = self.figure(self.state.turn)
        assert actor is not None
        return actor

    @property
    def camouflaged(self) -> bool:
        # A table may have put the Predator in water by editing its hex alone.
        predator = self.predator
        return self.state.camouflaged and (predator.at is None or self.terrain_under(predator) != "water")

    def figure(self, figure_id: str) -> Figure | None:
        for figure in self.state.figures:
            if figure.id == figure_id:
                return figure
        return None

    def soldier_at(self, cell: str) -> Figure | None:
        return next((soldier for soldier in self.soldiers if soldier.at == cell and in_play(soldier)), None)

    def enemies_of(self, figure: Figure) -> list[Figure]:
        return [enemy for enemy in (self.soldiers if figure is self.predator else [self.predator]) if in_play(enemy)]

    def sheet(self, figure: Figure) -> Sheet:
        return self.board.sheets[figure.id]

    def name(self, figure: Figure) -> str:
        return self.sheet(figure).name

    def subject(self, figure: Figure) -> str:
        """Its name at the start of a sentence."""
        name = self.name(figure)
        return name[0].upper() + name[1:]

    def terrain_under(self, figure: Figure) -> Terrain:
        return self.board.terrain[hex_of(figure)]

    def jungle_for(self, soldier: Figure) -> frozenset[str]:
        """The hexes that limit where it steps next."""
        return frozenset() if self.sheet(soldier).tracker else self.board.hexes_of["jungle"]

    def distance(self, one: Figure, other: Figure) -> int:
        return self.board.distance(hex_of(one), hex_of(other))

    def fatal_wound(self, figure: Figure) -> int:
        return self.sheet(figure).wound_limit + (self.state.options.death_at == "over-limit")

    def allowance(self, figure: Figure, healed: int = 0) -> int:
        """How many hexes it may move, once `healed` of its wounds are gone."""
        sheet = self.sheet(figure)
        return sheet.move if sheet.tough else max(0, sheet.move - figure.wounds + healed)
