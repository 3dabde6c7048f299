"""Hex grids: pointy-topped hexes in rows, with every second row set half a hex to the right."""

from typing import NamedTuple

from tabletop_referee.engine.cells import cell_name, cell_place


class Hex(NamedTuple):
    """A hex, or a vector between hexes, in axial coordinates. Clients see only its name."""

    q: int
    r: int

    @staticmethod
    def at(column: int, row: int) -> "Hex":
        return Hex(column - row // 2, row)

    @staticmethod
    def named(name: str) -> "Hex":
        return Hex.at(*cell_place(name))

    @property
    def name(self) -> str:
        return cell_name(self.q + self.r // 2, self.r)

    @property
    def length(self) -> int:
        return max(abs(self.q), abs(self.r), abs(self.q + self.r))

    def plus(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def times(self, factor: int) -> "Hex":
        return Hex(self.q * factor, self.r * factor)

    def distance(self, other: "Hex") -> int:
        return self.minus(other).length

    def neighbours(self) -> list["Hex"]:
        return [self.plus(direction) for direction in DIRECTIONS]


# Anticlockwise from east.
DIRECTIONS = (Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1))
