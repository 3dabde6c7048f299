"""Square grids."""

from typing import NamedTuple

from tabletop_referee.engine.cells import cell_name, cell_place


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

    def neighbours(self) -> list["Square"]:
        return [self.plus(direction) for direction in ORTHOGONALS]


# Clockwise from north.
ORTHOGONALS = (Square(0, -1), Square(1, 0), Square(0, 1), Square(-1, 0))
