"""A game of Get to the Chopper!!! in play."""

from tabletop_referee.engine.position import Position
from tabletop_referee.games.chopper.board import Board
from tabletop_referee.games.chopper.rules import Rule
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.chopper.components import Sheet, Terrain
from tabletop_schemas.chopper.state import Figure, State


def hex_of(figure: Figure) -> str:
    """Where a figure that is in play stands."""
    assert figure.at is not None
    return figure.at


def in_play(figure: Figure) -> bool:
    return figure.status == "active"


class Chopper(Position[State, Board]):
    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def to_act(self) -> list[str]:
        return [] if self.finished else [self.actor.player]

    @property
    def winners(self) -> list[str]:
        match self.ending:
            case None:
                return []
            case Rule.WIN_PREDATOR | Rule.WIN_ANY_DEATH:
                return [self.predator.player]
            case Rule.WIN_PREDATOR_DEAD:
                won = {soldier.player for soldier in self.soldiers if soldier.status != "dead"}
            case _:
                won = {soldier.player for soldier in self.soldiers if soldier.status == "aboard"}
        return [player for player in self.state.players if player in won]

    @property
    def ending(self) -> Rule | None:
        """The rule by which the game is over."""
        statuses = {soldier.status for soldier in self.soldiers}
        if statuses == {"dead"}:
            return Rule.WIN_PREDATOR if in_play(self.predator) else Rule.WIN_ANY_DEATH
        if not in_play(self.predator) and self.state.options.predator_death == "soldiers-win":
            return Rule.WIN_PREDATOR_DEAD
        if "active" not in statuses:
            return Rule.WIN_GAME_END
        return Rule.WIN_ROUND_LIMIT if self.state.round > self.last_round else None

    @property
    def last_round(self) -> int:
        return self.state.options.round_limit or MAX_COUNT

    @property
    def soldiers(self) -> list[Figure]:
        return self.state.figures[:-1]

    @property
    def predator(self) -> Figure:
        return self.state.figures[-1]

    @property
    def actor(self) -> Figure:
        """The figure whose turn it is."""
        return next(figure for figure in self.state.figures if figure.id == self.state.turn)

    @property
    def camouflaged(self) -> bool:
        # A table may have put the Predator in water by editing its hex alone.
        return self.state.camouflaged and self.terrain_under(self.predator) != "water"

    def figure(self, figure_id: str) -> Figure | None:
        return next((figure for figure in self.state.figures if figure.id == figure_id), None)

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

    def distance(self, one: Figure, other: Figure) -> int:
        return self.board.distance(hex_of(one), hex_of(other))

    def fatal_wound(self, figure: Figure) -> int:
        return self.sheet(figure).wound_limit + (self.state.options.death_at == "over-limit")

    def allowance(self, figure: Figure, healed: int = 0) -> int:
        """How many hexes it may move, once `healed` of its wounds are gone."""
        sheet = self.sheet(figure)
        return sheet.move if sheet.tough else max(0, sheet.move - figure.wounds + healed)
