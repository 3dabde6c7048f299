"""What can happen in HamstersOnIce. Events with the same `beat` happen at the same moment of a move."""

from typing import Literal

from tabletop_schemas.base import Cell, Model, PlayerName
from tabletop_schemas.game import Event
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.state import Phase, Vector

Weapon = Literal["laser", "burst", "mine", "collision"]


class Dealt(Event):
    """A token was put on a pad."""

    at: Cell
    powerup: PowerUp


class Asked(Event):
    """A phase began, and these players must answer."""

    turn: int
    phase: Phase
    players: list[PlayerName]


class Answered(Event):
    """A player's secret answer is in."""

    player: PlayerName
    phase: Phase


class Revealed(Event):
    """A program was shown."""

    player: PlayerName
    size: int
    direction: Direction | None = None
    cleats: bool = False
    brakes: bool = False
    drop_mine: bool = False


class MineDropped(Event):
    """A mine landed."""

    player: PlayerName
    at: Cell


class Sloped(Event):
    """A slope added one unit downhill."""

    player: PlayerName
    at: Cell
    direction: Direction


class Accelerated(Event):
    """A hamster's velocity for this turn's move was settled."""

    player: PlayerName
    velocity: Vector
    cooldown: int


class Moved(Event):
    """A hamster slid one hex."""

    beat: int
    player: PlayerName
    from_: Cell
    to: Cell


class Bounced(Event):
    """A hamster spent a step on the wall that lies in `direction`, and left with a new velocity."""

    beat: int
    player: PlayerName
    at: Cell
    direction: Direction
    velocity: Vector


class Rebound(Model):
    """One hamster's part in a collision."""

    player: PlayerName
    at: Cell
    """The hex that it keeps for this beat."""
    aim: Cell
    """The hex that it wanted."""
    velocity: Vector
    """Its velocity afterwards."""


class Collided(Event):
    """Hamsters ran into each other."""

    beat: int
    at: Cell | None = None
    """The hex that they all wanted. Absent when they met head-on across a hexside."""
    hamsters: list[Rebound]


class Waited(Event):
    """A hamster stood for a beat behind one that was held up."""

    beat: int
    player: PlayerName
    at: Cell


class Pushed(Event):
    """A pusher threw a hamster."""

    beat: int
    player: PlayerName
    at: Cell
    direction: Direction
    velocity: Vector


class PickedUp(Event):
    """A hamster took a pad's token."""

    beat: int
    player: PlayerName
    at: Cell
    powerup: PowerUp


class Fell(Event):
    """A hamster dropped into a pit. `by` lists those who shoved it."""

    beat: int
    player: PlayerName
    at: Cell
    by: list[PlayerName] = []


class Lapsed(Event):
    """The beats ran out while a hamster still had steps."""

    beat: int
    player: PlayerName
    at: Cell


class Damaged(Event):
    """A hamster lost HP. The mine or burst that did it is gone."""

    beat: int | None = None
    player: PlayerName
    at: Cell
    weapon: Weapon
    by: list[PlayerName] = []
    damage: int
    hp: int


class Fired(Event):
    """A hamster shot at another."""

    player: PlayerName
    target: PlayerName


class Held(Event):
    """A hamster held its fire."""

    player: PlayerName


class BurstMoved(Event):
    """A player's burst left its hamster, or flew on. Without `to` it died against a wall."""

    player: PlayerName
    from_: Cell
    to: Cell | None = None
    direction: Direction


class Faced(Event):
    """A hamster's facing for the next turn was shown."""

    player: PlayerName
    direction: Direction


class Died(Event):
    """A hamster left the game."""

    player: PlayerName
    at: Cell


class Scored(Event):
    """A player got a share of the points for the death of `target`."""

    player: PlayerName
    target: PlayerName
    points: int


class Won(Event):
    """The game ended."""

    players: list[PlayerName]


ALL = (
    Dealt, Asked, Answered, Revealed, MineDropped, Sloped, Accelerated, Moved, Bounced, Collided, Waited, Pushed,
    PickedUp, Fell, Lapsed, Damaged, Fired, Held, BurstMoved, Faced, Died, Scored, Won,
)  # fmt: skip
