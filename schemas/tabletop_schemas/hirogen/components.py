"""A quadrant's layout and the supply of objects."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from tabletop_schemas.base import Label, Model
from tabletop_schemas.game import BaseComponents
from tabletop_schemas.maps import Map

MAX_SIDE = 26
MAX_STOCK = 60
MAX_EXTRA = 20


class Kind(StrEnum):
    """A block's colour, a Hirogen or a wall."""

    RED = "red"
    BLACK = "black"
    BLUE = "blue"
    YELLOW = "yellow"
    BROWN = "brown"
    HIROGEN = "hirogen"
    VERTICAL_WALL = "vertical-wall"
    HORIZONTAL_WALL = "horizontal-wall"


class Stock(Model):
    """How many objects of one kind the game has."""

    id: Kind
    count: Annotated[int, Meta(ge=0, le=MAX_STOCK)]
    """With three or four players."""
    extra: Annotated[int, Meta(ge=0, le=MAX_EXTRA)]
    """Added for each player after the fourth."""


class Components(BaseComponents):
    """The layout that every quadrant has, and the supply that all share."""

    map: ClassVar[Map] = Map()

    rows: Annotated[list[Label], Meta(max_length=MAX_SIDE)]
    """From row 1 down: `W` is white, `G` green, `.` plain and `-` no square. Spaces are ignored."""
    supply: Annotated[list[Stock], Meta(max_length=len(Kind))]
    """One record for each kind of object."""
