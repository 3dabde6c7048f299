"""Games on the kit in a session: what each seat is sent, and what an edit does to a game under way."""

import json
import re

import pytest
from click.testing import CliRunner

from tabletop_referee import load_game
from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES
from tests.kit.examples import GO_FISH, GOOFSPIEL, HEARTS, PIG, written
from tests.sessions.tables import SPECTATOR, Table, ok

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


def test_a_game_with_empty_objects_in_its_state_is_recorded_as_cases_that_pass(serve, session_client, tmp_path):
    table = Table(session_client, serve(HEARTS), players=["ann", "bob", "cy", "dee"])
    assert table.started["state"]["trick"] == {}
    table.offer("ann", "draw")
    table.play(steps=1)
    export, cases = tmp_path / "export.json", tmp_path / "cases.yaml"
    export.write_text(json.dumps(table.export()))
    cases.write_text(CliRunner().invoke(main, ["record", str(export)]).stdout)
    assert "2 passed, 0 failed" in CliRunner().invoke(main, ["test", str(cases)]).stdout


def test_a_game_that_gains_a_field_goes_on_with_it_empty_and_says_so(serve, session_client, tmp_path):
    table = Table(session_client, serve(PIG), players=["ann", "bob"], seed="no bust")
    table.act(ROLL)
    serve(written(tmp_path, PIG, ("    at_stake: int", "    busts: list[str]\n    at_stake: int")))
    assert table.play(steps=2)[-1]["view"]["busts"] == []
    assert "rules-changed" in table.get("/log", by="bob").text
    assert table.verify()["valid"]


def test_an_edit_is_told_before_the_next_action_and_no_copy_of_the_game_calls_the_log_invalid(
    serve, session_client, tmp_path
):
    table = Table(session_client, serve(PIG), players=["ann", "bob"], seed="no bust")
    table.act(ROLL)
    serve(edit := written(tmp_path, PIG, ("number == 1", "number == 2")))
    played = table.answer(1, ROLL)
    assert ok(played)["session"]["step"] == 3
    assert table.answer(1, ROLL).data == played.data
    table.finish()
    log = table.log(SPECTATOR)
    assert [entry["kind"] for entry in log] == ["new", "action", "rules", "action", "action"]
    assert [event["type"] for event in log[2]["events"]] == ["rules-changed"]
    for code, replayed in ((edit, 0), (PIG, 2)):
        serve(code)
        found = table.verify()
        assert found.items() >= {"valid": True, "rules_differ": True, "replayed": replayed}.items()
        assert not {"finished", "winners", "ending"} & found.keys()


def test_an_edit_is_told_before_a_restore_too(serve, session_client, tmp_path):
    table = Table(session_client, serve(PIG), players=["ann", "bob"], allow_restore=True)
    serve(written(tmp_path, PIG, ("    at_stake: int", "    busts: list[str]\n    at_stake: int")))
    state = table.current()["state"] | {"busts": ["bob"]}
    told = table.post("restore", step=0, state=state).json
    assert (told["code"], told["current"]["events"][0]["type"]) == ("stale-state", "rules-changed")
    table.restore(state)
    serve(PIG)
    assert table.verify().items() >= {"valid": True, "rules_differ": True}.items()


def test_an_edit_of_comments_alone_changes_nothing(serve, session_client, tmp_path):
    table = Table(session_client, serve(PIG), players=["ann", "bob"], seed="no bust")
    table.act(ROLL)
    serve(written(tmp_path, PIG, ("    at_stake: int", "    # Lost on a 1.\n\n    at_stake: int")))
    table.act(ROLL)
    assert ok(table.post("view", "ann", step=0))["view"]["at_stake"] == 0
    found = table.verify()
    assert (found["steps"], found["replayed"], found.get("rules_differ")) == (3, 3, None)
