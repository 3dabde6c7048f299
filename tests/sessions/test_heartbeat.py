"""What the heartbeat notices: a Redis that may lose steps, an outage, and a store that went back in time."""

import shutil
import time

import pytest

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import heartbeat
from tabletop_referee.sessions.store import Store
from tests.servers import redis_server, wait_for
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, Resending, Table, ok, refusal, worker_on
from tests.sessions.topologies import command, replicated

UNAVAILABLE, ROLLED_BACK = (503, "store-unavailable"), (409, "session-rolled-back")


@pytest.fixture
def server():
    with redis_server() as server:
        yield server


def store_on(server):
    return Store(server.url, replicas=0, days=1)


@pytest.mark.parametrize(
    ("name", "unsafe", "safe"),
    [
        ("appendonly", "no", "yes"),
        ("appendfsync", "everysec", "always"),
        ("appendfsync", "no", "always"),
        ("no-appendfsync-on-rewrite", "yes", "no"),
        ("maxmemory-policy", "volatile-lru", "noeviction"),
    ],
)
def test_a_redis_that_may_lose_steps_is_refused_with_the_setting_to_change(server, name, unsafe, safe, caplog):
    table = Table(worker_on(server.url), "candyland", players=["ann", "bob"])
    command(server, "CONFIG", "SET", name, unsafe)
    wait_for(lambda: table.client.get("/readyz").status_code == 503)
    for response in (table.answer(0, ANN_DRAWS), worker_on(server.url).post("/v1/sessions")):
        assert (refusal(response), f"`{name} {safe}`" in response.json["detail"]) == (UNAVAILABLE, True)
    assert f"`{name} {safe}`" in caplog.text
    ok(table.through(worker_on(server.url, redis_disposable=True)).answer(0, ANN_DRAWS))
    command(server, "CONFIG", "SET", name, safe)
    wait_for(lambda: "aof_rewrite_in_progress:0" in command(server, "INFO", "persistence"))
    ok(table.through(Resending(table.client)).answer(1, BOB_DRAWS))


@pytest.mark.slow
def test_a_replica_that_confirms_will_do_in_place_of_a_log_and_one_that_left_is_waited_for(monkeypatch):
    with replicated("--appendonly", "no") as (primary, replica):
        table = Table(worker_on(primary.url), "candyland", players=["ann", "bob"])
        replica.kill()
        assert refusal(table.answer(0, ANN_DRAWS)) == refusal(worker_on(primary.url).get("/readyz")) == UNAVAILABLE
        monkeypatch.setattr(heartbeat, "REPLICA_HOLD_SECONDS", 0)
        wait_for(lambda: "`appendonly yes`" in table.client.get("/readyz").json["detail"])
        command(primary, "CONFIG", "SET", "appendonly", "yes")
        assert ok(table.through(Resending(table.client)).answer(0, ANN_DRAWS))["session"]["step"] == 1


def test_a_healthy_service_has_no_downtime_and_asking_costs_no_round_trip(server, monkeypatch):
    monkeypatch.setattr(heartbeat, "OUTAGE_SECONDS", 600)
    store = store_on(server)
    assert [store.heartbeat.beat().downtime for _ in range(3)] == [0, 0, 0]
    beats = {store.heartbeat.current().began for _ in range(1000) if store.downtime() == 0}
    assert 0 < len(beats) < 100


@pytest.mark.parametrize("setting", [("maxmemory", 1, 0), ("appendfsync", "no", "always")], ids=["full", "unfit"])
def test_an_outage_is_counted_once_however_many_workers_saw_it(server, setting):
    name, bad, good = setting
    began, workers = time.monotonic(), [store_on(server), store_on(server)]
    for worker in workers:
        worker.require_ready()
    command(server, "CONFIG", "SET", name, bad)
    for worker in workers * 2:
        with pytest.raises(Refusal, match=r"full|appendfsync"):
            worker.require_ready()
    time.sleep(0.3)
    command(server, "CONFIG", "SET", name, good)
    counted = max(worker.downtime() for worker in workers) - 1000 * heartbeat.RESEND_SECONDS
    # Each worker's count has the allowance for resends in it, so a second would be far more than the time taken.
    assert 300 <= counted <= 1000 * (time.monotonic() - began + 1)


def test_the_time_in_which_no_worker_ran_is_downtime(server):
    hour_ago = (int(time.time()) - 3600) * 1000
    command(server, "HSET", heartbeat.PULSE_KEY, "at", hour_ago, "downtime", 70_000)
    assert 3_675_000 <= store_on(server).downtime() < 3_800_000


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["a step", "the close", "a heartbeat"])
def test_a_running_worker_sees_redis_come_back_from_older_files(server, tmp_path, lost, monkeypatch):
    monkeypatch.setattr(heartbeat, "SETTLE_SECONDS", 4)
    client = worker_on(server.url)
    table, bystander, closed = (Table(client, "candyland", players=["ann", "bob"]) for _ in range(3))
    export = closed.export()
    shutil.copytree(server.folder / "appendonlydir", tmp_path / "copy")
    {"a step": lambda: table.act(ANN_DRAWS), "the close": table.close, "a heartbeat": lambda: client.get("/readyz")}[
        lost
    ]()
    server.kill()
    shutil.copytree(tmp_path / "copy", server.folder / "appendonlydir", dirs_exist_ok=True)
    server.start()

    for way in (worker_on(server.url), Resending(client)):
        for stopped in (table, bystander):
            assert refusal(stopped.through(way).answer(0, ANN_DRAWS)) == ROLLED_BACK
    assert closed.export() == export
    ok(Table(client, "candyland", players=["ann", "bob"]).answer(0, ANN_DRAWS))
