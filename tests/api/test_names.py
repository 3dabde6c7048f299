"""A name that looks the same is the same player, and a stored game keeps whatever names it has."""

import json

import msgspec
import pytest

from tabletop_referee import Impossible, Match
from tabletop_referee.registry import GAMES
from tests.kit.examples import HEARTS, PIG, declared_in, edited
from tests.sessions.tables import HOST, Table, ok

ZOE, ZOE_IN_PARTS = "Zo\u00eb", "Zoe\u0308"
SPELLINGS = [
    ("ann", "ann "),
    ("ann", " ann"),
    ("ann", "ann\u00a0"),
    ("ann", "\ufeffann"),
    ("ann", "a\u200bnn"),
    ("ann", "\u202aann\u202c"),
    ("ann", "\uff41\uff4e\uff4e"),
    ("ann lee", "ann  lee"),
    ("ann lee", "ann\u3000lee"),
    ("o'neil", "o\u2019neil"),
    ("\u2764", "\u2764\ufe0f"),
    ("\ud55c", "\u1112\u1161\u11ab"),
    (ZOE, ZOE_IN_PARTS),
    (ZOE_IN_PARTS, ZOE),
]


def post(client, game, route, **body):
    return client.post(f"/v1/games/{game}/{route}", json=body)


def renamed(data, old, new):
    return json.loads(json.dumps(data).replace(json.dumps(old), json.dumps(new)))


@pytest.mark.parametrize(("one", "other"), SPELLINGS, ids=ascii)
def test_two_spellings_are_one_player(client, one, other):
    problem = post(client, "candyland", "new", players=[one, other]).json
    assert (problem["code"], problem["pointer"]) == ("impossible-state", "/players/1")
    assert ascii(other) in problem["detail"]

    state = ok(post(client, "candyland", "new", players=[one, "bob"]))["state"]
    played = ok(post(client, "candyland", "adjudicate", state=state, action={"player": other, "type": "draw"}))
    assert played["state"]["players"] == [one, "bob"]
    assert played["events"][0]["player"] == one


@pytest.mark.parametrize("name", [" ", "\u00a0\u3000", "\u200b", "\u3164", "\u2800", "\ufe0f"], ids=ascii)
def test_a_name_must_show(client, name):
    problem = post(client, "hirogen", "new", players=["ann", name, "bob"]).json
    assert (problem["code"], problem["pointer"]) == ("impossible-state", "/players/1")


def test_names_that_look_different_are_different(client):
    scotland, wales = (
        "\U0001f3f4" + "".join(chr(0xE0000 + ord(c)) for c in f"gb{land}\x7f") for land in ("sct", "wls")
    )
    for players in (["ann", "Ann"], ["Zoe", ZOE], ["ann lee", "annlee"], [scotland, wales]):
        assert ok(post(client, "candyland", "new", players=players))["state"]["players"] == players


@pytest.mark.parametrize("game", [pytest.param(game, marks=[pytest.mark.slow] * (game != "chopper")) for game in GAMES])
def test_every_route_finds_the_player(client, game):
    players = [f"{ZOE} {number}" for number in (1, 2, 3)]
    started = ok(post(client, game, "new", players=players, seed="a", include=["actions"]))
    state, action = started["state"], started["actions"][-1]
    player = action["player"]
    bodies = {
        "adjudicate": {"action": action, "seed": "a"},
        "batch": {"actions": [action], "seed": "a"},
        "check": {"action": action},
        "odds": {"action": action},
        "suggest": {"player": player, "seed": "a", "bot": "random"},
        **{route: {"player": player} for route in ("actions", "view", "render")},
    }
    for route, body in bodies.items():
        expected = post(client, game, route, state=state, **body)
        assert expected.status_code == 200, route
        other = renamed(body, player, player.replace(ZOE, ZOE_IN_PARTS) + " ")
        assert post(client, game, route, state=state, **other).data == expected.data, route


def test_a_set_up_and_an_edited_state_find_the_player(client):
    state = ok(post(client, "xenohunters", "new", players=["bob", ZOE], setup={"alien": ZOE_IN_PARTS}))["state"]
    assert next(each["player"] for each in state["characters"] if each["id"] == "alien") == ZOE

    state = ok(post(client, "candyland", "new", players=["bob", ZOE]))["state"]
    assert ok(post(client, "candyland", "view", state=state | {"turn": ZOE_IN_PARTS}))["view"]["turn"] == ZOE


def test_a_dict_s_key_finds_the_player():
    hearts = declared_in(edited(HEARTS))
    state = msgspec.to_builtins(hearts.new([ZOE, "bob", "cy", "dee"]).state)
    match = Match.from_state(hearts, state | {"hands": renamed(state["hands"], ZOE, ZOE_IN_PARTS)})
    assert len(match.state.hands[ZOE]) == 13
    with pytest.raises(Impossible, match="/state/hands/Zoe: Zoe is not in this game"):
        Match.from_state(hearts, state | {"hands": renamed(state["hands"], ZOE, "Zoe")})


def test_the_key_of_a_public_dict_does_too():
    pig = declared_in(edited(PIG))
    state = msgspec.to_builtins(pig.new([ZOE, "bob"]).state) | {"scores": {ZOE_IN_PARTS: 3, "bob": 0}}
    assert Match.from_state(pig, state).state.scores == {ZOE: 3, "bob": 0}


def test_a_seat_s_token_serves_any_spelling_of_its_own_name_alone(session_client):
    table = Table(session_client, "candyland", players=[ZOE, "bob"])
    draw = {"player": ZOE_IN_PARTS, "type": "draw"}
    assert table.propose(draw, by="bob").status_code == 403
    table.act(draw, by=ZOE)
    assert table.log()[1]["input"]["player"] == ZOE


@pytest.mark.parametrize(("one", "other"), [("ann", "ann "), (ZOE, ZOE_IN_PARTS), (" ", "\u00a0")], ids=ascii)
def test_a_stored_state_keeps_its_seats_apart(client, one, other):
    state = ok(post(client, "candyland", "new"))["state"]
    state = renamed(renamed(state, "red", one), "blue", other) | {"deck": state["deck"]}
    first, second = ({"player": player, "type": "draw"} for player in (one, other))
    assert post(client, "candyland", "check", state=state, action=second).json["rule"] == "candyland.turn.order"
    assert ok(post(client, "candyland", "batch", state=state, actions=[first], rolls=["green"]))["to_act"] == [other]
    # A third spelling could be either.
    third = {"player": one + "  ", "type": "draw"}
    assert "not in this game" in post(client, "candyland", "check", state=state, action=third).json["detail"]


def test_a_stored_session_with_such_names_plays_on_and_verifies(session_client, monkeypatch):
    players = ["ann", "ann ", " "]
    with monkeypatch.context() as first_release:
        first_release.setattr("tabletop_referee.api.play.require_tellable", lambda *_: None)
        table = Table(session_client, "candyland", players=players, seed="a")
    assert ok(table.post("new", HOST, players=players, client_seed="table"))["seats"] == table.started["seats"]
    assert table.propose({"player": "ann", "type": "draw"}, by="ann ").status_code == 403
    table.play(3)
    assert [entry["by"] for entry in table.log()[1:]] == players
    assert table.verify()["valid"]
