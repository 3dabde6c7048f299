"""The whole picture: a title and a status line, the board on its mat, and panels below."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.lettering import SANS, centred, fitted, text, width_of
from tabletop_referee.drawing.palette import CHALK, GOLD, PAPER, TABLE, WHITE, mixed
from tabletop_referee.drawing.panels import GAP, WIDTH, Panel, Part
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import Child, Markup, Point, element, group, joined, moved, rect, transform
from tabletop_referee.engine.prose import listed
from tabletop_referee.scene import Glyphs

FACE = Box(-45, -60, 90, 120)
BLANK = Box(0, 0, 800, 600)

_MARGIN = 16
_HEADER = 74
_INSET = 8
_LARGEST_SCALE = 1.6
_FELT = "#1f5c43"


class Heading(NamedTuple):
    title: str
    progress: str
    """Such as the round."""
    status: str
    """Who is to act, or how the game ended."""
    viewer: str | None


def on_mat(drawing: Child, box: Box, colour: str, tallest: float = 580) -> Panel:
    """A board of any size, scaled to fit and centred."""
    scale = _scale(box, tallest)
    height = box.height * scale + 2 * _INSET
    corner = Point((WIDTH - box.width * scale) / 2 - box.x * scale, _INSET - box.y * scale)
    mat = decoration(rect(0, 0, WIDTH, height, colour, rx=14, stroke=mixed(colour, WHITE, 0.2), stroke_width=2))
    width = box.width * scale + 2 * _INSET
    board = joined((mat, moved(corner, drawing, scale=scale)))
    return Panel([Part("board", "Board", board, Box((WIDTH - width) / 2, 0, width, height))], height)


def mat_around(box: Box, tallest: float) -> Box:
    """What the `board` part shows of a board that `on_mat` drew, in the board's own units."""
    inset = _INSET / _scale(box, tallest)
    return Box(box.x - inset, box.y - inset, box.width + 2 * inset, box.height + 2 * inset)


def _scale(box: Box, tallest: float) -> float:
    return min((WIDTH - 2 * _INSET) / box.width, (tallest - 2 * _INSET) / box.height, _LARGEST_SCALE)


def seen_by(viewer: str | None) -> str:
    return "Spectator's view" if viewer is None else f"Seen by {viewer}"


def framed(heading: Heading, art: Glyphs, panels: Iterable[Panel], faces: Mapping[str, Child] | None = None) -> Markup:
    """`faces` are the cards that a roll can give, by its `result`, for a page to show. Each fills `FACE`."""
    stacked, top = [], float(_HEADER)
    for panel in panels:
        stacked += [_placed(part, Point(_MARGIN, top)) for part in panel.parts]
        top += panel.height + GAP + 2
    width, height = WIDTH + 2 * _MARGIN, round(top + 2)
    seen = seen_by(heading.viewer)
    return element(
        "svg",
        element("title", heading.title),
        element("desc", f"{heading.progress}. {heading.status}. {seen}."),
        art.definitions,
        element("defs", (group(face, data_face=name, data_box=FACE.written) for name, face in (faces or {}).items())),
        decoration(rect(0, 0, width, height, TABLE, rx=18)),
        _placed(Part("heading", heading.title, _header(heading, seen), Box(0, 0, width, _HEADER)), Point(0, 0)),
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


def _placed(part: Part, corner: Point) -> Markup:
    box = part.box._replace(x=part.box.x + corner.x, y=part.box.y + corner.y)
    return group(
        part.markup, data_part=part.name, data_box=box.written, aria_label=part.label, transform=transform(corner)
    )


def _header(heading: Heading, seen: str) -> Markup:
    left, right = _MARGIN + 2, _MARGIN + WIDTH - 2
    seen = fitted(seen, 170, 15)
    progress = fitted(heading.progress, 330, 17, True)
    return decoration(
        text(fitted(heading.title, WIDTH - 24 - width_of(progress, 17, True), 25, True), left, 26, 25, PAPER, True),
        text(progress, right, 27, 17, PAPER, True, text_anchor="end"),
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
    """The status line of a finished game."""
    if not winners:
        return "Game over: nobody wins"
    return f"Game over: {seats(winners)} {'wins' if len(winners) == 1 else 'win'}"


def blank_mat(title: str) -> Markup:
    """What stands in for the board of a game that has none."""
    name = centred(fitted(title, 720, 56, True), 400, 300, 56, mixed(_FELT, WHITE, 0.25))
    mat = rect(0, 0, 800, 600, _FELT), rect(16, 16, 768, 568, "none", rx=14, stroke=mixed(_FELT, WHITE, 0.25))
    return element("svg", mat, name, xmlns="http://www.w3.org/2000/svg", viewBox=BLANK.written, font_family=SANS)
