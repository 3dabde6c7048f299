"""The Predator's plan under `search`: each attack goes where it most raises the chance that nobody gets away.

The rest of this turn is weighed over every hit and miss. The next is weighed by where each Soldier would run to, and by
whom the Predator could still reach once they have shot at it. Later turns leave the map out.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from tabletop_referee import Action
from tabletop_schemas.chopper.actions import EndTurn, Melee, Move, Shoot
from tabletop_schemas.chopper.events import Cause
from tabletop_schemas.chopper.state import Figure

from ..actions.strikes import FRIENDLY_FIRE, hit_chance
from ..pathfinding import routes
from ..position import Chopper, hex_of
from .predator import Hunt
from .runners import FALL, Runner, after_attacks

_HEXES_FOR_A_HEALING = 2.5
_RETREATS_WEIGHED = 2
_ROUTES_WEIGHED = 300
# What is lost of the chance, as a part of it.
_AT_DEATHS_DOOR = 0.6
_PER_HEX_FROM_PREY = 0.02
_WITHOUT_CAMOUFLAGE = 0.03

Wounds = tuple[int, ...]
"""Of each Soldier who is in play now."""


class _Stand(NamedTuple):
    """Where the Predator is, and what it has risked on the way."""

    at: str
    camouflaged: bool
    risks: tuple[float, ...] = ()
    """The chance of each wound."""


class Chase:
    """What is left of the Predator's turn, given its legal moves."""

    def __init__(self, table: Chopper, moves: Iterable[Move]) -> None:
        self.table, self.predator, self.prey = table, table.predator, table.enemies_of(table.predator)
        self.reach = table.sheet(self.predator).weapon.range
        self.moves = [(move, self._stand_after(move)) for move in self._worth_weighing(moves)]
        self._worth, self._ahead, self._ran = cache(self._worth_of), cache(self._ahead_of), cache(self._after_running)

    def ranked(self) -> list[Action]:
        """The Predator's attacks, its likelier moves and ending its turn, best first."""
        stand, wounds = _Stand(hex_of(self.predator), self.table.camouflaged), tuple(each.wounds for each in self.prey)
        options = self._options(stand, wounds, frozenset(self.table.state.spent))
        return [action for _, action in sorted(options, key=lambda option: -option[0])]

    def _worth_weighing(self, moves: Iterable[Move]) -> list[Move]:
        """By the lights of `heuristic`: the best way onto each Soldier, and the best few hexes elsewhere."""
        best: dict[str | None, Move] = {}
        for move in sorted(moves, key=Hunt(self.table).score, reverse=True):
            best.setdefault(move.to, move)
        pounces = [best.pop(soldier.at) for soldier in self.prey if soldier.at in best]
        return [*pounces, *list(best.values())[:_RETREATS_WEIGHED]]

    def _stand_after(self, move: Move) -> _Stand:
        table, path = self.table, move.path or []
        is_dry = all(table.board.terrain[cell] != "water" for cell in path)
        claymores = table.board.sapper and table.board.sapper.claymores
        risks = [(7 - claymores.accuracy) / 6 for cell in table.state.claymores if claymores and cell in path]
        return _Stand(str(move.to), table.camouflaged and is_dry, tuple(risks))

    def _options(self, stand: _Stand, wounds: Wounds, spent: frozenset[str]) -> Iterator[tuple[float, Action]]:
        table, player = self.table, self.predator.player

        def attack(index: int, cause: Cause, then: _Stand, spending: str) -> float:
            hit = hit_chance(table, self.predator, self.prey[index], cause)
            landed = self._worth(then, _plus_one(wounds, index), spent | {spending})
            return hit * landed + (1 - hit) * self._worth(then, wounds, spent | {spending})

        for index, soldier in self._living(wounds):
            distance = table.board.distance(stand.at, hex_of(soldier))
            if not distance and "melee" not in spent:
                counter = hit_chance(table, soldier, replace(self.predator, at=stand.at), "counter")
                struck = stand._replace(risks=(*stand.risks, counter))
                yield attack(index, "melee", struck, "melee"), Melee(player=player, target=soldier.id)
            elif 0 < distance <= self.reach and "shoot" not in spent:
                yield attack(index, "ranged", stand, "shoot"), Shoot(player=player, target=soldier.id)
        for move, there in () if "move" in spent else self.moves:
            yield self._worth(there._replace(risks=stand.risks + there.risks), wounds, spent | {"move"}), move
        yield self._ahead(stand, wounds), EndTurn(player=player)

    def _worth_of(self, stand: _Stand, wounds: Wounds, spent: frozenset[str]) -> float:
        return max(worth for worth, _ in self._options(stand, wounds, spent))

    def _living(self, wounds: Wounds) -> list[tuple[int, Figure]]:
        return [(index, each) for index, each in enumerate(self.prey) if wounds[index] < self.table.fatal_wound(each)]

    def _ahead_of(self, stand: _Stand, wounds: Wounds) -> float:
        """The chance that nobody gets away, if the turn ends like this."""
        table, target = self.table, replace(self.predator, at=stand.at)
        living = self._living(wounds)
        # Until it has had its own turn, a Soldier who shares the Predator's hex is in the line of fire.
        shield = next((index for index, soldier in living if soldier.at == stand.at), -1)
        risks, spared = list(stand.risks), 1.0
        for index, soldier in living:
            weapon = table.sheet(soldier).weapon
            places = hex_of(soldier), hex_of(self._ran(index, wounds[index]))
            is_in_range = any(0 < table.board.distance(stand.at, at) <= weapon.range for at in places)
            if is_in_range and self._has_way_to_go(soldier):
                hit = hit_chance(table, soldier, target, weapon.kind)
                stray = (1 - hit) * FRIENDLY_FIRE[weapon.kind][1] / 6 if index < shield else 0
                if hit > stray:
                    risks.append(hit)
                    spared *= 1 - stray
        own_wounds = self._own_wounds(risks)
        chance = spared * self._next_turn(stand.at, own_wounds, wounds)
        if spared < 1:
            chance += (1 - spared) * self._next_turn(stand.at, own_wounds, _plus_one(wounds, shield))
        return chance * (1 - _WITHOUT_CAMOUFLAGE * (not stand.camouflaged))

    def _next_turn(self, at: str, own_wounds: list[float], wounds: Wounds) -> float:
        table, predator, living = self.table, self.predator, self._living(wounds)
        if not living:
            return 1
        chance, worth = 1.0, 0.0
        for _, soldier in living:
            chance *= 1 if self._has_way_to_go(soldier) else FALL
        ran = [self._ran(index, wounds[index]) for index, _ in living]
        runners = tuple(Runner.of(table, each) for each in ran)
        gaps = [table.board.distance(at, hex_of(each)) for each in ran]
        for hurt, odds in enumerate(own_wounds):
            allowance, near_death = table.allowance(predator, healed=predator.wounds - hurt), hurt / len(own_wounds)
            shot, fought = (tuple(gap <= allowance + extra for gap in gaps) for extra in (self.reach, 0))
            worth += odds * after_attacks(runners, shot, fought) * (1 - _AT_DEATHS_DOOR * near_death * near_death)
        return chance * worth / (1 + _PER_HEX_FROM_PREY * sum(gaps) / len(gaps))

    def _has_way_to_go(self, soldier: Figure) -> bool:
        return self.table.board.to_evac.get(hex_of(soldier), 0) > 0

    def _after_running(self, index: int, wounds: int) -> Figure:
        """A Soldier with so many wounds, after the move that takes it nearest to Evac."""
        figures = [
            replace(each, wounds=wounds) if each is self.prey[index] else each for each in self.table.state.figures
        ]
        table, to_evac = Chopper(replace(self.table.state, figures=figures), self.table.board), self.table.board.to_evac
        soldier = next(each for each in figures if each.id == self.prey[index].id)
        ways = islice(routes(table, soldier), _ROUTES_WEIGHED if self._has_way_to_go(soldier) else 0)
        best = min(ways, key=lambda way: to_evac[way.to] - _HEXES_FOR_A_HEALING * len(way.tokens), default=None)
        return replace(soldier, at=best.to, wounds=wounds - len(best.tokens)) if best else soldier

    def _own_wounds(self, risks: list[float]) -> list[float]:
        """The chance of each number of wounds that the Predator lives with, once it has next tried to heal."""
        odds = [float(hurt == self.predator.wounds) for hurt in range(self.table.fatal_wound(self.predator))]
        for risk in risks:
            odds = [(1 - risk) * same + risk * fewer for same, fewer in zip(odds, [0.0, *odds], strict=False)]
        heals = (7 - (self.table.sheet(self.predator).heal or 7)) / 6
        staying = [odds[0], *((1 - heals) * each for each in odds[1:])]
        return [same + heals * more for same, more in zip(staying, [*odds[1:], 0.0], strict=True)]


def _plus_one(wounds: Wounds, index: int) -> Wounds:
    return (*wounds[:index], wounds[index] + 1, *wounds[index + 1 :])
