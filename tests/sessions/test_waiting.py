"""Calls that wait for a step."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop_referee.api.access import stop_waiting
from tabletop_referee.sessions import store, subscriptions
from tabletop_referee.sessions.subscriptions import channel_of
from tests.servers import wait_for
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, Table, ok, refusal, worker_on


@pytest.fixture
def waiter(stored):
    """Starts a wait on another thread, and returns its future once Redis has the subscription."""
    with ThreadPoolExecutor(4) as pool:

        def begin(table, after, by=SPECTATOR):
            own = table.through(table.client.application.test_client())
            future = pool.submit(own.get, f"?after={after}&wait=50", by)
            wait_for(lambda: future.done() or stored.pubsub_numsub(channel_of(table.id))[0][1])
            return future

        yield begin


def steps_in(response):
    return [entry["step"] for entry in ok(response)["entries"]]


def test_a_session_that_is_past_the_step_answers_at_once(table):
    table.act(ANN_DRAWS), table.act(BOB_DRAWS)
    assert ok(table.get("?after=0&wait=50", "ann")) == table.current("ann") | {"entries": table.log("ann")[1:]}
    assert steps_in(table.get("?after=-1")) == [0, 1, 2]


def test_if_nothing_happens_the_reply_is_the_session_alone(table):
    began = time.monotonic()
    assert ok(table.get("?after=0&wait=1")) == ok(table.get("?after=0")) == {"session": table.started["session"]}
    assert time.monotonic() - began >= 1


@pytest.mark.parametrize("query", ["wait=5", "after=0&wait=51", "after=-2", "after=0&wait=-1", "after=x"])
def test_a_wait_that_makes_no_sense_is_refused(table, query):
    assert refusal(table.get(f"?{query}")) == (422, "invalid-request")


def test_a_commit_on_another_worker_wakes_every_waiter(table, other_worker, waiter):
    table.show_up("ann", "bob")
    waiting = [waiter(table, 0, by) for by in ("ann", "bob", HOST)]
    for_the_next = waiter(table, 1)
    table.through(other_worker).act(ANN_DRAWS)
    assert [steps_in(each.result(20)) for each in waiting] == [[1]] * 3
    table.through(other_worker).close()
    assert steps_in(for_the_next.result(20)) == [2]
    assert ok(waiter(table, 2).result(20))["session"]["status"] == "closed"


def test_a_wait_ends_early_when_a_seat_shows_up(table, waiter):
    waiting = waiter(table, 0)
    table.show_up("bob")
    assert ok(waiting.result(20)) == {"session": table.started["session"] | {"awaiting": ["ann"]}}


def test_a_waiter_whose_token_is_reissued_is_told_nothing(table, waiter):
    waiting = waiter(table, 0, "ann")
    ok(table.change_seat(HOST, player="ann", reissue=True))
    assert refusal(waiting.result(20)) == (401, "unauthorized")


def test_a_waiter_carries_out_a_time_out(session_client):
    table = Table(session_client, "candyland", opening={"move_seconds": 1})
    table.show_up("red")
    assert ok(table.get("?after=0&wait=50", SPECTATOR))["entries"][0]["timed_out"]


def test_a_lost_connection_wakes_waiters_though_no_notice_came(table, waiter, stored, monkeypatch):
    table.show_up("ann")
    waiting = waiter(table, 0)
    monkeypatch.setattr(store, "channel_of", lambda _: "referee:elsewhere")
    table.act(ANN_DRAWS)
    stored.client_kill_filter(_type="pubsub")
    assert steps_in(waiting.result(20)) == [1]


def test_a_subscription_is_dropped_once_nobody_waits(shared_redis, stored, waiter, monkeypatch):
    monkeypatch.setattr(subscriptions, "SWEEP_SECONDS", 0.2)
    ended, lasting = (Table(client, "candyland") for client in [worker_on(shared_redis.url)] * 2)
    waiting = [waiter(ended, 0), waiter(lasting, 0)]
    ended.close()
    wait_for(lambda: not stored.pubsub_numsub(channel_of(ended.id))[0][1])
    lasting.close()
    assert [steps_in(each.result(20)) for each in waiting] == [[1], [1]]


def test_the_oldest_wait_makes_room_for_a_new_one_and_all_end_when_the_worker_stops(shared_redis, waiter, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_WAITS", 2)
    client = worker_on(shared_redis.url)
    tables = [Table(client, "candyland") for _ in range(3)]
    oldest, *others = [waiter(table, 0) for table in tables]
    assert (ok(oldest.result(20)).keys(), [each.done() for each in others]) == ({"session"}, [False, False])
    stop_waiting(client.application)
    assert [ok(each.result(20)).keys() for each in [*others, waiter(tables[0], 0)]] == [{"session"}] * 3


def test_metrics_count_sessions_steps_and_waiters(table, waiter):
    def figures():
        lines = table.client.get("/metrics").text.splitlines()
        return {name: float(value) for name, _, value in (line.rpartition(" ") for line in lines if line[0] != "#")}

    before, waiting = figures(), waiter(table, 0)
    assert figures()["referee_waiters"] == before["referee_waiters"] + 1
    table.act(ANN_DRAWS), table.close(), waiting.result(20)
    names = ("referee_waiters", 'referee_session_steps_total{kind="action"}', 'referee_sessions_total{stage="closed"}')
    assert [figures()[name] - before.get(name, 0) for name in names] == [0, 1, 1]
