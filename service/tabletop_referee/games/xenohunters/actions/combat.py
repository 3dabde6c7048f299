"""What every attack has in common, melee, and the cards that attack."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import Listing, listed, per_board, rolled_against, winning_faces
from tabletop_schemas.xenohunters.actions import Bite, Claw, Melee, Strike, Use
from tabletop_schemas.xenohunters.events import Aimed, Attacked, FoundNothing
from tabletop_schemas.xenohunters.state import Character

from ..board import EGG, SEAL, Board
from ..layout import has_line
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


def check_melee(game: Xenohunters, melee: Melee) -> Melee:
    attacker = require_actor(game, melee, _KINDS[type(melee)])
    at, stance = check_target(game, attacker, melee.at, melee.target), stance_of(game, attacker)
    if at != stance:
        require_beside(game, attacker, stance, at, Rule.COMBAT_MELEE if stance == attacker.at else Rule.COMBAT_ORDER)
    return replace(melee, at=at)


def apply_melee(game: Xenohunters, melee: Melee) -> None:
    attacker = pay(game, melee.character)
    reveal(game, [attacker], Rule.COMBAT_REVEALS_ATTACKER)
    victims = choose_victim(game, attacker, str(melee.at), melee.target)
    damage, cause = game.sheet(attacker).melee_damage, type(melee).__name__.lower()
    attack(game, attacker, [str(melee.at)], victims, damage, Rule.COMBAT_MELEE, cause)


def legal_melees(model: type[Melee], game: Xenohunters, player: str) -> Listing[Melee]:
    def blows_of(attacker: Character) -> Iterator[Melee]:
        stance = stance_of(game, attacker)
        for at, target in aims(game, attacker, dict.fromkeys([*game.layout.beside[stance], stance])):
            yield model(player=player, character=attacker.id, at=at, target=target)

    return map(blows_of, actors(game, player, _KINDS[model]))


def check_target(game: Xenohunters, attacker: Character, at: str | None, target: str | None) -> str:
    """The place that an attack is aimed at, reach aside."""
    if target not in (None, EGG, SEAL):
        return _check_named(game, attacker, at, require_living(game, str(target), Rule.COMBAT_TARGETS))
    if at is None:
        raise Illegal(Rule.COMBAT_BLIND, 'An attack needs a square ("at") or a visible enemy ("target").')
    if not game.seal_at(at):
        require_walkable(game, at)
    if target == EGG and not game.is_hunter(attacker):
        raise Illegal(Rule.COMBAT_TARGETS, "Xenos do not attack eggs.")
    if target and Victim(target, at) not in in_view(game, attacker):
        raise Illegal(Rule.COMBAT_TARGETS, f"There is no {target} {whereabouts(at)}.")
    return at


def _check_named(game: Xenohunters, attacker: Character, at: str | None, victim: Character) -> str:
    name = game.name(victim)
    if not game.are_enemies(attacker, victim):
        raise Illegal(Rule.COMBAT_TARGETS, f"{name} is not an enemy of {game.name(attacker)}.")
    if is_hidden(victim):
        raise Illegal(Rule.COMBAT_BLIND, f"{name} is hidden, and cannot be named: attack a square instead.")
    if at not in (None, victim.at):
        raise Illegal(Rule.COMBAT_BLIND, f"{name} is {whereabouts(place_of(victim))}, not {whereabouts(str(at))}.")
    return place_of(victim)


def in_view(game: Xenohunters, attacker: Character) -> list[Victim]:
    """Everything that an attacker could name, wherever it is."""
    enemies = [Victim(enemy.id, place_of(enemy)) for enemy in game.visible_enemies_of(attacker)]
    eggs = [Victim(EGG, at) for at in dict.fromkeys(game.state.eggs)] if game.is_hunter(attacker) else []
    return [*enemies, *eggs, *(Victim(SEAL, seal.id) for seal in game.state.seals)]


def aims(game: Xenohunters, attacker: Character, places: Iterable[str]) -> Iterator[tuple[str, str | None]]:
    """Each place in reach with each target in view there, and with none where someone could be hiding."""
    targets, walkable = in_view(game, attacker), game.walkable
    for place in places:
        yield from ((place, target.name) for target in targets if target.at == place)
        if place in walkable:
            yield place, None


def choose_victim(game: Xenohunters, attacker: Character, at: str, target: str | None) -> list[Victim]:
    """One victim, or none."""
    if target:
        return [Victim(target, at)]
    lurking = (each for each in game.everyone_at(at) if is_hidden(each) and game.are_enemies(attacker, each))
    seen = (victim for victim in in_view(game, attacker) if victim.at == at)
    return [*(Victim(enemy.id, at) for enemy in lurking), *seen][:1]


def attack(
    game: Xenohunters,
    attacker: Character,
    area: Sequence[str],
    victims: Sequence[Victim],
    damage: int,
    rule: Rule,
    cause: str,
) -> None:
    """Resolve an attack whose victims are settled. The first place in `area` is the one aimed at."""
    name, at = game.name(attacker), area[0]
    if game.is_watched:
        game.tell(Attacked(rule=rule, text=f"{name} attacks {worded(at)}.", character=attacker.id, at=at))
    reveal(game, game.everyone_at(*area), Rule.COMBAT_REVEALS_TARGET)
    if not victims:
        text = f"{name} finds nothing to hit."
        game.tell(FoundNothing(rule=Rule.COMBAT_BLIND, text=text, character=attacker.id, at=at))
    elif _hits(game, attacker, victims):
        for victim in victims:
            _harm(game, victim, damage, cause)


def _hits(game: Xenohunters, attacker: Character, victims: Sequence[Victim]) -> bool:
    sheet, targets = game.sheet(attacker), [victim.name for victim in victims]
    whom = listed(game.name(each) if (each := game.find(name)) else f"the {name}" for name in targets)
    if attacker.focused:
        attacker.focused = False
        rule, roll, hit, how = Rule.GEAR_CARDS, None, True, "focus needs no roll"
    else:
        purpose = f"{sheet.name} aims at {whom}, and with Aim {sheet.aim} hits on {winning_faces(sheet.aim)}"
        rule, roll = Rule.COMBAT_AIM, game.chance.die(Rule.COMBAT_AIM, purpose)
        hit, how = roll >= sheet.aim, rolled_against(roll, sheet.aim)
    text = f"{sheet.name} {'hits' if hit else 'misses'} {whom}: {how}."
    game.tell(Aimed(rule=rule, text=text, character=attacker.id, targets=targets, needed=sheet.aim, roll=roll, hit=hit))
    return hit


def _harm(game: Xenohunters, victim: Victim, damage: int, cause: str) -> None:
    if victim.name == EGG:
        destroy_egg(game, victim.at, Rule.EGG_HEALTH)
    elif victim.name == SEAL:
        damage_seal(game, victim.at, damage)
    else:
        wound(game, game.character(victim.name), damage, cause)


MELEES = [ActionRule(model, apply_melee, check=check_melee, legal=partial(legal_melees, model)) for model in _KINDS]


def _check_shot(game: Xenohunters, play: Play) -> None:
    at, stance = check_target(game, play.user, play.use.at, play.use.target), play.stance
    if not game.has_line(stance, at):
        raise Illegal(Rule.COMBAT_RANGED, f"{game.name(play.user)} has no line from {worded(stance)} to {worded(at)}.")
    if not game.layout.is_within(stance, at, play.card.range):
        raise Illegal(
            Rule.GEAR_CARDS, f"{game.title(play.card.id)} reaches {play.card.range} squares from {stance}: not {at}."
        )


def _apply_shot(game: Xenohunters, play: Play) -> None:
    at = play.use.at or place_of(game.character(play.use.target))
    victims = choose_victim(game, play.user, at, play.use.target)
    attack(game, play.user, [at], victims, play.amount, Rule.COMBAT_RANGED, play.card.id)


def _shots(game: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, at=at, target=target) for at, target in aims(game, play.user, _in_reach(game, play)))


def _apply_throw(game: Xenohunters, play: Play) -> None:
    area = list(dict.fromkeys([play.at, *game.layout.beside[play.at]]))
    victims = [
        *(Victim(character.id, place_of(character)) for character in game.everyone_at(*area)),
        *(Victim(EGG, at) for at in game.state.eggs if at in area),
        *(Victim(SEAL, seal.id) for seal in game.state.seals if seal.id in area),
    ]
    attack(game, play.user, area, victims, play.amount, Rule.COMBAT_RANGED, play.card.id)


def _throws(game: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(_in_reach(game, play))


def _in_reach(game: Xenohunters, play: Play) -> Iterator[str]:
    layout, walkable, stance = game.layout, game.walkable, play.stance
    attackable, lines = walkable.union(seal.id for seal in game.state.seals), _lines_from(game.board, walkable, stance)
    for place in layout.order:
        if place in attackable and layout.is_within(stance, place, play.card.range):
            if place not in lines:
                lines[place] = has_line(layout, walkable, stance, place)
            if lines[place]:
                yield place


@per_board(8)
def _lines_from(board: Board, walkable: frozenset[str], stance: str) -> dict[str, bool]:
    """Filled in as places are asked about, so that all the weapons in a hand share the work."""
    return {}


WEAPON = Effect(_apply_shot, _check_shot, ("at", "target"), _shots, exact=True, is_attack=True)
GRENADE = Effect(_apply_throw, _check_shot, ("at",), _throws, exact=True, is_attack=True)
