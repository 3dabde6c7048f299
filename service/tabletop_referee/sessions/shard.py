"""One primary of the store: running a script on it, and having its replicas confirm what was written."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from redis import Redis, RedisError, ResponseError
from redis.exceptions import RedisClusterException

Arguments = Sequence[bytes | str | int]

_CONFIRM_MILLISECONDS = 1000

# A restart or a failover gives a primary a new replication id, and may have lost writes. No script runs on such a
# primary until a heartbeat has looked at it.
_GUARD = """
if not redis.call('INFO', 'replication'):find('master_replid:' .. table.remove(ARGV), 1, true) then
  return redis.error_reply('NEWPRIMARY Redis has restarted or failed over')
end
"""


class Unfit(Exception):
    """Redis answers, but sessions cannot be trusted to it. The message names what to change, and holds no secret."""


class NewPrimary(RedisError):
    """A key's primary is not one that the last heartbeat saw."""


FAILURES = (RedisError, RedisClusterException, OSError, Unfit)


class Shard(NamedTuple):
    client: Redis
    tag: str
    """A hash tag that leads here."""
    replication_id: str
    replicas: int
    """How many must confirm a write."""

    @property
    def address(self) -> tuple[str, int]:
        options = self.client.get_connection_kwargs()
        return options["host"], options["port"]

    def run(
        self, script: str, keys: Sequence[str], arguments: Arguments, *, confirm: bool = False, asking: bool = False
    ) -> Any:
        """A Lua script's reply. `confirm` waits for the replicas; `asking` follows a slot that is being moved here.

        The script is sent whole, since loading it would need a further permission.
        """
        call: tuple[Any, ...] = (_GUARD + script, len(keys), *keys, *arguments, self.replication_id)
        needed = self.replicas if confirm else 0
        try:
            if not (needed or asking):
                return self.client.eval(*call)
            pipeline = self.client.pipeline(transaction=False)
            if asking:
                pipeline.execute_command("ASKING")  # type: ignore[no-untyped-call]
            pipeline.eval(*call)
            if needed:
                pipeline.wait(needed, _CONFIRM_MILLISECONDS)
            # A pipeline's own error would quote the command.
            replies = pipeline.execute(raise_on_error=False)[asking:]
            for reply in replies:
                if isinstance(reply, Exception):
                    raise reply
        except ResponseError as error:
            if str(error).startswith("NEWPRIMARY"):
                raise NewPrimary(error) from None
            raise
        if needed and replies[1] < needed:
            raise RedisError(f"Only {replies[1]} of {needed} replicas confirmed a write.")
        return replies[0]
