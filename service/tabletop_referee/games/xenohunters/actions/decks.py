"""The four decks. A state lists only the hands and the cards put under: the rest are on top, in no order."""

from collections import Counter
from collections.abc import Sequence

from tabletop_referee import Illegal
from tabletop_referee.toolkit import titled
from tabletop_schemas.xenohunters.components import DeckId
from tabletop_schemas.xenohunters.events import CardsShown, Discarded, Drew
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters
from ..rules import Rule


def held(table: Xenohunters) -> list[str]:
    return [card for character in table.state.characters for card in character.hand]


def deck_size(table: Xenohunters, deck: DeckId) -> int:
    return table.board.deck_sizes[deck] - sum(table.board.cards[card].deck == deck for card in held(table))


def require_cards(table: Xenohunters, hunter: Character, cards: Sequence[str], rule: Rule) -> None:
    for card in cards:
        if (has := hunter.hand.count(card)) < (wanted := cards.count(card)):
            shortfall = f"{has} of {card}, not {wanted}" if has else f"no {card}"
            raise Illegal(rule, f"{table.name(hunter)} holds {shortfall}.")


def draw(table: Xenohunters, hunter: Character, deck: DeckId, rule: Rule) -> None:
    state, cards = table.state, table.board.cards
    elsewhere = Counter([*held(table), *state.under])
    on_top = [card.id for card in cards.values() if card.deck == deck for _ in range(card.copies - elsewhere[card.id])]
    if on_top:
        purpose, seen_by = f"{table.name(hunter)} draws from the {titled(deck)} deck", table.confidants(hunter)
        card = table.draw(rule, on_top, purpose, by=hunter.player, seen_by=seen_by, order=table.board.card_order.get)
    else:
        card = next(card for card in state.under if cards[card].deck == deck)
        state.under.remove(card)
    take(table, hunter, [card])
    table.tell(Drew(rule=rule, character=hunter.id, deck=deck))
    show(table, [hunter], [card], rule)


def take(table: Xenohunters, hunter: Character, cards: Sequence[str]) -> None:
    hunter.hand = sorted([*hunter.hand, *cards], key=table.board.card_order.__getitem__)


def put_under(table: Xenohunters, hunter: Character, card: str) -> None:
    hunter.hand.remove(card)
    table.state.under.append(card)


def discard(table: Xenohunters, hunter: Character, cards: Sequence[str], rule: Rule) -> None:
    """Put cards under their decks face down."""
    for deck in table.board.deck_sizes:
        if of_deck := [card for card in cards if table.board.cards[card].deck == deck]:
            for card in of_deck:
                put_under(table, hunter, card)
            table.tell(Discarded(rule=rule, character=hunter.id, deck=deck, count=len(of_deck)))
            show(table, [hunter], of_deck, rule)


def show(table: Xenohunters, hunters: Sequence[Character], cards: Sequence[str], rule: Rule) -> None:
    """Tell these hunters' seats which cards the first of them has just handled."""
    table.tell(CardsShown(rule=rule, character=hunters[0].id, cards=list(cards)), seen_by=table.confidants(*hunters))
