"""From REFEREE_REDIS_URL to a redis-py client for each primary: of one server, of Sentinel, or of a cluster.

WAIT must follow a write on the same connection, so callers ask for a key's primary and send it a pipeline.
"""

import re
import socket
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_address
from itertools import count
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from redis import BlockingConnectionPool, Redis, RedisCluster, RedisError, Sentinel
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry
from redis.sentinel import MasterNotFoundError

from tabletop_referee.settings import BadSetting

Options = dict[str, Any]

# A caller gets its 503 soon, and resends. A command is never resent from here. But the `timeout` for a free
# connection is long: when a replica stops, thousands of its waiting calls queue for one at once.
_DEFAULTS: Options = {"socket_connect_timeout": 0.5, "socket_timeout": 1.5, "timeout": 20, "max_connections": 32}
# These overrule the URL, which may have been written for another program. `driver_info` would send CLIENT SETINFO.
_FIXED: Options = {"protocol": 2, "decode_responses": False, "encoding": "utf-8", "driver_info": None}
_SENTINEL_PORT = 26379
_HOST = r"([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?"


class Topology:
    """One server. Nothing is opened until the first call."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._primary = _client(options)

    def primary_of(self, key: str) -> Redis:
        return self._primary

    def primaries(self, *, refresh: bool) -> dict[str, Redis]:
        """Each primary, under a hash tag that leads to it. `refresh` looks for them anew."""
        if refresh:
            # After a failover the same name leads to the new primary, but only for new connections.
            self._primary.connection_pool.disconnect(inuse_connections=False)
        return {"0": self._primary}


class SentinelTopology(Topology):
    def __init__(self, options: Options, sentinels: list[tuple[str, int]], name: str) -> None:
        login = {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}
        super().__init__(options)
        shared = {key: value for key, value in options.items() if key.startswith(("socket_", "ssl_"))}
        self._sentinel = Sentinel(sentinels, sentinel_kwargs=shared | login | {"ssl": "connection_class" in options})
        self._name, self._address = name, None

    def primaries(self, *, refresh: bool) -> dict[str, Redis]:
        """Sentinel is asked each time, since the old primary of a planned failover goes on answering for a while."""
        try:
            address = self._sentinel.discover_master(self._name)
        except MasterNotFoundError:
            if self._address is None:
                # Its own text lists each Sentinel's options.
                raise MasterNotFoundError(f"No Sentinel answers, takes the login and knows {self._name!r}.") from None
        else:
            if address != self._address:
                self._primary = _client(self._options | dict(zip(("host", "port"), address, strict=True)))
                self._address = address
        return super().primaries(refresh=refresh)


class ClusterTopology(Topology):
    def __init__(self, options: Options) -> None:
        options.pop("db", None)
        super().__init__(options)
        self._names: dict[tuple[str, int], str] = {}

    @cached_property
    def _cluster(self) -> RedisCluster:
        remap = self._by_name if "connection_class" in self._options else None
        return _SlotMap(connection_pool_class=BlockingConnectionPool, address_remap=remap, **self._options)

    def _by_name(self, address: tuple[str, int]) -> tuple[str, int]:
        """A cluster lists addresses, but whoever wrote a name in a TLS URL has certificates for names."""
        (host, port), given = address, self._options["host"]
        with suppress(ValueError):
            ip_address(given)
            return address
        if address not in self._names:
            for _, _, *nodes in self._primary.execute_command("CLUSTER", "SLOTS"):  # type: ignore[no-untyped-call]
                for listed, listed_port, _, facts in nodes:
                    name = dict(zip(facts[::2], facts[1::2], strict=True)).get(b"hostname", b"")
                    self._names[listed.decode(), listed_port] = name.decode()
        is_given = {found[4][0] for found in socket.getaddrinfo(given, port, socket.AF_INET)} == {host}
        return self._names.get(address) or (given if is_given else host), port

    def primary_of(self, key: str) -> Redis:
        return self._cluster.get_redis_connection(self._cluster.get_node_from_key(key))  # type: ignore[no-untyped-call]

    def primaries(self, *, refresh: bool) -> dict[str, Redis]:
        if refresh:
            self._cluster.nodes_manager.initialize()
        tags: dict[Redis, str] = {}
        for tag in map(str, count()):
            tags.setdefault(self.primary_of(tag), tag)
            if len(tags) >= len(self._cluster.get_primaries()):  # type: ignore[no-untyped-call]
                break
        return {tag: primary for primary, tag in tags.items()}


class _SlotMap(RedisCluster):
    def command(self, **_: Any) -> dict[str, Any]:
        """Calls are routed by their key here, so Redis need not describe its commands, which an ACL may forbid."""
        return {}


def topology_of(url: str) -> Topology:
    """Raises BadSetting for a URL that cannot be used, without opening a connection."""
    schemes, _, rest = url.partition("://")
    scheme, _, kind = schemes.partition("+")
    try:
        if kind == "sentinel":
            return _sentinel_topology(scheme, urlsplit(url))
        return (ClusterTopology if kind == "cluster" else Topology)(_options_in(f"{scheme}://{rest}"))
    except (TypeError, ValueError, RedisError) as error:
        raise BadSetting(f"REFEREE_REDIS_URL cannot be used: {error}") from None


def _sentinel_topology(scheme: str, url: SplitResult) -> Topology:
    login, _, hosts = url.netloc.rpartition("@")
    path = re.fullmatch(r"/([^/@]+)/?([0-9]*)", url.path)
    if not (path and re.fullmatch(rf"{_HOST}(,{_HOST})*", hosts)):
        example = "redis+sentinel://one:26379,two:26379/mymaster"
        raise ValueError(f"it must name Sentinels and their primary, as in {example}. Percent-encode a password.")
    listed = [urlsplit(f"//{host}") for host in hosts.split(",")]
    sentinels = [(str(each.hostname), each.port or _SENTINEL_PORT) for each in listed]
    return SentinelTopology(
        _options_in(f"{scheme}://{login}@primary/{path[2]}?{url.query}"), sentinels, unquote(path[1])
    )


def _options_in(url: str) -> Options:
    options: Options = _DEFAULTS | parse_url(url) | _FIXED  # type: ignore[no-untyped-call]
    return options


def _client(options: Options) -> Redis:
    pool = BlockingConnectionPool(retry=Retry(NoBackoff(), 0), **options)  # type: ignore[no-untyped-call]
    # An option that redis-py does not know fails here, and not at the first call.
    pool.connection_class(**pool.connection_kwargs)
    return Redis(connection_pool=pool)
