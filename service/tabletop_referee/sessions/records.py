"""A session as Redis keeps it. Later releases must still read what this one writes."""

from typing import NamedTuple

import msgspec

from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.keys import Keys, commitment_to, keys_of
from tabletop_schemas.exports import Entry, Header
from tabletop_schemas.game import BaseTable
from tabletop_schemas.sessions import Session

VERSION = 1


class Head(msgspec.Struct, kw_only=True, frozen=True):
    """All that a step needs to read, so that its cost does not grow with the log."""

    id: str
    seed: str
    seed_chosen: bool
    allow_restore: bool
    host_digest: str
    seat_digests: list[str] = []
    players: list[str] = []
    game: str | None = None
    client_seed: str = ""
    step: int = -1
    """Of the newest entry, as are the next three."""
    hash: str = ""
    rules_version: int = 0
    moved_at: int = 0
    log_bytes: int = 0
    restores: int = 0
    finished: bool = False
    closed: bool = False
    deleted: bool = False
    state: msgspec.Raw = msgspec.Raw(b"null")

    @property
    def keys(self) -> Keys:
        return keys_of(self.id, self.seed)

    def knows(self, token_digest: str) -> bool:
        return token_digest == self.host_digest or token_digest in self.seat_digests

    def newest_state(self, game: AnyGame) -> BaseTable:
        try:
            return msgspec.json.decode(self.state, type=game.models.state)
        except msgspec.ValidationError:
            # The error's own text could quote a secret.
            raise Refusal("unsupported-version", "This release cannot read the session's state.") from None

    def header(self) -> Header:
        return Header(
            version=1,
            id=self.id,
            game=self.game,
            commitment=commitment_to(self.seed),
            seed_chosen=self.seed_chosen,
            allow_restore=self.allow_restore,
            client_seed=self.client_seed,
        )

    def session(self) -> Session:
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
        )


class RetryKey(msgspec.Struct, array_like=True, frozen=True):
    """Kept beside an entry and never shown. It recognises an old state or a resent request without storing either."""

    state_before: bytes = b""
    request: bytes = b""
    restores: int = 0


class LogRecord(NamedTuple):
    """One item of the log's stream, still encoded."""

    entry_json: bytes
    packed_mark: bytes

    @property
    def entry(self) -> Entry:
        return msgspec.json.decode(self.entry_json, type=Entry)

    @property
    def mark(self) -> RetryKey:
        return msgspec.msgpack.decode(self.packed_mark, type=RetryKey)
