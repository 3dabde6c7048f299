"""Seals, and the cards that place and remove them."""

from collections.abc import Iterator, Sequence

from tabletop_referee import Illegal
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import SealCancelled, SealDamaged, Sealed, SealRemoved
from tabletop_schemas.xenohunters.state import MAX_SEALS, SEAL_HEALTH, Seal

from ..position import Xenohunters, whereabouts, worded
from ..rules import Rule
from .control import require_beside, require_free
from .effect import Effect, Play
from .eggs import destroy_egg
from .hiding import reveal


def damage_seal(game: Xenohunters, at: str, amount: int) -> None:
    seal = next(seal for seal in game.state.seals if seal.id == at)
    seal.damage = min(seal.damage + amount, SEAL_HEALTH)
    text = f"The seal on {at} takes {amount} damage, and has {SEAL_HEALTH - seal.damage} health."
    game.tell(SealDamaged(rule=Rule.SEAL_HEALTH, text=text, at=at, amount=amount, damage=seal.damage))
    if seal.damage == SEAL_HEALTH:
        remove_seal(game, at, Rule.SEAL_HEALTH)


def remove_seal(game: Xenohunters, at: str, rule: Rule) -> None:
    game.state.seals = [seal for seal in game.state.seals if seal.id != at]
    game.tell(SealRemoved(rule=rule, text=f"The seal on {at} is gone.", at=at))


def _check_seal(game: Xenohunters, play: Play) -> None:
    layout, at = game.layout, play.at
    if at not in layout.doors and at not in layout.vents:
        raise Illegal(Rule.SEAL_PLACE, f"A seal goes on a door, an airlock or a Vent, not on {worded(at)}.")
    if at not in _within_reach(game, play):
        rule = Rule.JELLY_CARDS_IN_DUCTS if play.stance == DUCTS else Rule.SEAL_PLACE
        require_beside(game, play.user, play.stance, at, rule)
    _require_sealable(game, at)


def _within_reach(game: Xenohunters, play: Play) -> Sequence[str]:
    return game.layout.vents if play.stance == DUCTS else game.layout.beside[play.stance]


def _require_sealable(game: Xenohunters, at: str) -> None:
    require_free(game, at, Rule.SEAL_CANCELLED)
    if len(game.state.seals) == MAX_SEALS:
        raise Illegal(Rule.BOMB_MARKERS, f"All {MAX_SEALS} seals are in play.")


def _is_foiled(game: Xenohunters, play: Play) -> bool:
    # A loud seal would be placed from where its noise leaves the user, and that may be the very square.
    in_the_way = [play.user] if play.stance == play.at != play.user.at else []
    in_the_way = game.everyone_at(play.at) or in_the_way
    if not in_the_way:
        return False
    reveal(game, in_the_way, Rule.SEAL_OCCUPIED)
    game.tell(
        SealCancelled(
            rule=Rule.SEAL_CANCELLED,
            text=f"{play.at} is occupied, so {game.name(play.user)} keeps the card and the action.",
            seen_by=game.confidants(play.user),
            character=play.user.id,
            at=play.at,
        )
    )
    return True


def _apply_seal(game: Xenohunters, play: Play) -> None:
    game.state.seals.append(Seal(id=play.at, damage=0))
    game.tell(Sealed(rule=Rule.SEAL_PLACE, text=f"{play.at} is sealed.", at=play.at))


def _seals(game: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(_within_reach(game, play))


def _check_hack(game: Xenohunters, play: Play) -> None:
    if game.seal_at(play.at):
        return
    if play.at not in game.layout.doors:
        raise Illegal(Rule.GEAR_CARDS, f"There is no seal, door or airlock to hack {whereabouts(play.at)}.")
    _require_sealable(game, play.at)


def _apply_hack(game: Xenohunters, play: Play) -> None:
    if game.seal_at(play.at):
        remove_seal(game, play.at, Rule.GEAR_CARDS)
    else:
        _apply_seal(game, play)


def _hacks(game: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(dict.fromkeys([*game.layout.doors, *(seal.id for seal in game.state.seals)]))


def _check_torch(game: Xenohunters, play: Play) -> None:
    require_beside(game, play.user, play.stance, play.at, Rule.GEAR_CARDS)
    if not game.seal_at(play.at) and play.at not in game.state.eggs:
        raise Illegal(Rule.GEAR_CARDS, f"There is no seal or egg to cut {whereabouts(play.at)}.")


def _apply_torch(game: Xenohunters, play: Play) -> None:
    (remove_seal if game.seal_at(play.at) else destroy_egg)(game, play.at, Rule.GEAR_CARDS)


def _cuts(game: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(game.layout.beside[play.stance])


SEALANT = Effect(_apply_seal, _check_seal, ("at",), _seals, foiled=_is_foiled)
HACK = Effect(_apply_hack, _check_hack, ("at",), _hacks, foiled=_is_foiled)
TORCH = Effect(_apply_torch, _check_torch, ("at",), _cuts)
