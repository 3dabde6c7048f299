"""A Redis that is set up as the docs say works in full. Any other fails /readyz, and the log says why."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.sessions import subscriptions, sync_watch
from tabletop_referee.sessions.store import head_key, log_key
from tests.servers import redis_server, wait_for
from tests.sessions.tables import ANN_DRAWS, HOST, Resending, Table, bearer, ok, refusal, worker_on
from tests.sessions.topologies import ACL, added_for

UNAVAILABLE = (503, "store-unavailable")


@pytest.fixture(scope="module")
def server():
    with redis_server("--maxmemory", "1gb") as server:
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


@pytest.mark.slow
@pytest.mark.parametrize("config", ["+config|get", "-config|get"], ids=["today's", "that of 1.0.0"])
def test_a_session_is_played_under_the_documented_acl_with_nothing_denied(server, admin, monkeypatch, tmp_path, config):
    allow(admin, config)
    monkeypatch.setattr(subscriptions, "SWEEP_SECONDS", 0.5)
    admin.config_resetstat(), admin.acl_log_reset(), admin.script_flush()
    client, other_worker = worker_on(as_user(server)), worker_on(as_user(server))
    ok(client.get("/readyz"))
    table = Table(client, "candyland", seed="acl", allow_restore=True, players=["ann", "bob"])
    table.show_up("ann", "bob")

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

    allow(admin, *added_for("`referee sessions erase`"))
    env = {"REFEREE_REDIS_URL": as_user(server)}
    assert table.id in CliRunner().invoke(main, ["sessions", "list"], env=env).output
    assert "rewrote" in CliRunner().invoke(main, ["sessions", "erase", table.id], env=env).output
    for verb in ("backup", "restore"):
        assert CliRunner().invoke(main, [verb, str(tmp_path / "backup")], env=env).exit_code == 0
    # Some commands may fail without a word, so only Redis's own record shows that none was missed.
    assert [denial["object"] for denial in admin.acl_log()] == []


def test_another_database_needs_only_what_is_documented(server, admin):
    allow(admin, *added_for("A database other than 0"))
    ok(worker_on(f"{as_user(server)}/3").get("/readyz"))


@pytest.mark.parametrize("command", ["hget", "hmget", "hset", "xadd", "xrange", "xlen", "expire", "publish"])
def test_a_command_that_the_acl_lacks_is_named(server, admin, command, caplog):
    client = worker_on(as_user(server))
    ok(client.get("/readyz"))
    allow(admin, f"-{command}")
    wait_for(lambda: refusal(client.get("/readyz")) == UNAVAILABLE and f"may not run {command}." in caplog.text)


@pytest.mark.parametrize("command", ["info", "eval"])
def test_an_acl_that_cannot_even_be_examined_is_named_in_the_refusal(server, admin, command):
    allow(admin, f"-{command}")
    assert "needs the ACL in docs/redis.md" in worker_on(as_user(server)).get("/readyz").json["detail"]


@pytest.mark.parametrize("command", ["hset", "xadd", "expire"])
def test_too_narrow_an_acl_stores_no_part_of_a_step(server, admin, command):
    table = Table(worker_on(as_user(server)), "candyland", players=["ann", "bob"])
    table.show_up("ann")
    tip = admin.hget(head_key(table.id), "tip")
    allow(admin, f"-{command}")
    assert refusal(table.answer(0, ANN_DRAWS)) == UNAVAILABLE
    assert (admin.hget(head_key(table.id), "tip"), admin.xlen(log_key(table.id))) == (tip, 1)
    allow(admin, f"+{command}")
    table = table.through(Resending(table.client))
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]


@pytest.mark.slow
def test_everysec_is_found_out_and_stays_so_though_the_acl_forbids_config(server, admin, monkeypatch):
    monkeypatch.setattr(sync_watch, "_PERIOD_SECONDS", 3)
    allow(admin, "-config|get")
    client = worker_on(as_user(server))
    ok(client.get("/readyz"))
    admin.config_set("appendfsync", "everysec")
    try:
        assert "`appendfsync always`" in wait_for(lambda: client.get("/readyz").json.get("detail"))
        assert refusal(worker_on(as_user(server)).post("/v1/sessions")) == UNAVAILABLE
        # The refusal lasts while each sighting is followed by another before it expires, in a spell or out of one.
        monkeypatch.setattr(sync_watch, "_SPELL_SECONDS", 0)
        [sighting] = admin.keys("referee:*:late-sync")
        for _ in range(3):
            admin.expire(sighting, 25)
            wait_for(lambda: admin.ttl(sighting) > 25, seconds=25)
    finally:
        admin.config_set("appendfsync", "always")
        admin.flushall()


def test_keys_that_the_acl_lacks_are_named(server, admin, caplog):
    allow(admin, "resetkeys", "~other:*")
    assert refusal(worker_on(as_user(server)).post("/v1/sessions", json={"seed": "hush"})) == UNAVAILABLE
    assert "keys" in caplog.text
    assert "hush" not in caplog.text


@pytest.mark.parametrize(
    ("url", "says"),
    [("redis://{}/99", "DB index is out of range"), ("redis+cluster://{}", "Cluster mode is not enabled")],
)
def test_a_url_that_does_not_fit_the_server_is_named(server, url, says, caplog):
    assert refusal(worker_on(url.format(f"127.0.0.1:{server.port}")).get("/readyz")) == UNAVAILABLE
    assert says in caplog.text


def test_a_command_that_is_switched_off_is_named_without_its_arguments(caplog):
    with redis_server("--rename-command", "EVAL", "hidden") as server:
        assert refusal(worker_on(server.url).post("/v1/sessions", json={"seed": "hush"})) == UNAVAILABLE
    assert "unknown command 'EVAL'" in caplog.text
    assert "hush" not in caplog.text


@pytest.mark.parametrize("options", ["decode_responses=true", "protocol=3&encoding=utf-16"])
def test_options_that_another_program_needs_do_no_harm(server, options):
    table = Table(worker_on(f"{server.url}?{options}"), "candyland", players=["ann", "Zoë"])
    assert table.verify(table.act(ANN_DRAWS)["session"])["valid"]
    assert table.through(worker_on(server.url)).current()["session"]["step"] == 2
