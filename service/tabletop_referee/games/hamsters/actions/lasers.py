"""Damage, and its phase: old bursts fly on, then all shots and new bursts land together."""

from tabletop_referee import Illegal, simultaneous
from tabletop_schemas.hamsters.actions import Fire
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.events import BurstMoved, Damaged, Fired, Held, Weapon
from tabletop_schemas.hamsters.state import Burst, Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import HEADING, UNIT
from .decisions import require_held


def begin_damage(table: Hamsters) -> None:
    flying, table.state.bursts = table.state.bursts, []
    for burst in flying:
        _fly(table, burst, Rule.POWERUP_QUAD_FLIGHT)
    _land_bursts(table)


def check_fire(table: Hamsters, fire: Fire) -> None:
    shooter = table.hamster(fire.player)
    if fire.quad:
        require_held(shooter, PowerUp.QUAD_LASERS)
        if fire.target:
            raise Illegal(
                Rule.POWERUP_QUAD_FLIGHT, "A burst flies straight ahead in place of a shot: it has no target."
            )
    elif fire.target:
        _check_target(table, shooter, fire.target)
    elif fire.player not in table.asked:
        raise Illegal(Rule.LASER_SIMULTANEOUS, f"{fire.player} has no target and no quad lasers, so nothing to decide.")


def ways_to_fire(table: Hamsters, player: str) -> list[Fire]:
    aimed = [Fire(player=player, target=target.player) for target in table.targets(table.hamster(player))]
    return [*aimed, Fire(player=player, quad=True), Fire(player=player)]


@simultaneous(Fire, check=check_fire, candidates=ways_to_fire)
def fire_all(table: Hamsters, shots: list[Fire]) -> None:
    fire(table, shots)


def fire(table: Hamsters, shots: list[Fire]) -> None:
    for each in shots:
        _shoot(table, table.hamster(each.player), each)
    _land_bursts(table)


def shot_damage(shooter: Hamster) -> int:
    return 2 if PowerUp.DOUBLE_LASERS in shooter.powerups else 1


def _check_target(table: Hamsters, shooter: Hamster, name: str) -> None:
    if name == shooter.player:
        raise Illegal(Rule.LASER_SHOT, f"{name} can only shoot another hamster.")
    if name not in table.state.players or (target := table.hamster(name)).status != "alive":
        raise Illegal(Rule.LASER_SHOT, f"{name} has no hamster on the ice.")
    offset = table.hex_of(target).minus(table.hex_of(shooter))
    if offset.length > 1:
        raise Illegal(Rule.LASER_SHOT, f"{name} is {offset.length} hexes from {shooter.player}; a laser reaches 1.")
    if target not in table.targets(shooter):
        detail = f"{name} is {HEADING[offset]} of {shooter.player}, who faces {shooter.facing}: not in the front three."
        raise Illegal(Rule.LASER_ARC, detail)


def _shoot(table: Hamsters, shooter: Hamster, fire: Fire) -> None:
    player = shooter.player
    if fire.quad:
        shooter.powerups.remove(PowerUp.QUAD_LASERS)
        _fly(table, Burst(at=shooter.at, direction=shooter.facing, owner=player), Rule.POWERUP_QUAD_LASERS)
    elif fire.target:
        table.tell(Fired(rule=Rule.LASER_SHOT, player=player, target=fire.target))
        damage = shot_damage(shooter)
        rule = Rule.LASER_SHOT if damage == 1 else Rule.POWERUP_DOUBLE_LASERS
        hurt(table, table.hamster(fire.target), damage, "laser", [player], rule)
    else:
        table.tell(Held(rule=Rule.LASER_SIMULTANEOUS, player=player))


def _fly(table: Hamsters, burst: Burst, rule: Rule) -> None:
    owner, direction = burst.owner, burst.direction
    to = table.board.names.get(table.board.hexes[burst.at].plus(UNIT[direction]))
    table.tell(BurstMoved(rule=rule, player=owner, from_=burst.at, to=to, direction=direction))
    if to:
        table.state.bursts.append(Burst(at=to, direction=direction, owner=owner))


def _land_bursts(table: Hamsters) -> None:
    for hamster in table.on_ice if table.state.bursts else ():
        meet_bursts(table, hamster)


MINE_DAMAGE = 1
BURST_DAMAGE = 4


def hurt(
    table: Hamsters, victim: Hamster, damage: int, weapon: Weapon, by: list[str], rule: Rule, beat: int | None = None
) -> None:
    victim.hp = max(victim.hp - damage, 0)
    credit(table, victim, by)
    player, at, hp = victim.player, victim.at, victim.hp
    table.tell(Damaged(rule=rule, beat=beat, player=player, at=at, weapon=weapon, by=by, damage=damage, hp=hp))


def credit(table: Hamsters, victim: Hamster, players: list[str]) -> None:
    victim.hurt_by = [player for player in table.state.players if player in victim.hurt_by or player in players]


def meet_bursts(table: Hamsters, hamster: Hamster, beat: int | None = None) -> None:
    for burst in [burst for burst in table.state.bursts if burst.at == hamster.at]:
        table.state.bursts.remove(burst)
        hurt(table, hamster, BURST_DAMAGE, "burst", [burst.owner], Rule.POWERUP_QUAD_HIT, beat)


def meet_mines(table: Hamsters, hamster: Hamster, beat: int) -> None:
    for mine in [mine for mine in table.state.mines if mine.at == hamster.at]:
        table.state.mines.remove(mine)
        hurt(table, hamster, MINE_DAMAGE, "mine", [mine.owner], Rule.POWERUP_MINE, beat)
