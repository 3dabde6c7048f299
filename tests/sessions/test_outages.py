"""Redis is missing, stopped, full or hung."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import redis

from tabletop_referee.settings import BadSetting
from tests.servers import redis_server, referee_server, wait_for
from tests.sessions.tables import ANN_DRAWS, HttpClient, Resending, Table, ok, refusal, worker_on

UNAVAILABLE = (503, "store-unavailable")


@contextmanager
def stopped(server):
    server.kill()
    yield
    server.start()


@contextmanager
def full(server):
    with redis.Redis.from_url(server.url) as connection:
        connection.config_set("maxmemory", 1)
        yield
        connection.config_set("maxmemory", 0)


@contextmanager
def hung(server):
    os.kill(server.pid, signal.SIGSTOP)
    yield
    os.kill(server.pid, signal.SIGCONT)


def promptly(call):
    began = time.monotonic()
    response = call()
    assert time.monotonic() - began < 20, "it should give up by itself"
    return response


@pytest.mark.parametrize("outage", [stopped, full, pytest.param(hung, marks=pytest.mark.slow)])
def test_session_calls_get_503_stateless_calls_work_and_play_resumes(outage, caplog):
    with redis_server() as server:
        client = worker_on(server.url)
        table = Table(client, "candyland", players=["ann", "bob"])
        body = table.held("ann") | {"action": ANN_DRAWS}
        with outage(server):
            for call in (
                lambda: table.post("adjudicate", "ann", **body),
                lambda: client.post("/v1/sessions"),
                lambda: client.get("/readyz"),
                *([table.try_close] if outage is not hung else [table.get]),
            ):
                assert refusal(promptly(call)) == UNAVAILABLE
            ok(client.get("/healthz"))
            ok(client.post("/v1/games/candyland/new"))
        wait_for(lambda: client.get("/readyz").status_code == 200)
        receipt = ok(table.post("adjudicate", "ann", **body))["session"]
        assert table.verify(receipt).items() >= {"valid": True, "steps": 2}.items()
        assert "Redis failed" in caplog.text
        assert table.close()["seed"] not in caplog.text


def test_a_restart_of_redis_between_two_calls_goes_unnoticed():
    with redis_server() as server:
        table = Table(worker_on(server.url), "candyland", players=["ann", "bob"])
        server.kill()
        server.start()
        assert table.act(ANN_DRAWS)["session"]["step"] == 1


@pytest.mark.slow
def test_a_crowd_that_waits_for_a_hung_redis_does_not_hold_up_other_calls():
    with redis_server() as server, referee_server(REFEREE_REDIS_URL=server.url) as service:
        client = HttpClient(service.port)
        table = Table(client, "candyland", players=["ann", "bob"])
        with hung(server), ThreadPoolExecutor(33) as pool:
            waiting = [pool.submit(promptly, table.get) for _ in range(32)]
            ok(promptly(lambda: client.post("/v1/games/candyland/new")))
            assert {refusal(call.result()) for call in waiting} == {UNAVAILABLE}
        assert table.through(Resending(client)).act(ANN_DRAWS)["session"]["step"] == 1


def test_without_redis_a_session_call_never_gets_other_dice(client, table):
    held = table.held()
    lost = table.through(client)
    for response in (
        client.post("/v1/sessions"),
        client.get("/readyz"),
        lost.post("new"),
        lost.post("adjudicate", **held, action=ANN_DRAWS),
        lost.get(),
    ):
        assert refusal(response) == UNAVAILABLE


@pytest.mark.parametrize("option", ["nonsense=1", "socket_timeout=soon"])
def test_a_bad_option_in_the_url_stops_the_start(shared_redis, option):
    with pytest.raises(BadSetting, match=option.partition("=")[0]):
        worker_on(f"{shared_redis.url}?{option}")
