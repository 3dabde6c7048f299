"""Lays a track of any length out as a road that winds up the board, from the bottom left."""

from math import ceil, cos, pi, sin, sqrt

from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.svg import Point, through

LENGTH = 44
BREADTH = 44
PITCH = 90
"""From one row to the next."""

_BEND = 3
"""The spaces in each turn."""
_SWAY = 7


class Road:
    """Space `n` lies from `n` to `n + 1` along it."""

    def __init__(self, spaces: int) -> None:
        self.spaces = spaces
        rows = max(1, round(sqrt(spaces / 2.9)))
        # The last row needs no bend.
        self._straight = max(4, ceil((spaces + _BEND) / rows) - _BEND)
        self.width = self._straight * LENGTH
        self.rows = self.row_of(spaces - 1) + 1

    @property
    def box(self) -> Box:
        side, top = PITCH / 2 + BREADTH / 2 + 10, -(self.rows - 1) * PITCH - 72
        if (self.spaces - 1) % (self._straight + _BEND) >= self._straight:
            top -= PITCH
        return Box(-side, top, self.width + 2 * side, 46 - top)

    def row_of(self, space: int) -> int:
        return space // (self._straight + _BEND)

    def in_bend(self, space: int) -> bool:
        return space % (self._straight + _BEND) >= self._straight

    def sway(self, x: float) -> float:
        """How far every row is lifted at `x`. It is level at both ends, where the bends join."""
        waves = max(1, round(self.width / 380))
        return _SWAY * (cos(2 * pi * waves * min(max(x / self.width, 0), 1)) - 1) + _SWAY

    def point(self, along: float, aside: float = 0) -> Point:
        row, into = divmod(along, self._straight + _BEND)
        backward = row % 2 == 1
        if into <= self._straight:
            x, y = into * LENGTH, aside * (-1 if backward else 1)
        else:
            angle, radius = (into - self._straight) / _BEND * pi, PITCH / 2 + aside * (-1 if backward else 1)
            x, y = self.width + radius * sin(angle), radius * cos(angle) - PITCH / 2
        x = self.width - x if backward else x
        return Point(x, y - row * PITCH + self.sway(x))

    def centre(self, space: int) -> Point:
        return self.point(space + 0.5)

    def outline(self, space: int) -> str:
        """Path data about the space's centre."""
        steps = 6 if self.in_bend(space) else 2
        marks = [space + 0.03 + 0.94 * step / steps for step in range(steps + 1)]
        edge = [self.point(at, BREADTH / 2) for at in marks] + [self.point(at, -BREADTH / 2) for at in marks[::-1]]
        x, y = self.centre(space)
        return through(corner.plus(-x, -y) for corner in edge) + "z"

    def course(self) -> str:
        """Path data for the middle of the whole road."""
        return through(self.point(0.5 + step / 4) for step in range(4 * (self.spaces - 1) + 1))
