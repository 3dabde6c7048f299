"""Sessions in Redis: a hash for each one's head, and a stream for its log."""

import hashlib
import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

import msgspec
import redis
from redis.exceptions import NoScriptError, OutOfMemoryError

from tabletop_referee.budget import after_storing
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.connection import Command, connect
from tabletop_referee.sessions.records import VERSION, Head, LogRecord

DAY = 24 * 60 * 60
UNSTARTED_SECONDS = 60 * 60
DELETED_SECONDS = 7 * DAY
_REPLICA_MILLISECONDS = 1000
_LINES_PER_READ = 1000
_HEADS_REMEMBERED = 1024
_LARGEST_STATE_REMEMBERED = 2**15

log = logging.getLogger(__name__)


class _Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


# A full Redis refuses a script's first write or none of them, so a step is never half made.
_COMMIT = _Script("""
local expected, tip, version, head, seconds, id, entry, mark = unpack(ARGV)
if (redis.call('HGET', KEYS[1], 'tip') or '') ~= expected then return 0 end
if id then redis.call('XADD', KEYS[2], id, 'entry', entry, 'mark', mark) end
redis.call('HSET', KEYS[1], 'tip', tip, 'version', version, 'head', head)
redis.call('EXPIRE', KEYS[1], seconds)
redis.call('EXPIRE', KEYS[2], seconds)
return 1
""")

# WAIT covers only what came before the connection's own last write, so this read rewrites a field as it is.
_READ_TO_CONFIRM = _Script("""
local found = redis.call('HMGET', KEYS[1], 'version', 'head')
if found[1] then redis.call('HSET', KEYS[1], 'version', found[1]) end
return found
""")


def head_key(session_id: str) -> str:
    return f"referee:{{{session_id}}}:head"


def log_key(session_id: str) -> str:
    return f"referee:{{{session_id}}}:log"


def unavailable(reason: str) -> Refusal:
    return Refusal("store-unavailable", f"{reason} Send the same request again shortly: it cannot count twice.")


class Store:
    def __init__(self, url: str, *, replicas: int, days: int) -> None:
        self._redis = connect(url)
        self._replicas = replicas
        self._days = days
        self._last_written: OrderedDict[str, Head] = OrderedDict()
        self._lock = threading.Lock()

    def remembered(self, session_id: str) -> Head | None:
        """The head that this process last wrote. It may be out of date, which `commit` would find."""
        return self._last_written.get(session_id)

    def head(self, session_id: str) -> Head | None:
        """A head that the replicas have too, and with it every entry up to its step."""
        key = head_key(session_id)
        if self._replicas:
            version, head = self._run(_READ_TO_CONFIRM, [key], [])
        else:
            version, head = self._call(key, ["HMGET", key, "version", "head"])
        if version is None:
            return None
        if int(version) != VERSION:
            detail = f"This session is stored in format {int(version)}, and this service reads format {VERSION}."
            raise Refusal("unsupported-version", detail)
        return msgspec.json.decode(head, type=Head)

    def lines(self, session_id: str, steps: range) -> list[LogRecord]:
        key = log_key(session_id)
        lines: list[LogRecord] = []
        for first in steps[::_LINES_PER_READ]:
            items = self._call(key, ["XRANGE", key, first, min(first + _LINES_PER_READ, steps.stop) - 1])
            lines += [LogRecord(entry, mark) for _, (_, entry, _, mark) in items]
        if len(lines) != len(steps):
            raise unavailable("The session store has lost part of this session's log.")
        return lines

    def line(self, session_id: str, step: int) -> LogRecord:
        return self.lines(session_id, range(step, step + 1))[0]

    def commit(self, before: Head | None, after: Head, line: LogRecord | None = None) -> bool:
        """Replace a head and add its entry, as one. False if another request has replaced that head first."""
        arguments: list[bytes | str | int] = [_tip(before), _tip(after), VERSION, msgspec.json.encode(after)]
        arguments.append(self._lifetime(after))
        if line:
            arguments += [f"{after.step}-1", *line]
        is_written = bool(self._run(_COMMIT, [head_key(after.id), log_key(after.id)], arguments))
        if is_written:
            after_storing()
        with self._lock:
            self._last_written.pop(after.id, None)
            if is_written and len(after.state) <= _LARGEST_STATE_REMEMBERED:
                self._last_written[after.id] = after
            if len(self._last_written) > _HEADS_REMEMBERED:
                self._last_written.popitem(last=False)
        return is_written

    def require_ready(self) -> None:
        """XX makes this write nothing, yet a server that is full or read-only refuses it."""
        key = head_key("ready")
        self._call(key, ["SET", key, "", "XX"], confirm=True)

    def _lifetime(self, head: Head) -> int:
        if head.game is None:
            return UNSTARTED_SECONDS
        return DELETED_SECONDS if head.deleted else self._days * DAY

    def _run(self, script: _Script, keys: list[str], arguments: Sequence[bytes | str | int]) -> Any:
        try:
            return self._call(keys[0], ["EVALSHA", script.sha, len(keys), *keys, *arguments], confirm=True)
        except NoScriptError:
            return self._call(keys[0], ["EVAL", script.source, len(keys), *keys, *arguments], confirm=True)

    def _call(self, key: str, command: Command, *, confirm: bool = False) -> Any:
        commands = [command]
        if confirm and self._replicas:
            commands.append(["WAIT", self._replicas, _REPLICA_MILLISECONDS])
        try:
            reply, *confirmed = self._redis.call(key, commands)
        except NoScriptError:
            raise
        except (redis.RedisError, OSError) as error:
            # An error that Redis itself words may quote the command, seed and all.
            log.warning("Redis failed: %s", type(error).__name__ if isinstance(error, redis.ResponseError) else error)
            is_full = isinstance(error, OutOfMemoryError)
            raise unavailable(f"The session store {'is full' if is_full else 'does not answer'}.") from None
        if confirmed and confirmed[0] < self._replicas:
            log.warning("Only %d of %d Redis replicas confirmed a write.", confirmed[0], self._replicas)
            raise unavailable("Too few of the session store's replicas answer.")
        return reply


def _tip(head: Head | None) -> str:
    """Tells a head from every other of its session. A step's number would not, after a failover that lost it."""
    return "" if head is None else head.hash or "unstarted"
