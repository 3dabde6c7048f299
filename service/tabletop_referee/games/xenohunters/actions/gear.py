"""Rummaging for cards, dropping them, and handing them to an ally, standing or in passing."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import counted, rolled_against, titled, winning_faces
from tabletop_schemas.xenohunters.actions import Drop, Gift, Give, Rummage
from tabletop_schemas.xenohunters.events import Gave, Listened
from tabletop_schemas.xenohunters.state import Character, Handover

from ..position import Xenohunters, is_visible, place_of, whereabouts
from ..rules import Rule
from .control import HUNTERS, actors, by_each_hunter, pay, require_actor, require_living
from .decks import deck_size, discard, draw, require_cards, show, take
from .hiding import reveal

QUIET_ON = 3


def check_rummage(game: Xenohunters, rummage: Rummage) -> None:
    hunter = require_actor(game, rummage, HUNTERS, rule=Rule.GEAR_NO_XENOS)
    name, at = game.name(hunter), place_of(hunter)
    deck = game.layout.icons.get(at)
    if deck is None:
        raise Illegal(Rule.RUMMAGE_DRAW, f"{name} is {whereabouts(at)}, which has no Rummage icon.")
    if not game.room_in_hand(hunter):
        raise Illegal(Rule.GEAR_CARRY, f"{name} already holds {len(hunter.hand)} cards, and can carry no more.")
    if not deck_size(game, deck):
        raise Illegal(Rule.RUMMAGE_LIMITS, f"The {titled(deck)} deck is empty.")


def apply_rummage(game: Xenohunters, rummage: Rummage) -> None:
    hunter = pay(game, rummage.character)
    name, deck = game.name(hunter), game.layout.icons[place_of(hunter)]
    draw(game, hunter, deck, Rule.RUMMAGE_DRAW)
    if deck == game.board.hunters[hunter.id].deck:
        return
    purpose = f"{name} rummages in another's deck, and keeps quiet on {winning_faces(QUIET_ON)}"
    roll = game.chance.die(Rule.RUMMAGE_NOISE, purpose)
    heard = roll < QUIET_ON
    text = f"{name} {'makes a noise' if heard else 'keeps quiet'}: {rolled_against(roll, QUIET_ON)}."
    game.tell(Listened(rule=Rule.RUMMAGE_NOISE, text=text, character=hunter.id, roll=roll, heard=heard))
    if heard:
        reveal(game, [hunter], Rule.RUMMAGE_NOISE)


def check_drop(game: Xenohunters, drop: Drop) -> None:
    hunter = require_actor(game, drop, HUNTERS, paid=False, rule=Rule.GEAR_NO_XENOS)
    require_cards(game, hunter, [drop.card], Rule.GEAR_DROP)


def apply_drop(game: Xenohunters, drop: Drop) -> None:
    discard(game, game.character(drop.character), [drop.card], Rule.GEAR_DROP)


def legal_drops(game: Xenohunters, player: str) -> Iterator[Drop]:
    for hunter in actors(game, player, HUNTERS, paid=False):
        for card in dict.fromkeys(hunter.hand):
            yield Drop(player=player, character=hunter.id, card=card)


RUMMAGE = ActionRule(Rummage, apply_rummage, check=check_rummage, candidates=by_each_hunter(Rummage))
DROP = ActionRule(Drop, apply_drop, check=check_drop, legal=legal_drops)


def check_give(game: Xenohunters, give: Give) -> None:
    giver = require_actor(game, give, HUNTERS, paid=False, rule=Rule.GEAR_NO_XENOS)
    check_gifts(game, giver, [Gift(to=give.to, cards=give.cards)])
    ally = game.character(give.to)
    if _has_just_given(game, giver, ally):
        detail = f"{game.name(giver)} cannot give to {game.name(ally)} again until someone has paid for an action."
        raise Illegal(Rule.GEAR_GIVE_DETAILS, detail)
    if not _is_at_hand(game, giver, ally):
        detail = f"{game.name(giver)} and {game.name(ally)} must share a square, or be visible and side by side."
        raise Illegal(Rule.GEAR_GIVE_DETAILS, detail)


def apply_give(game: Xenohunters, give: Give) -> None:
    _hand_over(game, game.character(give.character), game.character(give.to), give.cards, Rule.GEAR_GIVE)


def legal_gives(game: Xenohunters, player: str) -> Iterator[Give]:
    for giver in actors(game, player, HUNTERS, paid=False):
        for ally in game.hunters:
            if ally is not giver and _is_at_hand(game, giver, ally) and not _has_just_given(game, giver, ally):
                for count in range(1, game.room_in_hand(ally) + 1):
                    for cards in dict.fromkeys(combinations(sorted(giver.hand), count)):
                        yield Give(player=player, character=giver.id, to=ally.id, cards=list(cards))


def check_gifts(game: Xenohunters, giver: Character, gifts: Sequence[Gift]) -> None:
    """Everything about gifts except whether the hunters meet, which may be a secret."""
    if gifts and not game.is_hunter(giver):
        raise Illegal(Rule.GEAR_NO_XENOS, f"{game.name(giver)} has no equipment to give.")
    for index, gift in enumerate(gifts):
        ally = require_living(game, gift.to, Rule.GEAR_GIVE)
        name = game.name(ally)
        if not game.is_hunter(ally):
            raise Illegal(Rule.GEAR_NO_XENOS, f"{name} cannot hold equipment.")
        if ally is giver or not gift.cards:
            raise Illegal(Rule.GEAR_GIVE, "A gift is at least one card, for another hunter.")
        if any(earlier.to == gift.to for earlier in gifts[:index]):
            raise Illegal(Rule.GEAR_GIVE_DETAILS, f"One move can carry only one gift for {name}.")
        if len(gift.cards) > (room := game.room_in_hand(ally)):
            raise Illegal(Rule.GEAR_CARRY, f"{name} has room for {counted(room, 'card')}, not {len(gift.cards)}.")
    require_cards(game, giver, [card for gift in gifts for card in gift.cards], Rule.GEAR_GIVE)


def give_in_passing(
    game: Xenohunters, giver: Character, gifts: Sequence[Gift], trail: Sequence[str], seen_on: Sequence[str]
) -> None:
    for gift in gifts:
        ally = game.character(gift.to)
        if _meets(game, ally, trail, seen_on):
            _hand_over(game, giver, ally, gift.cards, Rule.GEAR_GIVE_IN_PASSING)


def _meets(game: Xenohunters, ally: Character, trail: Sequence[str], seen_on: Sequence[str]) -> bool:
    beside = game.layout.beside[place_of(ally)]
    return ally.at in trail or (is_visible(ally) and any(square in beside for square in seen_on))


def _is_at_hand(game: Xenohunters, giver: Character, ally: Character) -> bool:
    here = [place_of(giver)]
    return _meets(game, ally, here, here if is_visible(giver) else [])


def _has_just_given(game: Xenohunters, giver: Character, ally: Character) -> bool:
    return Handover(from_=giver.id, to=ally.id) in game.state.gifts


def _hand_over(game: Xenohunters, giver: Character, ally: Character, cards: Sequence[str], rule: Rule) -> None:
    for card in cards:
        giver.hand.remove(card)
    take(game, ally, cards)
    game.state.gifts.append(Handover(from_=giver.id, to=ally.id))
    text = f"{game.name(giver)} gives {game.name(ally)} {counted(len(cards), 'card')}."
    game.tell(Gave(rule=rule, text=text, character=giver.id, target=ally.id, count=len(cards)))
    show(game, [giver, ally], cards, rule)


GIVE = ActionRule(Give, apply_give, check=check_give, legal=legal_gives)
