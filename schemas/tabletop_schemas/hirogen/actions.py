"""What a player in the holodeck race can do."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import Cell, Name, pattern
from tabletop_schemas.game import Action
from tabletop_schemas.hirogen.components import MAX_SIDE, Kind
from tabletop_schemas.hirogen.state import PieceId, QuadrantNumber, Spot

STAY = "stay"

Answer = Annotated[str, Meta(min_length=2, max_length=5), pattern("[A-Za-z0-9]+", "a square such as C5, or stay")]


class Step(Action):
    """Move one of your pieces to a neighbouring square. It costs one move, or both onto or off brown."""

    piece: PieceId
    to: Cell


class Hop(Action):
    """Switch one of your pieces from one white square to another, for free."""

    piece: PieceId
    to: Cell


class Pass(Action):
    """End your turn with moves unspent."""


class Decide(Action):
    """Settle the pending teleport."""

    answer: Answer
    """The square to teleport to, or `stay` to turn down a jump that is optional."""
    piece: PieceId | None = None
    """Needed only when pieces on different squares are tied."""


class Remove(Action):
    """Return an object in your own quadrant to the supply, for one move."""

    object: Name
    """Its `id`."""


class Move(Action):
    """Move a red, blue or yellow block or a Hirogen within its quadrant, for one move."""

    object: Name
    """Its `id`."""
    to: Cell | None = None
    """Where it stops. With no `path`, the referee finds a way there."""
    path: Annotated[list[Cell], Meta(max_length=MAX_SIDE * MAX_SIDE)] = []
    """The squares that it enters, in order."""


class Place(Action):
    """Put an object from the supply in an opponent's quadrant, for one move."""

    kind: Kind
    quadrant: QuadrantNumber
    where: Spot
    """A square, or for a wall the two squares that it parts: `C3/D3` is vertical and `C3/C4` horizontal."""
