"""Sessions in Redis: a hash for each one's head, and a stream for its log."""

import hashlib
import logging
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import redis
from redis.exceptions import NoScriptError

from tabletop_referee import cpu_limit
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.connection import Command, Shard, connect
from tabletop_referee.sessions.diagnosis import cause_of, is_full
from tabletop_referee.sessions.records import VERSIONS, Head, LogRecord

DAY = 24 * 60 * 60
UNSTARTED_SECONDS = 60 * 60
DELETED_SECONDS = 7 * DAY
_REPLICA_MILLISECONDS = 1000
_PIECE_BYTES = 2**18
_HEADS_REMEMBERED = 1024
_LARGEST_STATE_REMEMBERED = 2**15

_decode_head = msgspec.json.Decoder(Head).decode

log = logging.getLogger(__name__)


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


# Redis undoes nothing, yet a step is never half made: a full one refuses a script's first write or none of them, and
# the ACL is asked first, where it can be (Redis 7). pcall lets this run under an ACL written for the first release.
_COMMIT = Script("""
local expected, tip, version, head, seconds, channel, step, entry, mark, is_close = unpack(ARGV)
if (redis.call('HGET', KEYS[1], 'tip') or '') ~= expected then return 0 end
for _, write in ipairs(redis.acl_check_cmd and {{'HSET', KEYS[1], '', ''}, {'EXPIRE', KEYS[2], seconds}} or {}) do
  if not redis.acl_check_cmd(unpack(write)) then
    return redis.error_reply("NOPERM no permission to run the '" .. write[1] .. "' command")
  end
end
if step then
  local length = redis.pcall('XLEN', KEYS[2])
  if type(length) ~= 'number' or length == tonumber(step) then
    redis.call('XADD', KEYS[2], step .. '-1', 'entry', entry, 'mark', mark)
  elseif is_close == '0' then
    return -1
  end
end
redis.call('HSET', KEYS[1], 'tip', tip, 'version', version, 'head', head)
redis.call('EXPIRE', KEYS[1], seconds)
redis.call('EXPIRE', KEYS[2], seconds)
redis.pcall('PUBLISH', channel, tip)
return 1
""")

# Entries differ a thousandfold in size, so a count alone would not bound a piece.
_READ_PIECE = Script("""
local step, last, room = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local piece = {}
while step <= last and room > 0 do
  local item = redis.call('XRANGE', KEYS[1], step, step)[1]
  if not item then return {} end
  piece[#piece + 1] = {item[2][2], item[2][4]}
  step, room = step + 1, room - #item[2][2] - #item[2][4]
end
return piece
""")

# WAIT covers only what came before the connection's own last write, so this read rewrites a field as it is. A full
# Redis refuses that, but still lets the key's lifetime be set to what it is.
_READ_TO_CONFIRM = Script("""
local found = redis.call('HMGET', KEYS[1], 'version', 'head')
local written = found[1] and redis.pcall('HSET', KEYS[1], 'version', found[1])
if type(written) == 'table' then
  local seconds = redis.pcall('TTL', KEYS[1])
  if type(seconds) ~= 'number' or seconds < 1 then return written end
  redis.call('EXPIRE', KEYS[1], seconds)
end
return found
""")


def head_key(session_id: str) -> str:
    return f"referee:{{{session_id}}}:head"


def log_key(session_id: str) -> str:
    return f"referee:{{{session_id}}}:log"


def channel_of(session_id: str) -> str:
    """Where each commit is announced, with the new head's tip."""
    return f"referee:{{{session_id}}}:moved"


def unavailable(reason: str) -> Refusal:
    return Refusal("store-unavailable", f"{reason} Send the same request again shortly: it cannot count twice.")


