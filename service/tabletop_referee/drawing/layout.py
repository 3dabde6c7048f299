"""Reads the cells and pieces out of a picture. A game draws once, so its layout and its images cannot disagree."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import cos, hypot, radians, sin
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tabletop_referee.budget import before_blocking, checkpoint
from tabletop_referee.drawing import plain
from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.svg import Point
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.results import AnyResult
from tabletop_schemas.layouts import Layout, LayoutCell, LayoutPiece

BOARD_PIXELS = 2048
"""The longer side of a board's image, however many cells it has."""

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_STEP = re.compile(r"(\w+)\s*\(([^)]*)\)")
_BLANK = Box(0, 0, 800, 600)


class Matrix(NamedTuple):
    """An SVG transform."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @property
    def scale(self) -> float:
        return hypot(self.a, self.b)

    def of(self, x: float, y: float) -> Point:
        return Point(self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f)

    def times(self, other: "Matrix") -> "Matrix":
        a, b, c, d, _, _ = self
        p, q, r, s, x, y = other
        return Matrix(a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, *self.of(x, y))

    def inside(self, node: Element) -> "Matrix":
        """The transform of what is in the node, given this one for what is around it."""
        matrix = self
        for name, arguments in _STEP.findall(node.get("transform", "")):
            matrix = matrix.times(_step(name, numbers_in(arguments)))
        return matrix


def _step(name: str, values: list[float]) -> Matrix:
    if name == "translate":
        return Matrix(1, 0, 0, 1, *values)
    if name == "scale":
        return Matrix(values[0], 0, 0, values[-1])
    if name == "rotate":
        angle, (x, y) = radians(values[0]), values[1:] or (0, 0)
        return Matrix(cos(angle), sin(angle), -sin(angle), cos(angle), x, y).times(Matrix(e=-x, f=-y))
    if name == "matrix":
        return Matrix(*values)
    raise ValueError(f"A picture may use translate, scale, rotate and matrix, but not {name}.")


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def tag_of(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def is_piece(node: Element) -> bool:
    return "data-piece" in node.attrib or "data-marker" in node.attrib


def svg_for(game: Game, position: AnyPosition, player: str | None) -> str:
    """The picture of what a player, or a spectator, may know."""
    svg = (game.picture or plain.picture)(sight_for(game, position, player))
    checkpoint()
    return svg


class Picture:
    """A game's picture, as one viewer gets it."""

    def __init__(self, svg: str) -> None:
        self.root = ElementTree.fromstring(svg)
        size = numbers_in(f"0 0 {self.root.get('width', _BLANK.width)} {self.root.get('height', _BLANK.height)}")
        self.box = Box(*(numbers_in(self.root.get("viewBox", "")) or size))

    @classmethod
    def of(cls, game: Game, position: AnyPosition, player: str | None) -> "Picture":
        return cls(svg_for(game, position, player))

    @cached_property
    def board(self) -> Element | None:
        """The part that is the board. A picture that has cells but no parts is all board."""
        part = self.root.find(".//*[@data-part='board']")
        return self.root if part is None and self.root.find(".//*[@data-cell]") is not None else part

    @cached_property
    def board_box(self) -> Box:
        if self.board is None:
            return _BLANK
        return self.box if self.board is self.root else Box(*numbers_in(self.board.attrib["data-box"]))

    @property
    def board_size(self) -> tuple[int, int]:
        """In pixels."""
        _, _, width, height = self.board_box
        zoom = BOARD_PIXELS / max(width, height)
        return max(round(width * zoom), 1), max(round(height * zoom), 1)

    def cells(self) -> list[LayoutCell]:
        return [_cell(node, *at) for node, at in self._spots(cells=True)]

    def pieces(self) -> list[LayoutPiece]:
        found = [_piece(node, *at) for node, at in self._spots(cells=False)]
        seen = Counter[str]()
        for piece in found:
            seen[piece.id] += 1
            if seen[piece.id] > 1:
                piece.name, piece.id = piece.name or piece.id, f"{piece.id}#{seen[piece.id]}"
        return found

    def _spots(self, cells: bool) -> Iterator[tuple[Element, tuple[int, int]]]:
        """The cells, or else the pieces, in the order drawn, each with its middle in the board's pixels."""
        (width, height), box = self.board_size, self.board_box
        across, down = width / box.width, height / box.height
        waiting = [(self.root, Matrix(across, 0, 0, down, -box.x * across, -box.y * down))]
        while waiting:
            node, around = waiting.pop()
            if "data-cell" in node.attrib if cells else is_piece(node):
                x, y = around.inside(node).of(*_middle(node))
                yield node, (round(x), round(y))
            elif len(node) and tag_of(node) != "defs":
                matrix = around.inside(node)
                waiting += [(child, matrix) for child in reversed(node)]


