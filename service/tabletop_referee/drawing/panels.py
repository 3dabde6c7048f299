"""What goes under a board: cards for players and figures, trays of tokens, and the legend."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.lettering import fitted, text, width_of, wrapped
from tabletop_referee.drawing.palette import CHALK, DANGER, DULL_PAPER, GOLD, INK, PAPER, SOFT_INK, TABLE, WHITE, mixed
from tabletop_referee.drawing.parts import decoration, plate
from tabletop_referee.drawing.svg import Child, Markup, Point, element, group, joined, moved, path, rect, transform

WIDTH = 768
GAP = 8

_PADDING = 10
_SMALL = 14.5
_LINE = 19
_HEAD = 54
_METER = 22
_PIP = 17
# How far a flagged card's gold rim and tab stand out from it.
_RIM, _TAB = 3, 10
_HEART = "M0 6.5C-11-1-5.5-10 0-3.8 5.5-10 11-1 0 6.5z"
_TRAY = mixed(TABLE, WHITE, 0.08)


class Part(NamedTuple):
    """What a page may show by itself: the board, a card, a tray."""

    name: str
    label: str
    markup: Markup
    box: Box


class Panel(NamedTuple):
    """A strip as wide as the picture, drawn down from the origin."""

    parts: Sequence[Part]
    height: float


class Block(NamedTuple):
    """Something drawn down from the origin."""

    markup: Markup
    height: float


class Item(NamedTuple):
    """Something in a row, drawn rightwards from the origin and centred on it from top to bottom."""

    markup: Markup
    width: float
    height: float = 0
    """If it needs more than a line has."""


@dataclass(frozen=True, kw_only=True)
class Card:
    emblem: Child
    """Drawn about the origin, about 40 across."""
    title: str
    subtitle: str = ""
    health: tuple[int, int] | None = None
    """What is left, and the whole."""
    lines: Sequence[str] = ()
    items: Sequence[Item] = ()
    flag: str = ""
    """A word on a gold tab, for whoever is to act or has won."""
    out: bool = False
    about: str = ""
    """What a tap on it explains. By default, what it shows."""


def cards(shown: Sequence[Card], most_in_a_row: int = 5) -> Panel:
    columns = ceil(len(shown) / ceil(len(shown) / most_in_a_row))
    width = (WIDTH + GAP) / columns - GAP
    drawn, top = [], 4.0
    for first in range(0, len(shown), columns):
        row = [(card, _face(card, width)) for card in shown[first : first + columns]]
        height = max(face.height for _, face in row)
        for column, (card, face) in enumerate(row):
            left = column * (width + GAP)
            whole = moved(Point(left, top), _title(card), _stock(card, width, height), face.markup)
            drawn.append(
                Part("card", card.title, whole, Box(left - _RIM, top - _TAB, width + 2 * _RIM, height + _TAB + _RIM))
            )
        top += height + GAP + 4
    return Panel(drawn, top - GAP - 4)


def _title(card: Card) -> Markup:
    shown = ". ".join(filter(None, (card.title, card.subtitle, *card.lines)))
    return element("title", card.about or f"{shown}.")


def _stock(card: Card, width: float, height: float) -> Markup:
    paper = DULL_PAPER if card.out else PAPER
    return group(
        rect(0, 0, width, height, paper, rx=10, stroke=GOLD if card.flag else None, stroke_width=4),
        plate(card.flag, width - 14 - width_of(card.flag, 13, True) / 2, 0, 13, width, GOLD) if card.flag else None,
    )


def _face(card: Card, width: float) -> Block:
    inner, beside = width - 2 * _PADDING, width - 60
    size = 18 if width_of(card.title, 18, True) <= beside else 15
    words = [
        text(fitted(card.title, beside, size, True), 54, 21 if card.subtitle else 30, size, INK, True),
        text(fitted(card.subtitle, beside, 15), 54, 40, 15, SOFT_INK),
    ]
    top: float = _HEAD
    if card.health:
        words.append(moved(Point(_PADDING, top + _METER / 2), hearts(*card.health, inner)))
        top += _METER
    for said in (part for sentence in card.lines for part in wrapped(sentence, inner + 4, _SMALL)):
        words.append(text(said, _PADDING, top + _LINE / 2, _SMALL, INK))
        top += _LINE
    items = flow(card.items, inner, 26, 4, _PADDING + _RIM, top + _TAB)
    face = moved(Point(29, 30), card.emblem), decoration(words), moved(Point(-_RIM, -_TAB), items.markup)
    return Block(joined(face), top + items.height + 7)


def hearts(left: int, whole: int, width: float) -> Markup:
    """Full and hollow hearts, or one heart and the figures where those would not fit."""
    if whole * _PIP > width:
        return joined((_heart(0, left > 0), text(f"{left} of {whole}", _PIP + 4, 0, 15, INK, True)))
    return joined(_heart(index, index < left) for index in range(whole))


def _heart(index: int, full: bool) -> Markup:
    shape = path(_HEART, DANGER if full else "none", stroke=DANGER if full else SOFT_INK, stroke_width=1.3)
    return moved(Point(_PIP * (index + 0.5), 0), shape)


def flow(
    items: Iterable[Item], width: float, line_height: float, gap: float, indent: float = 0, top: float = 0
) -> Block:
    """Items set like words in a paragraph, which starts `indent` and `top` from the corner of its part."""
    drawn: list[Markup] = []
    x, row, items = 0.0, 0, list(items)
    line_height = max([line_height, *(item.height for item in items)])
    for item in items:
        if x and x + item.width > width:
            x, row = 0, row + 1
        box = Box(indent + x, top + row * line_height, item.width, line_height)
        drawn.append(
            group(item.markup, transform=transform(Point(box.x, box.y + line_height / 2)), data_item=box.written)
        )
        x += item.width + gap
    return Block(joined(drawn), (row + 1) * line_height if drawn else 0)


def labelled(glyph: Child, words: str, colour: str = CHALK, size: float = 15, scale: float = 0.44) -> Item:
    """A glyph that is drawn at the size of a cell, shrunk to stand before its name."""
    words, room = fitted(words, 240, size), 60 * scale
    drawn = moved(Point(room / 2, 0), glyph, scale=scale), text(words, room + 5, 0, size, colour)
    return Item(joined(drawn), room + 5 + width_of(words, size))


def tray(heading: str, items: Iterable[Item], line_height: float = 36) -> Panel:
    indent = width_of(heading, 15, True) + 26
    items = list(items)
    inside = flow(
        items, WIDTH - indent - _PADDING, line_height, 7 if any(item.height for item in items) else 12, indent, GAP / 2
    )
    height = max(inside.height, line_height) + GAP
    ground = decoration(
        rect(0, 0, WIDTH, height, _TRAY, rx=10), text(heading, 12, line_height / 2 + 4, 15, PAPER, True)
    )
    return _strip("tray", heading, joined((ground, inside.markup)), height)


def legend(entries: Iterable[tuple[Child, str]]) -> Panel:
    inside = flow((labelled(glyph, words) for glyph, words in entries), WIDTH, 31, 14)
    return _strip("legend", "Legend", decoration(inside.markup), inside.height)


def _strip(name: str, label: str, markup: Markup, height: float) -> Panel:
    return Panel([Part(name, label, markup, Box(0, 0, WIDTH, height))], height)
