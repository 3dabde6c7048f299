"""A store that went back in time, or lost a log."""

import pytest

from tabletop_referee.sessions.keys import keys_of, receipt_mac
from tabletop_referee.sessions.store import head_key, log_key
from tests.contract import assert_fits_spec
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, Table, ok, refusal

ROLLED_BACK, LOST = (409, "session-rolled-back"), (409, "log-lost")


@pytest.fixture
def back_up(stored):
    """Takes a backup of a session, and returns what restores it."""

    def take(table):
        dumps = {key: stored.dump(key) for key in (head_key(table.id), log_key(table.id))}
        return lambda: [stored.restore(key, 0, dump, replace=True) for key, dump in dumps.items()]

    return take


def test_a_receipt_from_a_lost_step_stops_the_session(table, back_up, other_worker):
    go_back = back_up(table)
    later = table.act(ANN_DRAWS)["session"]
    go_back()
    response = table.post_receipt(later)
    assert_fits_spec(response, "/v1/sessions/{id}/receipts")
    assert ok(response)["session"]["rolled_back"] and table.post_receipt(later).data == response.data
    for way in (table, table.through(other_worker)):
        assert refusal(way.answer(0, ANN_DRAWS)) == refusal(way.propose(ANN_DRAWS, by=HOST)) == ROLLED_BACK
        assert refusal(way.post("restore", step=0, to=0)) == refusal(way.offer("ann", "abort")) == ROLLED_BACK
    assert ok(table.get("?after=0&wait=50", "ann"))["session"]["rolled_back"]
    assert table.verify().items() >= {"valid": True, "steps": 1, "rolled_back": True, "signed": False}.items()


@pytest.mark.parametrize("steps_since", [1, 2])
def test_so_does_one_from_a_step_that_has_since_gone_otherwise(session_client, back_up, steps_since):
    table = Table(session_client, "hamsters", players=["ann", "bob", "cy"])
    go_back = back_up(table)
    lost = table.act({"player": "ann", "type": "program"})["session"]
    go_back()
    for player in ("bob", "cy")[:steps_since]:
        table.act({"player": player, "type": "program"})
    assert ok(table.post_receipt(lost))["session"]["rolled_back"]


def test_so_does_one_from_a_lost_close_and_the_key_signs_no_second_log(table, back_up):
    go_back = back_up(table)
    closed = table.close()
    go_back()
    ok(table.post_receipt(closed))
    assert refusal(table.answer(0, ANN_DRAWS)) == ROLLED_BACK
    assert "signature" not in table.export()["entries"][-1]


def test_no_clock_or_bot_moves_a_stopped_session_and_anyone_can_close_it(session_client, back_up, wind):
    table = Table(session_client, "candyland", opening={"blind_host": True, "move_seconds": 5}, players=["ann", "bob"])
    go_back = back_up(table)
    later = table.act(ANN_DRAWS)["session"]
    go_back()
    wind(60)
    ok(table.post_receipt(later))
    assert table.close(SPECTATOR)["step"] == 1


def test_a_mac_that_was_made_with_the_revealed_seed_stops_no_rematch(table):
    table.finish()
    closed = table.close()
    mac = receipt_mac(keys_of(table.id, closed["seed"]), 7, closed["hash"])
    ok(table.post_receipt(closed | {"step": 7, "mac": mac}))
    assert "rolled_back" not in ok(table.offer("ann", "rematch"))["session"]


def test_a_true_receipt_or_a_claim_that_anyone_could_make_stops_nothing(table):
    receipt = table.act(ANN_DRAWS)["session"]
    assert refusal(table.answer(7, ANN_DRAWS)) == (409, "stale-state")
    for change in ({"step": 7}, {"hash": "0" * 64}, {"mac": "0" * 24}):
        assert refusal(table.post_receipt(receipt | change)) == (409, "bad-receipt")
    assert refusal(table.post_receipt(table.opened)) == (422, "invalid-request")
    for true in (table.started["session"], receipt, table.act(BOB_DRAWS)["session"], table.close()):
        assert not {"rolled_back", "seed"} & ok(table.post_receipt(true))["session"].keys()


@pytest.mark.parametrize("lose", [lambda redis, key: redis.delete(key), lambda redis, key: redis.xdel(key, "0-1")])
def test_a_lost_log_takes_no_step_and_says_so_but_the_seed_can_be_had(table, stored, lose):
    table.act(ANN_DRAWS)
    lose(stored, log_key(table.id))
    assert refusal(table.answer(1, BOB_DRAWS)) == refusal(table.get("/log")) == LOST
    assert len(table.close()["seed"]) == 64
    assert refusal(table.get("/export")) == LOST
