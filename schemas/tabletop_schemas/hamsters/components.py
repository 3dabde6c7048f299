"""An arena, its starting places and its power-up tokens."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Cell, Model, pattern
from tabletop_schemas.game import BaseComponents
from tabletop_schemas.maps import Map

MAX_SIDE = 60
MAX_TOKENS = 100

Row = Annotated[str, Meta(max_length=4 * MAX_SIDE), pattern("[ -~]*", "a row of ASCII symbols and spaces")]
Symbol = Annotated[str, Meta(min_length=1, max_length=1), pattern("[!-~]", "one ASCII character other than a space")]


class Direction(StrEnum):
    """The six ways out of a hex, anticlockwise. Row 1 is the north edge."""

    EAST = "east"
    NORTH_EAST = "north-east"
    NORTH_WEST = "north-west"
    WEST = "west"
    SOUTH_WEST = "south-west"
    SOUTH_EAST = "south-east"


class PowerUp(StrEnum):
    """A kind of token."""

    CLEATS = "cleats"
    DOUBLE_LASERS = "double-lasers"
    QUAD_LASERS = "quad-lasers"
    BRAKES = "brakes"
    MINE = "mine"


class Tile(Model):
    """What one symbol in the rows stands for."""

    symbol: Symbol
    terrain: Literal["ice", "wall", "pit", "slope", "pusher", "pad"]
    direction: Direction | None = None
    """Downhill for a slope, and the way that a pusher throws. No other terrain has one."""


class Start(Model):
    """Where one hamster begins."""

    at: Cell
    facing: Direction


class Components(BaseComponents):
    """An arena, its starting places and its power-up tokens."""

    map: ClassVar[Map] = Map(cells_in=("starts",))

    rows: Annotated[list[Row], Meta(max_length=MAX_SIDE)]
    """A symbol for each hex. Even-numbered rows sit half a hex to the right. Spaces are ignored, and `-` is no hex."""
    legend: Annotated[list[Tile], Meta(max_length=40)]
    starts: Annotated[list[Annotated[list[Start], Meta(max_length=4)]], Meta(max_length=3)]
    """A list of starts, in seat order, for each number of players that the arena takes."""
    tokens: Annotated[list[PowerUp], Meta(max_length=MAX_TOKENS)]
    """One is dealt to each pad, and any left over stay out of the game."""
