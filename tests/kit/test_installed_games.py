"""The two examples, installed as packages beside the built wheel, are served in full."""

import json
import subprocess
import sys

import pytest

from tests.kit.examples import LIARS_DICE, PIG
from tests.servers import ROOT, Referee, environment, free_port
from tests.sessions.tables import HttpClient, Table, ok, refusal

pytestmark = pytest.mark.slow
BOTH = pytest.mark.parametrize("game", ["pig", "liars-dice"])


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("installed"), ROOT / ".tools/uv/bin/uv"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder], check=True)
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--python", folder, ROOT, PIG.parent, LIARS_DICE.parent], check=True
    )
    return folder / "bin/referee"


@pytest.fixture(scope="module")
def client(command, shared_redis):
    port = free_port()
    env = environment(REFEREE_PORT=port, REFEREE_WORKERS=1, REFEREE_REDIS_URL=shared_redis.url)
    env.pop("PYTHONPATH", None)
    with Referee([command, "serve"], command.parent, port, env).running():
        yield HttpClient(port)


def test_the_running_spec_has_both_with_their_descriptions(client):
    spec = ok(client.get("/openapi.json"))
    assert {"/v1/games/pig/adjudicate", "/v1/games/liars-dice/adjudicate"} <= spec["paths"].keys()
    schemas = spec["components"]["schemas"]
    assert schemas["PigState"]["properties"]["at_stake"]["description"] == "What this turn has won so far."
    assert schemas["LiarsDiceView"]["properties"]["cups"] != schemas["LiarsDiceState"]["properties"]["cups"]


@BOTH
def test_a_session_is_played_to_its_end_and_its_export_verifies(client, command, game, tmp_path):
    table = Table(client, game, players=["ann", "bob", "cy"])
    table.act(table.ask("suggest", "ann", player="ann")["action"])
    assert table.play()[-1]["winners"]
    (tmp_path / "export.json").write_text(json.dumps(export := table.export()))
    found = ok(client.post("/v1/verify", json=export))
    assert (found["valid"], found["finished"], found["replayed"]) == (True, True, len(export["entries"]) - 1)
    subprocess.run([command, "verify", "export.json"], cwd=tmp_path, check=True)


def test_a_seat_gets_its_own_dice_and_no_others(client):
    result = Table(client, "liars-dice", players=["ann", "bob"]).log("ann")[0]
    assert [roll["seen_by"] for roll in result["rolls"]] == [["ann"]] * 5


def test_pig_has_odds(client):
    state = ok(client.post("/v1/games/pig/new", json={}))["state"]
    odds = ok(client.post("/v1/games/pig/odds", json={"state": state, "action": {"player": "red", "type": "roll"}}))
    assert [outcome["probability"] for outcome in odds["outcomes"]] == ["1/6"] * 6


def test_a_state_that_trips_the_rules_is_no_server_error(client):
    state = ok(client.post("/v1/games/pig/new", json={}))["state"] | {"scores": {}, "at_stake": 5}
    response = client.post(
        "/v1/games/pig/adjudicate", json={"state": state, "action": {"player": "red", "type": "hold"}}
    )
    assert refusal(response) == (409, "impossible-state")


@BOTH
def test_simulate_and_check_know_it_by_its_id(command, game, tmp_path):
    simulate = [command, "simulate", game, "--games", "20", "--bot", "random", "--jobs", "2"]
    assert subprocess.check_output(simulate, cwd=tmp_path, text=True).startswith("20 games of")
    subprocess.run([command, "check", game, "--games", "1"], cwd=tmp_path, check=True)
