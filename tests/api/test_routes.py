"""The stateless routes, on games whose results can be worked out by hand."""

import pytest

from tabletop_referee.registry import GAMES
from tests.contract import assert_fits_spec

RED, BLUE = ({"player": player, "type": "draw"} for player in ("red", "blue"))


@pytest.fixture
def post(client):
    def post(route, game="candyland", **body):
        response = client.post(f"/v1/games/{game}/{route}", json=body)
        assert_fits_spec(response)
        return response.json

    return post


def test_the_list_of_games(client):
    response = client.get("/v1/games")
    assert_fits_spec(response)
    candyland = next(game for game in response.json["games"] if game["id"] == "candyland")
    assert (candyland["min_players"], candyland["max_players"]) == (1, 4)
    assert candyland["boards"] == ["rulebook", "1962", "1984", "2004"]
    options = {option["name"]: option for option in candyland["options"]}
    assert (options["finish"]["default"], set(options["finish"]["values"])) == ("overshoot", {"overshoot", "exact"})
    assert (options["units_per_player"]["minimum"], options["units_per_player"]["maximum"]) == (1, 4)
    assert {"type": "move", "fields": ["unit", "to"], "required": ["unit"]} in candyland["action_types"]
    assert {"heuristic", "random"} <= set(candyland["bots"])
    assert [game["id"] for game in response.json["games"] if game["has_campaign"]] == ["xenohunters"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_fetched_components_start_the_same_game(client, post, game):
    assert_fits_spec(client.get(f"/v1/games/{game.id}/rules"))
    for board in game.boards.names:
        response = client.get(f"/v1/games/{game.id}/components?board={board}")
        assert_fits_spec(response)
        built_in = post("new", game.id, board=board, seed="s")["state"]
        custom = post("new", game.id, seed="s", **response.json)["state"]
        assert "components" not in built_in
        assert custom == built_in | {"board": "custom"} | response.json


@pytest.mark.parametrize(
    ("place", "value", "says"),
    [
        ("/track/3/shortcut", 2, "forward"),
        ("/track/3/shortcut", 500, "up to 134"),
        ("/track/3/shortcut", 48, "sticky"),
        ("/track/3/shortcut", 5, "another shortcut"),
        ("/track/8/sticky", "one-turn", "colour"),
        ("/track/20/name", "plumpy", "twice"),
        ("/deck/0/terrain", "black", "No space"),
        ("/deck/12/name", "nowhere", "No space is named nowhere"),
    ],
)
def test_senseless_components_get_the_place_and_the_reason(client, post, place, value, says):
    components = client.get("/v1/games/candyland/components?board=1984").json["components"]
    _, part, index, field = place.split("/")
    components[part][int(index)][field] = value
    problem = post("new", components=components)
    assert (problem["code"], problem["pointer"]) == ("impossible-state", f"/components{place}")
    assert says in problem["detail"]


def test_real_cards_are_asked_for_one_at_a_time(post):
    state = post("new")["state"] | {"deck": ["double-red", "blue", "blue"]}
    needed = post("adjudicate", state=state, action=RED, rolls=[])
    assert (needed["code"], needed["roll"]["kind"]) == ("rolls-needed", "card")
    assert (needed["roll"]["choices"], needed["roll"]["counts"]) == (["blue", "double-red"], [2, 1])
    [roll] = post("adjudicate", state=state, action=RED, rolls=["Double-Red"])["rolls"]
    assert (roll["number"], roll["sides"], roll["result"]) == (3, 3, "double-red")
    for rolls, pointer in ((["green"], "/rolls/0"), (["blue", "blue"], "/rolls/1")):
        problem = post("adjudicate", state=state, action=RED, rolls=rolls)
        assert (problem["code"], problem["pointer"]) == ("rolls-mismatch", pointer)


def test_without_a_seed_the_cards_vary(post):
    state = post("new")["state"]
    assert len({post("adjudicate", state=state, action=RED)["rolls"][0]["number"] for _ in range(12)}) > 1


def test_a_batch_is_its_actions_one_by_one(post):
    state, seeds = post("new")["state"], {"seed": "s", "client_seed": "c"}
    first = post("adjudicate", state=state, action=RED, **seeds)
    second = post("adjudicate", state=first["state"], action=BLUE, **seeds)
    joined = {name: first[name] + second[name] for name in ("events", "rolls")}
    assert post("batch", state=state, actions=[RED, BLUE], **seeds) == second | joined
    assert second["state"]["step"] == 2


def test_a_batch_stops_at_its_first_problem(post):
    problem = post("batch", state=post("new")["state"], actions=[RED, BLUE, BLUE, BLUE])
    assert (problem["index"], problem["rule"]) == (2, "candyland.turn.order")


def test_check_answers_as_adjudicate_would(post):
    state = post("new")["state"]
    assert post("check", state=state, action=RED) == {"legal": True}
    assert post("check", state=state, action=BLUE) == post("adjudicate", state=state, action=BLUE)


def test_actions_are_filtered_and_paged(post):
    state = post("new", options={"units_per_player": 3})["state"]
    state = post("adjudicate", state=state, action=RED, rolls=["red"])["state"]
    first = post("actions", state=state, player="red", limit=2)
    last = post("actions", state=state, player="red", limit=1, after=first["next_after"])
    assert [action["unit"] for action in first["actions"] + last["actions"]] == [1, 2, 3]
    assert "next_after" not in last
    assert post("actions", state=state, player="red", type="draw") == {"actions": [], "types": ["move"]}
    assert post("actions", state=state, player="blue") == {"actions": [], "types": []}
    assert post("actions", state=state, player="red", type="moev")["code"] == "invalid-request"
    assert post("actions", state=state, player="green")["code"] == "illegal-action"


def test_include_saves_the_next_calls(post):
    result = post("adjudicate", state=post("new")["state"], action=RED, include=["actions", "views"])
    assert result["actions"] == [BLUE]
    seen = {"view": result["state"], "events": result["events"], "rolls": result["rolls"]}
    assert result["views"] == [{"player": "red"} | seen, {"player": "blue"} | seen]


def test_a_cut_list_of_actions_says_so(post, monkeypatch):
    monkeypatch.setattr("tabletop_referee.results.PAGE_SIZE", 3)
    for units, cut in ((3, None), (4, True)):
        state = post("new", options={"units_per_player": units})["state"]
        result = post("adjudicate", state=state, action=RED, include=["actions"])
        assert (len(result["actions"]), result.get("actions_truncated")) == (3, cut)


def test_the_page_is_served_under_its_policy_and_nothing_beside_it_is(client):
    with client.get("/") as page, client.get("/web/main.js") as script:
        assert (page.mimetype, script.mimetype) == ("text/html", "text/javascript")
        assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert client.get("/web/..%2Fsettings.py").json["code"] == "not-found"