def _middle(node: Element) -> Point:
    """The middle of its first shape. A path is taken to be drawn about the origin."""
    shape = next((child for child in node if tag_of(child) != "title"), node)

    def figure(name: str) -> float:
        return sum(numbers_in(shape.get(name, ""))[:1])

    if tag_of(shape) == "rect":
        middle = figure("x") + figure("width") / 2, figure("y") + figure("height") / 2
    elif corners := numbers_in(shape.get("points", "")):
        middle = 2 * sum(corners[::2]) / len(corners), 2 * sum(corners[1::2]) / len(corners)
    else:
        middle = figure("cx"), figure("cy")
    return Point(*middle) if shape is node else Matrix().inside(shape).of(*middle)


def _cell_id(node: Element, name: str) -> str:
    quadrant = node.get("data-quadrant")
    return f"{quadrant}:{name}" if quadrant else name


def _cell(node: Element, x: int, y: int) -> LayoutCell:
    name, quadrant = node.attrib["data-cell"], node.get("data-quadrant")
    return LayoutCell(
        id=_cell_id(node, name),
        x=x,
        y=y,
        name=name if quadrant else None,
        quadrant=int(quadrant) if quadrant else None,
        player=node.get("data-player"),
        edge="data-edge" in node.attrib,
        means=f"{node.get('data-means', '')} {node.get('data-means-also', '')}".split() or None,
    )


def _piece(node: Element, x: int, y: int) -> LayoutPiece:
    marker, holder, cell, facing = (node.get(f"data-{name}") for name in ("marker", "holder", "at", "facing"))
    name, at = marker or node.attrib["data-piece"], None if cell is None else _cell_id(node, cell)
    own = node.get("data-id") or (f"{holder}/{name}" if holder else f"{name}@{at}" if marker else name)
    label = node.get("data-label") or name
    return LayoutPiece(
        id=own,
        label=label,
        kind="card" if holder else "marker" if marker else "piece",
        description=node.findtext("{*}title") or label,
        name=None if own == name else name,
        player=node.get("data-player"),
        at=at,
        x=None if at is None else x,
        y=None if at is None else y,
        holder=holder,
        colour=node.get("data-colour"),
        facing=None if facing is None else round(float(facing)) % 360,
    )


def layout_for(game: Game, position: AnyPosition, player: str | None) -> Layout:
    """The board, and the pieces that a player or a spectator may see."""
    picture = Picture.of(game, position, player)
    width, height = picture.board_size
    pieces = _marked(game, position, player, picture.pieces())
    return Layout(width=width, height=height, cells=picture.cells(), pieces=pieces)


def pieces_for(game: Game, position: AnyPosition, player: str | None) -> list[LayoutPiece]:
    """The pieces that a player or a spectator may see."""
    return _marked(game, position, player, Picture.of(game, position, player).pieces())


def _marked(game: Game, position: AnyPosition, player: str | None, pieces: list[LayoutPiece]) -> list[LayoutPiece]:
    if pieces and player is not None and game.has_secrets:
        public = {(piece.id, piece.at) for piece in pieces_for(game, position, None)}
        for piece in pieces:
            piece.secret = (piece.id, piece.at) not in public
    return pieces


def add_pieces(result: AnyResult, game: Game, position: AnyPosition, seat: str | None = None) -> None:
    """Give a result its seat's pieces or a spectator's, and each of its `views` that player's."""
    # Drawing takes too long for the event loop.
    before_blocking()
    result.pieces = pieces_for(game, position, seat)
    for view in result.views or ():
        is_same = view.player == seat or not game.has_secrets
        view.pieces = result.pieces if is_same else pieces_for(game, position, view.player)
