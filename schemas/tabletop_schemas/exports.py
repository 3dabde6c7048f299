"""A session's log, its export, and what verifying one finds."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Count, Model, Name, PlayerName, Players, pattern
from tabletop_schemas.constraints import Constraint, OnlyWith
from tabletop_schemas.game import Roll
from tabletop_schemas.requests import ClientSeed, Seed, SessionId

MAX_STEPS = 10_000
HOST = "host"

Digest = Annotated[str, Meta(min_length=64, max_length=64), pattern("[0-9a-f]+", "64 hex digits", fold="lower")]
Words = Annotated[str, Meta(max_length=10_000)]
Positive = Annotated[int, Meta(ge=1, le=2**31 - 1)]
EntryKind = Literal["new", "action", "restore", "close"]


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
    """`host`, or the player whose token was used."""
    seat: Count | None = None
    """That player's place in `players`, from 0. Absent for the host, since a player may be called `host` too."""
    input: dict[str, Any] | None = None
    """The set-up, the action as applied, or the restored state. Until the close, a seat reads only its own actions."""
    checkpoint: dict[str, Any] | None = None
    """The state before this step, where `rules_version` differs from the step before. Replay resumes from it."""
    rolls: Annotated[list[LoggedRoll], Meta(max_length=100_000)]
    events: Annotated[list[dict[str, Any]], Meta(max_length=100_000)]
    rules_version: Count
    """The game's, when the step was taken. 0 if no game was started."""
    time: Annotated[str, Meta(max_length=40)]
    """By the server's clock, as RFC 3339."""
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
    """How many of them were played again. Fewer than `steps` if some were made under other rules."""
    seed_chosen: bool | None = None
    """True if the host gave the seed, and so could foresee every roll."""
    restores: int | None = None
    """How often the host replaced the state."""
    finished: bool | None = None
    """Whether the game reached its end. Absent if its last step could not be replayed."""
    winners: list[str] | None = None
