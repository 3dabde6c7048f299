"""What an author sees of their own game, with `--reload` and without."""

import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.kit.examples import PIG, edited
from tests.servers import referee_server

ROLL = {"player": "red", "type": "roll"}
DIE = "    number = table.die(Rule.ROLL)\n"
LINE = PIG.read_text().partition(DIE)[0].count("\n") + 1
CRASH = (DIE, '    number = {}["s3cr3t"]\n')


def call(server, path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        with urlopen(Request(server.url + path, body and json.dumps(body).encode(), headers), timeout=60) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        with refusal:
            return json.load(refusal)


def roll(server):
    state = call(server, "/v1/games/pig/new", {"seed": "1"})["state"]
    return call(server, "/v1/games/pig/adjudicate", {"state": state, "action": ROLL, "rolls": [4]})


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """The game's file, and a service that follows it."""
    folder = tmp_path_factory.mktemp("desk")
    (file := folder / "pig.py").write_text(PIG.read_text())
    (folder / "bonus.py").write_text("BONUS = 10\n")
    with referee_server("--game", file, "--reload", "--data-dir", folder / "data", PYTHONPATH=folder) as server:
        yield file, server


def test_the_next_call_after_an_edit_has_the_new_rule(desk):
    file, server = desk
    file.write_text(edited(PIG, ("at_stake += number", "at_stake += 2 * number")))
    assert roll(server)["state"]["at_stake"] == 8
    file.write_text(edited(PIG, ("at_stake += number", "at_stake += number + __import__('bonus').BONUS")))
    assert roll(server)["state"]["at_stake"] == 14
    file.with_name("bonus.py").write_text("BONUS = 200\n")
    assert roll(server)["state"]["at_stake"] == 204


def test_the_spec_follows_and_the_data_is_where_it_was_told(desk):
    file, server = desk
    for text in ("Throw the die.", "Toss it."):
        file.write_text(edited(PIG, ("Roll the die.", text)))
        assert text in json.dumps(call(server, "/openapi.json"))
    assert (file.parent / "data" / "redis").is_dir()


def test_an_error_in_a_rule_is_shown_with_its_message_and_line(desk):
    file, server = desk
    file.write_text(edited(PIG, CRASH))
    assert roll(server)["detail"] == f"pig.py, line {LINE}: KeyError: 's3cr3t'"
    assert "KeyError('s3cr3t')" in server.output


def test_a_file_that_does_not_load_is_shown_until_it_is_mended(desk):
    file, server = desk
    file.write_text(edited(PIG, (DIE, "    number = = 1\n")))
    for _ in range(2):
        detail = call(server, "/v1/games")["detail"]
        assert "SyntaxError" in detail and f"line {LINE}" in detail
    file.write_text(PIG.read_text())
    assert roll(server)["state"]["at_stake"] == 4


def test_without_reload_the_game_and_its_line_are_named_but_its_message_is_kept_back(tmp_path):
    (file := tmp_path / "pig.py").write_text(edited(PIG, CRASH))
    with referee_server("--game", file) as server:
        opened = call(server, "/v1/sessions", {"seed": "1"})
        session, token = opened["session"]["id"], opened["host_token"]
        call(server, "/v1/games/pig/new", {"session": session, "client_seed": "ours"}, token)
        in_session = call(server, "/v1/games/pig/adjudicate", {"session": session, "step": 0, "action": ROLL}, token)
        for problem, code in ((roll(server), "impossible-state"), (in_session, "internal-error")):
            assert (problem["code"], f"KeyError at pig.py, line {LINE}." in problem["detail"]) == (code, True)
            assert "s3cr3t" not in str(problem) + server.output
