"""Who holds a token, and what they may do."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.facts import facts_of
from tabletop_referee.sessions.keys import digest_of, session_of
from tabletop_referee.sessions.records import Head, LogRecord
from tabletop_referee.sessions.store import Store
from tabletop_schemas.fields import shown
from tabletop_schemas.sessions import Session

_NO_TOKEN = (
    "This is not a session's token. Was it copied whole? An invitation is none, nor is a token that was reissued."
)


class Role(Enum):
    HOST = auto()
    SEAT = auto()
    SPECTATOR = auto()
    OPERATOR = auto()
    """Has the store itself, and needs no token."""
    INVITED = auto()
    """May only join."""
    REPLACED = auto()
    """Holds a seat's former token, and may only resend the `reissue` that ended it."""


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
        return None if self.seat is None else self.head.seats[self.seat].player

    @property
    def sees_all(self) -> bool:
        return self.role is Role.HOST and not self.head.blind_host

    @property
    def game(self) -> Game:
        """The session's game. Refuses if it has none, or one that this service lacks."""
        self.require_started()
        game = GAMES.get(self.head.game or "")
        if game is None:
            raise Refusal("wrong-game", f"This session plays {self.head.game}, which this service does not referee.")
        return game

    def session(self, head: Head | None = None) -> Session:
        """The public facts of the newest head, or of the given one."""
        return facts_of(head or self.head, disposable=self.store.is_disposable)

    def records(self, steps: range) -> Iterator[LogRecord]:
        return (record for piece in self.store.pieces(self.head.id, steps) for record in piece)

    def record(self, step: int) -> LogRecord:
        return next(self.records(range(step, step + 1)))

    def require_session(self, session_id: str) -> None:
        if session_id != self.head.id:
            read_head(self.store, session_id)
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

    def require_seat(self, deed: str) -> str:
        """The caller's player."""
        if self.player is None:
            raise Refusal("forbidden", f"Only a seat may {deed}, and this is {self._holder}'s token.")
        return self.player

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
                "The session store went back in time, as after a restored backup. Dice that were seen would come "
                "again, so play has stopped. The session can still be closed and exported.",
            )

    def require_game(self, game: Game) -> None:
        """Refuse unless this game has been dealt."""
        self.require_started()
        if self.head.game != game.id:
            raise Refusal("wrong-game", f"This route referees {game.id}, but the session plays {self.head.game}.")
        if not self.head.is_dealt:
            self.require_open()
            raise Refusal(
                "session-not-started", f"Nothing is dealt until all have joined: {listed(self.head.awaiting)}."
            )

    def require_started(self) -> None:
        if self.head.game is None:
            self.require_open()
            raise Refusal("session-not-started", "This session has no game yet: its host starts one with `new`.")

    @property
    def _holder(self) -> str:
        host = "the blind host" if self.head.blind_host else "the host"
        return self.player or (host if self.role is Role.HOST else "a spectator")


def read_head(store: Store, session_id: str) -> Head:
    """A session's newest head."""
    head = store.head(session_id)
    if head is None:
        raise UnknownToken("not-found", no_session(session_id))
    return forgiving_outages(store, head)


def forgiving_outages(store: Store, head: Head) -> Head:
    """The head, with the outages so far taken off its clocks."""
    if head.time_control.on_timeout:
        return replace(head, clocks=head.clocks.forgiving(store.downtime()))
    return head


def identify(store: Store, token: str, *, or_replaced: bool = False) -> Caller:
    """The holder of a token, on the session's newest head."""
    session_id = session_of(token)
    caller = holder_of(token, store, read_head(store, session_id)) if session_id else None
    if caller is None or (caller.role is Role.REPLACED and not or_replaced):
        raise no_token()
    return caller


def holder_of(token: str, store: Store, head: Head) -> Caller | None:
    digest = digest_of(token)
    for number, seat in enumerate(head.seats):
        if digest in (seat.token, seat.replaced_token):
            return Caller(store, head, token, Role.SEAT if digest == seat.token else Role.REPLACED, number)
    role = {head.host_digest: Role.HOST, head.spectator_digest: Role.SPECTATOR}.get(digest)
    return role and Caller(store, head, token, role)


def identify_invited(store: Store, invitation: str) -> Caller:
    """The holder of an invitation, which is good for nothing but joining."""
    if session_id := session_of(invitation):
        head, digest = read_head(store, session_id), digest_of(invitation)
        for number, seat in enumerate(head.seats):
            if digest == seat.invitation:
                return Caller(store, head, invitation, Role.INVITED, number)
    raise UnknownToken("unauthorized", "This is not a session's invitation. Was it copied whole, or was it replaced?")


def identify_operator(store: Store, session_id: str) -> Caller:
    return Caller(store, read_head(store, session_id), "", Role.OPERATOR)


def no_session(session_id: str) -> str:
    return f"There is no session {shown(session_id)}. It may have expired."


def no_token() -> UnknownToken:
    return UnknownToken("unauthorized", _NO_TOKEN)
