"""`referee vectors` and `referee record`."""

import json
from functools import cache

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.clients import in_process
from tabletop_referee.testing.expectations import Place, Reader
from tabletop_referee.testing.scene import Scene
from tabletop_referee.testing.vocabulary import vocabulary_of
from tests.servers import ROOT

GOLDEN = ROOT / "tests/golden"


def referee(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@cache
def vectors(*arguments):
    return [json.loads(line) for line in referee("vectors", *arguments).stdout.splitlines()]


def test_a_vector_is_one_plain_request_for_one_action():
    turns = [vector for vector in vectors("candyland") if vector["name"].startswith("Turns go round in seat order: a")]
    assert [len(vector["request"]["rolls"]) for vector in turns] == [1, 1, 1]
    assert [vector["request"]["state"] for vector in turns[1:]] == [vector["reply"]["state"] for vector in turns[:2]]
    assert {(vector["route"], vector["status"]) for vector in turns} == {("/v1/games/candyland/adjudicate", 200)}


def test_vectors_cover_every_rule_and_need_no_seed(client):
    assert {rule for vector in vectors("candyland") for rule in vector["rules"]} == set(GAMES["candyland"].rules)
    for vector in vectors("candyland"):
        assert "seed" not in vector["request"]
        response = client.post(vector["route"], json=vector["request"])
        assert (response.status_code, response.json) == (vector["status"], vector["reply"])


def test_vectors_refuse_a_version_that_there_is_not():
    result = referee("vectors", "candyland", "--rules-version", 9)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no rules version 9" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_version_s_vectors_keep_to_it_and_a_case_may_forbid_any_of_their_events(game):
    """An event that does happen must never be called impossible: its model's types have to be true."""
    vocabulary = vocabulary_of(game.id, in_process())
    for version in game.rules_versions:
        for vector in vectors(game.id, "--rules-version", version):
            if "state" not in vector["reply"]:
                continue
            if vector["route"].endswith("/new"):
                assert vector["reply"]["rules_version"] == version
            state = vector["reply"]["state"]
            table = {name: state[name] for name in ("board", "players", "options", "components") if name in state}
            opening = in_process()(f"/v1/games/{game.id}/new", table | {"seed": "any"}).body.get("state", state)
            reader = Reader(Scene(vocabulary, [opening, vector["request"].get("state", state), state]), unwanted=True)
            for event in vector["reply"]["events"]:
                reader.read(event, vocabulary.event, Place(event["type"]))
            assert not reader.faults, vector["name"]


@pytest.mark.parametrize(
    "export",
    [*GOLDEN.glob("*/export.json"), ROOT / "tests/sessions/samples/export-v1.json"],
    ids=lambda path: path.parent.name,
)
def test_a_recorded_game_passes_as_a_case(export, tmp_path):
    (tmp_path / "played.yaml").write_text(referee("record", export).stdout)
    result = referee("test", tmp_path / "played.yaml")
    assert result.exit_code == 0, result.output


def test_a_recorded_game_holds_each_action_and_can_fail(tmp_path):
    export = GOLDEN / "candyland/export.json"
    file = YAML(typ="safe").load(referee("record", export).stdout)
    actions = [entry["input"] for entry in json.loads(export.read_text())["entries"] if entry["kind"] == "action"]
    assert [action for case in file["cases"] for action in case.get("when", ())] == actions
    next(event for event in file["cases"][-1]["events"] if event["type"] == "moved")["to"] += 1
    (tmp_path / "played.json").write_text(json.dumps(file))
    assert referee("test", tmp_path / "played.json").exit_code == 1


@pytest.mark.parametrize(("game", "results"), [("candyland", ["red", "blue"]), ("chopper", ["1", "6"])])
def test_a_recorded_game_that_goes_astray_names_the_first_step_that_differs(tmp_path, game, results):
    export = GOLDEN / game / "export.json"
    file = YAML(typ="safe").load(referee("record", export).stdout)
    step = next(entry["step"] for entry in json.loads(export.read_text())["entries"][1:] if entry["rolls"])
    case = file["cases"][1]
    case["rolls"][0] = next(other for other in results if other != case["rolls"][0])
    (tmp_path / "played.json").write_text(json.dumps(file | {"cases": [case]}))
    output = referee("test", tmp_path / "played.json").output
    assert f"The game first differs at step {step} " in output
    assert "expected: " in output and "actual: " in output and len(output.splitlines()) < 16


def test_an_export_that_does_not_hold_is_not_recorded(tmp_path):
    export = json.loads((GOLDEN / "candyland/export.json").read_text())
    del export["entries"][2]
    (tmp_path / "cut.json").write_text(json.dumps(export))
    result = referee("record", tmp_path / "cut.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "does not hold at step 2. Step 3 stands where step 2 belongs" in result.stderr
