"""How the bot plays the Predator."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from tabletop_referee import Action
from tabletop_schemas.chopper.actions import Melee, Move, Shoot
from tabletop_schemas.chopper.state import Figure

from ..actions.strikes import hit_chance
from ..position import Chopper, hex_of

# What the Predator gains or loses, in points.
_WOUND = 20.0
_KILL = 10.0
_COUNTER = 6.0
_CLAYMORE = 7.0
_EXPOSURE = 2.5
_CAMOUFLAGE = 1.0
_PER_HEX_FROM_PREY = 0.6


class Attack(NamedTuple):
    worth: float
    target: str | None


NO_ATTACK = Attack(0.0, None)


def hunt(plan: "Hunt", best_move: Callable[[Callable[[Move], float]], Move | None]) -> Action | None:
    """Pick the hex that makes the best turn, and make each attack before or after the move, whichever is better."""
    predator = plan.table.predator
    move = best_move(plan.score)
    if move and plan.score(move) <= plan.score(Move(player=predator.player, to=predator.at)):
        move = None
    there = str(move.to) if move else hex_of(predator)
    if plan.melee_now.target and plan.melee_now.worth >= plan.melee_on(there).worth:
        return Melee(player=predator.player, figure=predator.id, target=plan.melee_now.target)
    if plan.shot_now.target and plan.shot_now.worth >= plan.shot_from(there).worth:
        return Shoot(player=predator.player, figure=predator.id, target=plan.shot_now.target)
    return move


class Hunt:
    """What each hex is worth to the Predator in what is left of its turn."""

    def __init__(self, table: Chopper) -> None:
        self.table, self.board = table, table.board
        predator, spent = table.predator, table.state.spent
        self.prey = table.enemies_of(predator)
        self.caution = 3 / (table.fatal_wound(predator) - predator.wounds)
        self.reach = table.sheet(predator).weapon.range
        self.camouflaged = table.camouflaged
        self.shots = [] if "shoot" in spent else sorted(map(self._shot_at, self.prey), reverse=True)
        self.melees = {} if "melee" in spent else {soldier.at: self._melee_with(soldier) for soldier in self.prey}
        self.shot_now, self.melee_now = self.shot_from(hex_of(predator)), self.melee_on(hex_of(predator))

    def shot_from(self, cell: str) -> Attack:
        in_range = (shot for shot, at in self.shots if 0 < self.board.distance(cell, at) <= self.reach)
        return next(in_range, NO_ATTACK)

    def melee_on(self, cell: str) -> Attack:
        return self.melees.get(cell, NO_ATTACK)

    def score(self, move: Move) -> float:
        cell, path = str(move.to), move.path or []
        wet = self.camouflaged and any(self.board.terrain[step] == "water" for step in path)
        claymores = sum(claymore in path for claymore in self.table.state.claymores)
        distances = [self.board.distance(cell, hex_of(soldier)) for soldier in self.prey]
        exposure = self._exposure(cell, distances, self.camouflaged and not wet)
        return (
            max(self.shot_now.worth, self.shot_from(cell).worth)
            + max(self.melee_now.worth, self.melee_on(cell).worth)
            - self.caution * (_CLAYMORE * claymores + _EXPOSURE * exposure)
            - _CAMOUFLAGE * wet
            - _PER_HEX_FROM_PREY * min(distances)
        )

    def _exposure(self, cell: str, distances: list[int], camouflaged: bool) -> float:
        """The wounds to expect there in a round, from Soldiers who shoot as they run for Evac."""
        board, faces = self.board, 0
        for soldier, distance in zip(self.prey, distances, strict=True):
            sheet, to_go = board.sheets[soldier.id], board.to_evac.get(hex_of(soldier), 0)
            closing = min(self.table.allowance(soldier), max(0, to_go - board.to_evac.get(cell, 0)))
            if to_go and distance <= sheet.weapon.range + closing:
                bonus = (board.terrain[cell] == "clearing") + (self.table.terrain_under(soldier) == "fortified")
                hidden = camouflaged and sheet.weapon.kind == "ranged"
                faces += max(0, 7 - sheet.weapon.accuracy + bonus - hidden)
        return faces / 6

    def _shot_at(self, soldier: Figure) -> tuple[Attack, str]:
        worth = self._wound_on(soldier) * hit_chance(self.table, self.table.predator, soldier, "ranged")
        return Attack(worth, soldier.id), hex_of(soldier)

    def _melee_with(self, soldier: Figure) -> Attack:
        predator = replace(self.table.predator, at=soldier.at)
        gain = self._wound_on(soldier) * hit_chance(self.table, predator, soldier, "melee")
        worth = gain - _COUNTER * self.caution * hit_chance(self.table, soldier, predator, "counter")
        return Attack(worth, soldier.id) if worth > 0 else NO_ATTACK

    def _wound_on(self, soldier: Figure) -> float:
        return _WOUND + _KILL * (soldier.wounds + 1 == self.table.fatal_wound(soldier))
