"""A store that went back in time, or lost a log."""

import pytest

from tabletop_referee.sessions.store import head_key, log_key
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, Table, ok, refusal

ROLLED_BACK, LOST = (409, "session-rolled-back"), (409, "log-lost")


@pytest.fixture
def back_up(stored):
    """Takes a backup of a session, and returns what restores it."""

    def take(table):
        dumps = {key: stored.dump(key) for key in (head_key(table.id), log_key(table.id))}
        return lambda: [stored.restore(key, 0, dump, replace=True) for key, dump in dumps.items()]

    return take


@pytest.mark.parametrize("route", ["adjudicate", "check", "odds"])
def test_a_sealed_state_from_a_lost_step_stops_the_session(table, back_up, other_worker, route):
    go_back = back_up(table)
    later = table.act(ANN_DRAWS)["sealed_state"]
    go_back()
    assert refusal(table.post(route, "bob", sealed_state=later, action=BOB_DRAWS)) == ROLLED_BACK
    for way in (table, table.through(other_worker)):
        assert refusal(way.answer(0, ANN_DRAWS)) == refusal(way.propose(ANN_DRAWS, by=HOST)) == ROLLED_BACK
        assert refusal(way.post("restore", step=0, state=table.started["state"])) == ROLLED_BACK
    assert ok(table.get("?after=0&wait=50", "ann"))["session"]["rolled_back"]
    assert table.verify().items() >= {"valid": True, "steps": 1, "rolled_back": True}.items()


@pytest.mark.parametrize("steps_since", [1, 2])
def test_so_does_one_from_a_step_that_has_since_gone_otherwise(session_client, back_up, steps_since):
    table = Table(session_client, "hamsters", players=["ann", "bob", "cy"])
    go_back = back_up(table)
    lost = table.act({"player": "ann", "type": "program"})["sealed_state"]
    go_back()
    for player in ("bob", "cy")[:steps_since]:
        table.act({"player": player, "type": "program"})
    assert refusal(table.post("view", "ann", sealed_state=lost)) == ROLLED_BACK


def test_so_does_one_from_after_a_close_that_was_lost(table, back_up):
    go_back = back_up(table)
    table.close()
    held = table.held("ann")
    go_back()
    assert refusal(table.post("adjudicate", "ann", **held, action=ANN_DRAWS)) == ROLLED_BACK


def test_no_clock_or_bot_moves_a_stopped_session_and_a_blind_table_can_close_it(session_client, back_up, wind):
    table = Table(session_client, "candyland", opening={"blind_host": True, "move_seconds": 5}, players=["ann", "bob"])
    go_back = back_up(table)
    later = table.act(ANN_DRAWS)["sealed_state"]
    go_back()
    assert refusal(table.post("view", "bob", sealed_state=later)) == ROLLED_BACK
    wind(60)
    assert table.close("bob")["step"] == 1


def test_a_claim_that_anyone_could_make_stops_nothing(table, other_worker):
    assert refusal(table.answer(7, ANN_DRAWS)) == (409, "stale-state")
    assert refusal(table.post("view", state=table.started["state"] | {"step": 7})) == (409, "stale-state")
    # The first worker remembers step 0, and is then shown a true sealed state of step 1.
    later = table.through(other_worker).act(ANN_DRAWS)["sealed_state"]
    assert "rolled_back" not in ok(table.post("adjudicate", "bob", sealed_state=later, action=BOB_DRAWS))["session"]


@pytest.mark.parametrize("lose", [lambda redis, key: redis.delete(key), lambda redis, key: redis.xdel(key, "0-1")])
def test_a_lost_log_takes_no_step_and_says_so_but_the_seed_can_be_had(table, stored, lose):
    table.act(ANN_DRAWS)
    lose(stored, log_key(table.id))
    assert refusal(table.answer(1, BOB_DRAWS)) == refusal(table.get("/log")) == LOST
    assert len(table.close()["seed"]) == 64
    assert refusal(table.get("/export")) == LOST
