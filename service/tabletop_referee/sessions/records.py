"""A session as Redis keeps it. Later releases must still read what this one writes, so no field is ever renamed."""

import hashlib
import math
import time
import zlib
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.keys import Keys, commitment_to, keys_of
from tabletop_schemas.exports import MAX_STEPS, Entry, Header, OnTimeout
from tabletop_schemas.game import BaseState
from tabletop_schemas.requests import BotName
from tabletop_schemas.sessions import Clock, Seat, Session

SNAPSHOT_EVERY = 32


class Head(msgspec.Struct, kw_only=True, frozen=True, omit_defaults=True):
    """All that a step needs to read, so that its cost does not grow with the log."""

    id: str
    seed: str
    seed_chosen: bool
    allow_restore: bool
    host_digest: str
    seat_digests: list[str] = []
    """In seat order. Empty text for a seat that has no token."""
    players: list[str] = []
    game: str | None = None
    client_seed: str = ""
    rules_version: int = 0
    step: int = -1
    """Of the newest entry, as is `hash`."""
    hash: str = ""
    moved_at: int = 0
    log_bytes: int = 0
    restores: int = 0
    finished: bool = False
    closed: bool = False
    deleted: bool = False
    state: msgspec.Raw = msgspec.Raw(b"null")

    since: int | None = None
    """The earliest step that an action may answer: the last one that was no seat change or simultaneous answer."""
    revision: int = 0
    """Counts the changes that added no entry."""
    rolled_back: bool = False
    private_key: str = ""
    """Forgotten at the close, so that whoever reads the store later cannot sign another log."""
    public_key: str | None = None
    label: str | None = None
    spectator_digest: str = ""
    blind_host: bool = False
    invitation_digests: list[str] = []
    join_key: str = ""
    """Keeps a blind host, who knows the invitations, from trying secrets offline."""
    wrong_secrets: dict[str, int] = {}
    seat_changes: dict[str, int] = {}
    bots: dict[str, BotName] = {}
    bots_to_act: list[str] = []
    move_seconds: int | None = None
    on_timeout: OnTimeout | None = None
    deadlines: dict[str, int] = {}
    """For each player whose clock runs, in milliseconds since 1970."""
    client: str = ""
    """Whose share of a capped store this session counts against."""
    paid_bytes: int = 0

    @property
    def tip(self) -> str:
        """Tells a head from every other of its session. A step's number would not, after a failover that lost it."""
        return (self.hash or "unstarted") + (f".{self.revision}" if self.revision else "")

    @property
    def keys(self) -> Keys:
        return keys_of(self.id, self.seed)

    @property
    def state_step(self) -> int:
        """The step of the newest state. The close has none of its own."""
        return self.step - self.closed

    @property
    def earliest_answerable(self) -> int:
        return self.step if self.since is None else self.since

    @property
    def is_stopped(self) -> bool:
        return self.closed or self.rolled_back

    def due_at(self) -> float:
        """When the service next has a move to make, in seconds since 1970. Infinite if it has none."""
        if self.is_stopped or self.step >= MAX_STEPS:
            return math.inf
        return 0 if self.bots_to_act else min(self.deadlines.values(), default=math.inf) / 1000

    def has_move_due(self) -> bool:
        return self.due_at() <= time.time()

    def newest_state(self, game: Game) -> BaseState:
        return _decode_state(game, self.state)

    def newest_position(self, game: Game) -> AnyPosition:
        """The rules made its state, so it is not validated again. That would cost as much as a step."""
        state = self.newest_state(game)
        game.pinned(self.rules_version)
        position: AnyPosition = game.position(state, game.boards.board(state.board, state.components))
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
            move_seconds=self.move_seconds,
            on_timeout=self.on_timeout,
        )

    def session(self) -> Session:
        """The session's public facts."""
        return Session(
            id=self.id,
            status="closed" if self.closed else "open",
            commitment=commitment_to(self.seed),
            allow_restore=self.allow_restore,
            seed_chosen=self.seed_chosen,
            game=self.game,
            client_seed=self.client_seed if self.game else None,
            step=self.step if self.hash else None,
            hash=self.hash or None,
            restores=self.restores,
            seed=self.seed if self.closed else None,
            public_key=self.public_key,
            label=self.label,
            blind_host=self.blind_host,
            move_seconds=self.move_seconds,
            on_timeout=self.on_timeout,
            moved_at=timestamp(self.moved_at) if self.hash else None,
            clocks=self._clocks() if self.move_seconds and self.game else None,
            bots=[Seat(player=player, bot=bot) for player, bot in self.bots.items()] or None,
            rolled_back=self.rolled_back,
        )

    def _clocks(self) -> list[Clock]:
        now = time.time()
        return [
            Clock(
                player=player,
                deadline=f"{timestamp(deadline // 1000)[:-1]}.{deadline % 1000:03}Z",
                seconds_left=max(0, math.ceil(deadline / 1000 - now)),
            )
            for player, deadline in self.deadlines.items()
            if not self.is_stopped
        ]


class RetryKey(msgspec.Struct, array_like=True, frozen=True, omit_defaults=True):
    """Kept beside an entry and never shown. It recognises an old state or a resent request without storing either."""

    state_before: bytes = b""
    request: bytes = b""
    restores: int = 0
    since: int | None = None
    """The earliest step that this entry's request could answer."""
    deadlines: dict[str, int] = {}
    bots: dict[str, BotName] = {}
    snapshot: bytes = b""
    """Now and then, the state after the entry, so that a past step is never far to replay."""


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
    try:
        return msgspec.json.decode(json, type=game.models.state)
    except msgspec.ValidationError:
        # The error's own text could quote a secret.
        raise Refusal("unsupported-version", "This release cannot read the session's state.") from None
