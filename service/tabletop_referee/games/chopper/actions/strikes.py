"""The dice that wound: attack rolls with their modifiers, friendly fire and claymores."""

from tabletop_referee.games.chopper.position import Chopper
from tabletop_referee.games.chopper.rules import Rule
from tabletop_schemas.chopper.events import Cause, Missed, Modifier, Wounded
from tabletop_schemas.chopper.state import Figure

FRIENDLY_FIRE = {"ranged": (Rule.FRIENDLY_FIRE_RANGED, 1), "splash": (Rule.FRIENDLY_FIRE_SPLASH, 2)}
_PURPOSES = {"melee": "attacks in melee", "counter": "strikes back", "ranged": "shoots", "splash": "shoots"}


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


def attack_roll(game: Chopper, attacker: Figure, target: Figure, cause: Cause) -> bool:
    """True for a hit."""
    rule = Rule.MELEE_COUNTER if cause == "counter" else Rule.ATTACK_HIT
    needed, added = accuracy(game, attacker, cause), modifiers(game, attacker, target, cause)
    roll = game.chance.die(rule, f"{game.subject(attacker)} {_PURPOSES[cause]}", by=attacker.player)
    hit = roll + sum(modifier.amount for modifier in added) >= needed
    target.wounds += hit
    verb = ("strikes back and " if cause == "counter" else "") + ("hits" if hit else "misses")
    terms = "".join(f" {'+' if modifier.amount > 0 else '-'} {abs(modifier.amount)}" for modifier in added)
    game.tell(
        (Wounded if hit else Missed)(
            rule=rule,
            text=f"{game.subject(attacker)} {verb} {game.name(target)}: {roll}{terms} against {needed}+.",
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
    rule, at_most = FRIENDLY_FIRE[game.sheet(shooter).weapon.kind]
    roll = game.chance.die(rule, f"Friendly fire at {game.name(bystander)}")
    hit = roll <= at_most
    bystander.wounds += hit
    verb, wounding = "hits" if hit else "misses", "1" if at_most == 1 else f"{at_most} or less"
    game.tell(
        (Wounded if hit else Missed)(
            rule=rule,
            text=f"{game.subject(shooter)}'s stray shot {verb} {game.name(bystander)}: {roll} against {wounding}.",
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
    roll = game.chance.die(rule, f"The claymore on {predator.at} goes off", by=owner)
    hit = roll >= needed
    predator.wounds += hit
    game.tell(
        (Wounded if hit else Missed)(
            rule=rule,
            text=f"The claymore {'hits' if hit else 'misses'} {game.name(predator)}: {roll} against {needed}+.",
            attacker=sapper.id,
            target=predator.id,
            cause="claymore",
            roll=roll,
            needed=needed,
            wounds=predator.wounds,
        )
    )


def hit_chance(game: Chopper, attacker: Figure, target: Figure, cause: Cause) -> float:
    added = sum(modifier.amount for modifier in modifiers(game, attacker, target, cause))
    return min(6, max(0, 7 + added - accuracy(game, attacker, cause))) / 6
