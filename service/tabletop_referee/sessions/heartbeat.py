"""Every worker writes to the store once a second. From that it learns three things.

- Whether each primary is fit for sessions, and how many replicas must confirm a write.
- The downtime. A gap between heartbeats is an outage, where a gap between moves may be a quiet hour.
- Whether the store went back in time: a write that this worker had acknowledged is no longer there.
"""

import copy
import logging
import math
import re
import secrets
import threading
import time
import weakref
from contextlib import suppress
from typing import NamedTuple

from redis import Redis

from tabletop_referee.sessions.fitness import Info, require_durable, require_permissions, require_primary
from tabletop_referee.sessions.shard import FAILURES, Shard, Unfit
from tabletop_referee.sessions.sync_watch import SyncWatch
from tabletop_referee.sessions.topology import ClusterTopology, Topology

BEAT_SECONDS = 1.0
OUTAGE_SECONDS = 2.5
"""A longer silence of all workers is an outage."""
RESEND_SECONDS = 5.0
"""An outage counts until so long after its end, for clients to send their moves again."""
SETTLE_SECONDS = 1.5
"""After a restart or a failover, no worker serves until each has had time to look for its own writes."""
REPLICA_HOLD_SECONDS = 300
"""A replica that has left is waited for this long. By default, neither Sentinel nor a cluster promotes a staler one."""
_KEPT_SECONDS = 7 * 24 * 60 * 60

PULSE_KEY = "referee:{pulse}"

# Each script begins with a write that a full Redis still takes. Redis then lets the rest of the script through.
_SIGN_IN = """
local writes, seconds, replication_id, replicas, replicas_at, now = unpack(ARGV)
redis.call('EXPIRE', KEYS[1], seconds)
redis.call('HSET', KEYS[1], 'writes', writes)
if (redis.call('HGET', KEYS[2], 'replication_id') or replication_id) ~= replication_id then
  redis.call('HSET', KEYS[2], 'changed_at', now)
end
redis.call('HSET', KEYS[2], 'replication_id', replication_id, 'replicas', replicas, 'replicas_at', replicas_at)
for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, seconds) end
return now - (redis.call('HGET', KEYS[2], 'changed_at') or 0)
"""

# Times are milliseconds by Redis's clock. `counted` is the time up to which outages have been added to `downtime`.
_PULSE = """
for index, text in ipairs(ARGV) do ARGV[index] = tonumber(text) end
local longest_gap, failed_for, resend, known_downtime, known_epoch, has_fallen, is_serving = unpack(ARGV)
local now = math.floor(redis.call('INFO', 'server'):match('server_time_usec:(%d+)') / 1000)
local stored = redis.call('HMGET', KEYS[1], 'at', 'counted', 'downtime', 'epoch')
local at, counted = tonumber(stored[1]) or now, tonumber(stored[2]) or 0
local downtime, epoch = math.max(stored[3] or 0, known_downtime), tonumber(stored[4]) or 0
local outage = math.max(now - at > longest_gap and now - at or 0, failed_for)
if outage > 0 and now + resend > counted then
  downtime, counted = downtime + now + resend - math.max(now - outage, counted), now + resend
end
if has_fallen == 1 and epoch <= known_epoch then epoch = math.max(now, known_epoch + 1) end
epoch = math.max(epoch, known_epoch)
redis.call('EXPIRE', KEYS[1], 2 ^ 30)
if is_serving == 1 then at = now end
redis.call('HSET', KEYS[1], 'at', at, 'counted', counted, 'downtime', downtime, 'epoch', epoch)
return {downtime, epoch}
"""

log = logging.getLogger(__name__)


class Beat(NamedTuple):
    """What one heartbeat found."""

    shards: dict[Redis, Shard]
    downtime: int
    """In milliseconds, since the store began."""
    epoch: int
    """Rises whenever the store is found to have gone back in time. Open sessions of an earlier epoch are stopped."""
    is_full: bool
    began: float
    """On the monotonic clock."""


