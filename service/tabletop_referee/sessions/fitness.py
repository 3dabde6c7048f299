"""Whether a Redis keeps what it acknowledges, and lets the service do its work."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from redis import Redis, ResponseError

from tabletop_referee.sessions.shard import Unfit

Info = Mapping[str, Any]
"""The reply to INFO."""

_DURABLE = {"appendfsync": "always", "no-appendfsync-on-rewrite": "no"}
_SUSPECT_SECONDS = 60

# Asks the ACL without trying the commands, so that Redis logs no denial. Redis 6 cannot be asked.
_DENIED = """
local key, denied = KEYS[1], {}
for _, command in ipairs({
  {'hget', key, ''}, {'hmget', key, ''}, {'hset', key, '', ''}, {'expire', key, 1}, {'xlen', key},
  {'xadd', key, '*', '', ''}, {'xrange', key, 0, 0}, {'publish', key, ''}, {'config', 'get', ''},
}) do
  local is_known, is_allowed = pcall(redis.acl_check_cmd, unpack(command))
  if is_known and not is_allowed then denied[#denied + 1] = command[1] end
end
return denied
"""


class Inspector:
    """Examines one primary at each heartbeat."""

    def __init__(self, client: Redis, key: str) -> None:
        self._client, self._key = client, key
        self._may_read_config = False
        self._synced_late_at = -math.inf

    def require_permissions(self) -> None:
        denied = [name.decode() for name in self._client.eval(_DENIED, 1, self._key)]
        self._may_read_config = "config" not in denied
        if needed := [name for name in denied if name != "config"]:
            raise Unfit(f"Its user may not run {', '.join(needed)}. Give it the ACL in docs/redis.md.")

    def require_durable(self, info: Info, replicas: int) -> None:
        """Call it straight after a write."""
        if info["maxmemory_policy"] != "noeviction":
            raise Unfit("It may evict sessions. Set `maxmemory-policy noeviction`.")
        if not replicas and (changes := self._changes_for_a_synced_log(info)):
            settings = " and ".join(f"`{name} {value}`" for name, value in changes.items())
            raise Unfit(f"A crash would lose steps that it has acknowledged. Set {settings}, or give it a replica.")

    def _changes_for_a_synced_log(self, info: Info) -> dict[str, str]:
        if not info["aof_enabled"]:
            return {"appendonly": "yes", "appendfsync": "always"}
        if self._may_read_config:
            with suppress(ResponseError):  # A hosted Redis may have no CONFIG at all.
                config = self._client.config_get("*appendfsync*")
                return {name: value for name, value in _DURABLE.items() if config.get(name, value) != value}
        # INFO does not give the setting, but only `everysec` syncs in the background, as it does just after a write.
        if self._client.info("persistence").get("aof_pending_bio_fsync"):
            self._synced_late_at = time.monotonic()
        return {"appendfsync": "always"} if time.monotonic() < self._synced_late_at + _SUSPECT_SECONDS else {}


def require_primary(info: Info, *, is_cluster: bool) -> None:
    if info.get("cluster_enabled") and not is_cluster:
        raise Unfit("It is part of a cluster. Start REFEREE_REDIS_URL with redis+cluster:// or rediss+cluster://.")
    if info.get("redis_mode", info.get("server_mode")) == "sentinel":
        raise Unfit("It is a Sentinel. Write REFEREE_REDIS_URL as redis+sentinel://HOST:PORT/NAME.")
    if info["role"] != "master":
        raise Unfit("It is a replica. REFEREE_REDIS_URL must lead to the primary.")
