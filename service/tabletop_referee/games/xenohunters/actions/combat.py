"""What every attack has in common, melee, and the cards that attack."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import Listing, listed, winning_faces
from tabletop_schemas.xenohunters.actions import Bite, Claw, Melee, Strike, Use
from tabletop_schemas.xenohunters.events import Aimed, Attacked, FoundNothing
from tabletop_schemas.xenohunters.state import Character

from ..board import EGG, SEAL
from ..position import Xenohunters, is_hidden, place_of, whereabouts, worded
from ..rules import Rule
from .control import (
    HUNTERS,
    SPAWN,
    THE_ALIEN,
    actors,
    pay,
    require_actor,
    require_beside,
    require_living,
    require_walkable,
)
from .death import wound
from .effect import Effect, Play
from .eggs import destroy_egg
from .hiding import reveal, stance_of
from .seals import damage_seal

_KINDS = {Strike: HUNTERS, Claw: THE_ALIEN, Bite: SPAWN}


class Victim(NamedTuple):
    name: str
    """A character's id, `egg` or `seal`."""
    at: str


def check_melee(table: Xenohunters, melee: Melee) -> Melee:
    attacker = require_actor(table, melee, _KINDS[type(melee)])
    at, stance = check_target(table, attacker, melee.at, melee.target), stance_of(table, attacker)
    if at != stance:
        require_beside(table, attacker, stance, at, Rule.COMBAT_MELEE if stance == attacker.at else Rule.COMBAT_ORDER)
    return replace(melee, at=at)


def strike(table: Xenohunters, melee: Melee) -> None:
    attacker = pay(table, melee.character)
    reveal(table, [attacker], Rule.COMBAT_REVEALS_ATTACKER)
    victims = choose_victim(table, attacker, str(melee.at), melee.target)
    damage, cause = table.sheet(attacker).melee_damage, type(melee).__name__.lower()
    attack(table, attacker, [str(melee.at)], victims, damage, Rule.COMBAT_MELEE, cause)


def legal_melees(model: type[Melee], table: Xenohunters, player: str) -> Listing[Melee]:
    def blows_of(attacker: Character) -> Iterator[Melee]:
        stance = stance_of(table, attacker)
        for at, target in aims(table, attacker, dict.fromkeys([*table.layout.beside[stance], stance])):
            yield model(player=player, character=attacker.id, at=at, target=target)

    return map(blows_of, actors(table, player, _KINDS[model]))


def check_target(table: Xenohunters, attacker: Character, at: str | None, target: str | None) -> str:
    """The place that an attack is aimed at, reach aside."""
    if target not in (None, EGG, SEAL):
        return _check_named(table, attacker, at, require_living(table, str(target), Rule.COMBAT_TARGETS))
    if at is None:
        raise Illegal(Rule.COMBAT_BLIND, 'An attack needs a square ("at") or a visible enemy ("target").')
    if not table.seal_at(at):
        require_walkable(table, at)
    if target == EGG and not table.is_hunter(attacker):
        raise Illegal(Rule.COMBAT_TARGETS, "Xenos do not attack eggs.")
    if target and Victim(target, at) not in in_view(table, attacker):
        raise Illegal(Rule.COMBAT_TARGETS, f"There is no {target} {whereabouts(at)}.")
    return at


def _check_named(table: Xenohunters, attacker: Character, at: str | None, victim: Character) -> str:
    name = table.name(victim)
    if not table.are_enemies(attacker, victim):
        raise Illegal(Rule.COMBAT_TARGETS, f"{name} is not an enemy of {table.name(attacker)}.")
    if is_hidden(victim):
        raise Illegal(Rule.COMBAT_BLIND, f"{name} is hidden, and cannot be named: attack a square instead.")
    if at not in (None, victim.at):
        raise Illegal(Rule.COMBAT_BLIND, f"{name} is {whereabouts(place_of(victim))}, not {whereabouts(str(at))}.")
    return place_of(victim)


def in_view(table: Xenohunters, attacker: Character) -> list[Victim]:
    """Everything that an attacker could name, wherever it is."""
    enemies = [Victim(enemy.id, place_of(enemy)) for enemy in table.visible_enemies_of(attacker)]
    eggs = [Victim(EGG, at) for at in dict.fromkeys(table.state.eggs)] if table.is_hunter(attacker) else []
    return [*enemies, *eggs, *(Victim(SEAL, seal.id) for seal in table.state.seals)]


def aims(table: Xenohunters, attacker: Character, places: Iterable[str]) -> Iterator[tuple[str, str | None]]:
    """Each place in reach with each target in view there, and with none where someone could be hiding."""
    targets, walkable = in_view(table, attacker), table.walkable
    for place in places:
        yield from ((place, target.name) for target in targets if target.at == place)
        if place in walkable:
            yield place, None


