"""The bodies and replies of the session routes."""

from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Count, Label, Model, PlayerName
from tabletop_schemas.constraints import AtLeastOne, AtMostOne, Constraint, OnlyWith
from tabletop_schemas.exports import Entry
from tabletop_schemas.game import EndingKind, Roll, Standing
from tabletop_schemas.requests import BotName, Include, Seed, SessionId
from tabletop_schemas.terms import Proposal, ProposalKind, SoloUndo, TimeControl

StateT = TypeVar("StateT")

Status = Literal["open", "closed"]
RandomText = Annotated[str, Meta(min_length=1, max_length=256)]

MAX_WAIT_SECONDS = 50


class Clock(Model):
    """When the time of a player who is to act runs out."""

    player: str
    deadline: str
    """By the server's clock, as RFC 3339."""
    seconds_left: int
    """When the reply was made, rounded up."""


class Bank(Model):
    """What is left of one player's time for the game."""

    player: str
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
    has_person: bool = False
    """True if that bot took over from a person, who keeps their say in proposals."""


class Session(TimeControl):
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
    players: list[str] | None = None
    """Until the deal, when there is no view to tell them: the players, in seat order."""
    client_seed: str | None = None
    """From the deal on: the host's words and then each seat's share, with spaces between."""
    step: int | None = None
    """The log entry that this reply reflects. The close is one step after the last state."""
    hash: str | None = None
    """That entry's hash."""
    mac: str | None = None
    """Shows the service that it issued this step and hash."""
    restores: int = 0
    """How often the host has replaced the state."""
    seed: str | None = None
    """Present once the session is closed."""
    public_key: str | None = None
    """The Ed25519 key that will sign the log, in hex. Absent if the session is older than signed logs."""
    label: str | None = None
    blind_host: bool = False
    moved_at: str | None = None
    """When the game last moved, as RFC 3339."""
    expires_at: str | None = None
    """When the service forgets the session unless play goes on, as RFC 3339. It is later than every deadline."""
    awaiting: list[str] | None = None
    """From `new` on: the players who have not joined, or have not shown up. They have no clock."""
    clocks: list[Clock] | None = None
    """In a timed game: one for each player whose time is running."""
    banks: list[Bank] | None = None
    """With `bank_seconds`: one for each player, bots aside."""
    proposals: list[Proposal] | None = None
    """From the deal on: those that wait for answers."""
    undo_alone: SoloUndo | None = None
    """Present while a player may take their newest actions back without asking."""
    bots: list[Seat] | None = None
    """The seats that the service plays, if any."""
    rolled_back: bool = False
    """True once the store has been shown to have lost steps. Play has stopped, and the session can only be closed."""
    disposable: bool = False
    """True if the service is set up for tests, on a store that may lose steps."""


class SessionRequest(TimeControl):
    """How to open a session. Every field is optional."""

    constraints: ClassVar[tuple[Constraint, ...]] = (
        OnlyWith("on_timeout", ("move_seconds", "bank_seconds")),
        OnlyWith("increment_seconds", ("bank_seconds",)),
    )

    seed: Seed | None = None
    """For tests: use this seed instead of a secret one."""
    allow_restore: bool = False
    """Let the host take a move back or correct the table. Not with `blind_host`."""
    blind_host: bool = False
    """Seats join by invitation, and the last to join brings the deal. From then on the host is only a spectator."""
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

    invitation: RandomText
    secret: RandomText
    """Random text that the host cannot guess. Sent again, it gets the same token."""
    share: RandomText | None = None
    """Other random text, which becomes part of the public `client_seed`."""


class SeatRequest(Model):
    """A seat, and one of `bot`, `take_back` and `reissue`."""

    constraints: ClassVar[tuple[Constraint, ...]] = (OnlyWith("secret", ("reissue",)),)

    player: PlayerName
    bot: BotName | None = None
    """Hand the seat to this bot. The seat's token can still read."""
    take_back: bool = False
    """Take the seat back from a bot, and keep its token."""
    reissue: bool = False
    """Give the seat a new token and end the old; from the host before the deal, a new invitation. A bot stops."""
    secret: RandomText | None = None
    """Random text. A resent `reissue` gets the same reply until its token is used, but only with the same text."""


class SeatReply(Model):
    """A seat that was taken or changed."""

    session: Session
    player: str
    token: str | None = None
    """From `join` and `reissue`."""
    invitation: str | None = None
    """From the host's `reissue` before the deal."""
    bot: str | None = None


class ProposalRequest(Model):
    """A proposal, or an answer to one."""

    kind: ProposalKind
    to: Count | None = None
    """With `undo`: the step to go back to."""
    agree: bool = True
    """False declines the proposal, or withdraws it."""
    step: Count | None = None
    """The newest step that you have seen. With it, a resend is recognised even after the game has moved on."""


class Rematch(Model):
    """The way into the session that follows this one."""

    session: str
    """Its id."""
    invitation: str | None = None
    """For a seat, which trades it for a token with `join`."""
    host_token: str | None = None
    """For the host."""
    spectator_token: str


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


class CheckedReceipt(Model):
    """The session as the store has it. `rolled_back` is true if its log does not lead to the receipt."""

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
    rematch: Rematch | None = None
    """Once the players have agreed on one."""
    entries: list[Entry] | None = None
    """With `after`: every later entry of the log."""


class RestoreRequest(Model, Generic[StateT]):
    """A state to put in the place of a session's newest, or a step to go back to."""

    constraints: ClassVar[tuple[Constraint, ...]] = (AtLeastOne(("state", "to")), AtMostOne(("state", "to")))

    session: SessionId
    step: Count
    """The newest step that the host has seen."""
    state: StateT | None = None
    """Its own `step` is ignored. Its players, board, options, components and rules version must be the session's."""
    to: Count | None = None
    """In place of `state`: the step whose state comes back."""
    include: Include = []
    """Add the legal `actions` or each player's `views` to the result."""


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
