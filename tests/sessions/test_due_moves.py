"""Bots that the service plays."""

from tabletop_referee.analysis import bots
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions import due, records
from tests.sessions.tables import ANN_DRAWS, HOST, SPECTATOR, Table, ok


def timed(client, game="candyland", players=("ann", "bob"), bots=None, **opening):
    return Table(client, game, seed="clock", opening={"move_seconds": 60} | opening, players=list(players), bots=bots)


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
    monkeypatch.setattr(bots, "suggest", lambda *asked, **_: suggest(*asked) if "random" in asked else 1 / 0)
    assert timed(session_client, bots=[{"player": "ann"}]).log()[1]["bot"] == "random"


def test_a_search_that_fails_gives_way_to_heuristic(session_client, monkeypatch):
    suggest = bots.suggest
    monkeypatch.setattr(bots, "suggest", lambda *asked, **_: 1 / 0 if "search" in asked else suggest(*asked))
    assert timed(session_client, bots=[{"player": "ann", "bot": "search"}]).log()[1]["bot"] == "heuristic"


def test_a_search_that_stands_in_stops_in_time_and_is_logged_as_search(session_client, monkeypatch):
    monkeypatch.setattr(GAMES["candyland"], "search_budget", 10**7)
    monkeypatch.setattr(GAMES["candyland"], "bot", None)
    table = Table(
        session_client,
        "candyland",
        players=["ann", "bob"],
        bots=[{"player": "ann"}],
        options={"direction": "any", "units_per_player": 2},
    )
    table.log()
    assert [entry["bot"] for entry in table.log()[1:3]] == ["search", "search"]


def test_a_move_that_cannot_be_made_leaves_the_session_readable_and_closable(session_client, monkeypatch):
    table = timed(session_client, bots=[{"player": "ann"}])
    monkeypatch.setattr(records, "FULL_LOG_BYTES", 1)
    assert table.current(HOST)["session"]["step"] == 0
    assert table.verify()["valid"]
