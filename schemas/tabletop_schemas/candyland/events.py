"""What can happen in Candy Land."""

from tabletop_schemas.base import Name, PlayerName
from tabletop_schemas.game import Event


class Reshuffled(Event):
    """The discards became the deck."""


class Drew(Event):
    """A card was revealed."""

    player: PlayerName
    card: Name


class MustChoose(Event):
    """The card can be played in more than one way."""

    player: PlayerName
    card: Name


class Wasted(Event):
    """No unit could use the card."""

    player: PlayerName
    card: Name


class Moved(Event):
    """A unit went to another space, by a card or a shortcut."""

    player: PlayerName
    unit: int
    from_: int
    to: int


class Stayed(Event):
    """A named card left a unit where it was."""

    player: PlayerName
    unit: int
    space: int


class Stuck(Event):
    """A unit finished on a sticky space."""

    player: PlayerName
    unit: int
    space: int


class Skipped(Event):
    """A player lost a turn."""

    player: PlayerName


class Won(Event):
    """A player's last unit came home."""

    player: PlayerName


ALL = (Reshuffled, Drew, MustChoose, Wasted, Moved, Stayed, Stuck, Skipped, Won)
