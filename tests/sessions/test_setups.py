"""A Redis that is set up as the docs say works in full. Any other fails /readyz, and the log says why."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.sessions import notices
from tabletop_referee.sessions.store import head_key, log_key
from tests.servers import ROOT, redis_server, wait_for
from tests.sessions.tables import ANN_DRAWS, HOST, Table, bearer, ok, refusal, worker_on

UNAVAILABLE = (503, "store-unavailable")
DOCS = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
ACL = re.search(r"^ACL SETUSER referee (.*)", DOCS, re.M)[1]


@pytest.fixture(scope="module")
def server():
    with redis_server("--appendfsync", "no", "--maxmemory", "1gb") as server:
        yield server


@pytest.fixture
def admin(server):
    with redis.Redis.from_url(server.url, decode_responses=True) as admin:
        admin.execute_command("ACL", "SETUSER", "referee", "reset", *ACL.split())
        yield admin


def as_user(server):
    return server.url.replace("://", "://referee:PASSWORD@")


def allow(admin, *rules):
    admin.execute_command("ACL", "SETUSER", "referee", *rules)


def documented_for(use):
    return re.search(rf"^\| {use} \| `(\+.*)` \|$", DOCS, re.M)[1].split()


@pytest.mark.slow
def test_a_whole_session_is_played_under_the_documented_acl_with_nothing_denied(server, admin, monkeypatch):
    monkeypatch.setattr(notices, "HEARTBEAT_SECONDS", 0.5)
    admin.config_resetstat(), admin.acl_log_reset(), admin.script_flush()
    client, other_worker = worker_on(as_user(server)), worker_on(as_user(server))
    ok(client.get("/readyz"))
    table = Table(client, "candyland", seed="acl", allow_restore=True, players=["ann", "bob"])

    def has_run(command):
        return f"cmdstat_{command}" in admin.info("commandstats")

    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(table.through(other_worker).get, "?after=0&wait=50", "bob")
        wait_for(lambda: has_run("subscribe") and has_run("ping"))
        table.act(ANN_DRAWS)
        assert [entry["step"] for entry in ok(waiting.result())["entries"]] == [1]
    table.restore(table.started["state"])
    table.tokens["bob"] = ok(table.change_seat(HOST, player="bob", reissue=True))["token"]
    table.play()
    assert len(table.log()) > 4
    assert table.verify().items() >= {"valid": True, "finished": True}.items()
    ok(client.delete(f"/v1/sessions/{table.id}", headers=bearer(table.tokens[HOST])))
    wait_for(lambda: has_run("unsubscribe"))
    assert has_run("publish") and has_run("xlen")

    allow(admin, *documented_for("`referee sessions`"))
    env = {"REFEREE_REDIS_URL": as_user(server)}
    assert table.id in CliRunner().invoke(main, ["sessions", "list"], env=env).output
    assert "rewrote" in CliRunner().invoke(main, ["sessions", "erase", table.id], env=env).output
    # Some commands may fail without a word, so only Redis's own record shows that none was missed.
    assert [denial["object"] for denial in admin.acl_log()] == []


def test_another_database_needs_only_what_is_documented(server, admin):
    allow(admin, *documented_for("A database other than 0"))
    ok(worker_on(f"{as_user(server)}/3").get("/readyz"))


@pytest.mark.parametrize("command", ["evalsha", "hget", "hmget", "hset", "xadd", "xrange", "expire"])
def test_a_command_that_the_acl_lacks_is_named(server, admin, command, caplog):
    client = worker_on(as_user(server))
    ok(client.get("/readyz"))
    allow(admin, f"-{command}")
    assert refusal(client.get("/readyz")) == UNAVAILABLE
    assert f"may not run {command}." in caplog.text.lower()


@pytest.mark.parametrize("command", ["hset", "xadd", "expire"])
def test_too_narrow_an_acl_stores_no_part_of_a_step(server, admin, command):
    table = Table(worker_on(as_user(server)), "candyland", players=["ann", "bob"])
    tip = admin.hget(head_key(table.id), "tip")
    allow(admin, f"-{command}")
    assert refusal(table.propose(ANN_DRAWS)) == UNAVAILABLE
    assert (admin.hget(head_key(table.id), "tip"), admin.xlen(log_key(table.id))) == (tip, 1)
    allow(admin, f"+{command}")
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]


def test_the_acl_that_served_the_first_release_still_serves(server, admin):
    commands = "eval evalsha hget hmget hset xadd xrange expire set"
    allow(admin, "resetchannels", "-@all", *(f"+{command}" for command in commands.split()))
    table = Table(worker_on(as_user(server)), "candyland", players=["ann", "bob"])
    ok(table.client.get("/readyz"))
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]


def test_keys_that_the_acl_lacks_are_named(server, admin, caplog):
    allow(admin, "resetkeys", "~other:*")
    assert refusal(worker_on(as_user(server)).post("/v1/sessions", json={"seed": "hush"})) == UNAVAILABLE
    assert "may not use the keys referee:*" in caplog.text
    assert "hush" not in caplog.text


@pytest.mark.parametrize(
    ("url", "says"),
    [("redis://{}/99", "no database of the number"), ("redis+cluster://{}", "is not a cluster")],
)
def test_a_url_that_does_not_fit_the_server_is_named(server, url, says, caplog):
    assert refusal(worker_on(url.format(f"127.0.0.1:{server.port}")).get("/readyz")) == UNAVAILABLE
    assert says in caplog.text


def test_a_command_that_is_switched_off_is_named_without_its_arguments(caplog):
    with redis_server("--rename-command", "EVALSHA", "hidden") as server:
        assert refusal(worker_on(server.url).post("/v1/sessions", json={"seed": "hush"})) == UNAVAILABLE
    assert "no command EVALSHA" in caplog.text
    assert "referee:{" not in caplog.text


@pytest.mark.parametrize("options", ["decode_responses=true", "protocol=3&encoding=utf-16"])
def test_options_that_another_program_needs_do_no_harm(server, options):
    table = Table(worker_on(f"{server.url}?{options}"), "candyland", players=["ann", "Zoë"])
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]
    assert table.through(worker_on(server.url)).current()["session"]["step"] == 2
