"""Who holds a token, and what they may do."""

from dataclasses import dataclass

from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.tokens import digest_of, session_of
from tabletop_schemas.exports import HOST
from tabletop_schemas.fields import shown


class UnknownToken(Refusal):
    """A token leads to no session, or is not one of its session's."""


class Outdated(Exception):
    """The caller's head is not the session's newest, so its work must start over."""


@dataclass(repr=False)
class Caller:
    """The host or a seat, with the session as it stood when the token was checked."""

    store: Store
    head: Head
    token: str
    seat: int | None
    is_guess: bool = False
    """True while the head is only remembered, and so may not be the newest."""

    @property
    def player(self) -> str | None:
        """None for the host."""
        return None if self.seat is None else self.head.players[self.seat]

    @property
    def name(self) -> str:
        return self.player or HOST

    def require_session(self, session_id: str) -> None:
        if session_id != self.head.id:
            if self.store.head(session_id) is None:
                raise Refusal("not-found", _no_session(session_id))
            raise Refusal("forbidden", "This token belongs to another session.")

    def require_undeleted(self) -> None:
        if self.head.deleted:
            raise Refusal("not-found", "The host has deleted this session. Only its export is left, for a few days.")

    def require_host(self, deed: str) -> None:
        if self.seat is not None:
            raise Refusal("forbidden", f"Only the host may {deed}, and this is {self.player}'s token.")

    def require_player(self, player: str | None) -> None:
        if self.seat is not None and player not in (None, self.player):
            raise Refusal("forbidden", f"This token is {self.player}'s, and cannot act or look for {player}.")

    def require_open(self) -> None:
        if self.head.closed:
            raise Refusal("session-closed", "This session is closed and its seed is public, so play cannot go on.")

    def require_game(self, game: AnyGame) -> None:
        if self.head.game is None:
            self.require_open()
            raise Refusal("session-not-started", "This session has no game yet: its host starts one with `new`.")
        if self.head.game != game.id:
            raise Refusal("wrong-game", f"This route referees {game.id}, but the session plays {self.head.game}.")


def identify(store: Store, token: str) -> Caller:
    if session_id := session_of(token):
        head = store.head(session_id)
        if head is None:
            raise UnknownToken("not-found", _no_session(session_id))
        if caller := _holder(store, head, token):
            return caller
    raise UnknownToken("unauthorized", "This is not a session's host token or seat token. Was it copied whole?")


def recall(store: Store, token: str) -> Caller | None:
    head = store.remembered(session_of(token) or "")
    return head and _holder(store, head, token, is_guess=True)


def _holder(store: Store, head: Head, token: str, *, is_guess: bool = False) -> Caller | None:
    # Comparing digests, which a caller cannot steer, gives nothing away by its timing.
    digest = digest_of(token)
    if not head.knows(digest):
        return None
    return Caller(store, head, token, None if digest == head.host_digest else head.seat_digests.index(digest), is_guess)


def _no_session(session_id: str) -> str:
    return f"There is no session {shown(session_id)}. It may have expired."
