"""Bad input gets its own problem, naming the place."""

import pytest

from tests.contract import assert_fits_spec

DRAW = {"player": "red", "type": "draw"}


@pytest.fixture
def state(client):
    return client.post("/v1/games/candyland/new").json["state"]


def refusal(client, route, status, code, **request):
    response = client.post(f"/v1/games/candyland/{route}", **request)
    assert (response.status_code, response.json["status"], response.json["code"]) == (status, status, code)
    assert_fits_spec(response)
    return response.json


@pytest.mark.parametrize(
    ("body", "place"),
    [
        (b'{"players":\n  ["red",]}', "line 2, column"),
        (b'{"seed": "a"} {"seed": "b"}', "line 1, column 15"),
        (b" ", "where it ends"),
        (b"```json\n{}\n```", 'reads "```json"'),
        (b'{"players": ["red", ]}', "no comma after the last item"),
        (b"'{seed:a}'", """reads "'{seed:a}'"""),
        (b"{'seed': 'a'}", "double quotes"),
        ("{\u201cseed\u201d: 1}".encode(), 'column 2, where it reads "\u201cseed'),
        ('{\u00a0"seed": 1}'.encode(), r"\u00a0"),
        (b'{"seed": 1 // mine\n}', "// mine"),
        (b"seed=a&board=1984", "seed=a&board"),
        (b'{"seed": "caf\xe9"}', "Byte 13"),
        (b'{"options": {"finish": "exact", "finish": "exact"}}', "/options/finish"),
        (b'{"seed": "a", "seed": "\\u003a"}', "/seed"),
        (b'{"seed": "a", "s\\u0065ed": "b"}', "/seed"),
        (b'{"rolls": [1, NaN]}', "/rolls/1"),
        (b'{"rolls": [1e999]}', "/rolls/0"),
        (b'{"rolls": [' + b"9" * 5000 + b"]}", "digits"),
        (b'{"players": ["\\ud800"]}', "/players/0"),
        (b'{"players": ["\xed\xa0\x80"]}', "Byte 14"),
        (b'{"setup": {"\\udc00": 1}}', "/setup"),
        (b"[" * 100_000, "nested"),
        (b"[" * 5000 + b"]" * 5000, "nested"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_text_that_is_not_one_clear_document(client, body, place):
    assert place in refusal(client, "new", 400, "malformed-json", data=body)["detail"]


@pytest.mark.parametrize(
    ("body", "pointer", "says"),
    [
        ([1], "", "an object"),
        ('{"seed": "a"}', "", "encoded once too often"),
        ({"options": {"units_per_player": 3.5}}, "/options/units_per_player", "whole number, not 3.5"),
        ({"options": {"units_per_player": True}}, "/options/units_per_player", "whole number, not true"),
        ({"options": {"units_per_player": "3"}}, "/options/units_per_player", 'whole number, not "3"'),
        ({"options": {"units_per_player": 5}}, "/options/units_per_player", "1 to 4"),
        ({"options": {"finnish": "exact"}}, "/options/finnish", 'Did you mean "finish"?'),
        ({"options": {"finish": "exatc"}}, "/options/finish", 'Did you mean "exact"?'),
        ({"a/b~": 1}, "/a~1b~0", "Unknown field"),
        ({"players": "red"}, "/players", "a list"),
        ({"players": ["red", None]}, "/players/1", "null"),
        ({"players": ["red\n"]}, "/players/0", "control characters"),
        ({"players": [""]}, "/players/0", "Too few characters"),
        ({"players": ["a"] * 17}, "/players", "the most is 16"),
        ({"board": 19.84}, "/board", "in quotes"),
        ({"rolls": [1.5]}, "/rolls/0", "whole number or text"),
        ({"seed": "a", "rolls": []}, "/rolls", "not both"),
        ({"client_seed": "a"}, "/client_seed", "without seed"),
    ],
)
def test_a_body_that_does_not_fit(client, body, pointer, says):
    [error] = refusal(client, "new", 422, "invalid-request", json=body)["errors"]
    assert error["pointer"] == pointer
    assert says in error["detail"]


def test_faults_are_reported_together(client, state):
    state["units"][1]["space"] = "far"
    problem = refusal(client, "adjudicate", 422, "invalid-request", json={"state": state, "action": {"type": "drw"}})
    assert [error["pointer"] for error in problem["errors"]] == ["/state/units/1/space", "/action/type"]


def test_a_flood_of_faults_gets_a_short_reply(client):
    problem = refusal(client, "new", 422, "invalid-request", json={"x" * 500 + str(n): 0 for n in range(1000)})
    assert len(str(problem)) < 10_000


def test_a_state_is_required(client):
    problem = refusal(client, "adjudicate", 422, "invalid-request", json={"action": DRAW})
    assert problem["errors"][0]["pointer"] == "/state"


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"turn": "green"}, "/state/turn"),
        ({"players": ["red", "red"]}, "/state/players/1"),
        ({"players": []}, "/state/players"),
        ({"deck": ["molasses-swamp", "molasses-swamp"]}, "/state/deck/0"),
        ({"deck": ["red", "joker"]}, "/state/deck/1"),
        ({"units": []}, "/state/units"),
        ({"pending": "red"}, "/state/pending"),
        ({"board": "1999"}, "/state/board"),
        ({"board": "custom"}, "/state/components"),
    ],
)
def test_a_state_that_no_game_could_have(client, state, change, pointer):
    problem = refusal(client, "adjudicate", 409, "impossible-state", json={"state": state | change, "action": DRAW})
    assert problem["pointer"] == pointer
    assert pointer in problem["detail"]


