"""What a HamstersOnIce player can do. Each action is a secret answer, kept until all the answers are in."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import PlayerName
from tabletop_schemas.game import Action
from tabletop_schemas.hamsters.components import Direction


class Program(Action):
    """Choose this turn's acceleration. With only `player`, the hamster coasts."""

    size: Annotated[int, Meta(ge=0, le=99)] = 0
    """From 0 to 3, and 0 if absent."""
    direction: Direction | None = None
    """Needed with a size above 0 or with cleats, and refused otherwise."""
    cleats: bool = False
    """Add one more unit in the same direction."""
    brakes: bool = False
    """Spend brakes to stop dead, in place of any acceleration."""
    drop_mine: bool = False
    """Spend a mine, which lands in the hamster's hex before it moves."""


class Fire(Action):
    """Choose this turn's shot. With only `player`, the hamster holds its fire."""

    target: PlayerName | None = None
    """The player whose hamster to shoot."""
    quad: bool = False
    """Spend quad lasers on a burst, in place of a shot."""


class Face(Action):
    """Choose which way to face next turn. With only `player`, the hamster stays as it is."""

    direction: Direction | None = None


Answer = Program | Fire | Face
