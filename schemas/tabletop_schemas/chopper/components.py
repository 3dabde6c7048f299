"""A map and the five character sheets."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Label, Model, Name, pattern
from tabletop_schemas.game import BaseComponents
from tabletop_schemas.maps import Map

MAX_MOVE = 12
MAX_WOUNDS = 20
MAX_CLAYMORES = 6
# Every set of drops that a move could use is a result of its own, so each one more doubles the search.
MAX_DROPS = 6

Terrain = Literal["clearing", "jungle", "water", "fortified", "evac"]
Marker = Literal["start-1", "start-2", "start-3", "start-4", "predator", "drop"]
Accuracy = Annotated[int, Meta(ge=1, le=9)]
Penalty = Annotated[int, Meta(ge=1, le=6)]
Row = Annotated[str, Meta(max_length=300)]


class Symbol(Model):
    """What one character of the map stands for."""

    symbol: Annotated[str, Meta(min_length=1, max_length=1), pattern(r"[!-,.-~]", "one ASCII symbol other than -")]
    terrain: Terrain
    marker: Marker | None = None
    """What starts on such a hex: a Soldier, the Predator or a medical drop."""


class Weapon(Model):
    """The attack that a figure has besides melee."""

    kind: Literal["ranged", "splash"]
    accuracy: Accuracy
    """The least modified roll that hits."""
    range: Annotated[int, Meta(ge=1, le=200)]
    """In hexes."""


class Claymores(Model):
    """A Soldier's supply of mines."""

    count: Annotated[int, Meta(ge=1, le=MAX_CLAYMORES)]
    """How many it may place in a game."""
    accuracy: Accuracy
    """The least roll that wounds the Predator."""


class Sheet(Model):
    """A character sheet. A figure has the abilities that its sheet lists, whatever its name."""

    id: Name
    name: Label
    """As it reads in the middle of a sentence: `Dutch`, `the Predator`."""
    side: Literal["soldier", "predator"]
    move: Annotated[int, Meta(ge=1, le=MAX_MOVE)]
    """Hexes a turn, when unwounded."""
    wound_limit: Annotated[int, Meta(ge=1, le=MAX_WOUNDS)]
    """The wound that kills it, or with `death_at=over-limit` the last that does not."""
    melee: Accuracy
    """The least modified roll that hits in melee."""
    weapon: Weapon
    tough: bool = False
    """Wounds do not slow it."""
    tracker: bool = False
    """For a Soldier: jungle does not limit where it steps next."""
    mud: Penalty | None = None
    """For a Soldier: taken off the Predator's ranged rolls against it."""
    claymores: Claymores | None = None
    """For at most one Soldier."""
    camouflage: Penalty | None = None
    """For the Predator: taken off ranged rolls against it, until it enters water."""
    heal: Accuracy | None = None
    """For the Predator: the least roll that removes a wound."""


class Components(BaseComponents):
    """A map and the five character sheets."""

    map: ClassVar[Map] = Map()

    rows: Annotated[list[Row], Meta(max_length=100)]
    """The hexes, a symbol each. Rows 2, 4, 6... lie half a hex to the right. Spaces are ignored, and `-` is a gap."""
    legend: Annotated[list[Symbol], Meta(max_length=40)]
    sheets: Annotated[list[Sheet], Meta(max_length=16)]
    """Four Soldiers, in their usual order of play, and the Predator."""
