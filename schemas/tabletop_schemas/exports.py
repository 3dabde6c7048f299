"""A session's log, its export, and what verifying one finds."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Count, Label, Model, Name, PlayerName, Players, pattern
from tabletop_schemas.constraints import Constraint, OnlyWith
from tabletop_schemas.game import Roll
from tabletop_schemas.requests import ClientSeed, Seed, SessionId

MAX_STEPS = 10_000
HOST = "host"

Digest = Annotated[str, Meta(min_length=64, max_length=64), pattern("[0-9a-f]+", "64 hex digits", fold="lower")]
Words = Annotated[str, Meta(max_length=10_000)]
Positive = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Signature = Annotated[str, Meta(min_length=128, max_length=128), pattern("[0-9a-f]+", "128 hex digits", fold="lower")]
Time = Annotated[str, Meta(max_length=40)]
MoveSeconds = Annotated[int, Meta(ge=1, le=7 * 24 * 60 * 60)]
OnTimeout = Literal["bot", "resign"]
EntryKind = Literal["new", "action", "restore", "seat", "close"]


class LoggedRoll(Roll):
    """One die, coin or pick in the log."""

    kind: Words
    sides: Positive | None = None
    """How many equally likely numbers there were. Until the close, a seat is not told for a secret pick."""
    number: Count | None = None
    """From 1 to `sides`. Until the close, a seat is not told for a secret pick."""
    result: Words
    rule: Words
    purpose: Words
    seen_by: Players | None = None
    """The only players who saw it during play. Absent when it was public."""


class Entry(Model):
    """One step of a session."""

    loads_fast: ClassVar[bool] = True

    step: Count
    kind: EntryKind
    by: PlayerName
    """`host`, or the player whose token was used or whose seat the service played."""
    seat: Count | None = None
    """That player's place in `players`, from 0. Absent for the host, since a player may be called `host` too."""
    bot: Name | None = None
    """The bot that chose this action."""
    timed_out: bool = False
    """True if the service took this action because the player's time ran out."""
    input: dict[str, Any] | None = None
    """The set-up, the action as applied, the restored state, or the change of a seat.

    Until the close, a seat reads only its own actions and the changes of seats.
    """
    checkpoint: dict[str, Any] | None = None
    """Never written. A log that has one is not valid."""
    rolls: Annotated[list[LoggedRoll], Meta(max_length=100_000)]
    events: Annotated[list[dict[str, Any]], Meta(max_length=100_000)]
    rules_version: Count
    """The game's, which is the same in every entry. 0 if no game was started."""
    time: Time
    """By the server's clock, as RFC 3339."""
    rolled_back: bool = False
    """On the close: play had stopped, because the store was shown to have lost steps."""
    signature: Signature | None = None
    """On the close: Ed25519, by the header's `public_key`, over the hash before it and this entry's other fields."""
    hash: Digest
    """Binds this entry to all before it."""


class Header(Model):
    """What the hash chain starts from."""

    version: Literal[1]
    """The version of this format."""
    id: SessionId
    game: Name | None = None
    """Absent if no game was started."""
    commitment: Digest
    seed_chosen: bool
    allow_restore: bool
    client_seed: ClientSeed
    public_key: Digest | None = None
    """The Ed25519 key that the close is signed with. Absent if the first release opened the session."""
    blind_host: bool = False
    move_seconds: MoveSeconds | None = None
    on_timeout: OnTimeout | None = None


class Export(Header):
    """The whole record of a closed session."""

    seed: Seed
    entries: Annotated[list[Entry], Meta(max_length=MAX_STEPS + 2)]
    """From step 0 to the close."""


class Receipt(Model):
    """What a player saved during play. A reply's whole `session` will do: its other fields are bound by `hash`."""

    constraints: ClassVar[tuple[Constraint, ...]] = (OnlyWith("step", ("hash",)), OnlyWith("hash", ("step",)))

    commitment: Digest
    step: Count | None = None
    hash: Digest | None = None
    id: SessionId | None = None
    status: Literal["open", "closed"] | None = None
    allow_restore: bool | None = None
    seed_chosen: bool | None = None
    game: Name | None = None
    client_seed: ClientSeed | None = None
    restores: Count | None = None
    seed: Seed | None = None
    public_key: Digest | None = None
    blind_host: bool | None = None
    move_seconds: MoveSeconds | None = None
    on_timeout: OnTimeout | None = None
    label: Label | None = None
    moved_at: Time | None = None
    clocks: Annotated[list[dict[str, Any]], Meta(max_length=16)] | None = None
    bots: Annotated[list[dict[str, Any]], Meta(max_length=16)] | None = None
    rolled_back: bool | None = None


class VerifyRequest(Export):
    """An export, and optionally a receipt to hold it to."""

    receipt: Receipt | None = None


class Verification(Model):
    """Whether an export holds."""

    valid: bool
    step: int | None = None
    """If it does not: the first step at fault. A fault in the header is at step 0."""
    reason: str | None = None
    """If it does not: why, in a sentence."""
    steps: int | None = None
    """How many entries come before the close."""
    replayed: int | None = None
    """How many of them were played again. All of them, or none if this release lacks the game or its rules version."""
    signed: bool | None = None
    """True if the close is signed by the header's `public_key`."""
    receipt_reaches: int | None = None
    """The last step that the receipt vouches for: in a signed log, the close. Absent if it vouches for none."""
    seed_chosen: bool | None = None
    """True if the host gave the seed, and so could foresee every roll."""
    restores: int | None = None
    """How often the host replaced the state."""
    finished: bool | None = None
    """Whether the game reached its end. Absent if it could not be replayed."""
    winners: list[str] | None = None
    resigned: list[str] = []
    """The players who resigned, or were resigned when their time ran out."""
    timeouts: int = 0
    """How often a player's time ran out."""
    bot_moves: int = 0
    """How many actions a bot chose."""
    rolled_back: bool = False
    """True if play was stopped because the store had lost steps. Some rolls may then have been seen twice."""
