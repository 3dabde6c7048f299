"""What an operator does to sessions, with no token: listing them, and erasing one."""

import time
from collections.abc import Iterator
from itertools import count

from redis.crc import key_slot

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.store import Script, Store, channel_of, head_key, log_key

_REWRITE_SECONDS = 60

# No commit can bring the session back: each names the tip that it replaces, and there is none.
_ERASE = Script("""
local erased = redis.call('DEL', KEYS[1], KEYS[2])
redis.pcall('PUBLISH', ARGV[1], '')
return erased
""")


def session_ids(store: Store) -> Iterator[str]:
    """Every stored session, in no order, from every primary of a cluster."""
    prefix, suffix = head_key("\0").split("\0")
    seen: set[bytes] = set()
    for key in _a_key_of_each_primary(store):
        cursor = None
        while cursor != b"0":
            cursor, found = store.call(key, ["SCAN", cursor or 0, "MATCH", head_key("*"), "COUNT", 1000])
            yield from (name.decode().removeprefix(prefix).removesuffix(suffix) for name in set(found) - seen)
            seen.update(found)


def seconds_left(store: Store, session_id: str) -> int:
    """Until the session expires."""
    key = head_key(session_id)
    return int(store.call(key, ["TTL", key]))


def erase(store: Store, session_id: str) -> bool:
    """Remove a session with its log, and end the calls that wait on it. False if there was none."""
    return bool(store.run(_ERASE, [head_key(session_id), log_key(session_id)], [channel_of(session_id)], confirm=True))


def purge_from_disk(store: Store, session_id: str) -> bool:
    """Have Redis rewrite its append-only file, which still holds an erased session. False if that was not done."""
    key, give_up = head_key(session_id), time.monotonic() + _REWRITE_SECONDS

    def settled() -> bytes:
        while time.monotonic() < give_up:
            info: bytes = store.call(key, ["INFO", "persistence"])
            if b"aof_rewrite_in_progress:0" in info and b"aof_rewrite_scheduled:0" in info:
                return info
            time.sleep(0.05)
        return b""

    try:
        # A rewrite that is already under way may have begun before the session was erased.
        if b"aof_enabled:1" not in settled():
            return False
        store.call(key, ["BGREWRITEAOF"])
        return b"aof_last_bgrewrite_status:ok" in settled()
    except Refusal:
        return False


def _a_key_of_each_primary(store: Store) -> list[str]:
    return [next(str(n) for n in count() if key_slot(str(n).encode()) in shard.slots) for shard in store.shards()]
