"""What an operator does to sessions, with no token: listing them, and erasing one."""

import time
from collections.abc import Iterator

from redis import Redis, RedisError

from tabletop_referee.sessions.store import Store, head_key, log_key
from tabletop_referee.sessions.subscriptions import channel_of

_REWRITE_SECONDS = 60

# No commit can bring the session back: each names the tip that it replaces, and there is none.
_ERASE = """
local erased = redis.call('DEL', KEYS[1], KEYS[2])
redis.call('PUBLISH', ARGV[1], '')
return erased
"""


def session_ids(store: Store) -> Iterator[str]:
    """Every stored session, in no order, from every primary of a cluster."""
    prefix, suffix = head_key("\0").split("\0")
    with store.refusing_on_failure():
        keys = {key for shard in store.shards() for key in shard.client.scan_iter(head_key("*"), count=1000)}
    return (key.decode().removeprefix(prefix).removesuffix(suffix) for key in keys)


def seconds_left(store: Store, session_id: str) -> int:
    """Until the session expires."""
    return int(store.run("return redis.call('TTL', KEYS[1])", [head_key(session_id)], []))


def erase(store: Store, session_id: str) -> bool:
    """Remove a session with its log, and end the calls that wait on it. False if there was none."""
    return bool(store.run(_ERASE, [head_key(session_id), log_key(session_id)], [channel_of(session_id)], confirm=True))


def purge_from_disk(store: Store, session_id: str) -> bool:
    """Have Redis rewrite its append-only file, which still holds an erased session. False if that was not done."""
    primary = store.topology.primary_of(head_key(session_id))
    try:
        # A rewrite that is already under way may have begun before the session was erased.
        if not (_rewrite_status(primary) and primary.info("persistence")["aof_enabled"]):
            return False
        primary.bgrewriteaof()
        return _rewrite_status(primary) == "ok"
    except RedisError:
        return False


def _rewrite_status(primary: Redis) -> str | None:
    """How the last rewrite went, once none is under way. None if that takes too long."""
    give_up = time.monotonic() + _REWRITE_SECONDS
    while time.monotonic() < give_up:
        info = primary.info("persistence")
        if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
            return str(info["aof_last_bgrewrite_status"])
        time.sleep(0.05)
    return None
