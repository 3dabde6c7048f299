"""A session as Redis keeps it. A change here is a new `VERSION`, with a step in migrations.py."""

import hashlib
import math
import secrets
import time
import zlib
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.defaults import stored_state
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions.chain import new_key_pair
from tabletop_referee.sessions.clocks import Clocks
from tabletop_referee.sessions.history import History
from tabletop_referee.sessions.keys import Keys, commitment_to, derived_session_id, derived_token, digest_of, keys_of
from tabletop_schemas.exports import MAX_STEPS, Entry, Header
from tabletop_schemas.game import BaseState
from tabletop_schemas.requests import BotName
from tabletop_schemas.terms import TimeControl

VERSION = 3
SNAPSHOT_EVERY = 32
FULL_LOG_BYTES = 8 * 2**20


class SeatRecord(msgspec.Struct, kw_only=True, frozen=True, omit_defaults=True):
    """Who may play a seat. Tokens and invitations are kept only as digests."""

    player: str
    token: str = ""
    invitation: str = ""
    share: str = ""
    has_shown_up: bool = False
    salt: str = ""
    """Until a reissued token is used: what a resent `reissue` needs to make it again."""
    replaced_token: str = ""
    """Until then too: the token before it, which is good for that resend alone."""
    wrong_secrets: int = 0
    changes: int = 0
    proposals: int = 0


class Invited(msgspec.Struct, kw_only=True, frozen=True, omit_defaults=True):
    """The `new` of a table whose seats join by invitation."""

    opening: dict[str, Any] = {}
    """Until the deal: the body that will be logged."""
    rules_version: int
    request: bytes = b""
    expires_at: int = 0
    """With `request`, this lets a resend get the same reply."""


class Head(msgspec.Struct, kw_only=True, frozen=True, omit_defaults=True):
    """All that a step needs to read, so that its cost does not grow with the log."""

    id: str
    seed: str
    seed_chosen: bool = False
    allow_restore: bool = False
    blind_host: bool = False
    time_control: TimeControl = msgspec.field(default_factory=TimeControl)
    label: str | None = None

    private_key: str = ""
    """Forgotten at the close, so that whoever reads the store later cannot sign another log."""
    public_key: str | None = None
    join_key: str = ""
    """Makes the tokens of joined seats and of a rematch. No host sees it, so none can work them out."""
    host_digest: str
    spectator_digest: str = ""
    seats: list[SeatRecord] = []

    game: str | None = None
    invited: Invited | None = None
    client_seed: str = ""
    rules_version: int = 0
    """0 until the deal."""
    fingerprint: str | None = None
    """Of the code that has played an outside game since the step `rules_since`."""
    rules_since: int = 0
    state: msgspec.Raw = msgspec.Raw(b"null")
    finished: bool = False
    to_act: list[str] = []
    history: History = History()
    clocks: Clocks = Clocks()
    has_rematch: bool = False

    step: int = -1
    """Of the newest entry, as is `hash`."""
    hash: str = ""
    since: int = -1
    """The earliest step that an action may answer: the last move that was no simultaneous answer."""
    revision: int = 0
    """Counts the changes that added no entry."""
    moved_at: int = 0
    expires_at: int = 0
    """In seconds since 1970, as is `moved_at`. 0 in a head that has yet to be migrated."""
    closed: bool = False
    deleted: bool = False
    rolled_back: bool = False

    log_bytes: int = 0
    client: str = ""
    """Whose share of a capped store this session counts against."""
    paid_bytes: int = 0

    @property
    def etag(self) -> str:
        """What a commit compares before it swaps, kept in the hash's `tip`. A step's number could come twice."""
        return (self.hash or "unstarted") + (f".{self.revision}" if self.revision else "")

    @property
    def keys(self) -> Keys:
        return keys_of(self.id, self.seed)

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats]

    @property
    def awaiting(self) -> list[str]:
        return [seat.player for seat in self.seats if not seat.has_shown_up and seat.player not in self.history.bots]

    @property
    def is_dealt(self) -> bool:
        return self.rules_version > 0

    @property
    def state_step(self) -> int:
        """The step of the newest state. The close has none of its own."""
        return self.step - self.closed

    @property
    def is_stopped(self) -> bool:
        return self.closed or self.rolled_back

    @property
    def is_full(self) -> bool:
        return self.step >= MAX_STEPS or self.log_bytes >= FULL_LOG_BYTES

    @property
    def bots_to_act(self) -> list[str]:
        return [player for player in self.to_act if player in self.history.bots or player in self.history.standing_in]

    @property
    def timed(self) -> list[str]:
        """The players whose time should be running."""
        if self.is_stopped or self.is_full:
            return []
        excused = (*self.bots_to_act, *self.awaiting)
        return [player for player in self.to_act if player not in excused]

    def due_at(self) -> float:
        """When the service next has a move to make, in seconds since 1970. Infinite if it has none."""
        if self.is_stopped or self.is_full:
            return math.inf
        return 0 if self.bots_to_act else self.clocks.runs_out_at / 1000

    def has_move_due(self) -> bool:
        return self.due_at() <= time.time()

    @property
    def rematch_id(self) -> str:
        """The id of the session that follows this one."""
        return derived_session_id(self.join_key, f"rematch:{self.id}")

    def rematch_token(self, purpose: str) -> str:
        return derived_token(self.rematch_id, self.join_key, f"rematch:{purpose}")

    def seat_of(self, player: str) -> SeatRecord:
        return self.seats[self.players.index(player)]

    def with_seat(self, player: str, **changes: Any) -> "Head":
        return replace(self, seats=[replace(seat, **changes) if seat.player == player else seat for seat in self.seats])

    def newest_state(self, game: Game) -> BaseState:
        return _decode_state(game, self.state)

    def position_of(self, game: Game, state: BaseState) -> Table:
        """The rules made the state, so it is not validated again. That would cost as much as a step."""
        position: Table = game.position(state, game.boards.board(state.board, state.components))
        return position

    def header(self) -> Header:
        return Header(
            version=1,
            id=self.id,
            game=self.game,
            commitment=commitment_to(self.seed),
            seed_chosen=self.seed_chosen,
            allow_restore=self.allow_restore,
            client_seed=self.client_seed,
            public_key=self.public_key,
            blind_host=self.blind_host,
            **msgspec.structs.asdict(self.time_control),
        )


