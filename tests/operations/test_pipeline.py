"""Session calls on a real worker's event loop, where they share one connection to Redis."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import redis_server, referee_server
from tests.sessions.tables import ANN_DRAWS, HttpClient, Table, ok, refusal


@pytest.fixture(scope="module")
def servers():
    with redis_server() as store, referee_server(REFEREE_REDIS_URL=store.url, REFEREE_RATE_LIMIT="off") as service:
        yield store, HttpClient(service.port)


def ann_and_bob(client):
    return Table(client, "candyland", players=["ann", "bob"])


def test_calls_that_share_a_round_trip_each_get_their_own_reply(servers):
    tables = [ann_and_bob(servers[1]) for _ in range(12)]

    def play(table):
        result = table.started
        for step in range(5):
            draw = {"player": result["to_act"][0], "type": "draw"}
            result = ok(table.post("adjudicate", step=step, action=draw))
            assert table.current()["session"] == result["session"]
        return result["session"]["id"], result["state"]["step"]

    with ThreadPoolExecutor(len(tables)) as pool:
        assert list(pool.map(play, tables)) == [(table.id, 5) for table in tables]


def test_a_restart_of_redis_between_calls_fails_none(servers):
    store, client = servers
    table = ann_and_bob(client)
    store.kill()
    store.start()
    assert ok(table.post("adjudicate", step=0, action=ANN_DRAWS))["state"]["step"] == 1


def test_after_a_hung_redis_no_call_gets_a_late_reply_to_another(servers):
    store, client = servers
    first, second = ann_and_bob(client), ann_and_bob(client)
    store.process.send_signal(signal.SIGSTOP)
    try:
        assert refusal(first.get()) == (503, "store-unavailable")
    finally:
        store.process.send_signal(signal.SIGCONT)
    assert second.current()["session"]["id"] == second.id
