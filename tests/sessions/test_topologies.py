"""A Redis with a password, with TLS, with a replica, and as a cluster."""

import ipaddress
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest
import redis
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from redis.crc import key_slot

from tabletop_referee.cli.main import main
from tabletop_referee.sessions.store import DAY, head_key, log_key
from tests.servers import free_port, redis_server, wait_for
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, Resending, Table, ok, refusal, worker_on

UNAVAILABLE = (503, "store-unavailable")
QUICK_SYNC = ("--repl-diskless-sync-delay", 0)


def command(server, *words):
    """Redis's reply as it is, whatever redis-py would make of it."""
    connection = redis.Connection(host="127.0.0.1", port=server.port, protocol=2, decode_responses=True)
    try:
        connection.send_command(*words)
        return connection.read_response()
    finally:
        connection.disconnect()


def assert_plays(client):
    table = Table(client, "candyland", players=["ann", "bob"])
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]


def test_a_password_and_a_database_are_taken_from_the_url(caplog):
    password = "p@ss/w:rd"
    with redis_server("--requirepass", password) as server:
        assert_plays(worker_on(f"redis://:{quote(password, safe='')}@127.0.0.1:{server.port}/3"))
        with redis.Redis(host="127.0.0.1", port=server.port, password=password, db=3) as connection:
            assert connection.dbsize() == 2
        assert refusal(worker_on(f"redis://:mistyped@127.0.0.1:{server.port}").get("/readyz")) == UNAVAILABLE
        assert "password" in caplog.text
        assert "mistyped" not in caplog.text


