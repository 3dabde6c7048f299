"""Melee, ranged and splash attacks."""

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import counted
from tabletop_schemas.chopper.actions import Melee, Shoot
from tabletop_schemas.chopper.state import Figure, Spent

from ..position import Chopper, hex_of
from ..rules import Rule
from .strikes import attack_roll, friendly_fire
from .turn import require_in_play, require_turn


def check_melee(game: Chopper, melee: Melee) -> Melee:
    attacker = _require_attacker(game, melee, "melee")
    target = _named_target(game, attacker, melee.target) or game.soldier_at(hex_of(attacker))
    if target is None:
        raise Illegal(Rule.MELEE_SAME_HEX, f"No Soldier shares {attacker.at} with {game.name(attacker)}.")
    if target.at != attacker.at:
        detail = (
            f"Melee needs one hex: {game.name(attacker)} is on {attacker.at} and {game.name(target)} on {target.at}."
        )
        raise Illegal(Rule.MELEE_SAME_HEX, detail)
    return Melee(player=melee.player, figure=attacker.id, target=target.id)


def apply_melee(game: Chopper, melee: Melee) -> None:
    attacker, target = game.actor, _target_of(game, melee)
    game.state.spent.append("melee")
    attack_roll(game, attacker, target, "melee")
    attack_roll(game, target, attacker, "counter")


def check_shot(game: Chopper, shot: Shoot) -> Shoot:
    shooter = _require_attacker(game, shot, "shoot")
    target = _named_target(game, shooter, shot.target)
    if target is None:
        raise Illegal(Rule.ATTACK_TARGETS, f"{game.subject(shooter)} must name one Soldier as its target.")
    distance, reach = game.distance(shooter, target), game.sheet(shooter).weapon.range
    if distance == 0:
        detail = f"{game.subject(target)} shares {game.name(shooter)}'s hex, where only melee reaches."
        raise Illegal(Rule.RANGED_NOT_SAME_HEX, detail)
    if distance > reach:
        detail = (
            f"{game.subject(target)} is {counted(distance, 'hex', 'hexes')} away; {game.name(shooter)} reaches {reach}."
        )
        raise Illegal(Rule.RANGED_RANGE, detail)
    return Shoot(player=shot.player, figure=shooter.id, target=target.id)


def apply_shot(game: Chopper, shot: Shoot) -> None:
    shooter, target = game.actor, _target_of(game, shot)
    game.state.spent.append("shoot")
    hit = attack_roll(game, shooter, target, game.sheet(shooter).weapon.kind)
    if not hit and target is game.predator and (bystander := game.soldier_at(hex_of(target))):
        friendly_fire(game, shooter, bystander)


def melees(game: Chopper, player: str) -> list[Melee]:
    attacker = game.actor
    return [Melee(player=player, target=enemy.id) for enemy in game.enemies_of(attacker) if enemy.at == attacker.at]


def shots(game: Chopper, player: str) -> list[Shoot]:
    enemies = () if "shoot" in game.state.spent else game.enemies_of(game.actor)
    return [Shoot(player=player, target=enemy.id) for enemy in enemies]


MELEE = ActionRule(Melee, apply_melee, check=check_melee, candidates=melees)
SHOOT = ActionRule(Shoot, apply_shot, check=check_shot, candidates=shots)


def _require_attacker(game: Chopper, action: Melee | Shoot, attack: Spent) -> Figure:
    attacker, spent = require_turn(game, action), game.state.spent
    if attacker is not game.predator and ("melee" in spent or "shoot" in spent):
        raise Illegal(Rule.TURN_SOLDIER_ACTIONS, f"{game.subject(attacker)} has already attacked this turn.")
    if attack in spent:
        name, kind = game.subject(attacker), "melee" if attack == "melee" else "ranged"
        raise Illegal(Rule.TURN_PREDATOR_ACTIONS, f"{name} has already made its {kind} attack this turn.")
    return attacker


def _named_target(game: Chopper, attacker: Figure, target_id: str | None) -> Figure | None:
    """None when the Predator names nobody. A Soldier has only one enemy to mean."""
    hunting = attacker is game.predator
    if hunting and target_id is None:
        return None
    target = require_in_play(game, target_id or game.predator.id, Rule.ATTACK_TARGETS)
    if hunting == (target is game.predator):
        enemy = "a Soldier" if hunting else game.name(game.predator)
        raise Illegal(
            Rule.ATTACK_TARGETS, f"{game.subject(attacker)} may attack only {enemy}, not {game.name(target)}."
        )
    return target


def _target_of(game: Chopper, attack: Melee | Shoot) -> Figure:
    return next(figure for figure in game.state.figures if figure.id == attack.target)
