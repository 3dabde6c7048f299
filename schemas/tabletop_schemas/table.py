"""The models of a game that leaves its turns, decisions and ending to the engine."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Count, Label, Model, Name, PlayerName, Players
from tabletop_schemas.game import BaseState, Event, Standing


class NoSetup(Model):
    """This game has nothing to arrange."""


class Question(Model):
    """A decision that holds up the game."""

    players: Players
    """Who must answer."""
    action: Name
    """The `type` of action that answers it."""
    step: Count
    """The step that asked it."""


class Outcome(Model):
    """How the game ended."""

    rule: Label
    winners: Players
    standings: Annotated[list[Standing], Meta(max_length=16)] = []
    """Present if the game ended with scores or an order of finishing."""
    lowest_wins: bool = False
    """True if the lower of two scores is the better."""


class State(BaseState):
    """A game in which the players take turns in seat order."""

    turn: PlayerName
    """Whose turn it is."""
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    """From 1. It grows each time that the turn comes round the table."""
    out: Players = []
    """The players who have been knocked out."""
    asked: Question | None = None
    """The decision that must be made before anything else."""
    outcome: Outcome | None = None
    """Present once a rule of the game has ended it."""


class Told(Event):
    """Something happened, which `text` puts in words."""


class TurnBegan(Event):
    """The turn has passed."""

    player: str
    round: int


class Answered(Event):
    """A player has given a secret answer."""

    player: str


class Ended(Event):
    """The game is over."""

    winners: list[str]


EVENTS = (Told, TurnBegan, Answered, Ended)