def new_head(session_id: str, host_token: str, seed: str | None = None) -> Head:
    """A head with fresh keys and the default terms. Its seed is secret, unless the host chose one."""
    private_key, public_key = new_key_pair()
    return Head(
        id=session_id,
        seed=seed or secrets.token_hex(32),
        seed_chosen=seed is not None,
        private_key=private_key,
        public_key=public_key,
        join_key=secrets.token_hex(32),
        host_digest=digest_of(host_token),
    )


class RetryKey(msgspec.Struct, array_like=True, frozen=True, omit_defaults=True):
    """Kept beside an entry and never shown. It recognises an old state or a resent request without storing either.

    It is stored as an array, so a new field goes last.
    """

    state_before: bytes = b""
    request: bytes = b""
    restores: int = 0
    since: int | None = None
    """The earliest step that this entry's request could answer."""
    deadlines: dict[str, int] = {}
    bots: dict[str, BotName] = {}
    snapshot: bytes = b""
    """Now and then, the state after the entry, so that a past step is never far to replay."""
    banks: dict[str, int] = {}
    awaiting: list[str] = []
    expires_at: int = 0
    undo_alone_to: int | None = None
    clocks_before: Clocks | None = None
    """Of an action that its player may take back alone."""
    dealt_bots: list[str] = []


class LogRecord(NamedTuple):
    """One item of the log's stream, still encoded."""

    entry_json: bytes
    packed_retry_key: bytes

    @property
    def entry(self) -> Entry:
        return msgspec.json.decode(self.entry_json, type=Entry)

    @property
    def retry_key(self) -> RetryKey:
        return msgspec.msgpack.decode(self.packed_retry_key, type=RetryKey)


def snapshot_of(state: BaseState) -> bytes:
    # Components never change and can be large, so they are left to the head.
    return zlib.compress(msgspec.json.encode(replace(state, components=None)))


def state_in(snapshot: bytes, game: Game, newest: BaseState) -> BaseState:
    return replace(_decode_state(game, zlib.decompress(snapshot)), components=newest.components)


def fingerprint(*parts: object) -> bytes:
    return hashlib.sha256(msgspec.json.encode(parts)).digest()[:16]


def timestamp(seconds: int) -> str:
    """RFC 3339 in whole seconds, since clients that read a time as a date write its fraction back in their own way."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def seconds_of(logged_time: str) -> int:
    return int(datetime.fromisoformat(logged_time).timestamp())


def _decode_state(game: Game, json: bytes | msgspec.Raw) -> BaseState:
    # The error's own text could quote a secret.
    with suppress(msgspec.ValidationError):
        state = stored_state(game.models.state, json)
        if (state.rules_version or 1) in game.rules_versions:
            return state
    raise Refusal("unsupported-version", "This release cannot read the session's state.")