class Heartbeat:
    def __init__(self, topology: Topology, *, replicas: int, is_disposable: bool) -> None:
        self._topology, self._replicas, self._is_disposable = topology, replicas, is_disposable
        self._name = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._watch = SyncWatch()
        self._last: Beat | None = None
        self._failure: Exception | None = None
        self._tried_at = self._failed_at = self._settles_at = -math.inf
        self._beats = 0
        self._own_writes: dict[str, int] = {}
        """The count in this worker's own key on each primary, at the last heartbeat."""
        self._session_writes: dict[str, int] = {}
        """The count in each session that this worker has written since."""
        self._has_fallen = self._is_map_stale = self._is_serving = False

    def start(self) -> None:
        """Beat for as long as this object is in use."""
        self._is_serving = True
        threading.Thread(target=_beat_on, args=[weakref.ref(self), self._watch], name="heartbeat", daemon=True).start()

    def last(self) -> Beat:
        """The last heartbeat, however old, unless Redis has been found unfit since."""
        return self.beat() if self._last is None or isinstance(self._failure, Unfit) else self._last

    def current(self) -> Beat:
        """A heartbeat that no outage has followed."""
        last = self._last
        if last and self._failed_at < last.began and time.monotonic() < last.began + OUTAGE_SECONDS:
            return last
        return self.beat()

    def beat(self) -> Beat:
        """Beat now. Callers who come while a heartbeat is under way share its outcome."""
        asked_at = time.monotonic()
        with self._lock:
            if self._tried_at < asked_at:
                try:
                    beat = self._beat()
                    ready_at = max(self._settles_at, self._watch.ready_at)
                    if self._is_serving and time.monotonic() < ready_at:
                        self._watch.run_until(ready_at)
                        beat = self._beat()
                    self._last, self._failure = beat, None
                except FAILURES as failure:
                    if str(failure) != str(self._failure):
                        log.error("Redis cannot keep sessions: %s", failure)
                    # A copy has no traceback, which would keep this object, and so its thread, alive.
                    self._failure = copy.copy(failure)
                    self.note_failure()
                self._tried_at = time.monotonic()
            if self._failure:
                raise copy.copy(self._failure)
            assert self._last
            return self._last

    def rediscover(self) -> None:
        """Beat now, having asked a cluster who holds what."""
        self._is_map_stale = True
        self.beat()

    def raise_downtime(self, least: int) -> None:
        self._last = self.last()._replace(downtime=least)
        self.beat()

    def note_failure(self) -> None:
        """A move could not be taken just now, so the time since the last heartbeat is an outage."""
        self._failed_at = time.monotonic()

    def note_write(self, key: str, writes: int) -> None:
        self._session_writes[key] = writes

    def _beat(self) -> Beat:
        last, began, written = self._last, time.monotonic(), dict(self._session_writes)
        has_failed = last is not None and self._failed_at >= last.began
        self._beats += 1
        self._watch.clear()
        shards, is_full = {}, False
        refresh, self._is_map_stale = has_failed or self._is_map_stale or self._failure is not None, False
        for tag, client in self._topology.primaries(refresh=refresh).items():
            info = client.info()
            shards[client] = self._sign_in(client, tag, info)
            is_full |= 0 < info["maxmemory"] <= info["used_memory"]
        is_changed = last is not None and not _replication_ids(shards) >= _replication_ids(last.shards)
        if is_changed:
            self._has_fallen |= any(0 < self._writes_in(key) < writes for key, writes in written.items())

        downtime, epoch = self._pulse(shards, was_down=has_failed or is_changed or is_full)
        self._own_writes = {self._own_key(shard.tag): self._beats for shard in shards.values()}
        for key, writes in written.items():
            if self._session_writes[key] == writes:
                del self._session_writes[key]
        return Beat(shards, downtime, epoch, is_full, began)

    def _pulse(self, shards: dict[Redis, Shard], *, was_down: bool) -> tuple[int, int]:
        """Add what this worker knows to the store's downtime and epoch, and return both."""
        last = self._last
        failed_for = time.monotonic() - last.began if last and was_down else 0
        # A worker that has just started finds a longer gap than a beat only if no other worker is running.
        longest_gap = OUTAGE_SECONDS if last else 1.1 * BEAT_SECONDS
        arguments = [math.ceil(1000 * seconds) for seconds in (longest_gap, failed_for, RESEND_SECONDS)]
        arguments += [last.downtime, last.epoch] if last else [0, 0]
        arguments += [int(self._has_fallen), int(self._is_serving)]
        downtime, epoch = shards[self._topology.primary_of(PULSE_KEY)].run(_PULSE, [PULSE_KEY], arguments, confirm=True)
        if self._has_fallen:
            log.error("Redis has lost writes that it had acknowledged. Every session that was open is stopped.")
        self._has_fallen = False
        return downtime, epoch

    def _sign_in(self, client: Redis, tag: str, info: Info) -> Shard:
        """Examine a primary, and leave this worker's mark on it."""
        require_primary(info, is_cluster=isinstance(self._topology, ClusterTopology))
        own_key, shard_key = self._own_key(tag), f"referee:{{{tag}}}:shard"
        require_permissions(client, tag)
        if self._last and time.monotonic() < self._last.began + _KEPT_SECONDS:
            self._has_fallen |= self._writes_in(own_key) < self._own_writes.get(own_key, 0)
        expected, seen_at = _replicas_expected(client, shard_key, info)
        replicas = self._replicas or (0 if self._is_disposable else expected)
        shard = Shard(client, tag, str(info["master_replid"]), replicas)
        arguments: list[str | int] = [self._beats, _KEPT_SECONDS, shard.replication_id, expected, seen_at]
        age = shard.run(_SIGN_IN, [own_key, shard_key], [*arguments, info["server_time_usec"] // 1000], confirm=True)
        self._settles_at = max(self._settles_at, time.monotonic() + SETTLE_SECONDS - max(age, 0) / 1000)
        if not self._is_disposable:
            require_durable(shard, info, self._watch)
        return shard

    def _own_key(self, tag: str) -> str:
        return f"referee:{{{tag}}}:worker:{self._name}"

    def _writes_in(self, key: str) -> int:
        return int(self._topology.primary_of(key).hget(key, "writes") or 0)


def _replicas_expected(client: Redis, shard_key: str, info: Info) -> tuple[int, int]:
    """How many replicas might be promoted, and when they were last all there.

    One that is cut off counts too: so it looks to the old primary in a planned failover, or before a crash.
    """
    now = info["server_time_usec"] // 10**6
    # `redis-cli --rdb` is listed as a replica, with no port.
    listed = [each for name, each in info.items() if re.fullmatch(r"slave\d+", name)]
    online = sum(each["state"] == "online" and each["port"] != 0 for each in listed)
    replication_id, replicas, seen_at = client.hmget(shard_key, ["replication_id", "replicas", "replicas_at"])
    was_promoted = replication_id == str(info["master_replid2"]).encode()
    expected, since = int(replicas or 0) - was_promoted, int(seen_at or 0)
    return (expected, since) if online < expected and now < since + REPLICA_HOLD_SECONDS else (online, now)


def _replication_ids(shards: dict[Redis, Shard]) -> set[str]:
    return {shard.replication_id for shard in shards.values()}


def _beat_on(reference: weakref.ref[Heartbeat], watch: SyncWatch) -> None:
    while heartbeat := reference():
        next_at = time.monotonic() + BEAT_SECONDS
        try:
            with suppress(*FAILURES):
                heartbeat.beat()
        except Exception:
            log.exception("A heartbeat failed.")
        del heartbeat
        with suppress(*FAILURES):
            watch.run_until(next_at)
        time.sleep(max(0, next_at - time.monotonic()))
