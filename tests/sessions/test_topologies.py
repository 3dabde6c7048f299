"""A Redis with a password, with TLS, with a replica, and as a cluster."""

import ipaddress
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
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
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions.store import DAY, head_key, log_key
from tabletop_referee.settings import BadSetting
from tests.servers import free_port, redis_server, wait_for
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, Resending, Table, ok, refusal, worker_on
from tests.sessions.topologies import ACL, added_for, cluster, command, replicated

UNAVAILABLE = (503, "store-unavailable")


def assert_plays(client):
    table = Table(client, "candyland", players=["ann", "bob"])
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]


def test_a_password_and_a_database_are_taken_from_the_url(caplog):
    password = "p@ss/w:rd"
    with redis_server("--requirepass", password) as server:
        assert_plays(worker_on(f"redis://:{quote(password, safe='')}@127.0.0.1:{server.port}/3"))
        with redis.Redis(host="127.0.0.1", port=server.port, password=password, db=3) as connection:
            assert len(connection.keys(head_key("*"))) == 1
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
@pytest.mark.parametrize("announced", [(), ("--cluster-announce-hostname", "redis.test")], ids=["unnamed", "named"])
def test_a_cluster_that_lists_addresses_may_have_a_certificate_for_a_name(tmp_path, announced, caplog, monkeypatch):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *rest: resolve(host.replace("redis.test", "127.0.0.1"), *rest)
    )
    port, certificate = free_port(), certificate_for(x509.DNSName("redis.test"), tmp_path)
    tls = ("--tls-port", port, "--tls-cluster", "yes", "--tls-auth-clients", "no", "--tls-ca-cert-file", certificate)
    files = ("--tls-cert-file", certificate, "--tls-key-file", certificate)
    bus = ("--cluster-enabled", "yes", "--cluster-port", free_port(), "--cluster-announce-ip", "127.0.0.1")
    with redis_server(*tls, *files, *bus, *announced) as node:
        command(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_for(lambda: "cluster_state:ok" in command(node, "CLUSTER", "INFO"))
        assert_plays(Resending(worker_on(f"rediss+cluster://redis.test:{port}?ssl_ca_certs={certificate}")))
        by_address = worker_on(f"rediss+cluster://127.0.0.1:{port}?ssl_ca_certs={certificate}")
        assert refusal(by_address.get("/readyz")) == UNAVAILABLE
        assert "IP address mismatch" in caplog.text


@pytest.mark.slow
def test_no_result_or_seed_leaves_before_the_replica_has_it():
    with replicated() as (primary, replica):
        client, reader = (worker_on(primary.url) for _ in range(2))
        wait_for(lambda: client.get("/readyz").status_code == 200)
        table, closing = (Table(Resending(client), "candyland", players=["ann", "bob"]) for _ in range(2))
        body = {"step": 0, "action": ANN_DRAWS}

        command(primary, "CONFIG", "SET", "maxmemory", 1)
        assert table.through(Resending(reader)).current()["session"]["step"] == 0
        assert command(primary, "TTL", head_key(table.id)) > 89 * DAY
        command(primary, "CONFIG", "SET", "maxmemory", 0)

        store = client.application.extensions["session_store"]
        head = store.head(closing.id)
        os.kill(replica.pid, signal.SIGSTOP)
        with pytest.raises(Refusal):
            store.commit(head, head)
        assert refusal(client.get("/readyz")) == UNAVAILABLE
        assert refusal(table.through(client).post("adjudicate", "ann", **body)) == UNAVAILABLE
        assert refusal(table.through(reader).post("adjudicate", "ann", **body)) == UNAVAILABLE
        assert refusal(table.through(reader).get("/log")) == UNAVAILABLE
        assert refusal(closing.through(client).try_close()) == UNAVAILABLE
        assert refusal(closing.through(reader).get()) == UNAVAILABLE
        os.kill(replica.pid, signal.SIGCONT)

        assert ok(table.post("adjudicate", "ann", **body))["session"]["step"] == 1
        assert command(replica, "XLEN", log_key(table.id)) == 2
        assert "is a replica" in worker_on(replica.url).get("/readyz").json["detail"]


@pytest.mark.slow
def test_a_name_is_looked_up_again_once_it_leads_to_a_replica(monkeypatch):
    with replicated() as (primary, replica):
        resolve, ports = socket.getaddrinfo, [primary.port]
        monkeypatch.setattr(
            socket,
            "getaddrinfo",
            lambda host, *rest: (
                resolve("127.0.0.1", ports[-1], *rest[1:]) if host == "redis.test" else resolve(host, *rest)
            ),
        )
        table = Table(Resending(worker_on("redis://redis.test")), "candyland", players=["ann", "bob"])
        command(primary, "FAILOVER")
        wait_for(lambda: command(replica, "ROLE")[0] == "master")
        ports.append(replica.port)
        assert table.verify(table.act(ANN_DRAWS)["session"]).items() >= {"valid": True, "steps": 2}.items()


@pytest.mark.parametrize("rest", ["one,two", "one,,two/games", "one:x/games", "one/games/x", ":hush/hush@one/games"])
def test_a_bad_url_for_sentinel_stops_the_start_and_is_not_quoted(rest):
    with pytest.raises(BadSetting, match="must name Sentinels and their primary") as caught:
        worker_on(f"redis+sentinel://{rest}")
    assert "hush" not in str(caught.value)


@pytest.fixture(scope="module")
def shards():
    with cluster() as shards:
        for node in (node for shard in shards for node in shard):
            command(node, "ACL", "SETUSER", "referee", *ACL.split(), *added_for("Replicas"), *added_for("A cluster"))
            command(node, "ACL", "SETUSER", "referee", "-config|get")  # The ACL of 1.0.0 must be enough.
        yield shards


def url_of(node):
    return f"redis+cluster://referee:PASSWORD@127.0.0.1:{node.port}"


@pytest.mark.slow
def test_play_goes_on_while_a_sessions_slot_moves(shards):
    assert "redis+cluster://" in worker_on(shards[1][0].url).post("/v1/sessions").json["detail"]
    table = Table(Resending(worker_on(url_of(shards[0][1]))), "candyland", players=["ann", "bob"])
    slot = key_slot(head_key(table.id).encode())
    source, target = (shards[(3 * slot // 16384 + offset) % 3][0] for offset in (0, 1))
    target_name = command(target, "CLUSTER", "MYID")
    command(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", command(source, "CLUSTER", "MYID"))
    command(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_name)
    keys = command(source, "CLUSTER", "GETKEYSINSLOT", slot, 100)
    command(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
    table.act(ANN_DRAWS)
    for node in (target, source):
        command(node, "CLUSTER", "SETSLOT", slot, "NODE", target_name)
    assert table.verify(table.act(BOB_DRAWS)["session"])["valid"]
    assert command(target, "XLEN", log_key(table.id)) == 4


@pytest.mark.slow
def test_a_cluster_lists_every_session_and_wakes_waiters_through_a_failover(shards):
    url = url_of(shards[0][0])
    client, watching = Resending(worker_on(url)), worker_on(url).application
    tables = [Table(client, "candyland", players=["ann", "bob"]) for _ in range(12)]
    for table in tables:
        table.show_up("ann", "bob")
    listed = CliRunner().invoke(main, ["sessions", "list"], env={"REFEREE_REDIS_URL": url}).output
    assert {line.split()[0] for line in listed.splitlines()} > {table.id for table in tables}

    def listener():
        """The node on which all twelve are waited for."""
        return next((node for node, _ in shards if len(command(node, "PUBSUB", "CHANNELS", "referee:*")) == 12), None)

    def wait(table):
        return ok(table.through(Resending(watching.test_client())).get("?after=0&wait=50", "bob"))

    with ThreadPoolExecutor(12) as pool:
        waiting = [pool.submit(wait, table) for table in tables]
        node = wait_for(listener)
        assert [command(primary, "ACL", "LOG") for primary, _ in shards] == [[]] * 3
        for number, (table, waiter) in enumerate(zip(tables, waiting, strict=True)):
            if number == 6:
                node.kill()
            ok(table.answer(0, ANN_DRAWS))
            assert [entry["step"] for entry in waiter.result(30)["entries"]] == [1]
