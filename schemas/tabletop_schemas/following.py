"""The body and the reply of one wait on many sessions."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Model
from tabletop_schemas.sessions import MAX_WAIT_SECONDS, Session

MAX_FOLLOWED = 1000


class FollowedSession(Model):
    """A session to wait on."""

    token: Annotated[str, Meta(max_length=256)]
    """Any of its tokens: the host's, a seat's or the spectator's."""
    after: Annotated[int, Meta(ge=-1, le=MAX_COUNT)]
    """The newest step that you have seen, or -1 for none."""


class WaitRequest(Model):
    """The sessions to wait on."""

    sessions: Annotated[list[FollowedSession], Meta(max_length=MAX_FOLLOWED)]
    wait: Annotated[int, Meta(ge=0, le=MAX_WAIT_SECONDS)] = 0
    """How many seconds to wait for a later step in any of them."""


class SessionUpdate(Model):
    """A session that is past its step or, with `code`, one that there is no use in waiting on."""

    index: int
    """Its place in the request's `sessions`, from 0."""
    session: Session | None = None
    to_act: list[str] | None = None
    finished: bool | None = None
    code: str | None = None
    """The problem that a call with this token gets, such as `unauthorized`, `not-found` or `session-rolled-back`."""
    detail: str | None = None
    """With `code`: the reason, for people."""


class WaitReply(Model):
    """What has happened."""

    sessions: list[SessionUpdate]
    """In the request's order. Empty if nothing happened in time."""
