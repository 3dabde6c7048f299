"""Connections to one Redis server or to a cluster, which fail fast and never resend.

redis-py's own cluster client would not do: WAIT must follow a write on the same connection, and its retries and
rediscovery take longer than a caller should wait for a 503.
"""

import ipaddress
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError
from redis.retry import Retry

from tabletop_referee.settings import BadSetting

Command = Sequence[bytes | str | int]

CONNECT_SECONDS = 0.5
REPLY_SECONDS = 1.25
_REST_SECONDS = 0.25
_MOST_REDIRECTS = 3

WIRE_FORMAT: dict[str, Any] = {"protocol": 2, "decode_responses": False, "encoding": "utf-8", "driver_info": None}
"""How we talk to Redis. It overrules the URL, which may have been written for another program.

Without `driver_info`, a connection does not open with CLIENT SETINFO, which an ACL would log as denied.
"""


class Shard(NamedTuple):
    """A primary."""

    slots: range
    """Some of the slots that it holds."""
    address: dict[str, Any]
    """The options that lead to it, over those of the URL."""


class Node:
    """One server."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.host = options.get("host", "")
        self.address: dict[str, Any] = {name: options[name] for name in ("host", "port") if name in options}
        self.failed_at = 0.0
        self._resting_until = 0.0
        self._pool = redis.ConnectionPool(**options)

    def call(self, key: str, commands: Sequence[Command]) -> list[Any]:
        """Send commands about `key` in one round trip on one connection. The first error in reply is raised."""
        self._spare_the_threads()
        try:
            replies = self._exchange(commands)
        except (redis.RedisError, OSError) as error:
            self.failed_at = time.monotonic()
            self._resting_until = self.failed_at + _REST_SECONDS if isinstance(error, redis.TimeoutError) else 0
            raise
        self._resting_until = 0
        for reply in replies:
            if isinstance(reply, redis.ResponseError):
                raise reply
        return replies

    def shards(self) -> list[Shard]:
        return [Shard(range(REDIS_CLUSTER_HASH_SLOTS), self.address)]

    def _spare_the_threads(self) -> None:
        """Let one call at a time wait for a hung server, so that the other threads go on serving stateless calls."""
        if self._resting_until:
            if time.monotonic() < self._resting_until:
                raise redis.TimeoutError("It timed out a moment ago")
            self._resting_until = time.monotonic() + REPLY_SECONDS

    def _exchange(self, commands: Sequence[Command]) -> list[Any]:
        connection: Any = self._pool.get_connection()
        try:
            connection.send_packed_command(connection.pack_commands(commands))
            replies = [_reply_on(connection) for _ in commands]
            if any(isinstance(reply, redis.ReadOnlyError) for reply in replies):
                connection.disconnect()  # After a failover, the same name leads to the new primary.
            return replies
        except BaseException:
            connection.disconnect()
            raise
        finally:
            self._pool.release(connection)


def _reply_on(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error


class Cluster:
    """Sends each call to the primary that holds its key, and asks again who holds what after any surprise."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._nodes: dict[tuple[str, int], Node] = {}
        self._owners: list[tuple[range, Node]] = []
        self._names: dict[tuple[str, int], str] = {}
        """For TLS: the name to call a node by, where the cluster gives its IP address."""
        self._node(options["host"], options.get("port", 6379))

    def call(self, key: str, commands: Sequence[Command]) -> list[Any]:
        node = self._owner_of(key)
        preface: list[Command] = []
        for _ in range(_MOST_REDIRECTS):
            try:
                return node.call(key, [*preface, *commands])[len(preface) :]
            except MovedError as moved:
                self._owners = []
                node, preface = self._node(moved.host or node.host, moved.port), []
            except AskError as moving:
                node, preface = self._node(moving.host or node.host, moving.port), [["ASKING"]]
            except (redis.ConnectionError, redis.TimeoutError, ClusterDownError, OSError):
                self._owners = []
                raise
        raise redis.ConnectionError("The cluster's nodes disagree on who holds the session")

    def shards(self) -> list[Shard]:
        owners = self._owners = self._owners or self._survey()
        if not owners:
            raise redis.ConnectionError("No node of the cluster holds any slot")
        return list({node: Shard(slots, node.address) for slots, node in owners}.values())

    def _node(self, host: str, port: int) -> Node:
        host = self._names.get((host, port), host)
        if (host, port) not in self._nodes:
            self._nodes[host, port] = Node(self._options | {"host": host, "port": port})
        return self._nodes[host, port]

    def _owner_of(self, key: str) -> Node:
        slot = key_slot(key.encode())
        owners = self._owners = self._owners or self._survey()
        for slots, node in owners:
            if slot in slots:
                return node
        self._owners = []
        raise redis.ConnectionError("No node of the cluster holds the session's slot")

    def _survey(self) -> list[tuple[range, Node]]:
        *first, last = sorted(self._nodes.values(), key=lambda node: node.failed_at)
        give_up = time.monotonic() + CONNECT_SECONDS
        for node in first:
            if time.monotonic() > give_up:
                raise redis.TimeoutError("No node of the cluster answered in time")
            with suppress(redis.ConnectionError):
                return self._owners_known_to(node)
        return self._owners_known_to(last)

    def _owners_known_to(self, informant: Node) -> list[tuple[range, Node]]:
        owners = []
        for first, last, *holders in informant.call("", [["CLUSTER", "SLOTS"]])[0]:
            # The replicas are noted too: they may be all that is left to ask.
            nodes = [self._listed_node(informant, *holder) for holder in holders]
            owners.append((range(first, last + 1), nodes[0]))
        return owners

    def _listed_node(
        self, informant: Node, endpoint: bytes | None, port: int, _: bytes = b"", more: Sequence[bytes] = ()
    ) -> Node:
        """A node as CLUSTER SLOTS lists it. No endpoint means the informant's, and `?` a name that was never set."""
        facts = {key.decode(): value.decode() for key, value in zip(more[::2], more[1::2], strict=True)}
        host = facts.get("ip", "") if endpoint == b"?" else (endpoint or b"").decode()
        given = self._options["host"]
        is_tls = self._options.get("connection_class") is redis.SSLConnection
        # Whoever wrote a name in the URL has certificates for names, which an address would not match.
        if is_tls and _is_address(host) and not _is_address(given) and (host, port) not in self._names:
            self._names[host, port] = facts.get("hostname") or (given if _leads_only_to(given, host) else host)
        return self._node(host or informant.host, port)


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        ipaddress.ip_address(host)
        return True
    return False


def _leads_only_to(name: str, address: str) -> bool:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    return {found[4][0] for found in socket.getaddrinfo(name, None) if found[0] == family} == {address}


def connect(url: str) -> Node | Cluster:
    """Nothing is opened until the first call, so the service starts without Redis and workers share no socket."""
    scheme, _, rest = url.partition("://")
    options: dict[str, Any] = {
        "socket_connect_timeout": CONNECT_SECONDS,
        "socket_timeout": REPLY_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    try:
        options |= parse_url(f"{scheme.removesuffix('+cluster')}://{rest}")  # type: ignore[no-untyped-call]
        options |= WIRE_FORMAT
        redis.ConnectionPool(**options).make_connection()
    except (TypeError, ValueError, redis.RedisError) as error:
        raise BadSetting(f"REFEREE_REDIS_URL has an option that cannot be used: {error}") from None
    return Cluster(options) if scheme.endswith("+cluster") else Node(options)