def test_a_state_of_another_game_or_version(client, state):
    other = client.post("/v1/games/chopper/new").json["state"]
    refusal(client, "view", 409, "wrong-game", json={"state": other})
    refusal(client, "view", 409, "unsupported-version", json={"state": state | {"version": 2, "novelty": 1}})
    refusal(client, "new", 409, "unsupported-version", json={"components": {"version": 2}})


def test_a_body_past_the_limit(client):
    refusal(client, "new", 413, "too-large", data=b"{}" + b" " * (2**20 - 1))
    assert client.post("/v1/games/candyland/new", data=b"{}" + b" " * (2**20 - 2)).status_code == 200


def test_a_shot_from_out_of_range_cites_the_rule_and_both_distances(client):
    state = client.post("/v1/games/chopper/new").json["state"]
    action = {"player": "blue", "type": "shoot", "figure": "dutch"}
    response = client.post("/v1/games/chopper/adjudicate", json={"state": state, "action": action})
    assert (response.status_code, response.json["code"]) == (409, "illegal-action")
    assert response.json["rule"] == "chopper.ranged.range"
    # Dutch starts on (6, 9) and the Predator on (4, 5).
    assert response.json["detail"] == "The Predator is 6 hexes away; Dutch reaches 4."


def test_what_is_not_there(client):
    assert 'Did you mean "chopper"?' in client.get("/v1/games/choper/rules").json["detail"]
    for path in ("/v1/games/choper/rules", "/v2", "/v1//games", "/docs/app.py", "/v1/games/chopper/components?board=x"):
        assert (client.get(path).status_code, client.get(path).json["code"]) == (404, "not-found")
    response = client.get("/v1/games/chopper/new")
    assert (response.status_code, response.json["code"]) == (405, "method-not-allowed")
    assert "POST" in response.headers["Allow"]


@pytest.mark.parametrize("query", ["borad=large", "Board=large", "x&amp;board=large", "board=small&board=large"])
def test_a_query_that_could_be_misread(client, query):
    assert client.get(f"/v1/games/chopper/components?{query}").json["code"] == "invalid-request"


def test_a_bug_shows_no_trace(client, monkeypatch):
    def broken(*arguments):
        raise ZeroDivisionError("an inner detail")

    monkeypatch.setattr("tabletop_referee.engine.referee.start", broken)
    assert "inner" not in str(refusal(client, "new", 500, "internal-error"))
