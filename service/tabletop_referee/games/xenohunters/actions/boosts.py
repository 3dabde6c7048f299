"""The cards that heal and strengthen hunters."""

from collections.abc import Iterator

from msgspec.structs import replace

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.events import Healed, Strengthened

from ..position import Xenohunters, is_visible, place_of
from ..rules import Rule
from .control import require_beside, require_living
from .effect import Effect, Play


def _check_heal(game: Xenohunters, play: Play) -> None:
    patient = require_living(game, play.use.target or play.user.id, Rule.GEAR_CARDS)
    if patient is play.user:
        return
    if not (game.is_hunter(patient) and is_visible(patient)):
        raise Illegal(Rule.GEAR_CARDS, f"{game.name(patient)} is not a visible hunter.")
    require_beside(game, play.user, play.stance, place_of(patient), Rule.GEAR_CARDS)


def _apply_heal(game: Xenohunters, play: Play) -> None:
    patient = game.character(play.use.target or play.user.id)
    amount = min(play.amount, patient.damage)
    patient.damage -= amount
    text = f"{game.name(patient)} recovers {amount} health."
    game.tell(Healed(rule=Rule.GEAR_CARDS, text=text, character=patient.id, amount=amount, damage=patient.damage))


def _heals(game: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, target=hunter.id) for hunter in game.hunters)


def _apply_armour(game: Xenohunters, play: Play) -> None:
    play.user.armour = max(play.user.armour or 0, play.amount)
    _tell_gain(game, play, play.user.armour, f"can absorb {play.user.armour} damage")


def _check_boost(game: Xenohunters, play: Play) -> None:
    if play.user.boosted:
        raise Illegal(Rule.GEAR_CARDS, f"{game.name(play.user)} can take {game.title(play.card.id)} only once a round.")


def _apply_boost(game: Xenohunters, play: Play) -> None:
    play.user.boosted = True
    play.user.actions += play.amount
    _tell_gain(game, play, play.amount, f"gains {counted(play.amount, 'action')}")


def _apply_focus(game: Xenohunters, play: Play) -> None:
    play.user.focused = True
    _tell_gain(game, play, 1, "will not miss the next attack")


def _tell_gain(game: Xenohunters, play: Play, amount: int, gain: str) -> None:
    user, effect = play.user, play.card.effect
    text = f"{game.name(user)} {gain}."
    game.tell(Strengthened(rule=Rule.GEAR_CARDS, text=text, character=user.id, effect=effect, amount=amount))


HEAL = Effect(_apply_heal, _check_heal, ("target",), _heals)
ARMOUR = Effect(_apply_armour)
BOOST = Effect(_apply_boost, _check_boost)
FOCUS = Effect(_apply_focus)
