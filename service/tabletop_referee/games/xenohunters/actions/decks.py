"""The four decks. A state lists only the hands and the cards put under: the rest are on top, in no order."""

from collections import Counter
from collections.abc import Sequence

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted, listed, titled
from tabletop_schemas.xenohunters.components import DeckId
from tabletop_schemas.xenohunters.events import CardsShown, Discarded, Drew
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters
from ..rules import Rule


def held(game: Xenohunters) -> list[str]:
    return [card for character in game.state.characters for card in character.hand]


def deck_size(game: Xenohunters, deck: DeckId) -> int:
    return game.board.deck_sizes[deck] - sum(game.board.cards[card].deck == deck for card in held(game))


def require_cards(game: Xenohunters, hunter: Character, cards: Sequence[str], rule: Rule) -> None:
    for card in cards:
        if (has := hunter.hand.count(card)) < (wanted := cards.count(card)):
            shortfall = f"{has} of {card}, not {wanted}" if has else f"no {card}"
            raise Illegal(rule, f"{game.name(hunter)} holds {shortfall}.")


def draw(game: Xenohunters, hunter: Character, deck: DeckId, rule: Rule) -> None:
    state, cards, name = game.state, game.board.cards, game.name(hunter)
    elsewhere = Counter([*held(game), *state.under])
    on_top = [card.id for card in cards.values() if card.deck == deck for _ in range(card.copies - elsewhere[card.id])]
    if on_top:
        purpose = f"{name} draws from the {titled(deck)} deck"
        card = game.chance.pick(on_top, rule, purpose, by=hunter.player, seen_by=game.confidants(hunter), secret=True)
    else:
        card = next(card for card in state.under if cards[card].deck == deck)
        state.under.remove(card)
    take(game, hunter, [card])
    game.tell(Drew(rule=rule, text=f"{name} draws from the {titled(deck)} deck.", character=hunter.id, deck=deck))
    show(game, [hunter], [card], rule)


def take(game: Xenohunters, hunter: Character, cards: Sequence[str]) -> None:
    hunter.hand = sorted([*hunter.hand, *cards], key=game.board.card_order.__getitem__)


def put_under(game: Xenohunters, hunter: Character, card: str) -> None:
    hunter.hand.remove(card)
    game.state.under.append(card)


def discard(game: Xenohunters, hunter: Character, cards: Sequence[str], rule: Rule) -> None:
    """Put cards under their decks face down."""
    for deck in game.board.deck_sizes:
        if of_deck := [card for card in cards if game.board.cards[card].deck == deck]:
            for card in of_deck:
                put_under(game, hunter, card)
            text = f"{game.name(hunter)} puts {counted(len(of_deck), 'card')} under the {titled(deck)} deck."
            game.tell(Discarded(rule=rule, text=text, character=hunter.id, deck=deck, count=len(of_deck)))
            show(game, [hunter], of_deck, rule)


def show(game: Xenohunters, hunters: Sequence[Character], cards: Sequence[str], rule: Rule) -> None:
    """Tell these hunters' seats which cards the first of them has just handled. It reads on from the public event."""
    text = f"{'It is' if len(cards) == 1 else 'They are'} {listed(map(game.title, cards))}."
    seen_by = game.confidants(*hunters)
    game.tell(CardsShown(rule=rule, text=text, seen_by=seen_by, character=hunters[0].id, cards=list(cards)))
