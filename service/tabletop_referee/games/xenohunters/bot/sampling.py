"""Guessing what a seat cannot see: where the hidden are, and what the hunters hold."""

from collections import Counter
from random import Random

from tabletop_referee import Sight
from tabletop_referee.toolkit import explore
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import Character, State
from tabletop_schemas.xenohunters.view import View

from ..board import Board
from ..position import Xenohunters
from ..view import as_known


def sample(sight: Sight[View, Board], rng: Random) -> State:
    """A state that gives this view. A view has no memory of the cards put under a deck, so none are."""
    table = as_known(sight.view, sight.board)
    own = {hunter.at for hunter in table.hunters if hunter.player == sight.player}
    for character in table.state.characters:
        if character.status == "hidden" and character.at is None:
            # Hunters know who shares their square, and so also who does not.
            character.at = _hideout(table, character, own if table.is_hunter(character) else set(), rng)
    _deal(table, sight.view, rng)
    return table.state


def _hideout(table: Xenohunters, character: Character, ruled_out: set[str | None], rng: Random) -> str:
    """Within a Sneak of where it was last placed, if it can be."""
    layout, possible = table.layout, table.walkable & table.layout.station
    near: list[str] = []
    if character.last_seen:
        start, speed = rng.choice(character.last_seen), table.sheet(character).speed
        near += explore(start, lambda place: filter(possible.__contains__, layout.beside[place]), speed)
    for places in (near, layout.order):
        if open_places := [place for place in places if place in possible and place not in ruled_out]:
            return rng.choice(open_places)
    return DUCTS


def _deal(table: Xenohunters, view: View, rng: Random) -> None:
    """The decks' sizes tell how many cards of each are in the hands that the seat cannot see."""
    board, known = table.board, Counter(card for each in view.characters for card in each.hand)
    held: list[str] = []
    for deck in view.decks:
        cards = (card for card in board.cards.values() if card.deck == deck.id)
        unseen = [card.id for card in cards for _ in range(card.copies - known[card.id])]
        held += [unseen.pop(rng.randrange(len(unseen))) for _ in range(len(unseen) - deck.size)]
    rng.shuffle(held)
    for character, seen in zip(table.state.characters, view.characters, strict=True):
        if seen.hand_size > len(seen.hand):
            character.hand = sorted((held.pop() for _ in range(seen.hand_size)), key=board.card_order.__getitem__)
