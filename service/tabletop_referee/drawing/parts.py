"""Cells and pieces that a page can make clickable, and the marks that go on them."""

from math import atan2, degrees, dist

from tabletop_referee.drawing.lettering import centred, fitted, width_of
from tabletop_referee.drawing.palette import GOLD, INK, PAPER, WHITE, ink_on
from tabletop_referee.drawing.svg import (
    ORIGIN,
    Child,
    Markup,
    Point,
    Value,
    circle,
    element,
    group,
    joined,
    line,
    moved,
    path,
    rect,
    transform,
)


def decoration(*children: Child, **attributes: Value) -> Markup:
    """What a click passes through."""
    inside = joined(children)
    return group(inside, pointer_events="none", **attributes) if inside else inside


def cell(name: str | int, title: str, at: Point, outline: Child, *marks: Child, **data: Value) -> Markup:
    """`name` is what actions call the cell. The outline is its first shape, for a page to highlight.

    Among the marks, keep the cell's name more than 7 above `at`, where a page puts its dot.
    """
    return group(element("title", title), outline, decoration(marks), data_cell=name, transform=transform(at), **data)


def reach(outline: str) -> Markup:
    """A larger target, among a thin cell's marks. It covers the neighbours, so it takes no click until a page says."""
    return path(outline, "none", data_reach="")


def piece(
    name: str | int,
    title: str,
    at: Point,
    *shapes: Child,
    label: str | None = None,
    colour: str | None = None,
    player: str | None = None,
    on: str | int | None = None,
    scale: float = 1,
    **data: Value,
) -> Markup:
    """`name` is what actions call the piece, and `on` is the name of its cell.

    `title` explains it. `label` and `colour` are for a mod, which makes a piece of its own from the layout.
    """
    named = {"data_piece": name, "data_player": player, "data_at": on, "data_label": label, "data_colour": colour}
    return group(element("title", title), shapes, **named, transform=transform(at, scale), **data)


def marker(
    name: str | int,
    title: str,
    at: Point,
    *shapes: Child,
    label: str,
    on: str | int | None,
    colour: str | None = None,
    player: str | None = None,
    scale: float = 1,
    **data: Value,
) -> Markup:
    """Something that lies on a cell and that no action names, such as a mine. A click goes through to the cell."""
    named = {"data_marker": name, "data_player": player, "data_at": on, "data_label": label, "data_colour": colour}
    return decoration(element("title", title), shapes, **named, transform=transform(at, scale), **data)


def live(*children: Child) -> Markup:
    """Decoration that depends on the state, and so is left off the empty board."""
    return decoration(*children, data_live="")


def covered(*children: Child, when: bool = True) -> Markup:
    """Decoration that shows only on the empty board, such as the name of a cell that a piece half hides."""
    return group(*children, display="none", data_covered="") if when else joined(children)


def counter(colour: str, radius: float) -> Markup:
    """A round playing piece, rimmed in light and dark so that it stands out on any ground."""
    rim = circle(0, 0, radius, WHITE, stroke=INK, stroke_width=1.5)
    return joined((rim, decoration(circle(0, 0, radius - 2.6, colour))))


def halo(radius: float) -> Markup:
    """Marks the piece whose turn it is."""
    ring = circle(0, 0, radius, "none", stroke=INK, stroke_width=6)
    return decoration(ring, circle(0, 0, radius, "none", stroke=GOLD, stroke_width=4, stroke_dasharray="5 6.5"))


def badge(words: object, x: float, y: float, colour: str, radius: float = 9) -> Markup:
    disc = circle(x, y, radius, colour, stroke=WHITE, stroke_width=1.5)
    return decoration(disc, centred(words, x, y, radius * (1.4 if len(str(words)) < 2 else 1.1), ink_on(colour)))


def plate(words: str, x: float, y: float, size: float, widest: float, colour: str = PAPER) -> Markup:
    """A name on a small sign, centred on the point."""
    words = fitted(words, widest - size * 0.6, size, bold=True)
    width, height = width_of(words, size, bold=True) + size * 0.6, size * 1.35
    sign = rect(x - width / 2, y - height / 2, width, height, colour, rx=size / 3, stroke=INK, stroke_width=1)
    return decoration(sign, centred(words, x, y, size, ink_on(colour)))


def arrow(start: Point, end: Point, colour: str, width: float = 5, dashed: bool = False) -> Markup:
    length, turn = dist(start, end), degrees(atan2(end.y - start.y, end.x - start.x))
    shaft, dashes = f"M0 0H{length - width * 2:.1f}", f"{width * 0.6:g} {width * 2:g}" if dashed else None
    edge = line(shaft, INK, width + 2.5, stroke_dasharray=dashes)
    head = moved(Point(length, 0), arrowhead(colour, width))
    return decoration(moved(start, edge, head, line(shaft, colour, width, stroke_dasharray=dashes), turn=turn))


def arrowhead(colour: str, width: float) -> Markup:
    """It points east, with its tip on the origin."""
    return moved(ORIGIN, path("M0 0-15-9-12 0-15 9z", colour, stroke=INK, stroke_width=1.3), scale=width / 5)
