"""`referee validate`."""

import json
import re
from copy import deepcopy
from random import Random

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from tabletop_referee.analysis.validation import faults_in_components, faults_in_state
from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES
from tests.kit.examples import PIG, declared_in, edited, referee
from tests.playing import as_data, new_state

AGAIN = "Run this again"


@pytest.fixture
def validate(tmp_path):
    def run(game, content, name="own.json"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
        result = CliRunner().invoke(main, ["validate", game, str(path)], catch_exceptions=False)
        return result.exit_code, result.stdout.replace(str(path), name)

    return run


def places(output):
    return [(int(line), pointer) for line, pointer in re.findall(r"(?m)^own\.\w+:(\d+): (/\S*):", output)]


def components(game, board=None):
    return as_data(GAMES[game].boards.components(board or GAMES[game].boards.names[0]))


def changed(document, changes):
    document = deepcopy(document)
    for pointer, value in changes.items():
        *path, last = (int(part) if part.isdigit() else part for part in pointer.split("/")[1:])
        holder = document
        for part in path:
            holder = holder[part]
        holder[last] = value(holder[last]) if callable(value) else value
    return document


@pytest.mark.parametrize("game", GAMES)
def test_built_in_boards_and_new_games_have_no_fault(validate, game):
    for board in GAMES[game].boards.names:
        assert faults_in_components(GAMES[game], components(game, board)).faults == []
    assert validate(game, {"state": new_state(game), "events": []}) == (
        0,
        f"own.json: no fault in this state of {GAMES[game].name}.\n",
    )


def test_all_faults_of_shape_come_first_and_then_all_of_sense(validate):
    text = """\
        deck:
        - {terrain: red, copies: 1}
        - {name: castle, copies: 1}
        - {terrain: blue, copies: 1}
        - {terrain: red, count: 2, copies: many}
        track:
        - terrain: red
          shortcut: 9
        - {}
        - terrain: red
          stiky: one-turn
        - name: home
        """
    status, output = validate("candyland", text, "own.yaml")
    assert (status, places(output), AGAIN in output) == (1, [(5, "/deck/3/copies"), (11, "/track/2/stiky")], True)
    status, output = validate("candyland", text.replace("many", "1").replace("stiky", "sticky"), "own.yaml")
    assert status == 1
    assert places(output) == [(3, "/deck/1/name"), (4, "/deck/2/terrain"), (8, "/track/0/shortcut"), (9, "/track/1")]
    assert "No space is named castle. [candyland." in output
    assert "4 faults in these components of Candy Land" in output


def typo(row):
    return re.sub(r"[^ -]", "?", row, count=1)


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("chopper", {"/sheets/0/wound_limit": 6, "/sheets/1/name": " ", "/rows/2": typo, "/rows/4": typo}),
        ("hamsters", {"/rows/0": typo, "/starts/0/0/at": "Z40", "/starts/1/1/at": "Z41", "/tokens": []}),
        ("hirogen", {"/rows/1": typo, "/rows/2": typo, "/supply": lambda supply: supply[:-1]}),
        ("xenohunters", {"/rows/1": typo, "/rows/3": typo, "/hunters/0/id": "egg", "/medals/0/id": "gold"}),
    ],
)
def test_each_fault_planted_in_components_is_found_and_no_other(game, changes):
    findings = faults_in_components(GAMES[game], changed(components(game), changes))
    assert sorted(fault.pointer for fault in findings.faults) == sorted(changes)


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("candyland", {"/units/0/space": 900, "/units/1/player": "zed", "/deck/0": "joker", "/turn": "zed"}),
        ("chopper", {"/figures/0/at": "Z40", "/figures/0/wounds": 9, "/figures/2/id": "zed", "/drops/0": "Z40"}),
        ("chopper", {"/figures/0/at": [], "/claymores_left": 9}),
        ("hamsters", {"/hamsters/0/at": "Z40", "/hamsters/1/at": "Z41", "/tokens/0/at": "Z40", "/turn": 9999}),
        ("hirogen", {"/objects/0/at": "Z9", "/pieces/0/player": "zed", "/pieces/3/at": "Z9", "/moves_left": 0}),
        ("xenohunters", {"/characters/0/at": "Z9", "/characters/0/damage": 90, "/characters/1/actions": 5}),
    ],
)
def test_each_fault_planted_in_a_state_is_found_and_no_other(client, game, changes):
    state = changed(new_state(game), changes)
    faults = faults_in_state(GAMES[game], state).faults
    assert sorted(fault.pointer for fault in faults) == sorted(changes)
    problem = client.post(f"/v1/games/{game}/actions", json={"state": state, "player": "red"}).json
    assert (problem["errors"][0]["pointer"], problem.get("rule")) == (f"/state{faults[0].pointer}", faults[0].rule)


