"""Grids of hexes or squares, their cells' names, and boards written as rows of symbols.

A1 is at the top left; letters run across and numbers down.
"""

import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from tabletop_referee.engine.refusals import Impossible
from tabletop_referee.engine.validation import flag
from tabletop_schemas.fields import shown

NO_CELL = "-"
# Quicker than calling a NamedTuple, for sums that a search makes by the million.
_new = tuple.__new__


def cell_name(column: int, row: int) -> str:
    """Columns and rows count from 0. After column Z comes AA."""
    first, last = divmod(column, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{row + 1}"


def cell_place(name: str) -> tuple[int, int]:
    """The column and row of a well-formed cell name."""
    letters = name.rstrip(digits)
    column = 0
    for letter in letters:
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return column - 1, int(name[len(letters) :]) - 1


def read_rows(
    rows: Sequence[str], legend: Container[str], pointer: str, *, lettered_rows: bool = False
) -> Iterator[tuple[int, int, str]]:
    """The column, row and symbol of each cell. Spaces only lay the rows out, and `-` marks a gap.

    With `lettered_rows` the map is read on its side: a line of text is a lettered column of the grid.
    """
    for row, text in enumerate(rows):
        for column, symbol in enumerate(text.replace(" ", "")):
            if symbol == NO_CELL:
                continue
            place = (row, column) if lettered_rows else (column, row)
            if symbol not in legend:
                fault = not_in_legend(symbol, cell_name(*place), f"{pointer}/{row}")
                flag(fault.pointer, fault.reason)
            else:
                yield *place, symbol


def not_in_legend(symbol: str, cell: str, pointer: str) -> Impossible:
    """The fault of an unknown symbol. One that is not ASCII may look just like a right one, so it is also named."""
    name = "" if symbol.isascii() else f" ({unicodedata.name(symbol, f'U+{ord(symbol):04X}').lower()})"
    hint = " Only spaces or tabs may separate the symbols." if symbol in ",;|" else ""
    return Impossible(pointer, f"{shown(symbol)}{name} at {cell} is not in the legend.{hint}")


class Hex(NamedTuple):
    """A hex, or a vector between hexes, in axial coordinates. Clients see only its name.

    Hexes are pointy-topped and lie in rows, with every second row set half a hex to the right.
    """

    q: int
    r: int

    @staticmethod
    def at(column: int, row: int) -> "Hex":
        """From a column and a row, which count from 0."""
        return Hex(column - row // 2, row)

    @staticmethod
    def named(name: str) -> "Hex":
        return Hex.at(*cell_place(name))

    @property
    def name(self) -> str:
        return cell_name(self.q + self.r // 2, self.r)

    @property
    def length(self) -> int:
        """How many steps long it is, as a vector."""
        return max(abs(self.q), abs(self.r), abs(self.q + self.r))

    def plus(self, other: "Hex") -> "Hex":
        return _new(Hex, (self.q + other.q, self.r + other.r))

    def minus(self, other: "Hex") -> "Hex":
        return _new(Hex, (self.q - other.q, self.r - other.r))

    def times(self, factor: int) -> "Hex":
        return _new(Hex, (self.q * factor, self.r * factor))

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def neighbours(self) -> list["Hex"]:
        return [self.plus(direction) for direction in DIRECTIONS]


# Anticlockwise from east.
DIRECTIONS = (Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1))


class Square(NamedTuple):
    """A square, or a vector between squares. Clients see only its name."""

    column: int
    row: int

    @staticmethod
    def named(name: str) -> "Square":
        return Square(*cell_place(name))

    @property
    def name(self) -> str:
        return cell_name(self.column, self.row)

    def plus(self, other: "Square") -> "Square":
        return Square(self.column + other.column, self.row + other.row)

    def distance(self, other: "Square") -> int:
        """In king steps."""
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def neighbours(self) -> list["Square"]:
        return [self.plus(direction) for direction in ORTHOGONALS]

    def sees(self, goal: "Square", names: Mapping[Any, str], clear: Container[str]) -> bool:
        """Whether the segment between two squares' centres crosses only squares whose `names` are `clear`.

        The two squares themselves never block it. At a corner, it is enough that either square beside it is clear.
        """
        (column, row), name_at = self, names.get
        columns, rows = abs(goal.column - column), abs(goal.row - row)
        across, down = (1 if goal.column > column else -1), (1 if goal.row > row else -1)

        # Above 0 the segment next crosses into another column, below 0 into another row, and at 0 through a corner.
        lean = columns - rows
        while (column, row) != goal:
            if lean > 0:
                column, lean = column + across, lean - 2 * rows
            elif lean < 0:
                row, lean = row + down, lean + 2 * columns
            elif name_at((column + across, row)) in clear or name_at((column, row + down)) in clear:
                column, row, lean = column + across, row + down, 2 * (columns - rows)
            else:
                return False
            if name_at((column, row)) not in clear:
                return (column, row) == goal
        return True


# Clockwise from north.
ORTHOGONALS = (Square(0, -1), Square(1, 0), Square(0, 1), Square(-1, 0))
