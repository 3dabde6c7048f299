"""Sessions in Redis: a hash for each one's head, and a stream for its log."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace
from redis import Redis
from redis.exceptions import AskError, MovedError, NoPermissionError, OutOfMemoryError

from tabletop_referee import cpu_limit
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.heartbeat import PULSE_KEY, Heartbeat
from tabletop_referee.sessions.migrations import decode_head
from tabletop_referee.sessions.records import VERSION, Head, LogRecord
from tabletop_referee.sessions.shard import FAILURES, Arguments, NewPrimary, Shard, Unfit
from tabletop_referee.sessions.subscriptions import Subscriptions, channel_of
from tabletop_referee.sessions.topology import topology_of

DAY = 24 * 60 * 60
_PIECE_BYTES = 2**18
_PEEKS_AT_ONCE = 50
_CAUSES: dict[type[Exception], str] = {
    OutOfMemoryError: "is full",
    NoPermissionError: "denies a command, and needs the ACL in docs/redis.md",
}

log = logging.getLogger(__name__)

# Redis undoes nothing, so the first two writes are harmless ones, at which a full Redis or a narrow ACL stops the
# script. `writes` and `epoch` are for the heartbeat.
_COMMIT = """
local expected, tip, version, head, seconds, epoch, channel, step, entry, mark, is_close = unpack(ARGV)
local stored = redis.call('HMGET', KEYS[1], 'tip', 'writes')
if (stored[1] or '') ~= expected then return 0 end
local is_log_whole = step and redis.call('XLEN', KEYS[2]) == tonumber(step)
if is_close == '0' and not is_log_whole then return -1 end
local writes = (stored[2] or 0) + 1
redis.call('HSET', KEYS[1], 'writes', writes)
redis.call('EXPIRE', KEYS[1], seconds)
if is_log_whole then redis.call('XADD', KEYS[2], step .. '-1', 'entry', entry, 'mark', mark) end
redis.call('EXPIRE', KEYS[2], seconds)
redis.call('HSET', KEYS[1], 'tip', tip, 'version', version, 'head', head)
if expected == '' then redis.call('HSET', KEYS[1], 'epoch', epoch) end
redis.call('PUBLISH', channel, tip)
return writes
"""

_READ_HEAD = "return redis.call('HMGET', KEYS[1], 'version', 'head', 'epoch')"

# WAIT covers only what came before the connection's own last write, so this read rewrites a field as it is. A full
# Redis refuses that, but still lets the key's lifetime be set to what it is.
_READ_HEAD_TO_CONFIRM = """
local found = redis.call('HMGET', KEYS[1], 'version', 'head', 'epoch')
if found[1] and type(redis.pcall('HSET', KEYS[1], 'version', found[1])) == 'table' then
  redis.call('EXPIRE', KEYS[1], math.max(redis.call('TTL', KEYS[1]), 1))
