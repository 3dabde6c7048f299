"""The events that a session adds to those of its game."""

from tabletop_schemas.game import Event
from tabletop_schemas.terms import ProposalKind


class Restored(Event):
    """The host replaced the state, or the players took moves back."""

    to: int | None = None
    """The step whose state came back, if one was named."""


class TimedOut(Event):
    """A player's time ran out."""

    player: str


class SeatChanged(Event):
    """A seat went to a bot, came back from one, or got a new token."""

    player: str
    bot: str | None = None


class Proposed(Event):
    """A player made a proposal, or agreed to one."""

    player: str
    kind: ProposalKind
    to: int | None = None


class Declined(Event):
    """A player declined a proposal, or withdrew it."""

    player: str
    kind: ProposalKind


class Agreed(Event):
    """A proposal carried."""

    kind: ProposalKind


class RulesChanged(Event):
    """The game's code was edited while the session was under way."""
