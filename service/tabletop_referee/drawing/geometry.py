"""Where hexes, squares and the pieces that share one of them go."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from math import ceil, cos, radians, sin, sqrt
from typing import NamedTuple, TypeVar

from tabletop_referee.drawing.svg import Markup, Point, Value, number, path, through
from tabletop_referee.engine.grids import Hex, Square

T = TypeVar("T")
CellT = TypeVar("CellT", bound=Hashable)

HEX_RADIUS = 34
SQUARE_SIDE = 48


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(points: Iterable[Point], margin: float) -> "Box":
        across, down = zip(*points, strict=True)
        left, top = min(across) - margin, min(down) - margin
        return Box(left, top, max(across) + margin - left, max(down) + margin - top)

    @property
    def written(self) -> str:
        """As a `viewBox`."""
        return " ".join(map(number, self))


def polar(radius: float, degrees: float) -> Point:
    """Clockwise from east."""
    return Point(radius * cos(radians(degrees)), radius * sin(radians(degrees)))


def hex_centre(place: Hex) -> Point:
    return Point(HEX_RADIUS * sqrt(3) * (place.q + place.r / 2), HEX_RADIUS * 1.5 * place.r)


def hexagon(fill: str, radius: float = HEX_RADIUS - 1.2, **attributes: Value) -> Markup:
    """A little smaller than its place by default, so that neighbours do not cover a highlighted outline."""
    return path(through(polar(radius, angle) for angle in range(30, 390, 60)) + "z", fill, **attributes)


def square_centre(place: Square) -> Point:
    return Point(SQUARE_SIDE * place.column, SQUARE_SIDE * place.row)


def huddle(count: int, room: float) -> list[tuple[Point, float]]:
    """An offset and a scale for each of `count` pieces, so that all show in a cell that is `room` across."""
    if count < 2:
        return [(Point(0, 0), 1.0)] * count
    columns = ceil(sqrt(count))
    rows, pitch = ceil(count / columns), room / columns
    spots = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        offset = Point((column - (in_row - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch)
        spots.append((offset, (1.4 if count == 2 else 1.25) / columns))
    return spots


def spread(
    pieces: Iterable[T], cell_of: Callable[[T], CellT], centre: Callable[[CellT], Point], room: float
) -> Iterator[tuple[T, Point, float]]:
    """Each piece with its point and scale, huddled with any others in its cell."""
    sharing: dict[CellT, list[T]] = {}
    for piece in pieces:
        sharing.setdefault(cell_of(piece), []).append(piece)
    for cell, together in sharing.items():
        for piece, (offset, scale) in zip(together, huddle(len(together), room), strict=True):
            yield piece, centre(cell).plus(*offset), scale
