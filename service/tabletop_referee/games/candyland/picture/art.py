"""Sweets, pawns, and the sign that goes with each colour of the track."""

from collections.abc import Iterable
from colorsys import hls_to_rgb
from typing import NamedTuple
from zlib import crc32

from tabletop_referee.drawing.geometry import polar
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import INK, WHITE, ink_on
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import Art, Child, Markup, Value, circle, ellipse, line, path, rect, through

MAT = "#cdeccb"
ICING = "#fffaf0"
PINK = "#ffd3e4"
BISCUIT = "#b9773e"

_COLOURS = {
    "red": "#e23d42",
    "purple": "#9358c9",
    "yellow": "#fbd63c",
    "blue": "#3484de",
    "orange": "#fb9a32",
    "green": "#2f9e55",
    "pink": "#f78fb9",
    "brown": "#8a5a30",
    "black": "#30333a",
    "white": "#f1f1ec",
    "grey": "#9aa1a9",
    "gray": "#9aa1a9",
    "beige": "#e3d3ae",
    "cyan": "#45d0e6",
    "gold": "#dcae2c",
    "indigo": "#4a3fb0",
    "lime": "#a4dd3c",
    "magenta": "#d63bb3",
    "maroon": "#852338",
    "mauve": "#c79bd1",
    "navy": "#203a78",
    "olive": "#7c8330",
    "silver": "#c6ccd3",
    "teal": "#168c8c",
    "turquoise": "#3fd1bd",
    "violet": "#a968e6",
}
_SIGNS = (
    "M0 6C-10-1-5-9 0-3.5 5-9 10-1 0 6z",
    "M0-6.5L6 0 0 6.5-6 0z",
    through(polar(3 if point % 2 else 7, point * 36 - 90) for point in range(10)) + "z",
    "M-5.3 0a5.3 5.3 0 1 0 10.6 0 5.3 5.3 0 1 0-10.6 0z",
    "M0-6l6.5 11h-13z",
    "M-4.7-4.7h9.4v9.4h-9.4z",
    "M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z",
    "M-6.5-2.5h13v5h-13z",
)
_PAWN = (
    "M-6-9a8.5 8.5 0 1 1 12 0h8a4.5 4.5 0 0 1 0 9H10l5 13a5 5 0 0 1-9 4L0 11l-6 6a5 5 0 0 1-9-4l5-13h-4"
    "a4.5 4.5 0 0 1 0-9z"
)
_EDGE: dict[str, Value] = {"stroke": "#6b3b2a", "stroke_width": 1.2}
_SWEETS: dict[str, Child] = {
    "heart": path("M0 13C-23-3-10-19 0-7 10-19 23-3 0 13z", "#f2548b", **_EDGE),
    "cane": (
        line("M5 14V-6a6.5 6.5 0 0 0-13 0", "#6b3b2a", 8),
        line("M5 14V-6a6.5 6.5 0 0 0-13 0", WHITE, 6),
        line("M5 14V-6a6.5 6.5 0 0 0-13 0", "#e23d42", 6, stroke_dasharray="4 4", stroke_linecap="butt"),
    ),
    "ginger": (path(_PAWN, BISCUIT, transform="translate(0 2) scale(.68)", **_EDGE), line("M0 0v.1M0 5v.1", WHITE, 3)),
    "gumdrop": (
        path("M-13 11C-13-18 13-18 13 11q-13 4-26 0z", "#9358c9", **_EDGE),
        line("M-5-2v.1M3-5v.1M6 3v.1M-1 5v.1M-8 7v.1", WHITE, 2),
    ),
    "peanut": (
        path("M0-4C8-17 21-3 8 3 4 4 3 4 1 8-6 20-20 5-7 0q5-1 7-4z", "#e3b36b", transform="translate(0 -2)", **_EDGE),
        line("M7-6v.1M-5 5v.1M2-1v.1", "#6b3b2a", 1.6),
    ),
    "lollipop": (
        line("M0 4v12", "#6b3b2a", 2.5),
        circle(0, -4, 11, "#f2548b", **_EDGE),
        line("M0-4a2 2 0 0 1 4 0 4 4 0 0 1-8 0 6 6 0 0 1 12 0", WHITE, 2, transform="translate(-1 0)"),
    ),
    "cone": (
        path("M-8-1L0 17 8-1z", "#e3b36b", **_EDGE),
        path("M-9 0c-7-19 25-19 18 0q-9 3-18 0z", "#9fe3e8", **_EDGE),
    ),
    "cherry": (
        line("M-7 3Q-4-8 4-13 4-4 7 4", "#2c7a3f", 2),
        [circle(x, y, 6.5, "#d6203a", **_EDGE) for x, y in ((-7, 6), (7, 8))],
    ),
    "swamp": (
        path("M-14 5C-16-6-5-3-2-8 6-14 17-3 14 5 11 14-11 14-14 5z", "#5c3420"),
        line("M-6 3v.1M4-3v.1M6 6v.1", "#c58c5c", 3.5),
    ),
    "sweet": (
        path("M-6 0l-10-7v14zM6 0l10-7v14z", "#5cc3d6", **_EDGE),
        ellipse(0, 0, 9.5, 8, "#f2548b", **_EDGE),
        line("M-4-5l3 10M2-6l3 10", WHITE, 1.8),
    ),
}
_SWEET_FOR_WORD = {
    "heart": "heart",
    "mint": "cane",
    "cane": "cane",
    "ginger": "ginger",
    "gum": "gumdrop",
    "jolly": "gumdrop",
    "nut": "peanut",
    "loll": "lollipop",
    "cream": "cone",
    "frost": "cone",
    "cherry": "cherry",
    "plum": "cherry",
    "swamp": "swamp",
}

