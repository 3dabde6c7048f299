"""The whole picture: a title and a status line, the board on its mat, and panels below."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tabletop_referee.drawing.layouts import Box
from tabletop_referee.drawing.lettering import SANS, SERIF, fitted, text, width_of
from tabletop_referee.drawing.palette import CHALK, GOLD, PAPER, TABLE, WHITE, mixed
from tabletop_referee.drawing.panels import GAP, WIDTH, Panel
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import Art, Child, Markup, Point, element, joined, moved, rect
from tabletop_referee.engine.prose import listed

_MARGIN = 16
_HEADER = 74
_INSET = 8
_LARGEST_SCALE = 1.6


class Heading(NamedTuple):
    title: str
    progress: str
    """Such as the round."""
    status: str
    """Who is to act, or how the game ended."""
    viewer: str | None


def on_mat(drawing: Child, box: Box, colour: str, tallest: float = 580) -> Panel:
    """A board of any size, scaled to fit and centred."""
    scale = min((WIDTH - 2 * _INSET) / box.width, (tallest - 2 * _INSET) / box.height, _LARGEST_SCALE)
    height = box.height * scale + 2 * _INSET
    corner = Point((WIDTH - box.width * scale) / 2 - box.x * scale, _INSET - box.y * scale)
    mat = decoration(rect(0, 0, WIDTH, height, colour, rx=14, stroke=mixed(colour, WHITE, 0.2), stroke_width=2))
    return Panel(joined((mat, moved(corner, drawing, scale=scale))), height)


def framed(heading: Heading, art: Art, panels: Iterable[Panel]) -> Markup:
    stacked, top = [], float(_HEADER)
    for panel in panels:
        stacked.append(moved(Point(_MARGIN, top), panel.markup))
        top += panel.height + GAP + 2
    width, height = WIDTH + 2 * _MARGIN, round(top + 2)
    seen = "Spectator's view" if heading.viewer is None else f"Seen by {heading.viewer}"
    return element(
        "svg",
        element("title", heading.title),
        element("desc", f"{heading.progress}. {heading.status}. {seen}."),
        art.definitions,
        decoration(rect(0, 0, width, height, TABLE, rx=18), _header(heading, seen)),
        stacked,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        # The role img would hide the cells and pieces from a screen reader.
        role="group",
        aria_label=f"{heading.title}: {heading.status}",
        font_family=SANS,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _header(heading: Heading, seen: str) -> Child:
    left, right = _MARGIN + 2, _MARGIN + WIDTH - 2
    seen = fitted(seen, 170, 15)
    return (
        text(heading.title, left, 26, 25, PAPER, True, font_family=SERIF),
        text(fitted(heading.progress, 330, 17, True), right, 27, 17, PAPER, True, text_anchor="end"),
        text(fitted(heading.status, WIDTH - 24 - width_of(seen, 15), 19, True), left, 55, 19, GOLD, True),
        text(seen, right, 55, 15, CHALK, text_anchor="end"),
    )


def short(player: str) -> str:
    """A name that leaves room for the rest of a status line."""
    return fitted(player, 160, 19, bold=True)


def seats(players: Sequence[str]) -> str:
    """Their names, or their number if the names would crowd out the rest of a status line."""
    names = listed(map(short, players))
    return names if width_of(names, 19, bold=True) <= 340 else f"{len(players)} players"


def victory(winners: Sequence[str]) -> str:
    if not winners:
        return "Game over: nobody wins"
    return f"Game over: {seats(winners)} {'wins' if len(winners) == 1 else 'win'}"
