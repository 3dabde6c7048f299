"""The bodies and replies of the session routes."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta

from tabletop_schemas.base import Count, Model
from tabletop_schemas.exports import Entry
from tabletop_schemas.game import Event, Roll
from tabletop_schemas.requests import Include, Seed, SessionId

StateT = TypeVar("StateT")

Status = Literal["open", "closed"]


class Session(Model):
    """A session's public facts. Saved during play, it is a receipt that `/v1/verify` holds the export to."""

    id: str
    status: Status
    commitment: str
    """The hex SHA-256 of `referee-commitment:` followed by the seed."""
    allow_restore: bool
    seed_chosen: bool
    """True if the host gave the seed. Such a session can be reproduced, but is not fair."""
    game: str | None = None
    """Present once the game has started."""
    client_seed: str | None = None
    """Present once the game has started."""
    step: int | None = None
    """The log entry that this reply reflects. The close is one step after the last state."""
    hash: str | None = None
    """That entry's hash."""
    restores: int = 0
    """How often the host has replaced the state."""
    seed: str | None = None
    """Present once the session is closed."""


class Seat(Model):
    """A player's way into a session."""

    player: str
    token: str
    """Hand it to that player alone."""


class SessionRequest(Model):
    """How to open a session. Every field is optional."""

    seed: Seed | None = None
    """For tests: use this seed instead of a secret one."""
    allow_restore: bool = False
    """Let the host take a move back or correct the table."""


class OpenedSession(Model):
    """A new session."""

    session: Session
    host_token: str
    """Acts for any player and sees every secret. It is not shown again."""


class ClosedSession(Model):
    """A session that has ended, with its seed."""

    session: Session


class DeletedSession(Model):
    """The session is gone, save for its export."""

    deleted: bool


class Standing(Model):
    """A session and, once its game has started, the fields of its newest result as the caller may see them."""

    session: Session
    player: str | None = None
    """For a seat: whose seat it is."""
    state: dict[str, Any] | None = None
    """For the host."""
    sealed_state: str | None = None
    """For a seat."""
    view: dict[str, Any] | None = None
    """For a seat."""
    events: list[dict[str, Any]] | None = None
    rolls: list[Roll] | None = None
    to_act: list[str] | None = None
    finished: bool | None = None
    winners: list[str] | None = None


class RestoreRequest(Model, Generic[StateT]):
    """A state to put in the place of a session's newest."""

    session: SessionId
    step: Count
    """The newest step that the host has seen."""
    state: StateT
    """Its own `step` is ignored. Its players, board, options and components must be the session's."""
    include: Include = []
    """Add the legal `actions` or each player's `views` to the result."""


class Restored(Event):
    """The host replaced the state."""


class LogQuery(Model):
    """Which page of the log is wanted."""

    after: Count | None = None
    """List the entries after this step. Absent: from the start."""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    """The most entries to list."""


class LogPage(Model):
    """A page of a session's log, as the caller may see it."""

    entries: list[Entry]
    next_after: int | None = None
    """Present while there are more."""
