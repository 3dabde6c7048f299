"""Whether a Redis keeps what it acknowledges, and lets the service do its work."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from redis import Redis, ResponseError

from tabletop_referee.sessions.shard import Shard, Unfit
from tabletop_referee.sessions.sync_watch import SyncWatch, syncs_late

Info = Mapping[str, Any]
"""The reply to INFO."""

_DURABLE = {"appendfsync": "always", "no-appendfsync-on-rewrite": "no"}
_NEEDED = ["hget KEY a", "hmget KEY a", "hset KEY a b", "expire KEY 1", "publish KEY a"]
_NEEDED += ["xlen KEY", "xadd KEY * a b", "xrange KEY 0 0"]

# Asks the ACL without trying the commands, so that Redis logs no denial. Redis 6 cannot be asked.
_DENIED = """
local denied = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do words[#words + 1] = word == 'KEY' and KEYS[1] or word end
  local is_known, is_allowed = pcall(redis.acl_check_cmd, unpack(words))
  if is_known and not is_allowed then denied[#denied + 1] = words[1] end
end
return denied
"""


def require_permissions(client: Redis, tag: str) -> None:
    if denied := _denied(client, tag, _NEEDED):
        raise Unfit(f"Its user may not run {', '.join(denied)}. Give it the ACL in docs/redis.md.")


def require_durable(shard: Shard, info: Info, watch: SyncWatch) -> None:
    """Call it straight after a write. A primary that hides its settings is added to `watch`."""
    if info["maxmemory_policy"] != "noeviction":
        raise Unfit("It may evict sessions. Set `maxmemory-policy noeviction`.")
    if not shard.replicas and (changes := _changes_for_a_synced_log(shard, info, watch)):
        settings = " and ".join(f"`{name} {value}`" for name, value in changes.items())
        raise Unfit(f"A crash would lose steps that it has acknowledged. Set {settings}, or give it a replica.")


def _changes_for_a_synced_log(shard: Shard, info: Info, watch: SyncWatch) -> dict[str, str]:
    if not info["aof_enabled"]:
        return {"appendonly": "yes", "appendfsync": "always"}
    is_late = syncs_late(shard)
    if not _denied(shard.client, shard.tag, ["config get appendfsync"]):
        with suppress(ResponseError):  # A hosted Redis may have no CONFIG at all.
            config = shard.client.config_get("*appendfsync*")
            return {name: value for name, value in _DURABLE.items() if config.get(name, value) != value}
    watch.add(shard, is_suspect=is_late)
    return {"appendfsync": "always"} if is_late else {}


def _denied(client: Redis, tag: str, commands: list[str]) -> list[str]:
    return [name.decode() for name in client.eval(_DENIED, 1, f"referee:{{{tag}}}:shard", *commands)]


def require_primary(info: Info, *, is_cluster: bool) -> None:
    if info.get("cluster_enabled") and not is_cluster:
        raise Unfit("It is part of a cluster. Start REFEREE_REDIS_URL with redis+cluster:// or rediss+cluster://.")
    if info.get("redis_mode", info.get("server_mode")) == "sentinel":
        raise Unfit("It is a Sentinel. Write REFEREE_REDIS_URL as redis+sentinel://HOST:PORT/NAME.")
    if info["role"] != "master":
        raise Unfit("It is a replica. REFEREE_REDIS_URL must lead to the primary.")
