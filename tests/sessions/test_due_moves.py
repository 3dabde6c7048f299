"""Clocks, and bots that the service plays."""

from datetime import datetime

import pytest

from tabletop_referee.analysis import bots
from tabletop_referee.sessions import due, journal
from tests.contract import assert_fits_spec
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, Table, ok, refusal


def timed(client, game="candyland", players=("ann", "bob"), bots=None, **opening):
    return Table(client, game, seed="clock", opening={"move_seconds": 60} | opening, players=list(players), bots=bots)


def clocks(table):
    return {clock["player"]: clock["seconds_left"] for clock in table.current()["session"]["clocks"]}


def test_a_bot_makes_one_move_when_time_runs_out_and_not_before(session_client, wind):
    table = timed(session_client)
    session = table.started["session"]
    deadline, moved_at = session["clocks"][0]["deadline"], session["moved_at"]
    assert (datetime.fromisoformat(deadline) - datetime.fromisoformat(moved_at)).total_seconds() == 60
    wind(59.5)
    assert clocks(table) == {"ann": 1}
    wind(0.5)
    late = table.answer(0, ANN_DRAWS)
    assert refusal(late) == (409, "stale-state")
    assert late.json["current"]["events"][0].items() >= {"type": "timed-out", "player": "ann"}.items()
    assert clocks(table) == {"bob": 60}
    assert table.log(SPECTATOR)[1].items() >= {"by": "ann", "bot": "heuristic", "timed_out": True}.items()
    assert_fits_spec(table.get("?after=0", "bob"), "/v1/sessions/{id}")
    receipt = ok(table.answer(1, BOB_DRAWS))["session"]
    assert table.verify(receipt).items() >= {"valid": True, "steps": 3, "timeouts": 1, "bot_moves": 1}.items()


def test_an_outage_costs_one_move(session_client, wind):
    table = timed(session_client)
    wind(3600)
    assert (clocks(table), len(table.log())) == ({"bob": 60}, 2)


def test_a_time_out_can_resign_the_seat(session_client, wind):
    table = timed(session_client, on_timeout="resign")
    wind(60)
    result = table.current(SPECTATOR)
    assert (result["finished"], result["winners"], result["session"]["clocks"]) == (True, ["bob"], [])
    assert table.verify().items() >= {"valid": True, "winners": ["bob"], "resigned": ["ann"], "timeouts": 1}.items()


def test_nothing_that_another_seat_does_restarts_a_clock(session_client, wind):
    table = timed(session_client, "hamsters", ["ann", "bob", "cy", "di"])
    wind(10)
    ok(table.answer(0, {"player": "ann", "type": "program"}))
    wind(10)
    table.tokens["bob"] = ok(table.change_seat("bob", player="bob", reissue=True))["token"]
    ok(table.answer(0, {"player": "di", "type": "resign"}))
    assert clocks(table) == {"bob": 40, "cy": 40}
    wind(40)
    assert [(entry["by"], entry["timed_out"]) for entry in table.log()[4:]] == [("bob", True), ("cy", True)]
    assert set(clocks(table).values()) == {60}


def test_no_clock_runs_in_a_closed_session(session_client, wind):
    table = timed(session_client)
    assert table.close()["clocks"] == []
    wind(600)
    assert len(table.log()) == 2


@pytest.mark.parametrize("body", [{"move_seconds": 0}, {"on_timeout": "bot"}, {"move_seconds": 5, "on_timeout": "x"}])
def test_a_clock_that_makes_no_sense_is_refused(session_client, body):
    assert refusal(session_client.post("/v1/sessions", json=body)) == (422, "invalid-request")


def test_a_bots_seat_has_no_token_or_clock_and_moves_at_the_next_call(session_client, wind):
    table = timed(session_client, bots=[{"player": "bob", "bot": "random"}])
    assert [seat["player"] for seat in table.started["seats"]] == ["ann"]
    assert table.started["session"]["bots"] == [{"player": "bob", "bot": "random"}]
    assert ok(table.answer(0, ANN_DRAWS))["session"]["clocks"] == []
    [entry] = ok(table.get("?after=1&wait=50", "ann"))["entries"]
    assert (entry["by"], entry["bot"], "timed_out" in entry) == ("bob", "random", False)
    assert table.verify().items() >= {"valid": True, "bot_moves": 1}.items()


def test_bots_must_be_players_of_a_session(session_client):
    table = Table(session_client, "candyland", start=False)
    for seats, pointer in (([{"player": "cy"}], "/bots/0/player"), ([{"player": "red"}] * 2, "/bots/1/player")):
        assert table.post("new", bots=seats).json["pointer"] == pointer
    assert table.post("new", bots=[{"player": "red", "bot": "oracle"}]).status_code == 422
    assert table.post("new", session=None, bots=[{"player": "red"}]).status_code == 422


def test_a_table_of_bots_finishes_a_few_moves_at_a_call(session_client, monkeypatch):
    monkeypatch.setattr(due, "MOST_MOVES", 3)
    table, steps = timed(session_client, bots=[{"player": "ann"}, {"player": "bob"}]), [0]
    while not (result := table.current(SPECTATOR))["finished"]:
        steps.append(result["session"]["step"])
        assert 1 <= steps[-1] - steps[-2] <= 3
    assert table.verify().items() >= {"valid": True, "winners": result["winners"]}.items()


def test_a_bot_that_fails_gives_way_to_a_random_move(session_client, monkeypatch):
    suggest = bots.suggest
    monkeypatch.setattr(bots, "suggest", lambda *asked: suggest(*asked) if "random" in asked else 1 / 0)
    assert timed(session_client, bots=[{"player": "ann"}]).log()[1]["bot"] == "random"


def test_a_search_that_fails_gives_way_to_heuristic(session_client, monkeypatch):
    suggest = bots.suggest
    monkeypatch.setattr(bots, "suggest", lambda *asked: 1 / 0 if "search" in asked else suggest(*asked))
    assert timed(session_client, bots=[{"player": "ann", "bot": "search"}]).log()[1]["bot"] == "heuristic"


def test_a_move_that_cannot_be_made_leaves_the_session_readable_and_closable(session_client, monkeypatch):
    table = timed(session_client, bots=[{"player": "ann"}])
    monkeypatch.setattr(journal, "FULL_LOG_BYTES", 1)
    assert table.current(HOST)["session"]["step"] == 0
    assert table.verify()["valid"]
