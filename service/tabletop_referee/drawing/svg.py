"""SVG elements. Whatever is not already Markup is escaped, so users' text cannot become anything else."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import NamedTuple, TypeAlias

from tabletop_schemas.bidi import without_bidi_controls

# XML has no way to write these, not even as character references.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_PLAIN = re.compile("[^ -~]|[&<>\"']")


class Markup(str):
    """Well-formed SVG."""

    __slots__ = ()


class Point(NamedTuple):
    x: float
    y: float

    def plus(self, x: float, y: float) -> "Point":
        return Point(self.x + x, self.y + y)


ORIGIN = Point(0, 0)

Value: TypeAlias = str | float | None
Child: TypeAlias = str | Iterable["Child"] | None


def element(tag: str, /, *children: Child, **attributes: Value) -> Markup:
    """`stroke_width` is written `stroke-width`. Children and attributes that are None are left out."""
    written = "".join(
        f' {name.replace("_", "-")}="{_escaped(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    inside = joined(children)
    return Markup(f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>")


def joined(child: Child) -> Markup:
    if isinstance(child, Markup):
        return child
    if isinstance(child, str):
        return Markup(_escaped(without_bidi_controls(child)))
    return Markup("".join(map(joined, child or ())))


def number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.3f}".rstrip("0").rstrip(".")


def _escaped(words: str) -> str:
    if not _NOT_PLAIN.search(words):
        return words
    return escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", words))


def transform(at: Point, scale: float = 1, turn: float = 0) -> str | None:
    """`turn` is in degrees, clockwise."""
    steps = (
        f"translate({number(at.x)} {number(at.y)})" if at != ORIGIN else "",
        f"scale({scale:.4g})" if scale != 1 else "",
        f"rotate({number(turn)})" if turn else "",
    )
    return " ".join(filter(None, steps)) or None


def group(*children: Child, **attributes: Value) -> Markup:
    return element("g", *children, **attributes)


def moved(at: Point, *children: Child, scale: float = 1, turn: float = 0) -> Markup:
    return group(*children, transform=transform(at, scale, turn))


def circle(x: float, y: float, radius: float, fill: str, **attributes: Value) -> Markup:
    return element("circle", cx=x or None, cy=y or None, r=radius, fill=fill, **attributes)


def ellipse(x: float, y: float, across: float, down: float, fill: str, **attributes: Value) -> Markup:
    return element("ellipse", cx=x or None, cy=y or None, rx=across, ry=down, fill=fill, **attributes)


def rect(x: float, y: float, width: float, height: float, fill: str, **attributes: Value) -> Markup:
    return element("rect", x=x or None, y=y or None, width=width, height=height, fill=fill, **attributes)


def square(side: float, fill: str, **attributes: Value) -> Markup:
    """Centred on the origin."""
    return rect(-side / 2, -side / 2, side, side, fill, **attributes)


def path(outline: str, fill: str, **attributes: Value) -> Markup:
    return element("path", d=outline, fill=fill, **attributes)


def line(course: str, colour: str, width: float, **attributes: Value) -> Markup:
    return path(course, "none", stroke=colour, stroke_width=width, **attributes)


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines through the points."""
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


class Art:
    """A game's glyphs, each drawn once about the origin and stamped wherever it is needed."""

    def __init__(self, prefix: str, glyphs: Mapping[str, Child]) -> None:
        # The prefix keeps ids apart when a page inlines the pictures of several games.
        self._links = {name: f"#{prefix}-{name}" for name in glyphs}
        self.definitions = element("defs", (group(glyph, id=f"{prefix}-{name}") for name, glyph in glyphs.items()))

    def __call__(self, name: str, at: Point = ORIGIN, scale: float = 1, turn: float = 0) -> Markup:
        return element("use", href=self._links[name], transform=transform(at, scale, turn))
