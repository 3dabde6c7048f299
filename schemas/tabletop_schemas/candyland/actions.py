"""What a Candy Land player can do."""

from tabletop_schemas.candyland.components import SpaceNumber
from tabletop_schemas.candyland.state import UnitId
from tabletop_schemas.game import Action


class Draw(Action):
    """Reveal a card. The referee moves for the player unless there is a choice."""


class Move(Action):
    """Choose how to play the pending card."""

    unit: UnitId
    to: SpaceNumber | None = None
    """Where the card takes the unit, before any shortcut. Needed only when there is more than one such space."""