ART = Art(
    "candyland",
    {
        **_SWEETS,
        "home": (
            rect(-20, -5, 40, 28, BISCUIT, rx=2, **_EDGE),
            path("M-27-3L0-28 27-3q-4.5 6-9 0-4.5 6-9 0-4.5 6-9 0-4.5 6-9 0-4.5 6-9 0-4.5 6-9 0z", "#f78fb9", **_EDGE),
            path("M-6 23V12a6 6 0 0 1 12 0v11z", ICING),
            line("M-13 9v.1M13 9v.1M0-14v.1", ICING, 6),
        ),
        "until-terrain": (circle(0, 0, 8, INK, stroke=WHITE, stroke_width=1.5), line("M-3-3l6 6M3-3l-6 6", WHITE, 2)),
        "one-turn": (circle(0, 0, 8, INK, stroke=WHITE, stroke_width=1.5), line("M-2.2-3v6M2.2-3v6", WHITE, 2)),
        "onward": path("M-16 3H2v-8l16 13L2 21v-8h-18z", PINK),
        "tree": (line("M0 0v13", "#a5cfa3", 2.5), circle(0, -5, 9, "#b4deb2"), circle(0, -5, 4, MAT)),
        "hill": path("M-19 11C-18-12 2-12 3 11zM5 11C6-3 19-3 20 11z", "#b4deb2"),
    },
)


class Flavour(NamedTuple):
    """How one terrain looks."""

    colour: str
    sign: Markup


def flavours(terrains: Iterable[str]) -> dict[str, Flavour]:
    """Any name gets a colour, and a sign that no other has: a shape while they last, and then a number."""
    order = {name: rank for rank, name in enumerate(_COLOURS)}
    found = {}
    for index, name in enumerate(sorted(dict.fromkeys(terrains), key=lambda name: order.get(name, len(order)))):
        colour = _COLOURS.get(name) or _invented(index)
        ink = ink_on(colour)
        sign = path(_SIGNS[index], ink) if index < len(_SIGNS) else centred(f"#{index + 1}", 0, 0, 11, ink)
        found[name] = Flavour(colour, sign)
    return found


def _invented(index: int) -> str:
    # Steps of the golden angle keep any run of hues well apart.
    channels = hls_to_rgb((0.47 + index * 0.381966) % 1, 0.62, 0.6)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def sweet_for(name: str) -> str:
    """The glyph that suits a named space."""
    suited = (sweet for word, sweet in _SWEET_FOR_WORD.items() if word in name)
    return next(suited, ("sweet", "lollipop", "gumdrop", "cane")[crc32(name.encode()) % 4])


def pawn(colour: str, label: object) -> Child:
    rim = path(_PAWN, WHITE, stroke=INK, stroke_width=7)
    face = line("M-3-16v.1M3-16v.1", ink_on(colour), 2.4), centred(label, 0, 1, 14, ink_on(colour))
    return rim, decoration(path(_PAWN, colour, stroke=WHITE, stroke_width=3, paint_order="stroke"), face)
