"""What users have stored keeps opening. The files in released/ are never edited: a new format adds its own."""

import hashlib
import json
from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parent / "released").glob("*.json"))


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def stored(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_a_stored_state_opens_whole_and_plays_on(client, stored):
    state, route = stored["state"], f"/v1/games/{stored['state']['game']}"
    assert client.post(f"{route}/batch", json={"state": state, "actions": []}).json["state"] == state
    result = client.post(f"{route}/adjudicate", json={"state": state, "action": stored["action"]}).json
    assert result["state"]["step"] == state["step"] + 1


def test_stored_components_open_whole(client, stored):
    result = client.post(f"/v1/games/{stored['state']['game']}/new", json={"components": stored["components"]}).json
    assert result["state"]["components"] == stored["components"]


def test_a_released_board_is_unchanged_since_states_only_name_it(client, stored):
    for board, digest in stored["boards"].items():
        components = client.get(f"/v1/games/{stored['state']['game']}/components?board={board}").json["components"]
        del components["name"], components["source"]
        assert hashlib.sha256(json.dumps(components, sort_keys=True).encode()).hexdigest().startswith(digest), board
