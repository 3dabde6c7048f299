"""Who holds a token, and what they may do."""

from dataclasses import dataclass

from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.store import Store
from tabletop_referee.sessions.tokens import digest_of, session_of
from tabletop_schemas.exports import HOST
from tabletop_schemas.fields import shown


@dataclass(repr=False)
class Caller:
    """The host or a seat, with the session as it stood when the token was checked."""

    store: Store
    head: Head
    token: str
    seat: int | None
    is_from_memory: bool

    @property
    def player(self) -> str | None:
        """None for the host."""
        return None if self.seat is None else self.head.players[self.seat]

    @property
    def name(self) -> str:
        return self.player or HOST

    def catch_up(self) -> None:
        self.head, self.is_from_memory = _head_of(self.store, self.head.id), False

    def require_session(self, session_id: str) -> None:
        if session_id != self.head.id:
            _head_of(self.store, session_id)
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


def identify(store: Store, token: str, *, from_memory: bool = False) -> Caller:
    """`from_memory` saves a round trip where it can, but then only a commit or `catch_up` may lead to a reply."""
    session_id = session_of(token)
    if session_id is not None:
        # Comparing digests, which a caller cannot steer, gives nothing away by its timing.
        digest = digest_of(token)
        remembered = store.remembered(session_id) if from_memory else None
        head = remembered if remembered and remembered.knows(digest) else _head_of(store, session_id)
        if head.knows(digest):
            seat = None if digest == head.host_digest else head.seat_digests.index(digest)
            return Caller(store, head, token, seat, is_from_memory=head is remembered)
    raise Refusal("unauthorized", "This is not a session's host token or seat token. Was it copied whole?")


def _head_of(store: Store, session_id: str) -> Head:
    if head := store.head(session_id):
        return head
    raise Refusal("not-found", f"There is no session {shown(session_id)}. It may have expired.")
