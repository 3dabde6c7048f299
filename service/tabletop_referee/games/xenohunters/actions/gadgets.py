"""The cards that help a hunter: armour, healing and boosts, the Teleporter, and those that find Xenos."""

from collections.abc import Iterator

from msgspec.structs import replace

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import Healed, Searched, Strengthened

from ..position import Xenohunters, is_hidden, is_visible, place_of, worded
from ..rules import Rule
from .control import require_beside, require_free, require_living
from .decks import held, show, take
from .effect import Effect, Play
from .hiding import announce, meet_allies, travel


def _check_heal(table: Xenohunters, play: Play) -> None:
    patient = require_living(table, play.use.target or play.user.id, Rule.GEAR_CARDS)
    if patient is play.user:
        return
    if not (table.is_hunter(patient) and is_visible(patient)):
        raise Illegal(Rule.GEAR_CARDS, f"{table.name(patient)} is not a visible hunter.")
    require_beside(table, play.user, play.stance, place_of(patient), Rule.GEAR_CARDS)


def _apply_heal(table: Xenohunters, play: Play) -> None:
    patient = table.character(play.use.target or play.user.id)
    amount = min(play.amount, patient.damage)
    patient.damage -= amount
    table.tell(Healed(rule=Rule.GEAR_CARDS, character=patient.id, amount=amount, damage=patient.damage))


def _heals(table: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, target=hunter.id) for hunter in table.hunters)


def _apply_armour(table: Xenohunters, play: Play) -> None:
    play.user.armour = max(play.user.armour or 0, play.amount)
    _tell_gain(table, play, play.user.armour)


def _check_boost(table: Xenohunters, play: Play) -> None:
    if play.user.boosted:
        raise Illegal(
            Rule.GEAR_CARDS, f"{table.name(play.user)} can take {table.title(play.card.id)} only once a round."
        )


def _apply_boost(table: Xenohunters, play: Play) -> None:
    play.user.boosted = True
    play.user.actions += play.amount
    _tell_gain(table, play, play.amount)


def _apply_focus(table: Xenohunters, play: Play) -> None:
    play.user.focused = True
    _tell_gain(table, play, 1)


def _tell_gain(table: Xenohunters, play: Play, amount: int) -> None:
    table.tell(Strengthened(rule=Rule.GEAR_CARDS, character=play.user.id, effect=play.card.effect, amount=amount))


HEAL = Effect(_apply_heal, _check_heal, ("target",), _heals)
ARMOUR = Effect(_apply_armour)
BOOST = Effect(_apply_boost, _check_boost)
FOCUS = Effect(_apply_focus)


def _check_teleport(table: Xenohunters, play: Play) -> None:
    at, name = play.at, table.title(play.card.id)
    require_free(table, at)
    if at not in table.layout.station or at in (DUCTS, play.stance):
        raise Illegal(Rule.GEAR_CARDS, f"{name} leads to another square of the Station, which rules out {worded(at)}.")
    if not _is_in_range(table, play, at):
        origin = "any Vent" if play.stance == DUCTS else play.stance
        raise Illegal(Rule.GEAR_CARDS, f"{name} reaches {play.card.range} squares from {origin}: not {at}.")


def _apply_teleport(table: Xenohunters, play: Play) -> None:
    travel(table, play.user, [play.at], Rule.GEAR_CARDS)
    meet_allies(table, play.user)


def _teleports(table: Xenohunters, play: Play) -> Iterator[Use]:
    possible = (table.free & table.layout.station) - {play.stance}
    return play.at_each(at for at in table.layout.points if at in possible and _is_in_range(table, play, at))


def _is_in_range(table: Xenohunters, play: Play, at: str) -> bool:
    layout, reach = table.layout, play.card.range
    if play.stance == DUCTS:
        return any(layout.is_within(vent, at, reach) for vent in layout.vents)
    return layout.is_within(play.stance, at, reach)


def _check_search(table: Xenohunters, play: Play) -> None:
    if play.use.find not in (findable := _findable(table)):
        raise Illegal(Rule.GEAR_CARDS, f'{table.title(play.card.id)} needs a card to "find": {listed(findable, "or")}.')


def _apply_search(table: Xenohunters, play: Play) -> None:
    state, cards, user = table.state, table.board.cards, play.user
    wanted = cards[str(play.use.find)]
    found = held(table).count(wanted.id) < wanted.copies
    state.under = [card for card in state.under if cards[card].deck != wanted.deck]
    table.tell(Searched(rule=Rule.GEAR_CARDS, character=user.id, deck=wanted.deck, found=found))
    if found:
        take(table, user, [wanted.id])
        show(table, [user], [wanted.id], Rule.GEAR_CARDS)


def _searches(table: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, find=card) for card in _findable(table))


def _findable(table: Xenohunters) -> list[str]:
    return [card.id for card in table.board.cards.values() if card.effect != "search"]


def _check_tracker(table: Xenohunters, play: Play) -> None:
    if not is_hidden(table.alien):
        raise Illegal(Rule.GEAR_CARDS, f"Only a hidden Alien can be tracked, and it is {table.alien.status}.")


def _apply_tracker(table: Xenohunters, play: Play) -> None:
    announce(table, table.alien, [place_of(table.alien)], Rule.GEAR_CARDS)


TELEPORT = Effect(_apply_teleport, _check_teleport, ("at",), _teleports, exact=True)
SEARCH = Effect(_apply_search, _check_search, ("find",), _searches, exact=True)
TRACKER = Effect(_apply_tracker, _check_tracker)
