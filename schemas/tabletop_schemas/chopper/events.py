"""What can happen in Get to the Chopper!!!"""

from typing import Literal

from tabletop_schemas.base import Cell, Model, Name, PlayerName
from tabletop_schemas.game import Event

Cause = Literal["melee", "counter", "ranged", "splash", "friendly-fire", "claymore"]


class Modifier(Model):
    """Something added to an attack roll."""

    rule: str
    amount: int


class Moved(Event):
    """A figure moved. A move is told in legs when something happens on the way."""

    figure: Name
    from_: Cell
    to: Cell
    path: list[Cell]
    """The hexes entered, in order."""


class Slowed(Event):
    """A claymore's wound stopped the Predator short of where it was going."""

    figure: Name
    at: Cell
    allowance: int
    """How many hexes it may now move in a turn."""


class Strike(Event):
    """A die was rolled to wound a figure."""

    attacker: Name
    target: Name
    cause: Cause
    roll: int
    """The die, before modifiers."""
    modifiers: list[Modifier] = []
    needed: int | None = None
    """The least modified roll that succeeds. Absent for friendly fire."""
    at_most: int | None = None
    """For friendly fire, the highest roll that wounds."""
    wounds: int
    """How many the figure has afterwards."""


class Wounded(Strike):
    """An attack, a claymore or friendly fire wounded its target."""


class Missed(Strike):
    """An attack, a claymore or friendly fire did no harm."""


class Died(Event):
    """A figure died and left the board."""

    figure: Name
    at: Cell


class Healed(Event):
    """A Soldier used up a medical drop, or the Predator healed itself."""

    figure: Name
    at: Cell
    wounds: int
    roll: int | None = None
    needed: int | None = None


class HealFailed(Event):
    """The Predator tried to heal and could not."""

    figure: Name
    roll: int
    needed: int


class CamouflageLost(Event):
    """The Predator entered water."""

    figure: Name
    at: Cell


class ClaymorePlaced(Event):
    """A Soldier left a claymore."""

    figure: Name
    at: Cell


class ClaymoreTriggered(Event):
    """The Predator set off a claymore, which is now gone."""

    figure: Name
    at: Cell


class Boarded(Event):
    """A Soldier got to the chopper."""

    figure: Name
    at: Cell
    roll: int
    needed: int


class Fell(Event):
    """A Soldier fell off the rope."""

    figure: Name
    at: Cell
    roll: int
    needed: int


class TurnBegan(Event):
    """The turn passed to a figure."""

    figure: Name
    player: PlayerName
    round: int


class GameEnded(Event):
    """The game is over. Its `rule` says why."""

    winners: list[PlayerName]


ALL = (
    Moved,
    Slowed,
    Wounded,
    Missed,
    Died,
    Healed,
    HealFailed,
    CamouflageLost,
    ClaymorePlaced,
    ClaymoreTriggered,
    Boarded,
    Fell,
    TurnBegan,
    GameEnded,
)
