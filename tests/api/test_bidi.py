"""No user's text can reverse the line that it is shown in, and Hebrew and Arabic stay as they are."""

import json

import pytest

from tabletop_referee.registry import GAMES
from tests.playing import new_state
from tests.sessions.tables import ok

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
EVE = "eve\u202e"


@pytest.mark.parametrize("control", CONTROLS, ids=ascii)
def test_a_new_name_may_hold_no_control(client, control):
    problem = client.post("/v1/games/candyland/new", json={"players": ["ann", f"eve{control}"]}).json
    assert (problem["pointer"], f"U+{ord(control):X}" in problem["detail"]) == ("/players/1", True)


def test_hebrew_and_arabic_stay(client):
    players = ["\u05d3\u05d5\u05d3\u200f", "\u0644\u064a\u0644\u0649"]
    state = ok(client.post("/v1/games/candyland/new", json={"players": players}))["state"]
    body = {"state": state, "action": {"type": "draw", "player": players[0]}}
    assert state["players"] == players
    assert players[0] in ok(client.post("/v1/games/candyland/adjudicate", json=body))["events"][0]["text"]


def test_components_and_a_label_lose_their_controls(session_client):
    components = session_client.get("/v1/games/chopper/components").json["components"]
    components["name"] = components["sheets"][0]["name"] = EVE
    kept = ok(session_client.post("/v1/games/chopper/new", json={"components": components}))["state"]["components"]
    assert kept["name"] == kept["sheets"][0]["name"] == "eve"
    assert ok(session_client.post("/v1/sessions", json={"label": EVE}), 201)["session"]["label"] == "eve"


def texts_in(value):
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from texts_in(member)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_name_opens_unchanged_and_reverses_no_sentence(client, game):
    def post(route, **body):
        return client.post(f"/v1/games/{game}/{route}", json={"state": state} | body).json

    stored = json.dumps(new_state(game, players=["ann", "bob", "cy"][: max(2, GAMES[game].players[0])]))
    state = json.loads(stored.replace('"ann"', '"ann\\u202e"').replace('"bob"', '"bob\\u2067"'))
    result = post("batch", actions=[], include=["actions"])
    assert result["state"] == state
    action = result["actions"][0]
    resign = {"type": "resign", "player": action["player"]}
    replies = [post("adjudicate", action=each, include=["views", "pieces"]) for each in (action, resign)]
    replies += [post("batch", actions=[resign, resign]), post("guide", player=action["player"]), post("layout")]
    replies += [post("actions", player=action["player"], describe=True), post("odds", action=action)]
    sentences = {text for text in texts_in(replies) if text not in state["players"]}
    assert any("ann" in text or "bob" in text for text in sentences)
    assert [text for text in sentences if set(text) & set(CONTROLS)] == []