def choose_victim(table: Xenohunters, attacker: Character, at: str, target: str | None) -> list[Victim]:
    """One victim, or none."""
    if target:
        return [Victim(target, at)]
    lurking = (each for each in table.everyone_at(at) if is_hidden(each) and table.are_enemies(attacker, each))
    seen = (victim for victim in in_view(table, attacker) if victim.at == at)
    return [*(Victim(enemy.id, at) for enemy in lurking), *seen][:1]


def attack(
    table: Xenohunters,
    attacker: Character,
    area: Sequence[str],
    victims: Sequence[Victim],
    damage: int,
    rule: Rule,
    cause: str,
) -> None:
    """Resolve an attack whose victims are settled. The first place in `area` is the one aimed at."""
    at = area[0]
    table.tell(Attacked(rule=rule, character=attacker.id, at=at))
    reveal(table, table.everyone_at(*area), Rule.COMBAT_REVEALS_TARGET)
    if not victims:
        table.tell(FoundNothing(rule=Rule.COMBAT_BLIND, character=attacker.id, at=at))
    elif _hits(table, attacker, victims):
        for victim in victims:
            _harm(table, victim, damage, cause)


def _hits(table: Xenohunters, attacker: Character, victims: Sequence[Victim]) -> bool:
    name, aim, targets = table.name(attacker), table.sheet(attacker).aim, [victim.name for victim in victims]
    if attacker.focused:
        attacker.focused, rule, roll = False, Rule.GEAR_CARDS, None
    else:
        purpose = f"{name} aims at {whom(table, targets)}, and with Aim {aim} hits on {winning_faces(aim)}"
        rule, roll = Rule.COMBAT_AIM, table.die(Rule.COMBAT_AIM, purpose)
    hit = roll is None or roll >= aim
    table.tell(Aimed(rule=rule, character=attacker.id, targets=targets, needed=aim, roll=roll, hit=hit))
    return hit


def whom(table: Xenohunters, targets: Sequence[str]) -> str:
    return listed(table.name(each) if (each := table.find(name)) else f"the {name}" for name in targets)


def _harm(table: Xenohunters, victim: Victim, damage: int, cause: str) -> None:
    if victim.name == EGG:
        destroy_egg(table, victim.at, Rule.EGG_HEALTH)
    elif victim.name == SEAL:
        damage_seal(table, victim.at, damage)
    else:
        wound(table, table.character(victim.name), damage, cause)


MELEES = [action(model, check=check_melee, legal=partial(legal_melees, model))(strike) for model in _KINDS]


def _check_shot(table: Xenohunters, play: Play) -> None:
    at, stance = check_target(table, play.user, play.use.at, play.use.target), play.stance
    if not table.has_line(stance, at):
        raise Illegal(Rule.COMBAT_RANGED, f"{table.name(play.user)} has no line from {worded(stance)} to {worded(at)}.")
    if not table.layout.is_within(stance, at, play.card.range):
        raise Illegal(
            Rule.GEAR_CARDS, f"{table.title(play.card.id)} reaches {play.card.range} squares from {stance}: not {at}."
        )


def _apply_shot(table: Xenohunters, play: Play) -> None:
    at = play.use.at or place_of(table.character(play.use.target))
    victims = choose_victim(table, play.user, at, play.use.target)
    attack(table, play.user, [at], victims, play.amount, Rule.COMBAT_RANGED, play.card.id)


def _shots(table: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, at=at, target=target) for at, target in aims(table, play.user, _in_reach(table, play)))


def _apply_throw(table: Xenohunters, play: Play) -> None:
    area = list(dict.fromkeys([play.at, *table.layout.beside[play.at]]))
    victims = [
        *(Victim(character.id, place_of(character)) for character in table.everyone_at(*area)),
        *(Victim(EGG, at) for at in table.state.eggs if at in area),
        *(Victim(SEAL, seal.id) for seal in table.state.seals if seal.id in area),
    ]
    attack(table, play.user, area, victims, play.amount, Rule.COMBAT_RANGED, play.card.id)


def _throws(table: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(_in_reach(table, play))


def _in_reach(table: Xenohunters, play: Play) -> Iterator[str]:
    layout, walkable, stance = table.layout, table.walkable, play.stance
    for place in filter(walkable.union(seal.id for seal in table.state.seals).__contains__, layout.order):
        if layout.is_within(stance, place, play.card.range) and layout.has_line(walkable, stance, place):
            yield place


WEAPON = Effect(_apply_shot, _check_shot, ("at", "target"), _shots, exact=True, is_attack=True)
GRENADE = Effect(_apply_throw, _check_shot, ("at",), _throws, exact=True, is_attack=True)
