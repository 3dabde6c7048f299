"""Melee, ranged and splash attacks."""

from collections.abc import Iterator

from tabletop_referee.engine.game import ActionRule
from tabletop_referee.engine.prose import counted
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.chopper.actions.strikes import attack_roll, friendly_fire
from tabletop_referee.games.chopper.actions.turn import require_in_play, require_turn, settle
from tabletop_referee.games.chopper.position import Chopper, hex_of
from tabletop_referee.games.chopper.rules import Rule
from tabletop_schemas.chopper.actions import Melee, Shoot
from tabletop_schemas.chopper.state import Figure, Spent


def check_melee(game: Chopper, melee: Melee) -> Melee:
    attacker = require_turn(game, melee)
    if refusal := _already_attacked(game, attacker, "melee"):
        raise refusal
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
    settle(game)


def legal_melees(game: Chopper, player: str) -> Iterator[Melee]:
    attacker = game.actor
    for target in game.enemies_of(attacker):
        if target.at == attacker.at and not _already_attacked(game, attacker, "melee"):
            yield Melee(player=player, figure=attacker.id, target=target.id)


def check_shot(game: Chopper, shot: Shoot) -> Shoot:
    shooter = require_turn(game, shot)
    if refusal := _already_attacked(game, shooter, "shoot"):
        raise refusal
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
    settle(game)


def legal_shots(game: Chopper, player: str) -> Iterator[Shoot]:
    shooter = game.actor
    if not _already_attacked(game, shooter, "shoot"):
        for target in game.enemies_of(shooter):
            if 0 < game.distance(shooter, target) <= game.sheet(shooter).weapon.range:
                yield Shoot(player=player, figure=shooter.id, target=target.id)


MELEE = ActionRule(Melee, check_melee, apply_melee, legal_melees)
SHOOT = ActionRule(Shoot, check_shot, apply_shot, legal_shots)


def _already_attacked(game: Chopper, attacker: Figure, attack: Spent) -> Illegal | None:
    spent, name = game.state.spent, game.subject(attacker)
    if attacker is not game.predator and ("melee" in spent or "shoot" in spent):
        return Illegal(Rule.TURN_SOLDIER_ACTIONS, f"{name} has already attacked this turn.")
    if attack in spent:
        kind = "melee" if attack == "melee" else "ranged"
        return Illegal(Rule.TURN_PREDATOR_ACTIONS, f"{name} has already made its {kind} attack this turn.")
    return None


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
