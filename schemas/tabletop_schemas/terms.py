"""What the players of a session agree on: its clocks, and the proposals that they make in play."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import Count, Model, PlayerName, Players

_DAY = 24 * 60 * 60

OnTimeout = Literal["bot", "resign"]
ProposalKind = Literal["draw", "abort", "undo", "rematch"]


class TimeControl(Model):
    """How long a player may take. With neither `move_seconds` nor `bank_seconds`, there is no clock."""

    move_seconds: Annotated[int, Meta(ge=1, le=7 * _DAY)] | None = None
    """The most for one action."""
    bank_seconds: Annotated[int, Meta(ge=1, le=365 * _DAY)] | None = None
    """Each player's time for the whole game. It runs while the player is to act."""
    increment_seconds: Annotated[int, Meta(ge=0, le=7 * _DAY)] | None = None
    """Added to a bank at the end of each of its player's turns."""
    on_timeout: OnTimeout | None = None
    """When time runs out, `bot` (the default) plays the rest of the turn, and `resign` resigns the seat."""


class Proposal(Model):
    """A proposal that waits for answers."""

    kind: ProposalKind
    to: Count | None = None
    """With `undo`: the step to go back to."""
    agreed: Players
    """Who has posted it, the proposer first."""


class SoloUndo(Model):
    """A take-back that needs nobody's consent."""

    player: PlayerName
    to: Count
    """The earliest step that the player may go back to alone."""
