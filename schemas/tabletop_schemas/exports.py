"""A session's log, its export, and what verifying one finds."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Count, Label, Model, Name, PlayerName, Players, pattern
from tabletop_schemas.constraints import Constraint, OnlyWith
from tabletop_schemas.game import EndingKind, Roll, Standing
from tabletop_schemas.requests import Seed, SessionId
from tabletop_schemas.terms import Proposal, SoloUndo, TimeControl

MAX_STEPS = 10_000
HOST, SPECTATOR, OPERATOR, REFEREE = "host", "spectator", "operator", "referee"

Digest = Annotated[str, Meta(min_length=64, max_length=64), pattern("[0-9a-f]+", "64 hex digits", fold="lower")]
Words = Annotated[str, Meta(max_length=10_000)]
Positive = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Signature = Annotated[str, Meta(min_length=128, max_length=128), pattern("[0-9a-f]+", "128 hex digits", fold="lower")]
Time = Annotated[str, Meta(max_length=40)]
Mac = Annotated[str, Meta(min_length=24, max_length=24), pattern("[0-9a-f]+", "24 hex digits", fold="lower")]
JoinedSeed = Annotated[str, Meta(max_length=5000)]
"""A `client_seed` with the shares of up to 16 seats."""
Rows = Annotated[list[dict[str, Any]], Meta(max_length=16)]
EntryKind = Literal["new", "action", "restore", "seat", "proposal", "timeout", "rules", "close"]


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
    """The player whose token was used or whose seat was played; or `host`, `spectator`, `operator` or `referee`."""
    seat: Count | None = None
    """That player's place in `players`, from 0. Absent for the others, since a player may be called `host` too."""
    bot: Name | None = None
    """The bot that chose this action."""
    timed_out: bool = False
    """True if the service took this step because time ran out."""
    carried: bool = False
    """On a proposal: it has all the consent that it needs, and takes effect."""
    input: dict[str, Any] | None = None
    """What was asked for. Until the close, a seat reads no set-up, restored state or action of another's."""
    rolls: Annotated[list[LoggedRoll], Meta(max_length=100_000)]
    events: Annotated[list[dict[str, Any]], Meta(max_length=100_000)]
    to_act: Players | None = None
    """Who is to act after this step. Absent in an entry that release 1 wrote."""
    rules_version: Count
    """The game's, which is the same in every entry. 0 if nothing was dealt."""
    fingerprint: Name | None = None
    """On `new` and `rules`, in a game that is not built in: a digest of the code that plays it from here on."""
    time: Time
    """By the server's clock, as RFC 3339."""
    rolled_back: bool = False
    """On the close: play had stopped, because the store was shown to have lost steps."""
    signature: Signature | None = None
    """On the close: Ed25519, by the header's `public_key`, over the hash before it and this entry's other fields."""
    hash: Digest
    """Binds this entry to all before it."""


class Timeout(Model):
    """The `input` of an entry of that kind."""

    players: Annotated[list[PlayerName], Meta(min_length=1, max_length=16)]
    """Whose time ran out together."""
    ends_game: bool = False
    """True if nobody who had shown up would be left, or one who had not would win. Nobody wins."""


class Header(TimeControl):
    """What the hash chain starts from."""

    version: Literal[1]
    """The version of this format."""
    id: SessionId
    game: Name | None = None
    """Absent if no game was started."""
    commitment: Digest
    seed_chosen: bool
    allow_restore: bool
    client_seed: JoinedSeed
    public_key: Digest | None = None
    """The Ed25519 key that the close is signed with. Absent if the session is older than signed logs."""
    blind_host: bool = False


class Export(Header):
    """The whole record of a closed session."""

    seed: Seed
    entries: Annotated[list[Entry], Meta(max_length=MAX_STEPS + 20)]
    """From step 0 to the close. A full log still takes resignations."""


class Receipt(TimeControl):
    """What a player saved during play. A reply's whole `session` will do: its other fields are bound by `hash`."""

    constraints: ClassVar[tuple[Constraint, ...]] = (OnlyWith("step", ("hash",)), OnlyWith("hash", ("step",)))

    commitment: Digest
    step: Count | None = None
    hash: Digest | None = None
    mac: Mac | None = None
    id: SessionId | None = None
    status: Literal["open", "closed"] | None = None
    allow_restore: bool | None = None
    seed_chosen: bool | None = None
    game: Name | None = None
    players: Players | None = None
    client_seed: JoinedSeed | None = None
    restores: Count | None = None
    seed: Seed | None = None
    public_key: Digest | None = None
    blind_host: bool | None = None
    label: Label | None = None
    moved_at: Time | None = None
    expires_at: Time | None = None
    awaiting: Players | None = None
    clocks: Rows | None = None
    banks: Rows | None = None
    bots: Rows | None = None
    proposals: Annotated[list[Proposal], Meta(max_length=4)] | None = None
    undo_alone: SoloUndo | None = None
    rolled_back: bool | None = None
    disposable: bool | None = None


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
    """How many of them were played again. Fewer than all if the verifier lacks the rules that they followed."""
    rules_differ: bool = False
    """True if the log was played by other code than the verifier has for this game and version."""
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
    ending: EndingKind | None = None
    standings: list[Standing] | None = None
    resigned: list[str] = []
    """The players who resigned or were resigned."""
    resigned_by_host: list[str] = []
    """Those of them whom the host resigned."""
    resigned_on_time: list[str] = []
    """Those of them who were resigned when their time ran out."""
    host_moves: int = 0
    """How many actions the host took for players."""
    undos: int = 0
    """How many take-backs the players made."""
    timeouts: int = 0
    """How often a player's time ran out."""
    bot_moves: int = 0
    """How many actions a bot chose."""
    rolled_back: bool = False
    """True if play was stopped because the store had lost steps. Such a log is not signed, and has no result."""
