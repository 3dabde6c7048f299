"""The cards that help a hunter: armour, healing and boosts, the Teleporter, and those that find Xenos."""

from collections.abc import Iterator

from msgspec.structs import replace

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted, listed, titled
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import Healed, Searched, Strengthened

from ..position import Xenohunters, is_hidden, is_visible, place_of, worded
from ..rules import Rule
from .control import require_beside, require_free, require_living
from .decks import held, show, take
from .effect import Effect, Play
from .hiding import announce, meet_allies, travel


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


def _check_teleport(game: Xenohunters, play: Play) -> None:
    at, name = play.at, game.title(play.card.id)
    require_free(game, at)
    if at not in game.layout.station or at in (DUCTS, play.stance):
        raise Illegal(Rule.GEAR_CARDS, f"{name} leads to another square of the Station, which rules out {worded(at)}.")
    if not _is_in_range(game, play, at):
        origin = "any Vent" if play.stance == DUCTS else play.stance
        raise Illegal(Rule.GEAR_CARDS, f"{name} reaches {play.card.range} squares from {origin}: not {at}.")


def _apply_teleport(game: Xenohunters, play: Play) -> None:
    travel(game, play.user, [play.at], Rule.GEAR_CARDS, "teleports")
    meet_allies(game, play.user)


def _teleports(game: Xenohunters, play: Play) -> Iterator[Use]:
    possible = (game.free & game.layout.station) - {play.stance}
    return play.at_each(at for at in game.layout.points if at in possible and _is_in_range(game, play, at))


def _is_in_range(game: Xenohunters, play: Play, at: str) -> bool:
    layout, reach = game.layout, play.card.range
    if play.stance == DUCTS:
        return any(layout.is_within(vent, at, reach) for vent in layout.vents)
    return layout.is_within(play.stance, at, reach)


def _check_search(game: Xenohunters, play: Play) -> None:
    if play.use.find not in (findable := _findable(game)):
        raise Illegal(Rule.GEAR_CARDS, f'{game.title(play.card.id)} needs a card to "find": {listed(findable, "or")}.')


def _apply_search(game: Xenohunters, play: Play) -> None:
    state, cards, user = game.state, game.board.cards, play.user
    wanted = cards[str(play.use.find)]
    found = held(game).count(wanted.id) < wanted.copies
    state.under = [card for card in state.under if cards[card].deck != wanted.deck]
    text = f"{game.name(user)} searches the {titled(wanted.deck)} deck, and finds {'a card' if found else 'nothing'}."
    game.tell(Searched(rule=Rule.GEAR_CARDS, text=text, character=user.id, deck=wanted.deck, found=found))
    if found:
        take(game, user, [wanted.id])
        show(game, [user], [wanted.id], Rule.GEAR_CARDS)


def _searches(game: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, find=card) for card in _findable(game))


def _findable(game: Xenohunters) -> list[str]:
    return [card.id for card in game.board.cards.values() if card.effect != "search"]


def _check_tracker(game: Xenohunters, play: Play) -> None:
    if not is_hidden(game.alien):
        raise Illegal(Rule.GEAR_CARDS, f"Only a hidden Alien can be tracked, and it is {game.alien.status}.")


def _apply_tracker(game: Xenohunters, play: Play) -> None:
    announce(game, game.alien, [place_of(game.alien)], Rule.GEAR_CARDS)


TELEPORT = Effect(_apply_teleport, _check_teleport, ("at",), _teleports, exact=True)
SEARCH = Effect(_apply_search, _check_search, ("find",), _searches, exact=True)
TRACKER = Effect(_apply_tracker, _check_tracker)
