"""Keeps room in a capped Redis for the games in progress. Nothing is ever evicted: new work is refused instead.

As the store fills, it first refuses new games to a client that has more than its share, then that client's steps, and
then everybody's new games. A Redis without `maxmemory` has no shares.
"""

import time
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.keys import digest_of
from tabletop_referee.sessions.records import Head
from tabletop_referee.sessions.store import DAY, Store, head_key

CLIENTS_SHARE = 1 / 16
REFUSES_HEAVY_CLIENTS_GAMES = 0.5
REFUSES_HEAVY_CLIENTS_STEPS = 0.7
REFUSES_ALL_GAMES = 0.85
# A log is paid for this far ahead, so that few steps need a second round trip.
PREPAID_BYTES = 2**15
_UNSTARTED_BYTES = 2**10
_FRESH_SECONDS = 0.25

_MEMORY = r"""
local info = redis.call('INFO', 'memory')
return {tonumber(info:match('used_memory:(%d+)')), tonumber(info:match('maxmemory:(%d+)'))}
"""

_CHARGE = """
local total = (redis.call('HGET', KEYS[1], 'bytes') or 0) + ARGV[1]
if total > tonumber(ARGV[2]) then return 0 end
if ARGV[1] ~= '0' then
  redis.call('HSET', KEYS[1], 'bytes', total)
  redis.call('EXPIRE', KEYS[1], ARGV[3])
end
return 1
"""
_NO_LIMIT = 2**53


class _Memory(NamedTuple):
    used: int
    cap: int
    read_at: float

    def is_past(self, fraction: float) -> bool:
        return 0 < self.cap * fraction < self.used


_last_read: WeakKeyDictionary[Store, _Memory] = WeakKeyDictionary()


def admit_session(store: Store, head: Head, client: str | None) -> Head:
    """The new head, charged to `client`. None stands for a caller whom the operator vouches for."""
    memory = _memory(store, head)
    if client is not None and memory.cap:
        head = replace(head, client=digest_of(client)[:32])
    _admit(store, head, memory, _UNSTARTED_BYTES)
    return head


def admit_state(store: Store, head: Head, size: int) -> Head:
    """The head, with a new game or a restored state of `size` bytes paid for."""
    if head.hash and size <= PREPAID_BYTES:
        return admit_step(store, head)
    # A state is kept twice: in its entry and in the head.
    _admit(store, head, _memory(store, head), 2 * size + PREPAID_BYTES)
    return replace(head, paid_bytes=head.paid_bytes + size + PREPAID_BYTES) if head.client else head


def admit_step(store: Store, head: Head) -> Head:
    """The head, with its next step paid for."""
    if not head.client:
        return head
    memory = _last_read.get(store)
    if memory is None or time.monotonic() > memory.read_at + _FRESH_SECONDS:
        memory = _memory(store, head)
    owed = head.log_bytes - head.paid_bytes + PREPAID_BYTES if head.log_bytes > head.paid_bytes else 0
    if owed or memory.is_past(REFUSES_HEAVY_CLIENTS_STEPS):
        _charge(store, head, owed, memory, REFUSES_HEAVY_CLIENTS_STEPS)
    return replace(head, paid_bytes=head.paid_bytes + owed) if owed else head


def _admit(store: Store, head: Head, memory: _Memory, size: int) -> None:
    if memory.is_past(REFUSES_ALL_GAMES):
        detail = "The session store is nearly full, and keeps its room for the games in progress. Tell its operator."
        raise Refusal("store-unavailable", detail)
    if head.client:
        _charge(store, head, size, memory, REFUSES_HEAVY_CLIENTS_GAMES)


def _charge(store: Store, head: Head, size: int, memory: _Memory, strict_from: float) -> None:
    lifetime = store.days * DAY
    key = f"referee:{{{head.client}}}:share:{int(time.time()) // lifetime}"
    limit = int(memory.cap * CLIENTS_SHARE) if memory.is_past(strict_from) else _NO_LIMIT
    if not store.run(_CHARGE, [key], [size, limit, lifetime]):
        if head.clocks.running:
            store.heartbeat.note_failure()  # A move that is refused here must not lose on time.
        detail = "The session store is filling up, and the address that opened this session has used its share."
        raise Refusal("store-unavailable", f"{detail} The operator can give the store more room.")


def _memory(store: Store, head: Head) -> _Memory:
    used, cap = store.run(_MEMORY, [head_key(head.id)], [])
    memory = _last_read[store] = _Memory(used, cap, time.monotonic())
    return memory