class Store:
    def __init__(self, url: str, *, replicas: int, days: int) -> None:
        self.url, self.days = url, days
        self._redis = connect(url)
        self._replicas = replicas
        self._last_written: OrderedDict[str, Head] = OrderedDict()
        self._lock = threading.Lock()

    def stop_waiting(self) -> None:
        self.is_stopping = True

    def remembered(self, session_id: str) -> Head | None:
        """The head that this process last wrote. It may be out of date, which `commit` would find."""
        return self._last_written.get(session_id)

    def head(self, session_id: str) -> Head | None:
        """A head that the replicas have too, and with it every entry up to its step."""
        key = head_key(session_id)
        if self._replicas:
            version, head = self.run(_READ_TO_CONFIRM, [key], [], confirm=True)
        else:
            version, head = self.call(key, ["HMGET", key, "version", "head"])
        if version is None:
            return None
        if int(version) in VERSIONS:
            # The error's own text could quote a secret.
            with suppress(msgspec.DecodeError):
                return _decode_head(head)
        detail = f"This session is stored in format {int(version)}, in a way that this release cannot read."
        raise Refusal("unsupported-version", detail)

    def tip(self, session_id: str) -> str:
        """The `tip` of the newest head, or nothing if the session is gone."""
        key = head_key(session_id)
        return bytes(self.call(key, ["HGET", key, "tip"]) or b"").decode()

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
        arguments: list[bytes | str | int] = [before.tip if before else "", after.tip, after.format_version]
        arguments += [msgspec.json.encode(after), self._lifetime(after), channel_of(after.id)]
        if record:
            arguments += [after.step, *record, int(after.closed)]
        outcome = self.run(_COMMIT, [head_key(after.id), log_key(after.id)], arguments, confirm=True)
        if outcome < 0:
            raise _log_lost()
        is_written = bool(outcome)
        if is_written:
            cpu_limit.renew()
        with self._lock:
            self._last_written.pop(after.id, None)
            if is_written and len(after.state) <= _LARGEST_STATE_REMEMBERED:
                self._last_written[after.id] = after
            if len(self._last_written) > _HEADS_REMEMBERED:
                self._last_written.popitem(last=False)
        return is_written

    def shards(self) -> list[Shard]:
        """The primaries, as far as they are known."""
        try:
            return self._redis.shards()
        except (redis.RedisError, OSError) as error:
            raise _failed(error) from None

    def _lifetime(self, head: Head) -> int:
        if head.game is None:
            return UNSTARTED_SECONDS
        return DELETED_SECONDS if head.deleted else self.days * DAY

    def run(
        self, script: Script, keys: list[str], arguments: Sequence[bytes | str | int], *, confirm: bool = False
    ) -> Any:
        """A script's reply. `confirm` waits for the replicas."""
        try:
            return self.call(keys[0], ["EVALSHA", script.sha, len(keys), *keys, *arguments], confirm=confirm)
        except NoScriptError:
            return self.call(keys[0], ["EVAL", script.source, len(keys), *keys, *arguments], confirm=confirm)

    def call(self, key: str, command: Command, *, confirm: bool = False) -> Any:
        """The reply of the server that holds `key`. Any failure is `store-unavailable`."""
        commands = [command]
        if confirm and self._replicas:
            commands.append(["WAIT", self._replicas, _REPLICA_MILLISECONDS])
        try:
            reply, *confirmed = self._redis.call(key, commands)
        except NoScriptError:
            raise
        except (redis.RedisError, OSError) as error:
            raise _failed(error) from None
        if confirmed and confirmed[0] < self._replicas:
            log.warning("Only %d of %d Redis replicas confirmed a write.", confirmed[0], self._replicas)
            raise unavailable("Too few of the session store's replicas answer.")
        return reply


def _failed(error: Exception) -> Refusal:
    log.warning("Redis failed: %s", cause_of(error))
    return unavailable(f"The session store {'is full' if is_full(error) else 'does not answer'}.")


def _log_lost() -> Refusal:
    log.error("Redis has lost part of a session's log. Is its maxmemory-policy noeviction?")
    detail = "The session store has lost part of this session's log, so play cannot go on and it has no export."
    return Refusal("log-lost", f"{detail} Closing it still reveals the seed.")
