"""Whether a step could be stored now. Only a real write shows that: of the disk, the replicas and the ACL."""

import time
from functools import cache
from itertools import count
from weakref import WeakKeyDictionary

from redis.crc import key_slot

from tabletop_referee.sessions.store import Script, Store

_KEPT_SECONDS = 60
# A full disk still takes a short write, into what is left of the file's last block.
_BLOCK = b"." * 4096
_BLOCK_EVERY_SECONDS = 1.0

# The commands of a step, on keys that are no session's. Redis 7.0 does not say which one it has refused.
_TRIAL_STEP = Script("""
for _, command in ipairs({
  {'HSET', KEYS[1], 'padding', ARGV[2]}, {'EXPIRE', KEYS[1], ARGV[1]},
  {'XADD', KEYS[2], 'MAXLEN', 1, '*', 'entry', ''}, {'EXPIRE', KEYS[2], ARGV[1]},
  {'HGET', KEYS[1], 'tip'}, {'HMGET', KEYS[1], 'tip'}, {'XRANGE', KEYS[2], 0, 0},
}) do
  local reply = redis.pcall(unpack(command))
  if type(reply) == 'table' and reply.err then return redis.error_reply(reply.err .. ' [' .. command[1] .. ']') end
end
return 1
""")

_block_written_at: WeakKeyDictionary[Store, float] = WeakKeyDictionary()


def require_ready(store: Store) -> None:
    """Raise `store-unavailable` unless every primary takes a write, and enough of its replicas confirm it."""
    now = time.monotonic()
    # Anybody may ask, so asking often must not fill the disk.
    is_due = now > _block_written_at.get(store, -_BLOCK_EVERY_SECONDS) + _BLOCK_EVERY_SECONDS
    for shard in store.shards():
        prefix = f"referee:{{{_tag_within(shard.slots)}}}:ready"
        arguments: list[bytes | int] = [_KEPT_SECONDS, _BLOCK if is_due else b""]
        store.run(_TRIAL_STEP, [f"{prefix}-head", f"{prefix}-log"], arguments, confirm=True)
    if is_due:
        _block_written_at[store] = now


@cache
def _tag_within(slots: range) -> int:
    return next(tag for tag in count() if key_slot(b"%d" % tag) in slots)
