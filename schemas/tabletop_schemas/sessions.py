"""The bodies and replies of the session routes."""

from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Count, Label, Model, PlayerName
from tabletop_schemas.constraints import Constraint, OnlyWith
from tabletop_schemas.exports import Entry, MoveSeconds, OnTimeout
from tabletop_schemas.game import EndingKind, Event, Roll, Standing
from tabletop_schemas.requests import BotName, Include, Seed, SessionId

StateT = TypeVar("StateT")

Status = Literal["open", "closed"]

MAX_WAIT_SECONDS = 50


class Clock(Model):
    """The time that one player has for a move."""

    player: str
    deadline: str
    """By the server's clock, as RFC 3339."""
    seconds_left: int
    """When the reply was made, rounded up."""


class Seat(Model):
    """Who holds a seat, or the way into it."""

    player: str
    token: str | None = None
    """Hand it to that player alone."""
    invitation: str | None = None
    """With a blind host, in place of `token`. Hand it to that player alone, who trades it for a token with `join`."""
    bot: str | None = None
    """The bot that plays the seat."""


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
    public_key: str | None = None
    """The Ed25519 key that will sign the log, in hex. Absent if the first release opened the session."""
    label: str | None = None
    blind_host: bool = False
    move_seconds: int | None = None
    on_timeout: OnTimeout | None = None
    """Present with `move_seconds`."""
    moved_at: str | None = None
    """The time of the newest step, changes of seats aside, as RFC 3339."""
    clocks: list[Clock] | None = None
    """With `move_seconds`: one for each player whom the game waits for, bots aside."""
    bots: list[Seat] | None = None
    """The seats that the service plays, if any."""
    rolled_back: bool = False
    """True once the store has been shown to have lost steps. Play has stopped, and the session can only be closed."""


class SessionRequest(Model):
    """How to open a session. Every field is optional."""

    constraints: ClassVar[tuple[Constraint, ...]] = (OnlyWith("on_timeout", ("move_seconds",)),)

    seed: Seed | None = None
    """For tests: use this seed instead of a secret one."""
    allow_restore: bool = False
    """Let the host take a move back or correct the table. A blind host never may."""
    move_seconds: MoveSeconds | None = None
    """The time for each move. Absent: no clock."""
    on_timeout: OnTimeout | None = None
    """When time runs out, `bot` (the default) makes that one move, and `resign` resigns the seat."""
    blind_host: bool = False
    """The host sees what a spectator sees, and cannot act, restore, change a seat, or close sooner than a seat."""
    label: Label | None = None
    """Your own text, for `referee sessions list`. Everyone in the session can read it."""


class OpenedSession(Model):
    """A new session."""

    session: Session
    host_token: str
    """Unless the host is blind, it acts for any player and sees every secret. It is not shown again."""


class CloseRequest(Model):
    """A close takes no fields: the winners are the game's to decide."""


class JoinRequest(Model):
    """An invitation, and a secret that makes the seat yours alone."""

    invitation: Annotated[str, Meta(min_length=1, max_length=256)]
    secret: Annotated[str, Meta(min_length=1, max_length=256)]
    """Random text that the host cannot guess. Sent again, it gets the same token."""


class SeatRequest(Model):
    """A seat, and either `bot` or `reissue`."""

    player: PlayerName
    bot: BotName | None = None
    """Hand the seat to this bot. The seat's token can still read, and can take the seat back with `reissue`."""
    reissue: bool = False
    """Give the seat a new token and end the old. A bot that played it stops."""


class SeatReply(Model):
    """A seat that was taken or changed."""

    session: Session
    player: str
    token: str | None = None
    """Absent if the seat went to a bot."""
    bot: str | None = None


class WaitQuery(Model):
    """What to wait for."""

    constraints: ClassVar[tuple[Constraint, ...]] = (OnlyWith("wait", ("after",)),)

    after: Annotated[int, Meta(ge=-1, le=MAX_COUNT)] | None = None
    """The newest step that you have seen, or -1 for none. Until there is a later one, the reply is `session` alone."""
    wait: Annotated[int, Meta(ge=0, le=MAX_WAIT_SECONDS)] = 0
    """How many seconds to wait for a later step."""


class ClosedSession(Model):
    """A session that has ended, with its seed."""

    session: Session


class DeletedSession(Model):
    """The session is gone, save for its export."""

    deleted: bool


class SessionReply(Model):
    """A session and, once its game has started, the fields of its newest result as the caller may see them."""

    session: Session
    player: str | None = None
    """For a seat: whose seat it is."""
    state: dict[str, Any] | None = None
    """For the host."""
    sealed_state: str | None = None
    """For a seat."""
    view: dict[str, Any] | None = None
    """For a seat, a spectator or a blind host."""
    events: list[dict[str, Any]] | None = None
    rolls: list[Roll] | None = None
    to_act: list[str] | None = None
    finished: bool | None = None
    winners: list[str] | None = None
    ending: EndingKind | None = None
    standings: list[Standing] | None = None
    rules_version: int | None = None
    entries: list[Entry] | None = None
    """With `after`: every later entry of the log."""


class RestoreRequest(Model, Generic[StateT]):
    """A state to put in the place of a session's newest."""

    session: SessionId
    step: Count
    """The newest step that the host has seen."""
    state: StateT
    """Its own `step` is ignored. Its players, board, options, components and rules version must be the session's."""
    include: Include = []
    """Add the legal `actions` or each player's `views` to the result."""


class Restored(Event):
    """The host replaced the state."""


class TimedOut(Event):
    """A player's time ran out."""

    player: str


class SeatChanged(Event):
    """A seat went to a bot, or got a new token."""

    player: str
    bot: str | None = None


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
