"""A HamstersOnIce player."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import ceil
from random import Random
from typing import NamedTuple, TypeVar

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices, Hex
from tabletop_schemas.hamsters.actions import Face, Fire, Program
from tabletop_schemas.hamsters.components import Direction
from tabletop_schemas.hamsters.state import Hamster, View

from ..actions.lasers import BURST_DAMAGE, MINE_DAMAGE, shot_damage
from ..actions.program import cooldown_left, thrust
from ..board import Board
from ..vectors import REST, UNIT, arc, as_hex
from .foresight import Glide, Rink

AnswerT = TypeVar("AnswerT", bound=Action)

# Worths are in hit points dealt.
_DEATH = 20.0
_OWN_HP = 0.5
_TOKEN = 0.5
_PER_HEX_AWAY = 0.06
_PER_COOLDOWN = 0.08
_PER_SPEED = 0.03
_WHIM = 0.05
# How likely a rival is to pick one program of each size, against the others.
_ODDS_BY_SIZE = (12, 6, 2, 1)


class Temper(NamedTuple):
    """What a hit point dealt and one lost are worth, and what each hex from the nearest rival costs."""

    dealt: float = 1.0
    lost: float = _OWN_HP
    per_hex_away: float = _PER_HEX_AWAY


BOLD = Temper()
WARY = Temper(lost=1.0)
"""For a hamster that an even exchange of shots would kill first."""


def choose(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action:
    return ranked(sight, choices, rng)[0]


def ranked(
    sight: Sight[View, Board], answers: Iterable[AnswerT], rng: Random, temper: Temper | None = None
) -> list[AnswerT]:
    """A seat's answers, best first."""
    plan = _Plan(sight, temper)
    return sorted(answers, key=lambda answer: -(plan.worth(answer) + _WHIM * rng.random()))


def _outguns(one: Hamster, other: Hamster) -> bool:
    """Whether the first would outlive the second, if they traded shot for shot."""
    return ceil(other.hp / shot_damage(one)) < ceil(one.hp / shot_damage(other))


class _Plan:
    """One hamster's outlook on the next move."""

    def __init__(self, sight: Sight[View, Board], temper: Temper | None) -> None:
        self.view, self.hexes = sight.view, sight.board.hexes
        self.rink = Rink(sight.board, sight.view.options.top_speed)
        self.me = next(each for each in self.view.hamsters if each.player == sight.player)
        self.at = self.hexes[self.me.at]
        self.rivals = [each for each in self.view.hamsters if each.status == "alive" and each is not self.me]
        # Games under the first rules get the suggestions that they always did.
        is_outgunned = self.view.rules_version and any(_outguns(rival, self.me) for rival in self.rivals)
        self.temper = temper or (WARY if is_outgunned else BOLD)

    def worth(self, answer: Action) -> float:
        if isinstance(answer, Fire):
            return self.worth_of_fire(answer)
        if isinstance(answer, Face):
            return self.worth_of_facing(answer)
        assert isinstance(answer, Program)
        return self.worth_of_program(answer)

    def options_of(self, hamster: Hamster) -> list[tuple[int, Glide]]:
        return self.rink.options(self.hexes[hamster.at], as_hex(hamster.velocity), hamster.cooldown)

    @cached_property
    def forecasts(self) -> list[tuple[Hamster, dict[Hex, float]]]:
        """Each rival, with its chance of ending the next move on each hex."""
        forecasts = []
        for rival in self.rivals:
            options = self.options_of(rival) if rival.hp else []
            whole = sum(_ODDS_BY_SIZE[size] for size, _ in options)
            chances: dict[Hex, float] = defaultdict(float)
            for size, glide in options:
                chances[glide.at] += _ODDS_BY_SIZE[size] / whole
            forecasts.append((rival, chances))
        return forecasts

    @cached_property
    def prey(self) -> list[Hex]:
        """Where each rival would coast to."""
        places = ((self.hexes[rival.at], as_hex(rival.velocity)) for rival in self.rivals if rival.hp)
        return [self.rink.glide(at, self.rink.launch(at, velocity, REST)).at for at, velocity in places]

    def worth_of_place(self, at: Hex, facing: Direction) -> float:
        ahead = at.plus(UNIT[facing])
        front = [at.plus(step) for step in arc(facing)]
        hits = wounds = 0.0
        for rival, chances in self.forecasts:
            for place in front:
                hits += chances.get(place, 0)
            for step in arc(rival.facing):
                wounds += chances.get(at.minus(step), 0) * shot_damage(rival)
        gap = min(map(ahead.distance, self.prey), default=0)
        dealt, lost, per_hex_away = self.temper
        return dealt * min(hits, 1) * shot_damage(self.me) - lost * wounds - per_hex_away * gap

    def worth_of_program(self, program: Program) -> float:
        velocity = REST if program.brakes else self.rink.launch(self.at, as_hex(self.me.velocity), thrust(program))
        end, cooldown = self.rink.glide(self.at, velocity), cooldown_left(self.me.cooldown, program.size)
        if end.fallen:
            return -2 * _DEATH
        worth = self.worth_of_place(end.at, self.me.facing) + self.worth_of_track(end)
        worth -= _PER_COOLDOWN * cooldown + _PER_SPEED * end.velocity.length + _TOKEN * program.brakes
        if program.drop_mine:
            chased = any(self.hexes[rival.at].distance(self.at) <= 2 for rival in self.rivals)
            worth += _TOKEN if chased and self.at not in (end.at, *end.entered) else -_TOKEN
        return worth if self.rink.is_safe(end.at, end.velocity, cooldown) else worth - _DEATH

    def worth_of_track(self, glide: Glide) -> float:
        view, hexes = self.view, self.hexes
        tokens = sum(hexes[token.at] in glide.entered for token in view.tokens)
        mines = sum(hexes[mine.at] in glide.entered for mine in view.mines)
        bursts = sum(
            hexes[burst.at] in glide.entered or hexes[burst.at].plus(UNIT[burst.direction]) == glide.at
            for burst in view.bursts
        )
        return _TOKEN * tokens - _OWN_HP * (MINE_DAMAGE * mines + BURST_DAMAGE * bursts)

    def worth_of_facing(self, face: Face) -> float:
        facing = face.direction or self.me.facing
        worths = (
            self.worth_of_place(glide.at, facing) - _PER_COOLDOWN * cooldown_left(0, size)
            for size, glide in self.options_of(self.me)
        )
        return max(worths, default=0)

    def worth_of_fire(self, fire: Fire) -> float:
        if fire.quad:
            ahead = self.at.plus(UNIT[self.me.facing])
            victims, damage, cost = [each for each in self.rivals if self.hexes[each.at] == ahead], BURST_DAMAGE, _TOKEN
        else:
            victims, damage, cost = (
                [each for each in self.rivals if each.player == fire.target],
                shot_damage(self.me),
                0,
            )
        # A shot at a hamster that is already dying still earns a share of the points.
        return sum(min(damage, victim.hp) + _OWN_HP + 1 / (1 + victim.hp) for victim in victims) - cost
