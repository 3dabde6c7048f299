"""Guns and grenades."""

from collections.abc import Iterator

from msgspec.structs import replace

from tabletop_referee import Illegal
from tabletop_schemas.xenohunters.actions import Use

from ..board import EGG, SEAL
from ..position import Xenohunters, place_of, worded
from ..rules import Rule
from ..sight import has_line
from .combat import Victim, aims, attack, check_target, choose_victim
from .effect import Effect, Play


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
    attackable = walkable.union(seal.id for seal in game.state.seals)
    near = (place for place in layout.order if place in attackable and layout.is_within(stance, place, play.card.range))
    return (place for place in near if has_line(layout, walkable, stance, place))


WEAPON = Effect(_apply_shot, _check_shot, ("at", "target"), _shots, exact=True, is_attack=True)
GRENADE = Effect(_apply_throw, _check_shot, ("at",), _throws, exact=True, is_attack=True)
