"""How the bot plays a Soldier."""

from collections.abc import Callable
from math import ceil

from msgspec.structs import replace

from tabletop_referee import Action
from tabletop_schemas.chopper.actions import Melee, Move, Shoot

from ..actions.strikes import FRIENDLY_FIRE, hit_chance
from ..position import Chopper, hex_of, in_play

# What a Soldier gains, in hexes nearer to Evac.
_TURN_SAVED = 1.0
_HEALING = 2.0
_FORT = 0.5
_HIT = 1.0
_PER_HEX_FROM_PREDATOR = 0.3
# The Predator cannot follow everyone, so a scattered squad is likelier to get somebody out.
_PER_HEX_FROM_FRIEND = 0.7
_SAFE_DISTANCE = 12


def flee(table: Chopper, best_move: Callable[[Callable[[Move], float]], Move | None]) -> Action | None:
    """Run for Evac, and shoot before or after the move, whichever gives the better chance."""
    soldier, predator, board = table.actor, table.predator, table.board
    may_attack = in_play(predator) and not {"melee", "shoot"} & set(table.state.spent)
    if may_attack and _melee_could_win(table):
        return Melee(player=soldier.player, figure=soldier.id, target=predator.id)
    friends = [hex_of(other) for other in table.soldiers if other is not soldier and in_play(other)]

    def shot_from(cell: str) -> float:
        return _shot_worth(table, cell) if may_attack else 0.0

    def score(move: Move) -> float:
        cell, healed = str(move.to), len(move.heal_at)
        to_go = board.to_evac.get(cell, 0)
        worth = _HEALING * healed - to_go - _TURN_SAVED * ceil(to_go / max(1, table.allowance(soldier, healed)))
        worth += _FORT * (board.terrain[cell] == "fortified") + _HIT * max(shot_now, shot_from(cell))
        if in_play(predator):
            worth += _PER_HEX_FROM_PREDATOR * min(_SAFE_DISTANCE, board.distance(cell, hex_of(predator)))
            worth += _PER_HEX_FROM_FRIEND * min((board.distance(cell, friend) for friend in friends), default=0)
        return worth

    shot_now = shot_from(hex_of(soldier))
    move = best_move(score)
    if shot_now > 0 and (move is None or shot_now >= shot_from(str(move.to))):
        return Shoot(player=soldier.player, figure=soldier.id, target=predator.id)
    return move


def _melee_could_win(table: Chopper) -> bool:
    """The counter nearly always hits, so melee is worth it only as a killing blow that the Soldier outlives."""
    soldier, predator = table.actor, table.predator
    return (
        soldier.at == predator.at
        and predator.wounds + 1 == table.fatal_wound(predator)
        and soldier.wounds + 1 < table.fatal_wound(soldier)
    )


def _shot_worth(table: Chopper, cell: str) -> float:
    """The chance of wounding the Predator from a hex, less that of wounding a friend."""
    soldier, predator = table.actor, table.predator
    weapon = table.sheet(soldier).weapon
    if not 0 < table.board.distance(cell, hex_of(predator)) <= weapon.range:
        return 0.0
    hit = hit_chance(table, replace(soldier, at=cell), predator, weapon.kind)
    if table.soldier_at(hex_of(predator)) in (None, soldier):
        return hit
    _, wounding_faces = FRIENDLY_FIRE[weapon.kind]
    return hit - (1 - hit) * wounding_faces / 6
