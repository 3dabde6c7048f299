"""Rummaging for cards, dropping them, and handing them to an ally, standing or in passing."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import counted, titled, winning_faces
from tabletop_schemas.xenohunters.actions import Drop, Gift, Give, Rummage
from tabletop_schemas.xenohunters.events import Gave, Listened
from tabletop_schemas.xenohunters.state import Character, Handover

from ..position import Xenohunters, is_visible, place_of, whereabouts
from ..rules import Rule
from .control import HUNTERS, actors, by_each_hunter, pay, require_actor, require_living
from .decks import deck_size, discard, draw, require_cards, show, take
from .hiding import reveal

QUIET_ON = 3


def check_rummage(table: Xenohunters, rummage: Rummage) -> None:
    hunter = require_actor(table, rummage, HUNTERS, rule=Rule.GEAR_NO_XENOS)
    name, at = table.name(hunter), place_of(hunter)
    deck = table.layout.icons.get(at)
    if deck is None:
        raise Illegal(Rule.RUMMAGE_DRAW, f"{name} is {whereabouts(at)}, which has no Rummage icon.")
    if not table.room_in_hand(hunter):
        raise Illegal(Rule.GEAR_CARRY, f"{name} already holds {len(hunter.hand)} cards, and can carry no more.")
    if not deck_size(table, deck):
        raise Illegal(Rule.RUMMAGE_LIMITS, f"The {titled(deck)} deck is empty.")


@action(Rummage, check=check_rummage, candidates=by_each_hunter(Rummage))
def rummage_for_card(table: Xenohunters, rummage: Rummage) -> None:
    hunter = pay(table, rummage.character)
    name, deck = table.name(hunter), table.layout.icons[place_of(hunter)]
    draw(table, hunter, deck, Rule.RUMMAGE_DRAW)
    if deck == table.board.hunters[hunter.id].deck:
        return
    purpose = f"{name} rummages in another's deck, and keeps quiet on {winning_faces(QUIET_ON)}"
    roll = table.die(Rule.RUMMAGE_NOISE, purpose)
    heard = roll < QUIET_ON
    table.tell(Listened(rule=Rule.RUMMAGE_NOISE, character=hunter.id, roll=roll, heard=heard))
    if heard:
        reveal(table, [hunter], Rule.RUMMAGE_NOISE)


def check_drop(table: Xenohunters, drop: Drop) -> None:
    hunter = require_actor(table, drop, HUNTERS, paid=False, rule=Rule.GEAR_NO_XENOS)
    require_cards(table, hunter, [drop.card], Rule.GEAR_DROP)


def legal_drops(table: Xenohunters, player: str) -> Iterator[Drop]:
    for hunter in actors(table, player, HUNTERS, paid=False):
        for card in dict.fromkeys(hunter.hand):
            yield Drop(player=player, character=hunter.id, card=card)


@action(Drop, check=check_drop, legal=legal_drops)
def drop_card(table: Xenohunters, drop: Drop) -> None:
    discard(table, table.character(drop.character), [drop.card], Rule.GEAR_DROP)


def check_give(table: Xenohunters, give: Give) -> None:
    giver = require_actor(table, give, HUNTERS, paid=False, rule=Rule.GEAR_NO_XENOS)
    check_gifts(table, giver, [Gift(to=give.to, cards=give.cards)])
    ally = table.character(give.to)
    if _has_just_given(table, giver, ally):
        detail = f"{table.name(giver)} cannot give to {table.name(ally)} again until someone has paid for an action."
        raise Illegal(Rule.GEAR_GIVE_DETAILS, detail)
    if not _is_at_hand(table, giver, ally):
        detail = f"{table.name(giver)} and {table.name(ally)} must share a square, or be visible and side by side."
        raise Illegal(Rule.GEAR_GIVE_DETAILS, detail)


def legal_gives(table: Xenohunters, player: str) -> Iterator[Give]:
    for giver in actors(table, player, HUNTERS, paid=False):
        for ally in table.hunters:
            if ally is not giver and _is_at_hand(table, giver, ally) and not _has_just_given(table, giver, ally):
                for count in range(1, table.room_in_hand(ally) + 1):
                    for cards in dict.fromkeys(combinations(sorted(giver.hand), count)):
                        yield Give(player=player, character=giver.id, to=ally.id, cards=list(cards))


@action(Give, check=check_give, legal=legal_gives)
def give_cards(table: Xenohunters, give: Give) -> None:
    _hand_over(table, table.character(give.character), table.character(give.to), give.cards, Rule.GEAR_GIVE)


def check_gifts(table: Xenohunters, giver: Character, gifts: Sequence[Gift]) -> None:
    """Everything about gifts except whether the hunters meet, which may be a secret."""
    if gifts and not table.is_hunter(giver):
        raise Illegal(Rule.GEAR_NO_XENOS, f"{table.name(giver)} has no equipment to give.")
    for index, gift in enumerate(gifts):
        ally = require_living(table, gift.to, Rule.GEAR_GIVE)
        name = table.name(ally)
        if not table.is_hunter(ally):
            raise Illegal(Rule.GEAR_NO_XENOS, f"{name} cannot hold equipment.")
        if ally is giver or not gift.cards:
            raise Illegal(Rule.GEAR_GIVE, "A gift is at least one card, for another hunter.")
        if any(earlier.to == gift.to for earlier in gifts[:index]):
            raise Illegal(Rule.GEAR_GIVE_DETAILS, f"One move can carry only one gift for {name}.")
        if len(gift.cards) > (room := table.room_in_hand(ally)):
            raise Illegal(Rule.GEAR_CARRY, f"{name} has room for {counted(room, 'card')}, not {len(gift.cards)}.")
    require_cards(table, giver, [card for gift in gifts for card in gift.cards], Rule.GEAR_GIVE)


def give_in_passing(
    table: Xenohunters, giver: Character, gifts: Sequence[Gift], trail: Sequence[str], seen_on: Sequence[str]
) -> None:
    for gift in gifts:
        ally = table.character(gift.to)
        if _meets(table, ally, trail, seen_on):
            _hand_over(table, giver, ally, gift.cards, Rule.GEAR_GIVE_IN_PASSING)


def _meets(table: Xenohunters, ally: Character, trail: Sequence[str], seen_on: Sequence[str]) -> bool:
    beside = table.layout.beside[place_of(ally)]
    return ally.at in trail or (is_visible(ally) and any(square in beside for square in seen_on))


def _is_at_hand(table: Xenohunters, giver: Character, ally: Character) -> bool:
    here = [place_of(giver)]
    return _meets(table, ally, here, here if is_visible(giver) else [])


def _has_just_given(table: Xenohunters, giver: Character, ally: Character) -> bool:
    return Handover(from_=giver.id, to=ally.id) in table.state.gifts


def _hand_over(table: Xenohunters, giver: Character, ally: Character, cards: Sequence[str], rule: Rule) -> None:
    for card in cards:
        giver.hand.remove(card)
    take(table, ally, cards)
    table.state.gifts.append(Handover(from_=giver.id, to=ally.id))
    table.tell(Gave(rule=rule, character=giver.id, target=ally.id, count=len(cards)))
    show(table, [giver, ally], cards, rule)
