"""A game of HamstersOnIce in play, and the short predicates that its rules are written in."""

from operator import attrgetter

from tabletop_referee import Action, AllAtOnce, Event, Table
from tabletop_referee.toolkit import MAX_COUNT, CoreRules, Ending, Hex
from tabletop_schemas.hamsters.actions import Face, Fire, Program
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.events import Answered, Asked, Won
from tabletop_schemas.hamsters.state import Hamster, State

from .board import Board
from .rules import Rule

WANTED = {"program": "a program", "fire": "a shot", "face": "a facing"}
_DEMANDS = {phase: f"choose {wanted}" for phase, wanted in WANTED.items()}
_ASKED_BY = {"program": Rule.PROGRAM_CHOICE, "fire": Rule.LASER_SIMULTANEOUS, "face": Rule.REORIENT_DECISION}


class Hamsters(Table[State, Board]):
    core_rules = CoreRules(
        Rule.SETUP_PLAYERS,
        Rule.PROGRAM_CHOICE,
        Rule.WIN_LAST_ALIVE,
        Rule.WIN_RESIGN,
        Rule.TURN_PHASES,
        Rule.WIN_TURN_LIMIT,
    )
    turns = AllAtOnce(Program, Fire, Face, seats=attrgetter("asked"), demands=_DEMANDS, round="turn")

    def turn_began(self) -> Event | None:
        phase, players = self.state.phase, self.to_act
        return Asked(rule=_ASKED_BY[phase], turn=self.state.turn, phase=phase, players=players) if players else None

    def acknowledgement(self, answer: Action) -> Event:
        return Answered(rule=Rule.PROGRAM_FINAL, player=answer.player, phase=self.state.phase)

    @property
    def result(self) -> Ending | None:
        if self.state.phase != "over":
            return None
        alive = self.on_ice
        scores = {each.player: each.hp for each in alive} or {each.player: each.points for each in self.last_to_die}
        best = [player for player, score in scores.items() if score == max(scores.values())]
        if alive and not self.survivors:
            rule, reason = Rule.WIN_RESIGN, "All who did not resign are dead."
        elif len(alive) > 1 and self.rules_version >= 2:
            best, rule = self.leaders if len(self.leaders) == 1 else [], Rule.WIN_TURN_LIMIT
            reason = f"Turn {self.state.turn} was the last. Of those who have fought, one with the most HP alone wins."
        elif len(alive) > 1:
            rule, reason = Rule.WIN_TURN_LIMIT, f"Turn {self.state.turn} was the last, and the most HP wins."
        elif len(self.playing) < 2 or (not alive and len(scores) == 1):
            rule, reason = Rule.WIN_RESIGN, "Nobody is left to play on."
        elif alive:
            rule, reason = Rule.WIN_LAST_ALIVE, "One hamster is left alive."
        else:
            rule = Rule.WIN_POINTS if len(best) == 1 else Rule.WIN_TIE
            reason = "The last hamsters died together, and the most points win."
        ranks = {each.player: rank_of(each) for each in self.state.hamsters}
        return Ending(rule, best, reason, ranks, {each.player: each.points for each in self.state.hamsters})

    @property
    def leaders(self) -> list[str]:
        """Of the living who have fought, those with the most HP."""
        fighters = [hamster for hamster in self.survivors if hamster.has_fought]
        return [hamster.player for hamster in fighters if hamster.hp == max(each.hp for each in fighters)]

    def announcement(self, ending: Ending, text: str) -> Event:
        return Won(rule=ending.rule, text=text, players=self.winners)

    @property
    def asked(self) -> list[str]:
        """Those who have a decision in this phase. It rests on public facts alone."""
        phase, resigned = self.state.phase, self.state.resigned
        if phase == "program":
            deciders = self.on_ice
        elif phase == "fire":
            deciders = [each for each in self.on_ice if PowerUp.QUAD_LASERS in each.powerups or self.targets(each)]
        else:
            deciders = [] if self.about_to_end else [each for each in self.survivors if self.turning_allowance(each)]
        return [hamster.player for hamster in deciders if hamster.player not in resigned]

    @property
    def on_ice(self) -> list[Hamster]:
        return [hamster for hamster in self.state.hamsters if hamster.status == "alive"]

    @property
    def survivors(self) -> list[Hamster]:
        """Those who would pass the death check and play on."""
        hamsters, resigned = self.state.hamsters, self.state.resigned
        return [each for each in hamsters if each.hp and each.status == "alive" and each.player not in resigned]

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
        front = self.board.front(shooter.at, shooter.facing)
        return [other for other in self.state.hamsters if other.at in front and other.status == "alive"]

    def turning_allowance(self, hamster: Hamster) -> int:
        return turning_allowance(hamster.acceleration, self.state.options.reorientation)


def rank_of(hamster: Hamster) -> tuple[int, ...]:
    """As the winner is found: the living by having fought and by HP, then the dead by their last turn and points."""
    if hamster.status == "alive":
        return 0, not hamster.has_fought, -hamster.hp
    return 1, -(hamster.died_in or 0), -hamster.points


def turning_allowance(acceleration: int, reorientation: str) -> int:
    """In sixths of a circle."""
    return 1 if acceleration and reorientation == "flat" else max(3 - acceleration, 0)