def certificate_for(subject, tmp_path):
    """One file with a key and its self-signed certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    address = x509.SubjectAlternativeName([subject])
    signed = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path / "redis.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(private + signed.public_bytes(pem))
    return path


@pytest.mark.slow
def test_tls_is_spoken_only_to_a_trusted_server(tmp_path):
    port, certificate = free_port(), certificate_for(x509.IPAddress(ipaddress.ip_address("127.0.0.1")), tmp_path)
    files = ("--tls-cert-file", certificate, "--tls-key-file", certificate)
    with redis_server("--tls-port", port, "--tls-auth-clients", "no", *files):
        assert_plays(worker_on(f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}"))
        assert refusal(worker_on(f"rediss://127.0.0.1:{port}").get("/readyz")) == UNAVAILABLE


@pytest.mark.slow
@pytest.mark.parametrize("announced", [(), ("--cluster-announce-hostname", "localhost")], ids=["unnamed", "named"])
def test_a_cluster_that_lists_addresses_may_have_a_certificate_for_a_name(tmp_path, announced, caplog):
    port, certificate = free_port(), certificate_for(x509.DNSName("localhost"), tmp_path)
    tls = ("--tls-port", port, "--tls-cluster", "yes", "--tls-auth-clients", "no", "--tls-ca-cert-file", certificate)
    files = ("--tls-cert-file", certificate, "--tls-key-file", certificate)
    cluster = ("--cluster-enabled", "yes", "--cluster-port", free_port(), "--cluster-announce-ip", "127.0.0.1")
    with redis_server(*tls, *files, *cluster, *announced) as node:
        command(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_for(lambda: "cluster_state:ok" in command(node, "CLUSTER", "INFO"))
        assert_plays(Resending(worker_on(f"rediss+cluster://localhost:{port}?ssl_ca_certs={certificate}")))
        by_address = worker_on(f"rediss+cluster://127.0.0.1:{port}?ssl_ca_certs={certificate}")
        assert refusal(by_address.get("/readyz")) == UNAVAILABLE
        assert "IP address mismatch" in caplog.text


@pytest.mark.slow
def test_no_result_or_seed_leaves_before_the_replica_has_it():
    with redis_server(*QUICK_SYNC) as primary, redis_server("--replicaof", "127.0.0.1", primary.port) as replica:
        client, reader = (worker_on(primary.url, redis_replicas=1) for _ in range(2))
        wait_for(lambda: client.get("/readyz").status_code == 200)
        table, closing = (Table(Resending(client), "candyland", players=["ann", "bob"]) for _ in range(2))
        body = table.held("ann") | {"action": ANN_DRAWS}

        command(primary, "CONFIG", "SET", "maxmemory", 1)
        assert table.through(Resending(reader)).current()["session"]["step"] == 0
        assert command(primary, "TTL", head_key(table.id)) > 89 * DAY
        command(primary, "CONFIG", "SET", "maxmemory", 0)

        os.kill(replica.pid, signal.SIGSTOP)
        assert refusal(client.get("/readyz")) == UNAVAILABLE
        assert refusal(table.through(client).post("adjudicate", "ann", **body)) == UNAVAILABLE
        assert command(primary, "XLEN", log_key(table.id)) == 2
        assert refusal(table.through(reader).post("adjudicate", "ann", **body)) == UNAVAILABLE
        assert refusal(table.through(reader).get("/log")) == UNAVAILABLE
        assert refusal(closing.through(client).try_close()) == UNAVAILABLE
        assert refusal(closing.through(reader).get()) == UNAVAILABLE
        os.kill(replica.pid, signal.SIGCONT)

        assert ok(table.post("adjudicate", "ann", **body))["session"]["step"] == 1
        assert command(replica, "XLEN", log_key(table.id)) == 2
        assert refusal(worker_on(replica.url).get("/readyz")) == UNAVAILABLE


def is_settled(nodes):
    """Every node knows all six replicas, and serves."""
    lines = [line for node in nodes for line in command(node, "CLUSTER", "NODES").splitlines()]
    roles_known = sum("slave" in line for line in lines) == 6 * len(nodes)
    return roles_known and all("cluster_state:ok" in command(node, "CLUSTER", "INFO") for node in nodes)


@pytest.fixture
def cluster():
    """Three shards, each a list of a primary and its two replicas. One replica is left to confirm after a failover."""
    with ExitStack() as stack:
        nodes, buses = [], []
        for _ in range(9):
            port = free_port()
            buses.append(wait_for(lambda port=port: (bus := free_port()) != port and bus))
            options = ("--cluster-enabled", "yes", "--cluster-port", buses[-1], "--cluster-node-timeout", 2000)
            options += ("--cluster-allow-replica-migration", "no", "--cluster-replica-validity-factor", 0)
            nodes.append(stack.enter_context(redis_server(*options, *QUICK_SYNC, port=port)))
        shards = [nodes[first : first + 3] for first in (0, 3, 6)]
        for number, (primary, *_) in enumerate(shards):
            command(primary, "CLUSTER", "ADDSLOTSRANGE", 16384 * number // 3, 16384 * (number + 1) // 3 - 1)
        for node in nodes[1:]:
            command(node, "CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
        for primary, *replicas in shards:
            name = command(primary, "CLUSTER", "MYID")
            for replica in replicas:
                wait_for(lambda replica=replica, name=name: name in command(replica, "CLUSTER", "NODES"))
                command(replica, "CLUSTER", "REPLICATE", name)
        wait_for(lambda: is_settled(nodes), seconds=60)
        wait_for(lambda: all(command(shard[0], "INFO", "replication").count("state=online") == 2 for shard in shards))
        yield shards


def shard_of(cluster, table):
    return next(shard for shard in cluster if command(shard[0], "CLUSTER", "COUNTKEYSINSLOT", slot_of(table)))


def slot_of(table):
    return key_slot(head_key(table.id).encode())


def client_of(node, replicas):
    return Resending(worker_on(f"redis+cluster://127.0.0.1:{node.port}", redis_replicas=replicas))


@pytest.mark.slow
def test_a_whole_game_outlives_the_primary_that_holds_it(cluster):
    table = Table(client_of(cluster[0][1], 1), "candyland", seed="cluster", players=["ann", "bob"])
    primary = shard_of(cluster, table)[0]
    # The node that dies is also the only one that this service was told of.
    table = table.through(client_of(primary, 1))
    results = table.play(steps=5)
    primary.kill()
    results += table.play()

    assert table.client.resent > 0
    assert len(results) > 5
    assert [entry["hash"] for entry in table.log()[1:]] == [result["session"]["hash"] for result in results]
    assert table.verify(results[-1]["session"]).items() >= {"valid": True, "finished": True}.items()


@pytest.mark.slow
def test_play_goes_on_while_a_sessions_slot_moves(cluster, caplog):
    plain = worker_on(cluster[1][0].url)
    wait_for(lambda: plain.post("/v1/sessions").status_code == 503)
    assert "start REFEREE_REDIS_URL with redis+cluster" in caplog.text
    ok(client_of(cluster[0][0], 2).get("/readyz"))
    assert [command(primary, "KEYS", "*:ready-head") != [] for primary, *_ in cluster] == [True] * 3

    table = Table(client_of(cluster[0][0], 2), "candyland", players=["ann", "bob"])
    source, slot = shard_of(cluster, table)[0], slot_of(table)
    target = next(primary for primary, *_ in cluster if primary is not source)
    target_name = command(target, "CLUSTER", "MYID")
    command(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", command(source, "CLUSTER", "MYID"))
    command(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_name)
    command(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", head_key(table.id), log_key(table.id))
    table.act(ANN_DRAWS)
    for node in (target, source):
        command(node, "CLUSTER", "SETSLOT", slot, "NODE", target_name)
    assert table.verify(table.act(BOB_DRAWS)["session"])["valid"]
    assert command(target, "XLEN", log_key(table.id)) == 4


@pytest.mark.slow
def test_a_cluster_wakes_waiters_through_a_failover_and_lists_every_session(cluster):
    url = f"redis+cluster://127.0.0.1:{cluster[0][0].port}"
    tables = [Table(client_of(cluster[0][0], 1), "candyland", players=["ann", "bob"]) for _ in range(12)]
    listed = CliRunner().invoke(main, ["sessions", "list"], env={"REFEREE_REDIS_URL": url}).output
    assert {line.split()[0] for line in listed.splitlines()[1:]} == {table.id for table in tables}
    watching = worker_on(url).application

    def listener():
        """The node on which all twelve are waited for."""
        primaries = (node for node, *_ in cluster)
        return next((node for node in primaries if len(command(node, "PUBSUB", "CHANNELS", "referee:*")) == 12), None)

    def wait(table):
        return ok(table.through(Resending(watching.test_client())).get("?after=0&wait=50", "bob"))

    with ThreadPoolExecutor(12) as pool:
        waiting = [pool.submit(wait, table) for table in tables]
        node = wait_for(listener)
        for number, (table, waiter) in enumerate(zip(tables, waiting, strict=True)):
            if number == 6:
                node.kill()
            ok(table.answer(0, ANN_DRAWS))
            assert [entry["step"] for entry in waiter.result(30)["entries"]] == [1]
