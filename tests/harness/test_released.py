"""What users have stored keeps opening. The files in released/ are never edited: a new format adds its own."""

import copy
import hashlib
import json
from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parent / "released").glob("*.json"))


def blue_draws_red(state):
    """From 102, the next red space is 109."""
    state["units"][1]["space"], state["turn"] = 109, "red"
    state["deck"].remove("red")
    return ["red"]


def blain_moves(state):
    state["figures"][2]["at"] = "D6"
    state |= {"spent": ["shoot", "move"], "moved_from": "G8"}
    return []


def the_last_hamster_turns(state):
    """Both facings are carried out, and the next turn begins."""
    state["hamsters"][0] |= {"facing": "north-west", "acceleration": 0}
    state["hamsters"][1] |= {"facing": "south-east"}
    state |= {"turn": 8, "phase": "program"}
    del state["answers"]
    return []


def blue_takes_its_second_step(state):
    """No Hirogen is next to B5, so the turn ends without a coin."""
    state["pieces"][2]["at"] = "B5"
    state |= {"turn": "green", "moves_left": 2}
    return []


def a_spawn_scuttles(state):
    state["characters"][5] |= {"at": "G2", "actions": 1}
    return []


# Each changes a stored state as its stored action must, and returns the rolls that the action takes.
WHAT_FOLLOWS = {
    "candyland": blue_draws_red,
    "chopper": blain_moves,
    "hamsters": the_last_hamster_turns,
    "hirogen": blue_takes_its_second_step,
    "xenohunters": a_spawn_scuttles,
}


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def stored(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_a_stored_state_opens_whole_and_plays_on(client, stored):
    state, route = stored["state"], f"/v1/games/{stored['state']['game']}"
    assert client.post(f"{route}/batch", json={"state": state, "actions": []}).json["state"] == state
    expected = copy.deepcopy(state) | {"step": state["step"] + 1}
    rolls = WHAT_FOLLOWS[state["game"]](expected)
    result = client.post(f"{route}/adjudicate", json={"state": state, "action": stored["action"], "rolls": rolls})
    assert result.json["state"] == expected


def test_stored_components_open_whole(client, stored):
    result = client.post(f"/v1/games/{stored['state']['game']}/new", json={"components": stored["components"]}).json
    assert result["state"]["components"] == stored["components"]


def test_a_released_board_is_unchanged_since_states_only_name_it(client, stored):
    for board, digest in stored["boards"].items():
        components = client.get(f"/v1/games/{stored['state']['game']}/components?board={board}").json["components"]
        del components["name"], components["source"]
        assert hashlib.sha256(json.dumps(components, sort_keys=True).encode()).hexdigest().startswith(digest), board
