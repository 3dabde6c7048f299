"""Backups of the store, as gzipped JSON lines: a line for each session, and a last one that says how it was taken.

Play may have gone on since a backup, so its open sessions come back stopped. Only a move lets them go on: it erases
them from the store that they leave, and its file lets them go on once.
"""

import gzip
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Literal

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.administration import erase, session_ids
from tabletop_referee.sessions.heartbeat import OUTAGE_SECONDS, PULSE_KEY
from tabletop_referee.sessions.store import DAY, Store, head_key, log_key

# Below every epoch, so that an open session which has it is rolled back.
_STOPPED = -1

_READ = """
local fields = redis.call('HMGET', KEYS[1], 'version', 'tip', 'head', 'epoch')
return {fields, redis.call('TTL', KEYS[1]), redis.call('XLEN', KEYS[2])}
"""

# A session that is already there is at least as new as the backup's, so it stays.
_WRITE = """
local version, tip, head, epoch, seconds = unpack(ARGV, 1, 5)
if redis.call('HGET', KEYS[1], 'tip') then return 0 end
redis.call('HSET', KEYS[1], 'version', version, 'tip', tip, 'head', head, 'epoch', epoch)
redis.call('DEL', KEYS[2])
for index = 6, #ARGV, 2 do
  redis.call('XADD', KEYS[2], (index - 6) / 2 .. '-1', 'entry', ARGV[index], 'mark', ARGV[index + 1])
end
for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, seconds) end
return 1
"""


class BadBackup(Exception):
    """A backup cannot be taken or read. The message says why."""


class StoredSession(msgspec.Struct, tag="session"):
    """A session as Redis holds it, in whichever format."""

    id: str
    version: int
    tip: str
    head: str
    is_stopped: bool
    seconds_left: int
    log: list[tuple[str, bytes]]
    checksum: int = 0
    """Of the other fields. An edited head or log would restore, and then neither play nor verify."""

    def with_checksum(self) -> "StoredSession":
        return replace(self, checksum=zlib.crc32(msgspec.json.encode(replace(self, checksum=0))))


class End(msgspec.Struct, tag="end"):
    version: Literal[1]
    is_move: bool
    downtime: int
    time: float


def stored_sessions(store: Store) -> Iterator[StoredSession]:
    """Each is whole as of one moment, though games go on meanwhile."""
    for session_id in session_ids(store):
        (version, tip, head, epoch), seconds, length = store.run(_READ, [head_key(session_id), log_key(session_id)], [])
        if head is None:
            continue
        try:
            records = [record for piece in store.pieces(session_id, range(length)) for record in piece]
        except Refusal as refusal:
            if refusal.code != "log-lost":
                raise
            records = []
        log = [(entry.decode(), mark) for entry, mark in records]
        is_stopped = int(epoch or 0) < store.epoch()
        lifetime = seconds if seconds > 0 else store.days * DAY
        yield StoredSession(session_id, int(version), tip.decode(), head.decode(), is_stopped, lifetime, log)


def back_up(store: Store, file: IO[bytes], *, is_move: bool) -> int:
    """Returns the number of sessions. For a move, call `erase_moved` once the file is on disk."""
    last_beat = _last_beat(store)
    if is_move:
        time.sleep(OUTAGE_SECONDS)
    count = 0
    with gzip.open(file, "wb", compresslevel=1) as out:
        for session in stored_sessions(store):
            out.write(msgspec.json.encode(session.with_checksum()) + b"\n")
            count += 1
        if is_move and _last_beat(store) != last_beat:
            raise BadBackup("The service is running on this store. Stop it before a move.")
        out.write(msgspec.json.encode(End(1, is_move, store.downtime(), time.time())) + b"\n")
    return count


def erase_moved(store: Store, path: Path) -> None:
    read_end(path)
    for session in _sessions_in(path):
        erase(store, session.id)


def read_end(path: Path) -> End:
    """The last line of a backup, once all of it is known to be sound."""
    end = None
    for line in _lines(path):
        end = line if isinstance(line, End) else None
    if end is None:
        raise BadBackup(f"{path} is empty or cut short.")
    return end


def restore(store: Store, path: Path, end: End) -> Counter[bool]:
    """How many sessions were written, and how many were not, being there already."""
    sessions = _sessions_in(path)
    if not end.is_move:
        return write_sessions(store, sessions)
    # The time on the way is an outage to the clocks.
    with store.refusing_on_failure():
        store.heartbeat.raise_downtime(end.downtime + int(1000 * (time.time() - end.time)))
    with path.open("ab") as file:
        written = write_sessions(store, sessions, may_go_on=True)
        file.write(gzip.compress(msgspec.json.encode(replace(end, is_move=False)) + b"\n"))
    return written


def write_sessions(store: Store, sessions: Iterable[StoredSession], *, may_go_on: bool = False) -> Counter[bool]:
    written: Counter[bool] = Counter()
    for each in sessions:
        epoch = store.epoch() if may_go_on and not each.is_stopped else _STOPPED
        arguments: list[bytes | str | int] = [each.version, each.tip, each.head, epoch, each.seconds_left]
        arguments += [part for record in each.log for part in record]
        written[bool(store.run(_WRITE, [head_key(each.id), log_key(each.id)], arguments, confirm=True))] += 1
    return written


def _sessions_in(path: Path) -> Iterator[StoredSession]:
    return (line for line in _lines(path) if isinstance(line, StoredSession))


def _lines(path: Path) -> Iterator[StoredSession | End]:
    """No message has an error's own text, which could quote a secret."""
    try:
        with gzip.open(path) as lines:
            for number, line in enumerate(lines, 1):
                try:
                    yield from [_decode_line(line)] if line.strip() else []
                except (msgspec.DecodeError, ValueError):
                    cause = "It has been edited or damaged, or comes from a later release."
                    raise BadBackup(f"Line {number} in {path} is not as `referee backup` writes it. {cause}") from None
    except EOFError:
        raise BadBackup(f"{path} is cut short.") from None
    except (zlib.error, gzip.BadGzipFile):
        raise BadBackup(f"{path} is damaged, or is not gzip data. If it was unpacked, gzip it again.") from None


def _decode_line(line: bytes) -> StoredSession | End:
    found: StoredSession | End = msgspec.json.decode(line, type=StoredSession | End)
    if isinstance(found, StoredSession) and found != found.with_checksum():
        raise ValueError("The checksum does not fit.")
    return found


def _last_beat(store: Store) -> bytes | None:
    at: bytes | None = store.run("return redis.call('HGET', KEYS[1], 'at')", [PULSE_KEY], [])
    return at
