"""Requests that arrive together, at two services that share one Redis."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.servers import referee_server
from tests.sessions.tables import ANN_DRAWS, HOST, HttpClient, Table, ok, refusal

DIRECTIONS = ("east", "north-east", "north-west", "west", "south-west", "south-east")
PROGRAMS = [
    {"player": player, "type": "program", "size": size, "direction": direction}
    for size in (1, 2, 3)
    for direction in DIRECTIONS
    for player in ("ann", "bob")
][:32]


@pytest.fixture(scope="module")
def services(shared_redis):
    settings = {"REFEREE_REDIS_URL": shared_redis.url, "REFEREE_LOG_LEVEL": "debug"}
    with referee_server(**settings) as one, referee_server(**settings) as other:
        yield one, other


def at_once(table, services, calls):
    """Make each call on the table, half of them through each service."""
    barrier = Barrier(len(calls))

    def make(index):
        barrier.wait()
        return calls[index](table.through(HttpClient(services[index % 2].port)))

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(make, range(len(calls))))


def proposal(held, action):
    return lambda table: table.post("adjudicate", HOST if "state" in held else action["player"], **held, action=action)


def test_of_32_different_actions_exactly_one_is_accepted(session_client, services):
    for _ in range(3):
        table = Table(session_client, "hamsters", players=["ann", "bob"])
        held = table.held()
        responses = at_once(table, services, [proposal(held, program) for program in PROGRAMS])
        assert Counter(map(refusal, responses)) == {(200, None): 1, (409, "stale-state"): 31}
        winner = next(index for index, response in enumerate(responses) if response.status_code == 200)
        assert [entry["input"] for entry in table.log()[1:]] == [PROGRAMS[winner]]
        sessions = [response.json.get("current", response.json)["session"] for response in responses]
        assert sessions == [table.current()["session"]] * 32


def test_32_copies_of_an_action_make_one_entry_and_equal_replies(table, services):
    responses = at_once(table, services, [proposal(table.held("ann"), ANN_DRAWS)] * 32)
    assert {(response.status_code, response.data) for response in responses} == {(200, responses[0].data)}
    assert len(table.log()) == 2


def test_copies_of_a_start_a_restore_or_a_close_count_once(session_client, services):
    table = Table(session_client, "candyland", start=False, allow_restore=True)
    for call in (
        lambda way: way.post("new"),
        lambda way: way.post("restore", step=0, **table.held()),
        lambda way: way.try_close(),
    ):
        responses = at_once(table, services, [call] * 8)
        assert {(response.status_code, response.data) for response in responses} == {(200, responses[0].data)}
    assert [entry["kind"] for entry in table.log()] == ["new", "restore", "close"]


def test_no_step_follows_a_close_that_races_it(session_client, services):
    for _ in range(10):
        table = Table(session_client, "candyland", players=["ann", "bob"])
        acted, closed = at_once(table, services, [proposal(table.held("ann"), ANN_DRAWS), Table.try_close])
        assert (refusal(acted), ok(closed)["session"]["step"]) in (((200, None), 2), ((409, "session-closed"), 1))
        assert table.verify()["valid"]


def test_the_servers_log_holds_no_token_seed_or_state(services):
    table = Table(HttpClient(services[0].port), "candyland", players=["ann", "bob"])
    table.act(ANN_DRAWS)
    table.post("view", HOST, state=table.started["state"] | {"deck": 5})
    table.get(f"/log?token={table.tokens['ann']}")
    seed = table.close()["seed"]
    assert table.verify()["valid"]
    output = services[0].output
    assert "/v1/games/candyland/adjudicate" in output
    for secret in (*(token[-20:] for token in table.tokens.values()), seed, "deck"):
        assert secret not in output
