"""A game of HamstersOnIce, and what one seat sees of it."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Cell, Count, Model, PlayerName
from tabletop_schemas.game import BaseOptions, BaseState, Resign
from tabletop_schemas.hamsters.actions import Answer
from tabletop_schemas.hamsters.components import MAX_TOKENS, Components, Direction, PowerUp

HIT_POINTS = 6

Phase = Literal["program", "fire", "face", "over"]
Turn = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Seats = Annotated[list[PlayerName], Meta(max_length=4)]
# Generated clients know an answer as any action of the game. Validation refuses a resignation here.
Answers = Annotated[list[Answer | Resign], Meta(max_length=4)]


class Options(BaseOptions):
    """HamstersOnIce's options."""

    top_speed: Literal[3, 6] = 3
    """The most hexes that a velocity may cover. The rulebook starts with 3 and wonders about 6."""
    reorientation: Literal["table", "flat"] = "table"
    """With `flat` a hamster turns up to 60 degrees after any acceleration, and 180 after none."""
    collision_damage: Literal[0, 1] = 0
    """The HP lost in a hamster's first collision of a turn, credited to those that it hit. Walls never hurt."""
    powerups: bool = True
    """With `false` the pads stay empty."""
    turn_limit: Count = 60
    """The last turn, or 0 for no limit."""


class Setup(Model):
    """HamstersOnIce has nothing to arrange: the starts are part of the arena."""


class Vector(Model):
    """Hexes a turn. Its length is the largest of |q|, |r| and |q + r|."""

    q: Annotated[int, Meta(ge=-6, le=6)]
    """Steps to the east."""
    r: Annotated[int, Meta(ge=-6, le=6)]
    """Steps to the south-east."""


class Hamster(Model):
    """A player's hamster."""

    player: PlayerName
    status: Literal["alive", "fallen", "dead"]
    """`fallen` is in a pit, until this turn's death check."""
    at: Cell
    """Where it is, or where it died."""
    facing: Direction
    velocity: Vector
    hp: Annotated[int, Meta(ge=0, le=HIT_POINTS)]
    points: Annotated[int, Meta(ge=0, le=24)]
    """Its share of the kills so far."""
    cooldown: Annotated[int, Meta(ge=0, le=2)]
    """How many more of its programs must be of size 0."""
    cooldown_after: Literal[2, 3] | None = None
    """The size that started the cooldown."""
    acceleration: Annotated[int, Meta(ge=0, le=4)]
    """This turn's, cleats included, once it is revealed. It limits how far the hamster may turn."""
    powerups: Annotated[list[PowerUp], Meta(max_length=MAX_TOKENS)] = []
    hurt_by: Seats = []
    """The players who have damaged it, or shoved it into a pit, this turn."""
    died_in: Turn | None = None
    """The turn of its death."""
    has_fought: bool = False
    """True once a turn has ended in which it damaged another, or shoved one into a pit. Not kept by rules version 1."""


class Token(Model):
    """A power-up that lies on a pad."""

    at: Cell
    powerup: PowerUp


class Mine(Model):
    """A mine on the ice."""

    at: Cell
    owner: PlayerName


class Burst(Model):
    """A quad laser burst in flight."""

    at: Cell
    direction: Direction
    owner: PlayerName


class PublicState(BaseState):
    """All that is public."""

    game: Literal["hamsters"]
    options: Options
    components: Components | None = None
    turn: Turn
    """The number of the turn, from 1."""
    phase: Phase
    """The type of action that the game is waiting for, or `over`."""
    hamsters: Annotated[list[Hamster], Meta(max_length=4)]
    """In seat order."""
    tokens: Annotated[list[Token], Meta(max_length=MAX_TOKENS)] = []
    mines: Annotated[list[Mine], Meta(max_length=MAX_TOKENS)] = []
    bursts: Annotated[list[Burst], Meta(max_length=MAX_TOKENS)] = []


class State(PublicState):
    """A game of HamstersOnIce."""

    answers: Answers = []
    """The secret actions given so far in this phase."""


class View(PublicState):
    """A game of HamstersOnIce, as one seat or a spectator sees it."""

    answered: Seats = []
    """The players who have answered in this phase."""
    answers: Answers = []
    """The viewer's own answer, if it is in."""
