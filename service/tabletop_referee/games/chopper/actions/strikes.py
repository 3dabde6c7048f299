"""The dice that wound: attack rolls with their modifiers, friendly fire and claymores."""

from collections.abc import Callable
from functools import partial

from tabletop_referee.toolkit import winning_faces
from tabletop_schemas.chopper.events import Cause, Missed, Modifier, Strike, Wounded
from tabletop_schemas.chopper.state import Figure

from ..position import Chopper
from ..rules import Rule

FRIENDLY_FIRE = {"ranged": (Rule.FRIENDLY_FIRE_RANGED, 1), "splash": (Rule.FRIENDLY_FIRE_SPLASH, 2)}
_PURPOSES = {"melee": "fights", "counter": "strikes back at", "ranged": "shoots", "splash": "shoots"}
_MODIFIERS: dict[str, str] = {
    Rule.CLEARING_EXPOSED: "the clearing",
    Rule.FORTIFIED_ATTACK_BONUS: "a fortified hex",
    Rule.FORTIFIED_COVER: "fortified cover",
    Rule.ABILITY_CAMOUFLAGE: "Camouflage",
    Rule.ABILITY_DUTCH: "Mud",
}


def accuracy(table: Chopper, attacker: Figure, cause: Cause) -> int:
    sheet = table.sheet(attacker)
    return sheet.melee if cause in ("melee", "counter") else sheet.weapon.accuracy


def modifiers(table: Chopper, attacker: Figure, target: Figure, cause: Cause) -> list[Modifier]:
    ranged, sheet = cause == "ranged", table.sheet(target)
    if sheet.side == "predator":
        amounts = {
            Rule.CLEARING_EXPOSED: 1 if table.terrain_under(target) == "clearing" else 0,
            Rule.FORTIFIED_ATTACK_BONUS: 1 if table.terrain_under(attacker) == "fortified" else 0,
            Rule.ABILITY_CAMOUFLAGE: -(sheet.camouflage or 0) if ranged and table.camouflaged else 0,
        }
    else:
        amounts = {
            Rule.FORTIFIED_COVER: -1 if table.terrain_under(target) == "fortified" else 0,
            Rule.ABILITY_DUTCH: -(sheet.mud or 0) if ranged else 0,
        }
    return [Modifier(rule=rule, amount=amount) for rule, amount in amounts.items() if amount]


def least_hit(table: Chopper, attacker: Figure, target: Figure, cause: Cause) -> int:
    """The lowest face of the die that hits, once the modifiers are counted."""
    return accuracy(table, attacker, cause) - sum(each.amount for each in modifiers(table, attacker, target, cause))


def stray_faces(weapon: str) -> str:
    """The faces on which a miss with this kind of weapon wounds a bystander."""
    return "a 1" if FRIENDLY_FIRE[weapon][1] == 1 else "1 or 2"


def attack_roll(table: Chopper, attacker: Figure, target: Figure, cause: Cause) -> bool:
    """True for a hit."""
    rule = Rule.MELEE_COUNTER if cause == "counter" else Rule.ATTACK_HIT
    needed, added = accuracy(table, attacker, cause), modifiers(table, attacker, target, cause)
    roll = table.die(rule, partial(aiming, table, attacker, target, cause), by=attacker.player)
    hit = roll + sum(modifier.amount for modifier in added) >= needed
    strike = _strike(target, hit, rule, attacker.id, cause)
    table.tell(strike(roll=roll, modifiers=added, needed=needed))
    return hit


def aiming(table: Chopper, attacker: Figure, target: Figure, cause: Cause) -> str:
    """What an attack's die is rolled for."""
    why = workings(accuracy(table, attacker, cause), modifiers(table, attacker, target, cause))
    faces = winning_faces(least_hit(table, attacker, target, cause))
    return f"{table.subject(attacker)} {_PURPOSES[cause]} {table.name(target)}, and hits on {faces}{why}"


def workings(needed: int, added: list[Modifier]) -> str:
    terms = "".join(f", {modifier.amount:+} for {_MODIFIERS[modifier.rule]}" for modifier in added)
    return f" (accuracy {needed}{terms})" if added else ""


def friendly_fire(table: Chopper, shooter: Figure, bystander: Figure) -> None:
    weapon = table.sheet(shooter).weapon.kind
    rule, at_most = FRIENDLY_FIRE[weapon]
    roll = table.die(rule, f"A miss strays, and hits {table.name(bystander)} on {stray_faces(weapon)}")
    table.tell(_strike(bystander, roll <= at_most, rule, shooter.id, "friendly-fire")(roll=roll, at_most=at_most))


def claymore_blast(table: Chopper) -> None:
    sapper, predator, rule = table.board.sapper, table.predator, Rule.ABILITY_CLAYMORE_TRIGGER
    assert sapper and sapper.claymores
    needed = sapper.claymores.accuracy
    owner = next(soldier.player for soldier in table.soldiers if soldier.id == sapper.id)
    roll = table.die(rule, f"The claymore on {predator.at} goes off, and wounds on {winning_faces(needed)}", by=owner)
    table.tell(_strike(predator, roll >= needed, rule, sapper.id, "claymore")(roll=roll, needed=needed))


def _strike(target: Figure, hit: bool, rule: Rule, attacker: str, cause: Cause) -> Callable[..., Strike]:
    """Wounds the target on a hit. Returns its event, but for the die."""
    target.wounds += hit
    event = Wounded if hit else Missed
    return partial(event, rule=rule, attacker=attacker, target=target.id, cause=cause, wounds=target.wounds)


def hit_chance(table: Chopper, attacker: Figure, target: Figure, cause: Cause) -> float:
    return min(6, max(0, 7 - least_hit(table, attacker, target, cause))) / 6
