"""Finding `appendfsync everysec` on a primary that forbids CONFIG GET, as a hosted one may.

INFO does not give the setting. But only `everysec` syncs in the background, and INFO shows that while it lasts: a
millisecond or so, at the first command or timer tick after the sync falls due. Redis ticks ten times a second, so a
watcher who calls more often than that mostly starts the sync, and sees it with the next command.
"""

import math
import time

from tabletop_referee.sessions.shard import Shard

_LOOK_SECONDS = 0.02
_DUE_SECONDS = 1.2
"""A write is synced within this time."""
_SPELL_SECONDS, _PERIOD_SECONDS = 2, 10
"""Watching costs CPU, so a primary that has given no sign is watched for only a spell of each period."""
_SUSPECT_SECONDS = 30

# Whichever worker sees a sync tells the others.
_LOOK = """
if redis.call('INFO', 'persistence'):find('aof_pending_bio_fsync:[1-9]') then
  redis.call('HSET', KEYS[1], 'seen', 1)
  redis.call('EXPIRE', KEYS[1], ARGV[1])
end
return redis.call('HGET', KEYS[1], 'seen')
"""


def syncs_late(shard: Shard) -> bool:
    """Whether it is syncing in the background now, or any worker has lately seen it do so."""
    return bool(shard.run(_LOOK, [f"referee:{{{shard.tag}}}:late-sync"], [_SUSPECT_SECONDS]))


class SyncWatch:
    """Spends the time between heartbeats on such primaries. With none, it only sleeps."""

    def __init__(self) -> None:
        self._shards: list[Shard] = []
        self._began: float | None = None

    @property
    def ready_at(self) -> float:
        """When the first sync will have been due, on the monotonic clock."""
        return -math.inf if self._began is None else self._began + _DUE_SECONDS

    def add(self, shard: Shard, *, is_suspect: bool) -> None:
        now = time.monotonic()
        if self._began is None:
            self._began = now
        if is_suspect or (now - self._began) % _PERIOD_SECONDS < _SPELL_SECONDS:
            self._shards.append(shard)

    def clear(self) -> None:
        self._shards = []

    def run_until(self, deadline: float) -> None:
        shards = self._shards
        while (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, _LOOK_SECONDS) if shards else left)
            for shard in shards:
                shard.client.ping()
                syncs_late(shard)
