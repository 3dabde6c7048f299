"""The phrases that labels, cards and the guide share."""

from collections.abc import Iterable

from tabletop_referee.toolkit import listed, sentence, titled, winning_faces
from tabletop_schemas.xenohunters.state import Character

from ..actions.hiding import stance_of
from ..board import ALIEN, EGG, SEAL
from ..position import Xenohunters, is_hidden, whereabouts, worded


def called(table: Xenohunters, character: Character) -> str:
    """A character's name in the middle of a sentence."""
    return "the Alien" if character.id == ALIEN else table.name(character)


def all_called(table: Xenohunters, characters: Iterable[Character]) -> str:
    return listed(called(table, character) for character in characters)


def subject(table: Xenohunters, character: Character) -> str:
    return sentence(called(table, character))


def card_name(table: Xenohunters, card: str) -> str:
    """A card's title, told apart from any other that custom components give the same."""
    title = table.title(card)
    is_shared = any(other != card and table.title(other) == title for other in table.board.cards)
    return f"{title} ({titled(card)})" if is_shared else title


def landmark(table: Xenohunters, place: str) -> str:
    """A place, with what a player would go there for."""
    layout = table.layout
    if place in layout.icons:
        return f"{place} ({titled(layout.icons[place])} icon)"
    for kind, places in (
        ("Vent", layout.vents),
        ("Warp Console", layout.consoles),
        ("Reactor", layout.reactors),
        ("door", layout.doors),
    ):
        if place in places:
            return f"{place} ({kind})"
    return f"{place} (aboard)" if layout.is_aboard(place) else worded(place)


def victim(table: Xenohunters, at: str | None, target: str | None) -> str:
    """What an attack is aimed at."""
    if target is None:
        return f"whatever is {whereabouts(str(at))}"
    if target in (EGG, SEAL):
        return f"the {target} {whereabouts(str(at))}"
    return called(table, table.character(target))


def chance_to_hit(table: Xenohunters, attacker: Character, damage: int) -> str:
    hits = "cannot miss" if attacker.focused else f"hits on {winning_faces(table.sheet(attacker).aim)}"
    return f"{hits}, for {damage} damage"


def exposure(table: Xenohunters, character: Character) -> str | None:
    """The warning for an action that makes its actor visible."""
    if not is_hidden(character):
        return None
    stance = stance_of(table, character)
    aside = "" if stance == character.at else f", and gives way to {stance} first"
    return f"{subject(table, character)} comes out of hiding{aside}."
