"""A game of HamstersOnIce in play, and the short predicates that its rules are written in."""

from tabletop_referee.engine.hexes import Hex
from tabletop_referee.engine.position import Position
from tabletop_referee.games.hamsters.board import Board
from tabletop_referee.games.hamsters.vectors import arc
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.state import Hamster, State


class Hamsters(Position[State, Board]):
    @property
    def finished(self) -> bool:
        return self.state.phase == "over"

    @property
    def to_act(self) -> list[str]:
        answered = self.answered
        return [hamster.player for hamster in self.asked if hamster.player not in answered]

    @property
    def winners(self) -> list[str]:
        if not self.finished:
            return []
        scores = {hamster.player: hamster.hp for hamster in self.on_ice} or {
            hamster.player: hamster.points for hamster in self.last_to_die
        }
        return [player for player, score in scores.items() if score == max(scores.values())]

    @property
    def simultaneous(self) -> tuple[int, str] | None:
        return None if self.finished else (self.state.turn, self.state.phase)

    @property
    def asked(self) -> list[Hamster]:
        """Those who have a decision in this phase. It rests on public facts alone."""
        match self.state.phase:
            case "program":
                return self.on_ice
            case "fire":
                return [each for each in self.on_ice if PowerUp.QUAD_LASERS in each.powerups or self.targets(each)]
            case "face" if not self.about_to_end:
                return [each for each in self.survivors if self.turning_allowance(each)]
        return []

    @property
    def answered(self) -> list[str]:
        return [answer.player for answer in self.state.answers]

    @property
    def on_ice(self) -> list[Hamster]:
        return [hamster for hamster in self.state.hamsters if hamster.status == "alive"]

    @property
    def survivors(self) -> list[Hamster]:
        """Those who would pass the death check."""
        return [hamster for hamster in self.on_ice if hamster.hp]

    @property
    def last_to_die(self) -> list[Hamster]:
        return [hamster for hamster in self.state.hamsters if hamster.died_in == self.state.turn]

    @property
    def last_turn(self) -> int:
        return self.state.options.turn_limit or MAX_COUNT

    @property
    def about_to_end(self) -> bool:
        return len(self.survivors) < 2 or self.state.turn == self.last_turn

    def hamster(self, player: str) -> Hamster:
        return self.state.hamsters[self.state.players.index(player)]

    def hex_of(self, hamster: Hamster) -> Hex:
        return self.board.hexes[hamster.at]

    def targets(self, shooter: Hamster) -> list[Hamster]:
        origin, front = self.hex_of(shooter), arc(shooter.facing)
        return [other for other in self.on_ice if self.hex_of(other).minus(origin) in front]

    def turning_allowance(self, hamster: Hamster) -> int:
        return turning_allowance(hamster.acceleration, self.state.options.reorientation)


def turning_allowance(acceleration: int, reorientation: str) -> int:
    """In sixths of a circle."""
    return 1 if acceleration and reorientation == "flat" else max(3 - acceleration, 0)
