"""The track and deck, checked for sense and laid out for play."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from tabletop_referee import Impossible
from tabletop_referee.toolkit import Boards, flag, require_distinct, separately, spaced, titled
from tabletop_schemas.candyland.components import MAX_CARDS, Card, Components, Space

from .rules import Rule

_START = Space(name="start")
_MULTIPLES = ("", "double-", "triple-", "quadruple-")
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Board:
    spaces: list[Space]
    """By number, from the start at 0 to home."""
    named: dict[str, int]
    coloured: dict[str, list[int]]
    """The numbers of each colour's spaces, home left out."""
    cards: dict[str, Card]
    deck: list[str]
    card_order: dict[str, int]
    home: int


def card_name(card: Card) -> str:
    return card.name or f"{_MULTIPLES[(card.count or 1) - 1]}{card.terrain}"


def card_in_words(card: Card) -> str:
    """`double red`, `Candy Hearts`."""
    return titled(card.name) if card.name else spaced(card_name(card))


def build(components: Components) -> Board:
    track = components.track
    if len(track) < 2:
        raise Impossible("/track", "A track needs at least one space before home.")
    require_distinct((space.name for space in track), "/track/{}/name")
    named = {space.name: number for number, space in enumerate(track, 1) if space.name}
    coloured: dict[str, list[int]] = {}
    for number, space in enumerate(track[:-1], 1):
        if space.terrain:
            coloured.setdefault(space.terrain, []).append(number)

    separately(_check_deck, components.deck, named, coloured)
    colours_in_deck = {card.terrain for card in components.deck if card.terrain}
    for number in range(1, len(track) + 1):
        separately(_check_space, track, number, colours_in_deck)

    cards = {card_name(card): card for card in components.deck}
    deck = [name for name, card in cards.items() for _ in range(card.copies)]
    card_order = {name: index for index, name in enumerate(cards)}
    return Board([_START, *track], named, coloured, cards, deck, card_order, home=len(track))


def _check_deck(deck: list[Card], named: dict[str, int], coloured: dict[str, list[int]]) -> None:
    for index, card in enumerate(deck):
        place = f"/deck/{index}"
        if (card.terrain is None) == (card.name is None) or (card.name and card.count):
            flag(place, "A card has either a terrain and a count, or a name.")
        elif card.name and card.name not in named:
            flag(f"{place}/name", f"No space is named {card.name}.", Rule.DIRECT_NAMED_SPACE)
        elif card.terrain and card.terrain not in coloured:
            flag(f"{place}/terrain", f"No space before home is {card.terrain}.", Rule.COST_MATCHING)
        elif len(card_name(card)) > _LONGEST_NAME:
            flag(f"{place}/terrain", f"{card_name(card)} is longer than {_LONGEST_NAME} characters.")
    require_distinct(map(card_name, deck), "/deck/{}")
    if not any(card.terrain for card in deck):
        flag("/deck", "A deck needs at least one colour card.")
    if (size := sum(card.copies for card in deck)) > MAX_CARDS:
        flag("/deck", f"A deck holds at most {MAX_CARDS} cards, not {size}.")


def _check_space(track: list[Space], number: int, colours_in_deck: set[str]) -> None:
    space, place, home = track[number - 1], f"/track/{number - 1}", len(track)
    if number == home:
        if space.shortcut is not None or space.sticky:
            flag(place, "Home can be neither sticky nor the entrance of a shortcut.", Rule.MOVE_HOME)
        return
    if not space.terrain and not space.name:
        flag(place, f"Space {number} needs a terrain, a name or both.")
    elif space.sticky and space.terrain not in colours_in_deck:
        reason = f"Space {number} is sticky, so it needs a colour that is in the deck."
        flag(f"{place}/sticky", reason, Rule.STICKY_UNTIL_COLOUR)
    if space.shortcut is not None and (reason := _shortcut_fault(track, number, space.shortcut)):
        flag(f"{place}/shortcut", reason, Rule.SHORTCUT_TAKE)


def _shortcut_fault(track: list[Space], entrance: int, exit_: int) -> str:
    if not entrance < exit_ <= len(track):
        return f"The shortcut from {entrance} must lead forward to a space up to {len(track)}, not to {exit_}."
    if track[entrance - 1].sticky:
        return f"Space {entrance} cannot be both sticky and the entrance of a shortcut."
    if track[exit_ - 1].sticky or track[exit_ - 1].shortcut is not None:
        return f"The shortcut from {entrance} ends on {exit_}, which is sticky or starts another shortcut."
    return ""


def vet(components: Components, board: Board) -> None:
    """A deck cut down to a few colours is meant. One that lacks a single colour, or nearly has it, is not."""
    drawn = {card.terrain for card in components.deck if card.terrain}
    undrawn = {space.terrain for space in components.track[:-1] if not space.name} - drawn
    for index, space in enumerate(components.track[:-1]):
        if space.terrain in drawn or space.name in board.cards:
            continue
        alike = get_close_matches(space.terrain or "", drawn, 1, 0.75)
        if alike or undrawn == {space.terrain}:
            advice = f"Did you mean {alike[0]}?" if alike else "Add a card, or give the space a name in its place."
            flag(f"/track/{index}/terrain", f"No card is {space.terrain}, so no unit can stop here. {advice}")
        elif space.shortcut:
            flag(f"/track/{index}/shortcut", "No card can stop a unit on this entrance.", Rule.SHORTCUT_TAKE)


BOARDS = Boards(Path(__file__).parent / "boards", ("rulebook", "1962", "1984", "2004"), Components, build, vet)
