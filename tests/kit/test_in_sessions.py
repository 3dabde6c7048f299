"""Games on the kit in a session: what each seat is sent, and what an edit does to a game under way."""

import re

import pytest

from tabletop_referee import load_game
from tabletop_referee.registry import GAMES
from tests.kit.examples import GO_FISH, GOOFSPIEL, HEARTS, PIG, written
from tests.sessions.tables import SPECTATOR, Table

ROLL = {"player": "ann", "type": "roll"}


@pytest.fixture
def serve(monkeypatch):
    def serve(path):
        game = load_game(path)
        monkeypatch.setitem(GAMES, game.id, game)
        return game.id

    return serve


@pytest.mark.parametrize("path", [GO_FISH, GOOFSPIEL], ids=lambda path: path.stem)
def test_a_game_is_played_to_its_end_and_verifies(path, serve, session_client):
    table = Table(session_client, serve(path), players=["ann", "bob"])
    assert table.play()[-1]["standings"]
    assert table.verify()["valid"]


def test_a_seat_is_sent_no_card_but_its_own(serve, session_client):
    table = Table(session_client, serve(HEARTS), players=["ann", "bob", "cy", "dee"])
    hands = table.current()["state"]["hands"]
    for seat, own in (("bob", hands["bob"]), (SPECTATOR, [])):
        sent = table.get(by=seat).text + table.get("/log", by=seat).text
        assert set(re.findall(r'"((?:\d|10|[JQKA])[CDHS])"', sent)) == set(own)


def test_a_game_that_gains_a_field_goes_on_with_it_empty_and_says_so(serve, session_client, tmp_path):
    table = Table(session_client, serve(PIG), players=["ann", "bob"], seed="no bust")
    table.act(ROLL)
    serve(written(tmp_path, PIG, ("    at_stake: int", "    busts: list[str]\n    at_stake: int")))
    assert table.play(steps=2)[-1]["view"]["busts"] == []
    assert "rules-changed" in table.get("/log", by="bob").text
    assert table.verify()["valid"]
