"""Redis with replicas: under Sentinel, and as a cluster. Settings are Redis's own, but for quicker timers."""

import re
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import redis

from tests.servers import ROOT, Redis, free_port, redis_binary, redis_server, wait_for

QUICK_SYNC = ("--repl-diskless-sync-delay", 0)
_DOCS = (ROOT / "docs/redis.md").read_text(encoding="utf-8")
ACL = re.search(r"^ACL SETUSER referee (.*)", _DOCS, re.M)[1]


def added_for(use):
    """What the docs add to the ACL."""
    return re.search(rf"^\| {use}.* \| `(\+.*)` \|$", _DOCS, re.M)[1].replace("\\|", "|").split()


def command(server, *words):
    """Redis's reply as it is, whatever redis-py would make of it."""
    connection = redis.Connection(host="127.0.0.1", port=server.port, protocol=2, decode_responses=True)
    try:
        connection.send_command(*words)
        return connection.read_response()
    finally:
        connection.disconnect()


def replicas_of(primary):
    return command(primary, "INFO", "replication").count("state=online")


@contextmanager
def replicated(*options):
    """A primary and its replica."""
    with (
        redis_server(*QUICK_SYNC, *options) as primary,
        redis_server("--replicaof", "127.0.0.1", primary.port, *QUICK_SYNC, *options) as replica,
    ):
        wait_for(lambda: replicas_of(primary))
        yield primary, replica


@contextmanager
def sentinel_of(primary):
    """A Sentinel that knows `primary` as `games`, and has met its replica."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "sentinel.conf")
        config.write_text(f"bind 127.0.0.1\nport {port}\nsentinel monitor games 127.0.0.1 {primary.port} 1\n")
        with Redis([redis_binary(), str(config), "--sentinel"], folder, port).running() as sentinel:
            wait_for(lambda: any("ok" in replica for replica in command(sentinel, "SENTINEL", "REPLICAS", "games")))
            yield sentinel


@contextmanager
def cluster():
    """Three shards, each a primary and its replica."""
    with ExitStack() as stack:
        nodes, buses = [], []
        for _ in range(6):
            port = free_port()
            buses.append(wait_for(lambda port=port: (bus := free_port()) != port and bus))
            options = ("--cluster-enabled", "yes", "--cluster-port", buses[-1], "--cluster-node-timeout", 3000)
            nodes.append(stack.enter_context(redis_server(*options, *QUICK_SYNC, port=port)))
        shards = list(zip(nodes[:3], nodes[3:], strict=True))
        for number, (primary, _) in enumerate(shards):
            command(primary, "CLUSTER", "ADDSLOTSRANGE", 16384 * number // 3, 16384 * (number + 1) // 3 - 1)
        for node in nodes[1:]:
            command(node, "CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
        for primary, replica in shards:
            name = command(primary, "CLUSTER", "MYID")
            wait_for(lambda replica=replica, name=name: name in command(replica, "CLUSTER", "NODES"))
            command(replica, "CLUSTER", "REPLICATE", name)
        wait_for(lambda: all(map(_knows_every_replica, nodes)), seconds=60)
        wait_for(lambda: all(replicas_of(primary) for primary, _ in shards))
        yield shards


def _knows_every_replica(node):
    return command(node, "CLUSTER", "NODES").count("slave") == 3 and "state:ok" in command(node, "CLUSTER", "INFO")