def leaves(value, pointer=""):
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(member, f"{pointer}/{key}")
    else:
        yield pointer, value


@pytest.mark.parametrize("game", GAMES)
def test_it_agrees_with_the_service_on_damaged_states(client, game):
    rng, sound = Random(game), new_state(game)
    of_the_format = ("/game", "/version", "/rules_version")
    pointers, values = zip(*(leaf for leaf in leaves(sound) if not leaf[0].startswith(of_the_format)), strict=True)
    for _ in range(40):
        state = changed(sound, {pointer: rng.choice(values) for pointer in rng.sample(pointers, rng.randint(1, 3))})
        faults = faults_in_state(GAMES[game], state).faults
        problem = client.post(f"/v1/games/{game}/actions", json={"state": state, "player": "red", "limit": 1}).json
        refused = [error["pointer"] for error in problem.get("errors", [])]
        assert refused[:1] == [f"/state{fault.pointer}" for fault in faults[:1]]


def test_a_fault_that_others_depend_on_is_given_alone_with_a_note(validate):
    state = new_state("candyland")
    _, output = validate("candyland", state | {"players": ["red", "red"]})
    assert [pointer for _, pointer in places(output)] == ["/players/1"]
    assert AGAIN in output
    assert AGAIN not in validate("candyland", changed(state, {"/deck/0": "joker"}))[1]


def test_there_is_no_cap_on_faults():
    track = [{"terrain": []}] * 30
    assert len(faults_in_components(GAMES["candyland"], components("candyland") | {"track": track}).faults) == 30


@pytest.mark.parametrize("name", ["own.json", "own.yaml"])
def test_a_fault_in_a_saved_reply_has_its_line(validate, tmp_path, name):
    own = changed(components("candyland"), {"/track/0/shortcut": 777})
    reply = {"state": new_state("candyland") | {"board": "custom", "components": own}}
    if name.endswith("yaml"):
        YAML().dump(reply, tmp_path / name)
        reply = (tmp_path / name).read_text()
    ((line, pointer),) = places(validate("candyland", reply, name)[1])
    assert pointer == "/state/components/track/0/shortcut"
    assert "777" in (tmp_path / name).read_text().splitlines()[line - 1]
    assert places(validate("candyland", {"components": own})[1])[0][1] == "/components/track/0/shortcut"


def test_a_board_at_fault_is_not_kept_for_requests(client):
    own = changed(components("candyland"), {"/track/0/shortcut": 778})
    assert faults_in_state(GAMES["candyland"], new_state("candyland") | {"board": "custom", "components": own}).faults
    assert client.post("/v1/games/candyland/new", json={"components": own}).json["code"] == "impossible-state"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"track": [],\n}', "own.json:3: Not valid JSON"),
        ([1], "Expected an object"),
        ({"game": "chopper", "step": 0}, 'This is a state of "chopper"'),
        ({"version": 2, "track": []}, "reads version 1"),
        ({"view": {}, "finished": False}, "Only a whole state"),
        ({"track": [], "deck": [], "a\nb": 1}, "/a\\nb: Unknown field"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named_for_what_it_is(validate, content, message):
    status, output = validate("candyland", content)
    assert status == 1
    assert message in output


def test_a_check_that_trips_with_no_fault_to_blame_is_reported():
    game = declared_in(
        edited(PIG, ("resign=resign)", "resign=resign, validate=lambda table: table.state.scores['x'])"))
    )
    state = {"game": "pig", "version": 1, "step": 0, "players": ["a", "b"], "board": "standard", "options": {}}
    (fault,) = faults_in_state(game, state | {"turn": "a", "round": 1, "scores": {}, "at_stake": 0}).faults
    assert fault.reason == "The rules of Pig cannot follow this: KeyError('x')."


@pytest.mark.slow
def test_it_works_for_a_game_in_a_file(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "game: pig\nversion: 1\nstep: 0\nplayers: [a, b]\nboard: standard\noptions: {}\n"
        "turn: c\nround: 1\nscores: {}\nat_stake: 0\nout: [d]\n"
    )
    result = referee("validate", "pig", "own.yaml", "--game", PIG, cwd=tmp_path)
    assert (result.returncode, places(result.stdout)) == (1, [(7, "/turn"), (11, "/out/0")])
