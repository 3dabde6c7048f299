"""The odds route, against hand calculations."""

from fractions import Fraction
from itertools import pairwise

import pytest

from tabletop_referee.registry import GAMES
from tabletop_referee.testing.merging import merged
from tests.contract import assert_fits_spec
from tests.playing import as_data, new_state, playout
from tests.sessions.tables import HOST, Table, refusal


def scene(game, given, **new):
    return merged(new_state(game, **new), given)


def ask(client, state, action):
    response = client.post(f"/v1/games/{state['game']}/odds", json={"state": state, "action": action})
    assert_fits_spec(response)
    return response


def odds_by(feature, response):
    """Each outcome must differ in the feature, so this also shows that equal states were merged."""
    assert response.status_code == 200, response.json
    outcomes = response.json["outcomes"]
    found = {feature(outcome["state"]): outcome["probability"] for outcome in outcomes}
    assert len(found) == len(outcomes)
    return found


def wounds_of(*names):
    return lambda state: tuple(next(f["wounds"] for f in state["figures"] if f["id"] == name) for name in names)


def jungle(**places):
    figures = [{"id": name, "at": at} for name, at in places.items()]
    components = as_data(GAMES["chopper"].boards.components("small"))
    # The figures that the calculations below rest on.
    sheets = [
        {"id": "dutch", "melee": 5},
        {"id": "blain", "weapon": {"accuracy": 5, "range": 3}},
        {"id": "predator", "melee": 2},
    ]
    return scene("chopper", {"figures": figures}, components=merged(components, {"sheets": sheets}))


def test_a_melee_and_its_counter(client):
    # In jungle nothing modifies either die: Dutch hits on 5+ (1/3), and the Predator strikes back on 2+ (5/6).
    response = ask(client, jungle(dutch="A5", predator="A5"), {"player": "blue", "type": "melee"})
    assert odds_by(wounds_of("predator", "dutch"), response) == {
        (0, 1): "5/9",
        (1, 1): "5/18",
        (0, 0): "1/9",
        (1, 0): "1/18",
    }


def test_a_splash_that_may_miss_and_hit_a_friend(client):
    # Blain hits on 5+ (1/3). After a miss (2/3), a 1 or 2 (1/3) wounds Billy.
    state = jungle(blain="B5", billy="A5", predator="A5") | {"turn": "blain"}
    response = ask(client, state, {"player": "blue", "type": "shoot"})
    assert odds_by(wounds_of("predator", "billy"), response) == {(0, 0): "4/9", (1, 0): "1/3", (0, 1): "2/9"}


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [([], {"A1": "1/2", "D4": "1/2"}), (["blue"], {"A1": "7/8", "D4": "1/8"})],
)
def test_a_hirogen_flips_one_coin_or_three_on_blue(client, blocks, expected):
    objects = [{"id": "hirogen-1", "kind": "hirogen", "quadrant": 1, "at": "E4"}]
    objects += [{"id": f"{kind}-1", "kind": kind, "quadrant": 1, "at": "D4"} for kind in blocks]
    state = scene("hirogen", {"pieces": [{"id": 1, "at": "D4"}], "objects": {"exactly": objects}})
    response = ask(client, state, {"player": "red", "type": "pass"})
    assert odds_by(lambda after: after["pieces"][0]["at"], response) == expected


def test_cards_count_by_their_copies_and_the_likeliest_stands_for_its_outcome(client):
    components = {
        "track": [{"terrain": "red"}, {"terrain": "blue", "name": "well"}, {"terrain": "red"}, {"terrain": "blue"}],
        "deck": [{"name": "well", "copies": 1}, {"terrain": "red", "copies": 2}, {"terrain": "blue", "copies": 4}],
    }
    state = scene("candyland", {}, components=components, options={"reshuffle": "every-draw"})
    outcomes = ask(client, state, {"player": "red", "type": "draw"}).json["outcomes"]
    assert [(o["probability"], o["state"]["units"][0]["space"], o["rolls"][0]["result"]) for o in outcomes] == [
        ("5/7", 2, "blue"),
        ("2/7", 1, "red"),
    ]


def test_an_action_without_rolls_is_certain(client):
    response = ask(client, scene("chopper", {}), {"player": "blue", "type": "end-turn"})
    assert odds_by(lambda state: state["turn"], response) == {"billy": "1/1"}


