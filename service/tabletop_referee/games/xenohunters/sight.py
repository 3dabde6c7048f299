"""Lines of sight."""

from collections.abc import Container

from tabletop_schemas.xenohunters.components import DUCTS

from .layout import Layout


def has_line(layout: Layout, walkable: Container[str], one: str, other: str) -> bool:
    """Whether the segment between two squares' centres is clear. The two squares themselves never block it."""
    if DUCTS in (one, other):
        return one == other
    (row, column), goal = layout.points[one], layout.points[other]
    rows, columns = abs(goal[0] - row), abs(goal[1] - column)
    down, across = (1 if goal[0] > row else -1), (1 if goal[1] > column else -1)
    square_at = layout.squares.get

    # Above 0 the segment next crosses into another row, below 0 into another column, and at 0 through a corner.
    lean = rows - columns
    while (row, column) != goal:
        if lean > 0:
            row, lean = row + down, lean - 2 * columns
        elif lean < 0:
            column, lean = column + across, lean + 2 * rows
        elif square_at((row + down, column)) in walkable or square_at((row, column + across)) in walkable:
            row, column, lean = row + down, column + across, 2 * (rows - columns)
        else:
            return False
        if square_at((row, column)) not in walkable:
            return (row, column) == goal
    return True