end
return found
"""

# Entries differ a thousandfold in size, so a count alone would not bound a piece.
_READ_PIECE = """
local step, last, room = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local piece = {}
while step <= last and room > 0 do
  local item = redis.call('XRANGE', KEYS[1], step, step)[1]
  if not item then return {} end
  piece[#piece + 1] = {item[2][2], item[2][4]}
  step, room = step + 1, room - #item[2][2] - #item[2][4]
end
return piece
"""


def head_key(session_id: str) -> str:
    return f"referee:{{{session_id}}}:head"


def log_key(session_id: str) -> str:
    return f"referee:{{{session_id}}}:log"


def unavailable(reason: str) -> Refusal:
    return Refusal("store-unavailable", f"{reason} Send the same request again shortly: it cannot count twice.")


class Store:
    """Make it in the process that uses it, since it starts a heartbeat. Any failure of Redis is `store-unavailable`."""

    def __init__(
        self, url: str, *, replicas: int, days: int, is_disposable: bool = False, is_serving: bool = True
    ) -> None:
        """An operator's command is not `is_serving`: while only it runs, nobody can move."""
        self.days, self.is_disposable = days, is_disposable
        self.topology = topology = topology_of(url)
        self.heartbeat = heartbeat = Heartbeat(topology, replicas=replicas, is_disposable=is_disposable)
        # A cluster passes each notice on to every node, so any will do.
        self.subscriptions = Subscriptions(lambda: heartbeat.current() and topology.primary_of(PULSE_KEY))
        if is_serving:
            heartbeat.start()

    def head(self, session_id: str) -> Head | None:
        """A head that the replicas have too, and with it every entry up to its step."""
        with self.refusing_on_failure():
            has_replicas = any(shard.replicas for shard in self.heartbeat.last().shards.values())
        script = _READ_HEAD_TO_CONFIRM if has_replicas else _READ_HEAD
        return self._decoded(*self.run(script, [head_key(session_id)], [], confirm=has_replicas))

    def peek(self, session_ids: Iterable[str]) -> Iterator[tuple[str, Head | None]]:
        """Many heads in few round trips, but unconfirmed, so not to be shown. None where only `head` could tell."""
        remaining = iter(session_ids)
        while batch := list(islice(remaining, _PEEKS_AT_ONCE)):
            by_primary: dict[Redis, list[str]] = {}
            with self.refusing_on_failure():
                self.heartbeat.last()
                for session_id in batch:
                    by_primary.setdefault(self.topology.primary_of(head_key(session_id)), []).append(session_id)
            for primary, ids in by_primary.items():
                yield from zip(ids, self._peek_at(primary, ids), strict=True)

    def pieces(self, session_id: str, steps: range) -> Iterator[list[LogRecord]]:
        """Part of a log, read a few hundred kilobytes at a time as it is used."""
        while steps:
            piece = self.run(_READ_PIECE, [log_key(session_id)], [steps[0], steps[-1], _PIECE_BYTES])
            if not piece:
                raise _log_lost()
            yield [LogRecord(*item) for item in piece]
            steps = steps[len(piece) :]

    def commit(self, before: Head | None, after: Head, record: LogRecord | None = None) -> bool:
        """Replace a head, add its entry and wake its waiters, as one. False if another request replaced it first."""
        arguments: list[bytes | str | int] = [before.etag if before else "", after.etag, VERSION]
        arguments += [msgspec.json.encode(after), self._lifetime(after), self.epoch(), channel_of(after.id)]
        if record:
            arguments += [after.step, *record, int(after.closed)]
        writes = self.run(_COMMIT, [head_key(after.id), log_key(after.id)], arguments, confirm=True)
        if writes < 0:
            raise _log_lost()
        if writes:
            self.heartbeat.note_write(head_key(after.id), writes)
            if record:
                cpu_limit.renew()
        return bool(writes)

    def downtime(self) -> int:
        """The milliseconds, ever, in which the store could not take a move. Another worker's may be a second behind."""
        with self.refusing_on_failure():
            return self.heartbeat.current().downtime

    def epoch(self) -> int:
        with self.refusing_on_failure():
            return self.heartbeat.last().epoch

    def require_ready(self) -> None:
        """Refuse unless every primary is fit, has room, takes a write and has it confirmed."""
        with self.refusing_on_failure():
            if self.heartbeat.beat().is_full:
                raise OutOfMemoryError("It has reached its maxmemory.")

    def stop_waiting(self) -> None:
        """Have every waiting call answer now, and later ones at once."""
        self.subscriptions.close()

    def shards(self) -> list[Shard]:
        with self.refusing_on_failure():
            return list(self.heartbeat.current().shards.values())

    def run(self, script: str, keys: Sequence[str], arguments: Arguments, *, confirm: bool = False) -> Any:
        """A Lua script's reply, from the primary that holds its keys. `confirm` waits for the replicas."""
        with self.refusing_on_failure():
            try:
                return self._shard_of(keys[0]).run(script, keys, arguments, confirm=confirm)
            except (NewPrimary, MovedError):
                self.heartbeat.rediscover()
                return self._shard_of(keys[0]).run(script, keys, arguments, confirm=confirm)
            except AskError as moving:
                for shard in self.shards():
                    if shard.address == moving.node_addr:
                        return shard.run(script, keys, arguments, confirm=confirm, asking=True)
                raise

    @contextmanager
    def refusing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Unfit as unfit:
            advice = "For tests, REFEREE_REDIS_DISPOSABLE=1 accepts a Redis that may lose sessions."
            raise Refusal("store-unavailable", f"This Redis cannot keep sessions. {unfit} {advice}") from None
        except FAILURES as error:
            self.heartbeat.note_failure()
            log.warning("Redis failed: %s", error)
            raise unavailable(f"The session store {_CAUSES.get(type(error), 'does not answer')}.") from None

    def _peek_at(self, primary: Redis, session_ids: list[str]) -> Iterator[Head | None]:
        pipeline = primary.pipeline(transaction=False)
        for session_id in session_ids:
            pipeline.hmget(head_key(session_id), ["version", "head", "epoch"])
        with self.refusing_on_failure():
            replies = pipeline.execute(raise_on_error=False)
        for reply in replies:
            try:
                yield None if isinstance(reply, Exception) else self._decoded(*reply)
            except Refusal:
                yield None

    def _shard_of(self, key: str) -> Shard:
        if shard := self.heartbeat.last().shards.get(self.topology.primary_of(key)):
            return shard
        raise NewPrimary("The primary has changed.")

    def _decoded(self, version: bytes | None, json: bytes, epoch: bytes | None) -> Head | None:
        if version is None:
            return None
        if int(version) <= VERSION:
            # The error's own text could quote a secret.
            with suppress(msgspec.DecodeError):
                head = decode_head(int(version), json)
                return head if head.closed or int(epoch or 0) >= self.epoch() else replace(head, rolled_back=True)
        detail = f"This session is stored in format {int(version)}, in a way that this release cannot read."
        raise Refusal("unsupported-version", detail)

    def _lifetime(self, head: Head) -> int:
        return max(1, head.expires_at - int(time.time())) if head.expires_at else self.days * DAY


def _log_lost() -> Refusal:
    log.error("Redis has lost part of a session's log.")
    detail = "The session store has lost part of this session's log, so play cannot go on and it has no export."
    return Refusal("log-lost", f"{detail} Closing it still reveals the seed.")
