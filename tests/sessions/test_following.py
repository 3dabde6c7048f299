"""`POST /v1/wait`."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop_referee.sessions import following
from tabletop_referee.sessions.store import head_key
from tabletop_referee.sessions.subscriptions import channel_of
from tests.servers import referee_server, wait_for
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, HttpClient, Resending, Table, ok, refusal


def follow(client, followed, wait=0):
    sessions = [{"token": token, "after": after} for token, after in followed]
    return ok(client.post("/v1/wait", json={"sessions": sessions, "wait": wait}))["sessions"]


def tables_on(client, count, **more):
    return [Table(client, "candyland", players=["ann", "bob"], **more) for _ in range(count)]


def test_only_sessions_that_are_past_their_step_are_listed(session_client):
    quiet, moved, resigned, closed = tables_on(session_client, 4)
    moved.act(ANN_DRAWS), resigned.act({"player": "ann", "type": "resign"}), closed.close()
    tokens = [quiet.tokens[HOST], moved.tokens["bob"], resigned.tokens[SPECTATOR], closed.tokens[HOST]]
    assert follow(session_client, [(token, 0) for token in tokens], wait=50) == [
        {"index": 1, "session": moved.current()["session"], "to_act": ["bob"], "finished": False},
        {"index": 2, "session": resigned.current()["session"], "to_act": [], "finished": True},
        {"index": 3, "session": closed.current()["session"], "to_act": [], "finished": False},
    ]
    began = time.monotonic()
    assert follow(session_client, [(token, 1) for token in tokens], wait=1) == follow(session_client, []) == []
    assert time.monotonic() - began >= 1


def test_a_dead_token_gets_its_code_and_spoils_no_other(session_client, stored):
    live, reissued, deleted, expired, stopped, unreadable = tables = tables_on(session_client, 6)
    tokens = [table.tokens["ann"] for table in tables]
    live.act(ANN_DRAWS), ok(reissued.change_seat(HOST, player="ann", reissue=True)), ok(deleted.try_delete())
    stored.delete(head_key(expired.id))
    stored.hset(head_key(stopped.id), "epoch", -1)
    stored.hset(head_key(unreadable.id), "version", 99)
    followed = [(tokens[0], 0), *((token, 9) for token in [*tokens[1:], f"{live.id}.{'0' * 48}", "", "é{}"])]
    codes = [None, "unauthorized", "not-found", "not-found", "session-rolled-back", "unsupported-version"]
    news = follow(session_client, followed, wait=50)
    assert [(each["index"], each.get("code")) for each in news] == list(enumerate(codes + ["unauthorized"] * 3))
    assert ["session" in each for each in news] == [True] + [False] * 8


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"sessions": [{"token": "x"}]},
        {"sessions": [{"token": "x", "after": -2}]},
        {"sessions": [], "wait": 51},
        {"sessions": [{"token": "x", "after": 0}] * 1001},
    ],
)
def test_a_wait_that_makes_no_sense_is_refused(session_client, body):
    assert refusal(session_client.post("/v1/wait", json=body)) == (422, "invalid-request")


def test_a_move_on_another_worker_ends_the_wait(session_client, other_worker, stored):
    tables = tables_on(session_client, 3)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(follow, other_worker, [(table.tokens["bob"], 0) for table in tables], 50)
        wait_for(lambda: stored.pubsub_numsub(channel_of(tables[1].id))[0][1])
        tables[1].act(ANN_DRAWS)
        assert [(each["index"], each["session"]["step"]) for each in waiting.result(20)] == [(1, 1)]


def test_a_clock_runs_out_during_the_wait(session_client):
    [table] = tables_on(session_client, 1, opening={"move_seconds": 1, "on_timeout": "resign"})
    [news] = follow(session_client, [(table.tokens["ann"], 0), (table.tokens["bob"], 1)], wait=50)
    assert (news["index"], news["finished"], table.log()[1]["timed_out"]) == (0, True, True)


def test_bots_move_in_every_game_and_the_longest_still_first(session_client, wind, monkeypatch):
    tables = tables_on(session_client, 4, bots=[{"player": "bob"}])
    for table in reversed(tables):
        wind(1)
        table.act(ANN_DRAWS)
    followed = [(table.tokens[SPECTATOR], 1) for table in tables]
    with monkeypatch.context() as patch:
        patch.setattr(following, "_MOVING_SECONDS", 0)
        assert [each["index"] for each in follow(session_client, followed)] == [3]
    monkeypatch.setattr(following, "_MOVING_SECONDS", 60)
    assert [(each["session"]["step"], each["to_act"]) for each in follow(session_client, followed)] == [
        (2, ["ann"])
    ] * 4


@pytest.mark.slow
def test_one_connection_follows_a_thousand_games_across_a_restart_and_holds_up_no_other_call():
    with referee_server(REFEREE_RATE_LIMIT="off") as service, ThreadPoolExecutor(1) as pool:
        client = Resending(HttpClient(service.port))
        tables = tables_on(client, 1000)
        steps = {table.tokens[SPECTATOR]: 0 for table in tables}

        def next_news():
            news = follow(client, steps.items(), wait=50)
            steps.update({tables[each["index"]].tokens[SPECTATOR]: each["session"]["step"] for each in news})
            return [(each["index"], each["session"]["step"]) for each in news]

        waiting = pool.submit(next_news)
        wait_for(lambda: b"referee_waiters 1" in client.get("/metrics").data)
        ok(tables[0].post("suggest", step=0, player="ann"))
        service.kill()
        service.start()
        tables[999].act(ANN_DRAWS)
        assert waiting.result(40) == [(999, 1)]
        # The follower is away for these.
        tables[7].act(ANN_DRAWS), tables[7].act(BOB_DRAWS), tables[500].act(ANN_DRAWS)
        assert next_news() == [(7, 2), (500, 1)]
