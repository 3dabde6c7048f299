"""What can happen in the holodeck race."""

from typing import Annotated, get_args

from tabletop_schemas.base import Cell, Name, PlayerName, words
from tabletop_schemas.game import Event
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Coin, Spot


class Stepped(Event):
    """A piece stepped to a neighbouring square."""

    player: PlayerName
    piece: int
    from_: Cell
    to: Cell
    cost: int
    """In moves."""


class Hopped(Event):
    """A piece switched white squares."""

    player: PlayerName
    piece: int
    from_: Cell
    to: Cell


class Escaped(Event):
    """A piece reached green and left the holodeck."""

    player: PlayerName
    piece: int


class Placed(Event):
    """An object came from the supply."""

    player: PlayerName | None = None
    """Absent at set-up."""
    object: Name
    kind: Annotated[str, words(*Kind)]
    quadrant: int
    at: Spot
    supply: int
    """How many of its kind the supply now holds."""


class Removed(Event):
    """An object went back to the supply."""

    player: PlayerName
    object: Name
    kind: Annotated[str, words(*Kind)]
    quadrant: int
    at: Spot
    supply: int
    """How many of its kind the supply now holds."""


class Moved(Event):
    """An object moved within its quadrant."""

    player: PlayerName
    object: Name
    kind: Annotated[str, words(*Kind)]
    quadrant: int
    from_: Cell
    to: Cell
    path: list[Cell]


class Carried(Event):
    """A piece travelled with the blue block under it."""

    player: PlayerName
    piece: int
    from_: Cell
    to: Cell


class Trapped(Event):
    """A piece and a blue block met."""

    player: PlayerName
    piece: int
    at: Spot


class Stunned(Event):
    """A piece and a yellow block met."""

    player: PlayerName
    piece: int
    at: Spot


class Freed(Event):
    """A piece that was trapped or stunned can step again."""

    player: PlayerName
    piece: int
    at: Spot


class SentBack(Event):
    """A red block or a Hirogen sent a piece to the start."""

    player: PlayerName
    piece: int
    from_: Cell
    to: Cell


class Teleported(Event):
    """A piece went from one yellow block to another."""

    player: PlayerName
    piece: int
    from_: Cell
    to: Cell


class MustDecide(Event):
    """A teleport waits for the quadrant's owner."""

    player: PlayerName
    pieces: list[int]
    """The pieces of which one may go."""
    answers: list[Annotated[Cell, words("stay")]]


class NoTeleport(Event):
    """A quadrant had a piece on yellow and a second yellow block, but nobody teleported."""

    player: PlayerName


class Attacked(Event):
    """A Hirogen attacked a piece."""

    player: PlayerName
    """The piece's owner."""
    piece: int
    object: Name
    from_: Cell
    at: Spot
    coins: list[Annotated[str, words(*get_args(Coin))]]
    hit: bool


class Sheltered(Event):
    """A Hirogen stood next to a piece that it could not attack."""

    player: PlayerName
    piece: int
    object: Name
    at: Spot


class Passed(Event):
    """A player gave up the rest of a turn."""

    player: PlayerName


class TurnBegan(Event):
    """The turn went to the next quadrant."""

    player: PlayerName
    round: int


class Won(Event):
    """A player has won. Its `rule` says how."""

    player: PlayerName


class Drawn(Event):
    """The last round ended with no winner."""

    round: int


ALL = (
    Stepped, Hopped, Escaped, Placed, Removed, Moved, Carried, Trapped, Stunned, Freed, SentBack,
    Teleported, MustDecide, NoTeleport, Attacked, Sheltered, Passed, TurnBegan, Won, Drawn,
)  # fmt: skip
