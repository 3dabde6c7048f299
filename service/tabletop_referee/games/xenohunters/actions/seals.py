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


def damage_seal(table: Xenohunters, at: str, amount: int) -> None:
    seal = next(seal for seal in table.state.seals if seal.id == at)
    seal.damage = min(seal.damage + amount, SEAL_HEALTH)
    table.tell(SealDamaged(rule=Rule.SEAL_HEALTH, at=at, amount=amount, damage=seal.damage))
    if seal.damage == SEAL_HEALTH:
        remove_seal(table, at, Rule.SEAL_HEALTH)


def remove_seal(table: Xenohunters, at: str, rule: Rule) -> None:
    table.state.seals = [seal for seal in table.state.seals if seal.id != at]
    table.tell(SealRemoved(rule=rule, at=at))


def _check_seal(table: Xenohunters, play: Play) -> None:
    layout, at = table.layout, play.at
    if at not in layout.doors and at not in layout.vents:
        raise Illegal(Rule.SEAL_PLACE, f"A seal goes on a door, an airlock or a Vent, not on {worded(at)}.")
    if at not in _within_reach(table, play):
        rule = Rule.JELLY_CARDS_IN_DUCTS if play.stance == DUCTS else Rule.SEAL_PLACE
        require_beside(table, play.user, play.stance, at, rule)
    _require_sealable(table, at)


def _within_reach(table: Xenohunters, play: Play) -> Sequence[str]:
    return table.layout.vents if play.stance == DUCTS else table.layout.beside[play.stance]


def _require_sealable(table: Xenohunters, at: str) -> None:
    require_free(table, at, Rule.SEAL_CANCELLED)
    if len(table.state.seals) == MAX_SEALS:
        raise Illegal(Rule.BOMB_MARKERS, f"All {MAX_SEALS} seals are in play.")


def _is_foiled(table: Xenohunters, play: Play) -> bool:
    # A loud seal would be placed from where its noise leaves the user, and that may be the very square.
    in_the_way = [play.user] if play.stance == play.at != play.user.at else []
    in_the_way = table.everyone_at(play.at) or in_the_way
    if not in_the_way:
        return False
    reveal(table, in_the_way, Rule.SEAL_OCCUPIED)
    seen_by = table.confidants(play.user)
    table.tell(SealCancelled(rule=Rule.SEAL_CANCELLED, seen_by=seen_by, character=play.user.id, at=play.at))
    return True


def _apply_seal(table: Xenohunters, play: Play) -> None:
    table.state.seals.append(Seal(id=play.at, damage=0))
    table.tell(Sealed(rule=Rule.SEAL_PLACE, at=play.at))


def _seals(table: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(_within_reach(table, play))


def _check_hack(table: Xenohunters, play: Play) -> None:
    if table.seal_at(play.at):
        return
    if play.at not in table.layout.doors:
        raise Illegal(Rule.GEAR_CARDS, f"There is no seal, door or airlock to hack {whereabouts(play.at)}.")
    _require_sealable(table, play.at)


def _apply_hack(table: Xenohunters, play: Play) -> None:
    if table.seal_at(play.at):
        remove_seal(table, play.at, Rule.GEAR_CARDS)
    else:
        _apply_seal(table, play)


def _hacks(table: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(dict.fromkeys([*table.layout.doors, *(seal.id for seal in table.state.seals)]))


def _check_torch(table: Xenohunters, play: Play) -> None:
    require_beside(table, play.user, play.stance, play.at, Rule.GEAR_CARDS)
    if not table.seal_at(play.at) and play.at not in table.state.eggs:
        raise Illegal(Rule.GEAR_CARDS, f"There is no seal or egg to cut {whereabouts(play.at)}.")


def _apply_torch(table: Xenohunters, play: Play) -> None:
    (remove_seal if table.seal_at(play.at) else destroy_egg)(table, play.at, Rule.GEAR_CARDS)


def _cuts(table: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(table.layout.beside[play.stance])


SEALANT = Effect(_apply_seal, _check_seal, ("at",), _seals, foiled=_is_foiled)
HACK = Effect(_apply_hack, _check_hack, ("at",), _hacks, foiled=_is_foiled)
TORCH = Effect(_apply_torch, _check_torch, ("at",), _cuts)
