"""The track: its spaces, their signposts and the shortcuts."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from tabletop_referee.drawing.lettering import centred, fitted, text, width_of
from tabletop_referee.drawing.palette import GOLD, WHITE, ink_on
from tabletop_referee.drawing.parts import arrowhead, decoration, plate
from tabletop_referee.drawing.svg import Child, Markup, Point, circle, line, moved, path, rect, through
from tabletop_referee.scene import Cell, Look
from tabletop_referee.toolkit import spaced, titled

from ..board import Board
from .art import ART, BISCUIT, ICING, PINK, Flavour, sweet_for
from .road import BREADTH, PITCH, Road

END_RADIUS = 36
HOLDS = {"until-terrain": "Stuck until its colour", "one-turn": "Lose a turn"}

_SIGN_INK = "#6b2c47"
_RAINBOW = ((_SIGN_INK, 15), ("#f2548b", 13), ("#fbd63c", 8.5), ("#5cc3d6", 3.5))


def roadside(board: Board, road: Road) -> tuple[Child, Child]:
    """What goes under the spaces, and what goes over them."""
    course, bridges = road.course(), list(_bridges(board, road))
    verges = _Verges(road)
    signposts = list(_signposts(board, road, verges))
    # A shortcut runs under the rows that it crosses, so that it hides no space.
    kerb = line(course, BISCUIT, BREADTH + 12), line(course, ICING, BREADTH + 8)
    ground = decoration(_scenery(road, verges), map(_rainbow, bridges), kerb)
    return ground, decoration(signposts, map(_bridge_ends, bridges))


def spot(road: Road, number: int) -> Point:
    """The middle of a space. The two ends stand a little off, clear of their neighbours."""
    if 0 < number < road.spaces - 1:
        return road.centre(number)
    centre, inner = road.centre(number), road.point(number + (0.6 if number == 0 else 0.4))
    share = (END_RADIUS - 20) / dist(centre, inner)
    return centre.plus((centre.x - inner.x) * share, (centre.y - inner.y) * share)


def space_at(board: Board, road: Road, number: int, looks: dict[str, Flavour]) -> Cell:
    space, at = board.spaces[number], spot(road, number)
    if number in (0, board.home):
        outline = circle(0, 0, END_RADIUS, ICING, stroke=BISCUIT, stroke_width=3)
        mark = ART("home", Point(0, -1)) if number else (centred("START", 0, -19, 13, _SIGN_INK), ART("onward"))
        return Cell(number, kind="home" if number else "start", look=Look((outline, mark), at))
    marks: list[Child]
    if space.terrain:
        colour, sign = looks[space.terrain]
        marks = [centred(number, 0, -12.5, 14, ink_on(colour)), moved(Point(0, 8), sign)]
    else:
        colour = PINK
        marks = [ART(sweet_for(space.name or ""), Point(0, 7), 0.85), centred(number, 0, -14, 12, _SIGN_INK)]
    if space.sticky:
        marks.append(ART(space.sticky, Point(13, 14)))
    shortcut, hold = space.shortcut and f"shortcut to {space.shortcut}", space.sticky and HOLDS[space.sticky].lower()
    kind = ", ".join(
        str(word) for word in (spaced(space.terrain or ""), titled(space.name or ""), shortcut, hold) if word
    )
    return Cell(number, kind=kind, look=Look((path(road.outline(number), colour), marks), at))


class _Bridge(NamedTuple):
    start: Point
    end: Point
    level: bool
    """True if both ends are in one row."""
    to: int


def _bridges(board: Board, road: Road) -> Iterator[_Bridge]:
    for number, space in enumerate(board.spaces):
        if space.shortcut:
            start, end = spot(road, number), spot(road, space.shortcut)
            level = start.y - end.y < PITCH * 0.7
            yield _Bridge(start.plus(0, -22), end.plus(0, -22 if level else 22), level, space.shortcut)


def _rainbow(bridge: _Bridge) -> Child:
    start, end, level, _ = bridge
    pull = 38 if level else max(34, (start.y - end.y) * 0.75)
    course = f"{through([start])}C{through([start.plus(0, -pull), end.plus(0, -pull if level else pull), end])[1:]}"
    return [line(course, colour, width) for colour, width in _RAINBOW]


def _bridge_ends(bridge: _Bridge) -> Child:
    head = moved(bridge.end, moved(Point(6, 0), arrowhead(WHITE, 6)), turn=90 if bridge.level else -90)
    return head, plate(f"to {bridge.to}", *bridge.start.plus(0, -8), 13, 70, GOLD)


def rainbow() -> Child:
    return [line("M-24 14Q0-30 24 14", colour, width * 1.5) for colour, width in _RAINBOW]


class _Verges:
    """The strip of grass above each row, shared out first come, first served."""

    def __init__(self, road: Road) -> None:
        self._taken: list[list[tuple[float, float]]] = [[] for _ in range(road.rows)]

    def claim(self, row: int, left: float, right: float) -> bool:
        if free := all(right < start or end < left for start, end in self._taken[row]):
            self._taken[row].append((left, right))
        return free


def _signposts(board: Board, road: Road, verges: _Verges) -> Iterator[Markup]:
    """A name that finds no room is left to its space's title."""
    for name, number in board.named.items():
        words = fitted(titled(name), min(230, road.width - 44), 15, True)
        row, at, width = road.row_of(number), spot(road, number), width_of(words, 15, True) + 38
        middle = at.x + (END_RADIUS + width / 2) * (1 if row % 2 else -1) if number == board.home else at.x
        left = min(max(middle - width / 2, -8), road.width + 8 - width)
        if verges.claim(row, left, left + width):
            y = -(row + 0.5) * PITCH + road.sway(left + width / 2)
            yield _signpost(name, words, Point(left, y), width, None if number == board.home else at)


def _scenery(road: Road, verges: _Verges) -> Iterator[Markup]:
    for row in range(road.rows):
        for index, x in enumerate(range(60 + 47 * (row % 3), road.width - 40, 135)):
            if verges.claim(row, x - 24, x + 24):
                yield ART(("tree", "hill")[(row + index) % 2], Point(x, -(row + 0.5) * PITCH + road.sway(x)))


def _signpost(name: str, words: str, at: Point, width: float, space: Point | None) -> Markup:
    post = None
    if space:
        foot = Point(min(max(space.x, at.x + 8), at.x + width - 8), at.y)
        share = 23 / max(dist(foot, space), 23)
        post = line(through((foot, space.plus((foot.x - space.x) * share, (foot.y - space.y) * share))), _SIGN_INK, 3)
    board = rect(0, -12, width, 24, WHITE, rx=12, stroke=_SIGN_INK, stroke_width=1.4)
    return decoration(
        post, moved(at, board, ART(sweet_for(name), Point(16, 0), 0.65), text(words, 30, 0, 15, _SIGN_INK, True))
    )
