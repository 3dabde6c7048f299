"""The colours that all the pictures share."""

from collections.abc import Sequence
from itertools import cycle

TABLE = "#1b2430"
INK = "#1f2733"
SOFT_INK = "#535d6b"
PAPER = "#fbf5e6"
DULL_PAPER = "#b9bcbc"
CHALK = "#c3ccd8"
GOLD = "#ffc83d"
DANGER = "#cf2f35"
WHITE = "#ffffff"

_SEATS = {
    "red": "#d63a3a",
    "blue": "#2a6fd6",
    "green": "#1e8747",
    "yellow": "#f5c518",
    "purple": "#8a4fc7",
    "orange": "#f58a2b",
    "white": "#f2f2ee",
    "black": "#3a3d45",
}


def named_colour(name: str) -> str:
    return _SEATS[name]


def seat_colours(players: Sequence[str]) -> dict[str, str]:
    """A player who is named for a colour has that colour, and the others take the rest in seat order."""
    free = dict(_SEATS)
    named = {player: free.pop(player.lower()) for player in players if player.lower() in free}
    rest = cycle(free.values() or _SEATS.values())
    return {player: named.get(player) or next(rest) for player in players}


def ink_on(colour: str) -> str:
    """Dark or white, whichever reads better on the colour."""
    red, green, blue = _channels(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else WHITE


def mixed(colour: str, other: str, share: float) -> str:
    """The colour, with a share of the other in it."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(own + (added - own) * share):02x}" for own, added in pairs)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))
