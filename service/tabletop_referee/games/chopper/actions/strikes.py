"""The dice that wound: attack rolls with their modifiers, friendly fire and claymores."""

from tabletop_referee.toolkit import rolled_against, winning_faces
from tabletop_schemas.chopper.events import Cause, Missed, Modifier, Wounded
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


def accuracy(game: Chopper, attacker: Figure, cause: Cause) -> int:
    sheet = game.sheet(attacker)
    return sheet.melee if cause in ("melee", "counter") else sheet.weapon.accuracy


def modifiers(game: Chopper, attacker: Figure, target: Figure, cause: Cause) -> list[Modifier]:
    ranged, sheet = cause == "ranged", game.sheet(target)
    if sheet.side == "predator":
        amounts = {
            Rule.CLEARING_EXPOSED: 1 if game.terrain_under(target) == "clearing" else 0,
            Rule.FORTIFIED_ATTACK_BONUS: 1 if game.terrain_under(attacker) == "fortified" else 0,
            Rule.ABILITY_CAMOUFLAGE: -(sheet.camouflage or 0) if ranged and game.camouflaged else 0,
        }
    else:
        amounts = {
            Rule.FORTIFIED_COVER: -1 if game.terrain_under(target) == "fortified" else 0,
            Rule.ABILITY_DUTCH: -(sheet.mud or 0) if ranged else 0,
        }
    return [Modifier(rule=rule, amount=amount) for rule, amount in amounts.items() if amount]


def least_hit(game: Chopper, attacker: Figure, target: Figure, cause: Cause) -> int:
    """The lowest face of the die that hits, once the modifiers are counted."""
    return accuracy(game, attacker, cause) - sum(each.amount for each in modifiers(game, attacker, target, cause))


def stray_faces(weapon: str) -> str:
    """The faces on which a miss with this kind of weapon wounds a bystander."""
    return "a 1" if FRIENDLY_FIRE[weapon][1] == 1 else "1 or 2"


def attack_roll(game: Chopper, attacker: Figure, target: Figure, cause: Cause) -> bool:
    """True for a hit."""
    rule = Rule.MELEE_COUNTER if cause == "counter" else Rule.ATTACK_HIT
    least, purpose = least_hit(game, attacker, target, cause), ""
    if game.is_watched:
        needed, added = accuracy(game, attacker, cause), modifiers(game, attacker, target, cause)
        terms = "".join(f", {modifier.amount:+} for {_MODIFIERS[modifier.rule]}" for modifier in added)
        why = f" (accuracy {needed}{terms})" if added else ""
        purpose = (
            f"{game.subject(attacker)} {_PURPOSES[cause]} {game.name(target)}, and hits on {winning_faces(least)}{why}"
        )
    roll = game.chance.die(rule, purpose, by=attacker.player)
    hit = roll >= least
    target.wounds += hit
    if not game.is_watched:
        return hit
    verb = ("strikes back and " if cause == "counter" else "") + ("hits" if hit else "misses")
    game.tell(
        (Wounded if hit else Missed)(
            rule=rule,
            text=f"{game.subject(attacker)} {verb} {game.name(target)}: {rolled_against(roll, least)}{why}.",
            attacker=attacker.id,
            target=target.id,
            cause=cause,
            roll=roll,
            modifiers=added,
            needed=needed,
            wounds=target.wounds,
        )
    )
    return hit


def friendly_fire(game: Chopper, shooter: Figure, bystander: Figure) -> None:
    weapon = game.sheet(shooter).weapon.kind
    (rule, at_most), wounding = FRIENDLY_FIRE[weapon], stray_faces(weapon)
    roll = game.chance.die(rule, f"A miss strays, and hits {game.name(bystander)} on {wounding}")
    hit = roll <= at_most
    bystander.wounds += hit
    stray = f"{game.subject(shooter)}'s stray shot {'hits' if hit else 'misses'}"
    game.tell(
        (Wounded if hit else Missed)(
            rule=rule,
            text=f"{stray} {game.name(bystander)}: rolls {roll}, hits on {wounding}.",
            attacker=shooter.id,
            target=bystander.id,
            cause="friendly-fire",
            roll=roll,
            at_most=at_most,
            wounds=bystander.wounds,
        )
    )


def claymore_blast(game: Chopper) -> None:
    sapper, predator, rule = game.board.sapper, game.predator, Rule.ABILITY_CLAYMORE_TRIGGER
    assert sapper and sapper.claymores
    needed = sapper.claymores.accuracy
    owner = next(soldier.player for soldier in game.soldiers if soldier.id == sapper.id)
    purpose = f"The claymore on {predator.at} goes off, and wounds on {winning_faces(needed)}"
    roll = game.chance.die(rule, purpose, by=owner)
    hit = roll >= needed
    predator.wounds += hit
    game.tell(
        (Wounded if hit else Missed)(
            rule=rule,
            text=f"The claymore {'hits' if hit else 'misses'} {game.name(predator)}: {rolled_against(roll, needed)}.",
            attacker=sapper.id,
            target=predator.id,
            cause="claymore",
            roll=roll,
            needed=needed,
            wounds=predator.wounds,
        )
    )


def hit_chance(game: Chopper, attacker: Figure, target: Figure, cause: Cause) -> float:
    return min(6, max(0, 7 - least_hit(game, attacker, target, cause))) / 6
