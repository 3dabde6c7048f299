"""Reads the cells and pieces out of the SVG of a game that draws its own `picture`."""

import re
from collections.abc import Callable, Iterator
from math import cos, hypot, radians, sin
from typing import NamedTuple
from urllib.parse import parse_qsl
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tabletop_referee.drawing.frame import BLANK
from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.svg import Point
from tabletop_referee.scene import Cell, Look, Piece, Scene

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_STEP = re.compile(r"(\w+)\s*\(([^)]*)\)")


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


def parsed(svg: str) -> tuple[Element, Box]:
    """Its root and its extent."""
    root = ElementTree.fromstring(svg)
    size = numbers_in(f"0 0 {root.get('width', BLANK.width)} {root.get('height', BLANK.height)}")
    return root, Box(*(numbers_in(root.get("viewBox", "")) or size))


def board_in(root: Element, whole: Box) -> Box | None:
    """The extent of the part that is the board. A picture that has cells but no parts is all board."""
    if (part := root.find(".//*[@data-part='board']")) is not None:
        return Box(*numbers_in(part.attrib["data-box"]))
    return None if root.find(".//*[@data-cell]") is None else whole


def traced(svg: str) -> tuple[Scene, Box | None]:
    """The cells and pieces that a picture marks, with their titles as notes, and the extent of its board."""
    root, whole = parsed(svg)
    cells = [_cell(*spot) for spot in _spots(root, Matrix(), lambda node: "data-cell" in node.attrib)]
    return Scene(cells, [_piece(*spot) for spot in _spots(root, Matrix(), is_piece)]), board_in(root, whole)


def _spots(node: Element, around: Matrix, is_wanted: Callable[[Element], bool]) -> Iterator[tuple[Element, Look]]:
    if is_wanted(node):
        yield node, Look((), around.inside(node).of(*_middle(node)))
    elif len(node) and tag_of(node) != "defs":
        matrix = around.inside(node)
        for child in node:
            yield from _spots(child, matrix, is_wanted)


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


def _cell(node: Element, look: Look) -> Cell:
    queries = f"{node.get('data-means', '')} {node.get('data-means-also', '')}".split()
    return Cell(
        node.attrib["data-cell"],
        kind=(node.findtext("{*}title") or "").removeprefix(node.attrib["data-cell"]).strip(":. "),
        quadrant=int(node.get("data-quadrant", 0)) or None,
        player=node.get("data-player"),
        edge="data-edge" in node.attrib,
        means=[dict(parse_qsl(query, keep_blank_values=True)) for query in queries],
        look=look,
    )


def _piece(node: Element, look: Look) -> Piece:
    marker, holder, facing = (node.get(f"data-{name}") for name in ("marker", "holder", "facing"))
    name = marker or node.attrib["data-piece"]
    return Piece(
        name,
        on=node.get("data-at"),
        player=node.get("data-player"),
        kind="card" if holder else "marker" if marker else "piece",
        label=node.get("data-label") or name,
        colour=node.get("data-colour"),
        note=node.findtext("{*}title") or "",
        facing=None if facing is None else round(float(facing)),
        holder=holder,
        quadrant=int(node.get("data-quadrant", 0)) or None,
        id=node.get("data-id"),
        look=look,
    )
