"""The body of every refusal."""

from typing import Any

from tabletop_schemas.base import Model
from tabletop_schemas.faults import Fault


class NeededRoll(Model):
    """The roll that the rules call for next."""

    kind: str
    purpose: str
    rule: str
    choices: list[str]
    """Every result that it can have."""
    player: str
    """Who would roll or draw it at a real table."""
    secret: bool
    """True if some player may not see the result."""
    counts: list[int] | None = None
    """How many there are of each choice, where a deck holds several of some. Without it, all are equally likely."""


class Problem(Model):
    """A refusal, as RFC 9457 problem details."""

    type: str
    title: str
    status: int
    code: str
    """What a program should branch on, such as `illegal-action`."""
    detail: str
    """A sentence that a player understands. Its wording may change."""
    rule: str | None = None
    """The id of the rule that decides, where one does."""
    pointer: str | None = None
    """The place at fault, as a JSON Pointer into the request."""
    errors: list[Fault] | None = None
    """With `invalid-request` and `impossible-state`: each place at fault."""
    index: int | None = None
    """In a batch: the action that was refused, from 0."""
    roll: NeededRoll | None = None
    """With `rolls-needed` and `rolls-mismatch`."""
    current: dict[str, Any] | None = None
    """With `stale-state`: the session's newest result, as the caller may see it."""
