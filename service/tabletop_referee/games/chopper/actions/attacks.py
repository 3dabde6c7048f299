"""Melee, ranged and splash attacks."""

from tabletop_referee import Illegal, action
from tabletop_schemas.chopper.actions import Melee, Shoot
from tabletop_schemas.chopper.state import Figure, Spent

from ..position import Chopper, hex_of
from ..rules import Rule
from .steps import hexes
from .strikes import attack_roll, friendly_fire
from .turn import require_in_play, require_turn


def check_melee(table: Chopper, melee: Melee) -> Melee:
    attacker = _require_attacker(table, melee, "melee")
    target = _named_target(table, attacker, melee.target) or table.soldier_at(hex_of(attacker))
    if target is None:
        raise Illegal(Rule.MELEE_SAME_HEX, f"No Soldier shares {attacker.at} with {table.name(attacker)}.")
    if target.at != attacker.at:
        detail = (
            f"Melee needs one hex: {table.name(attacker)} is on {attacker.at} and {table.name(target)} on {target.at}."
        )
        raise Illegal(Rule.MELEE_SAME_HEX, detail)
    return Melee(player=melee.player, figure=attacker.id, target=target.id)


def check_shot(table: Chopper, shot: Shoot) -> Shoot:
    shooter = _require_attacker(table, shot, "shoot")
    target = _named_target(table, shooter, shot.target)
    if target is None:
        raise Illegal(Rule.ATTACK_TARGETS, f"{table.subject(shooter)} must name one Soldier as its target.")
    distance, reach = table.distance(shooter, target), table.sheet(shooter).weapon.range
    if distance == 0:
        detail = f"{table.subject(target)} shares {table.name(shooter)}'s hex, where only melee reaches."
        raise Illegal(Rule.RANGED_NOT_SAME_HEX, detail)
    if distance > reach:
        detail = f"{table.subject(target)} is {hexes(distance)} away; {table.name(shooter)} reaches {reach}."
        raise Illegal(Rule.RANGED_RANGE, detail)
    return Shoot(player=shot.player, figure=shooter.id, target=target.id)


def melees(table: Chopper, player: str) -> list[Melee]:
    attacker = table.actor
    return [Melee(player=player, target=enemy.id) for enemy in table.enemies_of(attacker) if enemy.at == attacker.at]


@action(Melee, check=check_melee, candidates=melees)
def fight(table: Chopper, melee: Melee) -> None:
    attacker, target = table.actor, _target_of(table, melee)
    table.state.spent.append("melee")
    attack_roll(table, attacker, target, "melee")
    attack_roll(table, target, attacker, "counter")


def shots(table: Chopper, player: str) -> list[Shoot]:
    enemies = () if "shoot" in table.state.spent else table.enemies_of(table.actor)
    return [Shoot(player=player, target=enemy.id) for enemy in enemies]


@action(Shoot, check=check_shot, candidates=shots)
def shoot(table: Chopper, shot: Shoot) -> None:
    shooter, target = table.actor, _target_of(table, shot)
    table.state.spent.append("shoot")
    hit = attack_roll(table, shooter, target, table.sheet(shooter).weapon.kind)
    if not hit and target is table.predator and (bystander := table.soldier_at(hex_of(target))):
        friendly_fire(table, shooter, bystander)


def _require_attacker(table: Chopper, action: Melee | Shoot, attack: Spent) -> Figure:
    attacker, spent = require_turn(table, action), table.state.spent
    if attacker is not table.predator and ("melee" in spent or "shoot" in spent):
        raise Illegal(Rule.TURN_SOLDIER_ACTIONS, f"{table.subject(attacker)} has already attacked this turn.")
    if attack in spent:
        name, kind = table.subject(attacker), "melee" if attack == "melee" else "ranged"
        raise Illegal(Rule.TURN_PREDATOR_ACTIONS, f"{name} has already made its {kind} attack this turn.")
    return attacker


def _named_target(table: Chopper, attacker: Figure, target_id: str | None) -> Figure | None:
    """None when the Predator names nobody. A Soldier has only one enemy to mean."""
    hunting = attacker is table.predator
    if hunting and target_id is None:
        return None
    target = require_in_play(table, target_id or table.predator.id, Rule.ATTACK_TARGETS)
    if hunting == (target is table.predator):
        enemy = "a Soldier" if hunting else table.name(table.predator)
        raise Illegal(
            Rule.ATTACK_TARGETS, f"{table.subject(attacker)} may attack only {enemy}, not {table.name(target)}."
        )
    return target


def _target_of(table: Chopper, attack: Melee | Shoot) -> Figure:
    return next(figure for figure in table.state.figures if figure.id == attack.target)
