"""A game of Get to the Chopper!!! It has no secrets, so the state is also the view."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Cell, Count, Model, Name, PlayerName
from tabletop_schemas.chopper.components import MAX_CLAYMORES, MAX_DROPS, MAX_WOUNDS, Components
from tabletop_schemas.game import BaseOptions, BaseState

Spent = Literal["move", "board", "melee", "shoot", "place-claymore", "heal"]


class Options(BaseOptions):
    """The options of Get to the Chopper!!!"""

    death_at: Literal["limit", "over-limit"] = "limit"
    """With `limit` a Soldier dies of its 2nd wound and the Predator of its 5th; with `over-limit`, the 3rd and 6th."""
    jungle_exit: Literal["no-straight", "no-reverse"] = "no-straight"
    """What jungle forbids a Soldier: going straight on, or leaving by the hexside that it came in by."""
    attack_before_boarding: bool = False
    """Whether a Soldier may attack and then try to board in the same turn."""
    predator_death: Literal["soldiers-win", "play-on"] = "soldiers-win"
    """With `play-on` the Soldiers must still board after killing the Predator."""
    round_limit: Count = 30
    """The last round that is played, or 0 for no limit."""


class Assignment(Model):
    """Who plays a figure, and where it starts."""

    id: Name
    player: PlayerName | None = None
    start: Annotated[int, Meta(ge=1, le=4)] | None = None
    """A Soldier's numbered hex, which is also its place in the order of play."""


class Setup(Model):
    """How the figures are shared out."""

    figures: Annotated[list[Assignment], Meta(max_length=16)] = []
    """Whatever is left unsaid is filled in: the first player without a Soldier has the Predator, the others are dealt
    the Soldiers in turn, and Soldiers take the free start hexes in the order of their sheets."""


class Figure(Model):
    """A Soldier or the Predator."""

    id: Name
    """The id of its sheet."""
    player: PlayerName
    at: Cell | None = None
    """Its hex. Only an `active` figure has one."""
    wounds: Annotated[int, Meta(ge=0, le=MAX_WOUNDS + 1)]
    status: Literal["active", "aboard", "dead"]
    abandoned: bool = False
    """True for a Soldier whose own player has resigned. It wins for nobody, whoever plays it."""


class State(BaseState):
    """A game of Get to the Chopper!!!"""

    game: Literal["chopper"]
    options: Options
    components: Components | None = None
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT + 1)]
    """From 1. It is one past `round_limit` when time has run out."""
    turn: Name
    """The figure whose turn it is."""
    spent: Annotated[list[Spent], Meta(max_length=6)] = []
    """The types of action that it has taken this turn."""
    moved_from: Cell | None = None
    """Where it began the turn, once it has moved."""
    figures: Annotated[list[Figure], Meta(max_length=16)]
    """In order of play: the Soldiers, then the Predator."""
    camouflaged: bool
    """Whether the Predator still has Camouflage."""
    drops: Annotated[list[Cell], Meta(max_length=MAX_DROPS)] = []
    """The hexes whose medical drop is unused."""
    claymores: Annotated[list[Cell], Meta(max_length=MAX_CLAYMORES)] = []
    """The hexes that hold a claymore."""
    claymores_left: Annotated[int, Meta(ge=0, le=MAX_CLAYMORES)]
    """How many more may be placed."""