def test_an_illegal_action_gets_the_refusal_that_adjudicate_gives(client):
    body = {"state": scene("candyland", {}), "action": {"player": "blue", "type": "draw"}}
    problem = ask(client, **body).json
    assert problem["code"] == "illegal-action"
    assert problem == client.post("/v1/games/candyland/adjudicate", json=body).json


def test_a_reply_that_would_repeat_huge_components_is_refused(client):
    # 200 cards lead to 200 states, each with a track of 40 KB.
    colours = [f"c{number}" for number in range(200)]
    components = {
        "track": [{"terrain": colour} for colour in colours * 10],
        "deck": [{"terrain": colour, "copies": 1} for colour in colours],
    }
    response = ask(client, scene("candyland", {}, components=components), {"player": "red", "type": "draw"})
    assert (response.status_code, response.json["code"]) == (409, "too-complex")
    assert "bytes" in response.json["detail"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_odds_sum_to_one_and_each_outcome_is_what_adjudicate_gives_for_its_rolls(client, game):
    steps = list(playout(game, steps=150, skill=0.7))
    turns = sorted(pairwise(steps), key=lambda pair: -len(pair[1].rolls))[:8]
    for before, after in turns:
        body = as_data({"state": before.position.state, "action": after.action})
        outcomes = client.post(f"/v1/games/{game.id}/odds", json=body).json["outcomes"]
        assert sum(Fraction(outcome["probability"]) for outcome in outcomes) == 1
        assert [outcome["state"] for outcome in outcomes].count(as_data(after.position.state)) == 1
        for outcome in outcomes[:3]:
            rolls = [roll["result"] for roll in outcome["rolls"]]
            result = client.post(f"/v1/games/{game.id}/adjudicate", json=body | {"rolls": rolls}).json
            for event in (*result["events"], *outcome["events"]):
                del event["text"]
            assert all(result[name] == outcome[name] for name in outcome if name not in ("probability", "text"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_seat_gets_views_and_only_in_a_game_without_secrets(session_client, game):
    table = Table(session_client, game.id, seed="odds")
    player = table.started["to_act"][0]
    action = table.ask("suggest", player, player=player, seed="odds")["action"]
    states = [outcome["state"] for outcome in table.ask("odds", HOST, action=action)["outcomes"]]
    response = table.post("odds", player, **table.held(player), action=action)
    assert_fits_spec(response)
    if game.has_secrets:
        assert refusal(response) == (403, "forbidden")
    else:
        assert [(o.get("state"), o["view"]) for o in response.json["outcomes"]] == [(None, state) for state in states]
    assert len(table.log()) == 1
    assert table.act(action, by=HOST)["state"] in states


def test_odds_name_what_is_needed_and_why_and_no_die(client):
    # J7 is fortified, and the Predator stands in the clearing on G6.
    reply = ask(client, jungle(dutch="J7"), {"player": "blue", "type": "shoot"}).json
    assert reply["needs"] == [
        "Dutch shoots the Predator, and hits on 4 to 6 "
        "(accuracy 5, +1 for the clearing, +1 for a fortified hex, -1 for Camouflage)."
    ]
    assert {outcome["text"]: outcome["probability"] for outcome in reply["outcomes"]} == {
        "Dutch misses the Predator.": "1/2",
        "Dutch hits the Predator.": "1/2",
    }
    assert all(" the Predator: needs 4 to 6 (accuracy 5, " in each["events"][0]["text"] for each in reply["outcomes"])


def test_an_outcome_tells_only_what_all_its_sequences_share(client):
    # Either Hirogen may be the one that hits: 1/2 + 1/4.
    state = scene("hirogen", {"objects": [{"id": "red-1", "at": "A7"}, {"id": "hirogen-1", "at": "C4"}]})
    state["objects"].append({"id": "hirogen-9", "kind": "hirogen", "quadrant": 1, "at": "C2"})
    state["pieces"][0]["at"] = "C3"
    hit = ask(client, state, {"player": "red", "type": "pass"}).json["outcomes"][0]
    assert hit["probability"] == "3/4"
    assert "sent back from C3 to A1" in hit["text"] and "Hirogen" not in hit["text"]
