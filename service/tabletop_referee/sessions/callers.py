"""Who holds a token, and what they may do."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.keys import digest_of, session_of
from tabletop_referee.sessions.records import Head, LogRecord
from tabletop_referee.sessions.store import Store
from tabletop_schemas.fields import shown

_NO_TOKEN = (
    "This is not a session's token. Was it copied whole? An invitation is none, nor is a token that was reissued."
)


class Role(Enum):
    HOST = auto()
    SEAT = auto()
    SPECTATOR = auto()
    INVITED = auto()


class UnknownToken(Refusal):
    """A token leads to no session, or is not one of its session's."""


class Outdated(Exception):
    """The caller's head is not the session's newest, so its work must start over."""


@dataclass(repr=False)
class Caller:
    """The holder of a token, with the session as it stood when the token was checked."""

    store: Store
    head: Head
    token: str
    role: Role
    seat: int | None = None

    @property
    def player(self) -> str | None:
        """None for the host and for a spectator."""
        return None if self.seat is None else self.head.players[self.seat]

    @property
    def sees_all(self) -> bool:
        return self.role is Role.HOST and not self.head.blind_host

    @property
    def game(self) -> Game:
        """The session's game. Refuses if it has none, or one that this service lacks."""
        game = GAMES.get(self.head.game or "")
        if game is None:
            self._require_started()
            raise Refusal("wrong-game", f"This session plays {self.head.game}, which this service does not referee.")
        return game

    def records(self, steps: range) -> Iterator[LogRecord]:
        """Part of the log."""
        return (record for piece in self.store.pieces(self.head.id, steps) for record in piece)

    def record(self, step: int) -> LogRecord:
        return next(self.records(range(step, step + 1)))

    def require_session(self, session_id: str) -> None:
        if session_id != self.head.id:
            if self.store.head(session_id) is None:
                raise Refusal("not-found", no_session(session_id))
            raise Refusal("forbidden", "This token belongs to another session.")

    def require_undeleted(self) -> None:
        if self.head.deleted:
            raise Refusal("not-found", "The host has deleted this session. Only its export is left, for a few days.")

    def require_host(self, deed: str) -> None:
        if self.role is not Role.HOST:
            raise Refusal("forbidden", f"Only the host may {deed}, and this is {self._holder}'s token.")

    def require_sighted_host(self, deed: str) -> None:
        self.require_host(deed)
        if self.head.blind_host:
            raise Refusal("forbidden", f"This session's host is blind, and so may not {deed}.")

    def require_player(self, player: str | None) -> None:
        """Refuse to act or look as another player. Anyone may look as nobody."""
        if not self.sees_all and player not in (None, self.player):
            raise Refusal("forbidden", f"This token is {self._holder}'s, and cannot act or look for {player}.")

    def require_open(self) -> None:
        if self.head.closed:
            raise Refusal("session-closed", "This session is closed and its seed is public, so play cannot go on.")
        if self.head.rolled_back:
            raise Refusal(
                "session-rolled-back",
                "The session store went back in time: a seat holds a sealed state that the log does not lead to. "
                "The same dice would come again, so play has stopped. The session can still be closed and exported.",
            )

    def require_game(self, game: Game) -> None:
        self._require_started()
        if self.head.game != game.id:
            raise Refusal("wrong-game", f"This route referees {game.id}, but the session plays {self.head.game}.")

    def _require_started(self) -> None:
        if self.head.game is None:
            self.require_open()
            raise Refusal("session-not-started", "This session has no game yet: its host starts one with `new`.")

    @property
    def _holder(self) -> str:
        return self.player or ("the blind host" if self.role is Role.HOST else "a spectator")


def identify(store: Store, token: str) -> Caller:
    """The holder of a token, on the session's newest head."""
    if session_id := session_of(token):
        head = store.head(session_id)
        if head is None:
            raise UnknownToken("not-found", no_session(session_id))
        if caller := _holder_of(token, store, head):
            return caller
    raise UnknownToken("unauthorized", _NO_TOKEN)


def identify_invited(store: Store, invitation: str) -> Caller:
    """The holder of an invitation, which is good for nothing but joining."""
    if session_id := session_of(invitation):
        head, digest = store.head(session_id), digest_of(invitation)
        if head is None:
            raise UnknownToken("not-found", no_session(session_id))
        if digest in head.invitation_digests:
            return Caller(store, head, invitation, Role.INVITED, head.invitation_digests.index(digest))
    raise UnknownToken("unauthorized", "This is not a session's invitation. Was it copied whole?")


def no_session(session_id: str) -> str:
    return f"There is no session {shown(session_id)}. It may have expired."


def _holder_of(token: str, store: Store, head: Head) -> Caller | None:
    digest = digest_of(token)
    if digest in head.seat_digests:
        return Caller(store, head, token, Role.SEAT, head.seat_digests.index(digest))
    role = {head.host_digest: Role.HOST, head.spectator_digest: Role.SPECTATOR}.get(digest)
    return role and Caller(store, head, token, role)
