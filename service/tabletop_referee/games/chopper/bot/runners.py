"""The chase with the map left out: Soldiers run straight for Evac, and the Predator can always reach them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tabletop_schemas.chopper.state import Figure

from ..actions.specials import CLIMBS_ON
from ..position import Chopper, hex_of

FALL = (CLIMBS_ON - 1) / 6
# A little under the Predator's 5 in 6, for the turns in which it cannot make both attacks.
_HIT = 0.75
_TARGETS_WEIGHED = 3
# The cases to work out multiply with the wounds that the Soldiers can take.
_USUAL_WOUNDS, _TURNS_FORESEEN, _TURNS_IF_MORE_WOUNDS = 8, 5, 1
_PER_WOUND_UNFORESEEN = 0.6
# One move needs up to about 1,500.
_KEPT = 5000


class Runner(NamedTuple):
    """A Soldier. They sort by who would board first."""

    turns: int
    """Until it tries the rope, if it is not hit again."""
    wounds_left: int
    to_go: int
    move: int
    tough: bool
    mud: int

    @classmethod
    def of(cls, table: Chopper, soldier: Figure) -> "Runner":
        to_go, wounds_left = table.board.to_evac.get(hex_of(soldier), 0), table.fatal_wound(soldier) - soldier.wounds
        sheet = table.sheet(soldier)
        return cls.at(to_go, wounds_left, table.allowance(soldier), sheet.tough, sheet.mud or 0)

    @classmethod
    def at(cls, to_go: int, wounds_left: int, move: int, tough: bool, mud: int) -> "Runner":
        return cls(-(-to_go // max(move, 1)), wounds_left, to_go, move, tough, mud)

    def exposure(self, to_a_shot: bool) -> float:
        """The chance that an attack on it is made, and hits."""
        return max(0, _HIT - to_a_shot * self.mud / 6)

    @property
    def wounded(self) -> "Runner":
        return self.at(self.to_go, self.wounds_left - 1, max(0, self.move - (not self.tough)), self.tough, self.mud)


def none_gets_away(runners: Iterable[Runner]) -> float:
    """The chance of it, when it is the Soldiers' turn."""
    alive = tuple(sorted(runner for runner in runners if runner.wounds_left))
    return _after_running(alive, _TURNS_FORESEEN if _wounds_left(alive) <= _USUAL_WOUNDS else _TURNS_IF_MORE_WOUNDS)


@lru_cache(_KEPT)
def after_attacks(runners: tuple[Runner, ...], *reaches: tuple[bool, ...]) -> float:
    """The same when it is the Predator's turn, given which of them its shot can reach and which its melee."""
    if not reaches:
        return none_gets_away(runners)
    best = missed = after_attacks(runners, *reaches[1:])
    for index, target in enumerate(runners):
        if reaches[0][index] and target.wounds_left:
            hit = after_attacks((*runners[:index], target.wounded, *runners[index + 1 :]), *reaches[1:])
            best = max(best, missed + target.exposure(to_a_shot=len(reaches) == 2) * (hit - missed))
    return best


def _wounds_left(runners: tuple[Runner, ...]) -> int:
    return sum(runner.wounds_left for runner in runners)


@lru_cache(_KEPT)
def _after_running(runners: tuple[Runner, ...], turns: int) -> float:
    chance, moved = 1.0, []
    for _, wounds_left, to_go, move, tough, mud in runners:
        chance *= 1 if to_go else FALL
        moved.append(Runner.at(max(0, to_go - move), wounds_left, move, tough, mud))
    if runners and turns:
        return chance * _after_attacks(tuple(sorted(moved)), 2, turns - 1)
    for _ in range(_wounds_left(runners)):
        chance *= _PER_WOUND_UNFORESEEN
    return chance


@lru_cache(_KEPT)
def _after_attacks(runners: tuple[Runner, ...], attacks: int, turns: int) -> float:
    if not runners or not attacks:
        return _after_running(runners, turns)
    missed = _after_attacks(runners, attacks - 1, turns)
    return missed + max(
        target.exposure(attacks == 2) * (_after_attacks(_wounded(runners, target), attacks - 1, turns) - missed)
        for target in runners[:_TARGETS_WEIGHED]
    )


def _wounded(runners: tuple[Runner, ...], target: Runner) -> tuple[Runner, ...]:
    others = [*runners, target.wounded] if target.wounds_left > 1 else list(runners)
    others.remove(target)
    return tuple(sorted(others))
