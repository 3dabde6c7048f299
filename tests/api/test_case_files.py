"""`referee test`, as a user's CI runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from jsonschema import validate

from tabletop_referee.cli.main import main
from tabletop_schemas.files import read_file
from tests.servers import free_port, referee_server

ROOT = Path(__file__).parents[2]
# The first red on the 1984 board is space 1.
FILE = """\
# Zoë's cases
version: 1
game: candyland
new: {board: "1984"}
cases:
  - name: Red goes to red
    when: {player: red, type: draw}
    rolls: [red]
    then: {units: [{player: red, space: 1}]}
"""


@pytest.fixture
def run(tmp_path):
    def run(content, *options, name="cases.yaml", **invocation):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(main, ["test", str(tmp_path / name), *options], catch_exceptions=False, **invocation)

    return run


def expecting(expectation):
    return FILE.replace("then: {units: [{player: red, space: 1}]}", expectation)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(run, encoding, newline):
    result = run(FILE.replace("\n", newline).encode(encoding))
    assert (result.exit_code, result.output) == (0, "1 passed, 0 failed\n")


def test_a_failure_shows_expected_beside_actual(run, tmp_path):
    result = run(FILE.replace("space: 1", "space: 2"), "--junit", str(tmp_path / "out" / "report.xml"))
    assert result.exit_code == 1
    assert "cases.yaml:6: Red goes to red\n  then/units/red/space\n    expected: 2\n    actual:   1\n" in result.output
    report = ElementTree.parse(tmp_path / "out" / "report.xml").getroot()
    assert (report.get("tests"), report.get("failures")) == ("1", "1")
    assert "expected: 2" in report.find("testsuite/testcase[@name='Red goes to red']/failure").text


@pytest.mark.parametrize(
    ("expectation", "says"),
    [
        ("then: {turn: null}", 'actual:   "blue"'),
        ("then: {deck: []}", "then/deck"),
        ("then: {step: true}", "then/step"),
        ("then: {units: [{player: green, space: 0}]}", "(absent)"),
        ("then: {units: {exactly: [{id: 1, player: red, space: 1}]}}", "then/units"),
        ("then: {pendng: null}", 'Did you mean "pending"?'),
        ("then: {}", "expects nothing"),
        ("result: {finished: true}", "result/finished"),
        ("events: [{type: moved}, {type: drew}]", "events/1"),
        ("no_events: [{type: moved}]", "no_events/0"),
        ("no_events: [{type: movd}]", 'Did you mean "moved"?'),
        ("refused: candyland.turn.order", "accepted"),
        ("refused: candyland.turn.ordr", 'Did you mean "candyland.turn.order"?'),
        ("views: [{player: blue, view: {turn: red}}]", "views/blue/turn"),
        ("legal: [{player: red, type: draw}]", "candyland.turn.order"),
        ("not_legal: [{player: blue, type: draw}]", '"legal"'),
        ("not_legal: [{player: red, type: dance}]", "invalid-request"),
    ],
)
def test_every_kind_of_expectation_can_fail(run, expectation, says):
    result = run(expecting(expectation))
    assert result.exit_code == 1
    assert says in result.output


def chopper_case(run, *options, **case):
    """Dutch, who is blue's, walks from K10 to H8."""
    case = {"name": "A walk", "when": {"player": "blue", "type": "move", "to": "H8"}} | case
    return run(json.dumps({"version": 1, "game": "chopper", "cases": [case]}), *options, name="cases.json")


@pytest.mark.parametrize(
    ("case", "says"),
    [
        ({"no_events": [{"type": "moved", "to": "h8"}]}, '"to": "H8"'),
        ({"no_events": [{"type": "Moved", "figure": "Dutch"}]}, '"figure": "dutch"'),
        ({"no_events": [{"type": "moved", "figure": "duch"}]}, 'figure: "duch" is not known here. Did you mean'),
        ({"no_events": [{"type": "moved", "figure": "blue"}]}, 'figure: "blue" is not known'),
        ({"no_events": [{"type": "wounded", "target": "jungle"}]}, 'target: "jungle" is not known'),
        ({"no_events": [{"to": "Z99"}]}, 'to: "Z99" is not known'),
        ({"no_events": [{"type": "moved", "path": ["K9", "Z99"]}]}, 'path/1: "Z99" is not known'),
        ({"no_events": [{"type": "moved", "to": 8}]}, '"8" is not of the form'),
        ({"no_events": [{"type": "moved", "to": ["H8"]}]}, "Expected text, not a list"),
        ({"no_events": [{"type": "moved", "to": None}]}, "never absent"),
        ({"no_events": [{"type": "moved", "target": "mac"}]}, 'Unknown field "target"'),
        ({"no_events": [{"exactly": {"type": "moved"}}]}, "it always has rule"),
        ({"no_events": [{"type": "game-ended", "winners": ["Blue"]}]}, 'no player "Blue"'),
        ({"no_events": [{"rule": "chopper.move.pat"}]}, 'Did you mean "chopper.move.path"'),
        ({"no_events": [{"type": "wounded"}], "refused": "chopper.turn.order"}, "has no events"),
        ({"then": {"winners": []}}, 'then/winners: Unknown field "winners"'),
        ({"then": {"figures": [{"id": "mac", "round": None}]}}, 'Unknown field "round"'),
        ({"then": {"components": False}}, "Expected an object, not false"),
        ({"then": {"options": {}}}, "then/options: This expects nothing"),
        ({"then": {"step": 1}, "views": [{"view": {}}]}, "views/spectator: This expects nothing"),
        ({"result": {"actions": []}}, 'Unknown field "actions"'),
        ({"when": {"player": "red", "type": "end-turn"}, "refused": "illegal-action", "says": [""]}, "empty text"),
        ({"when": [], "new": {"players": []}, "refused": "impossible-state", "then": {"step": 9}}, "No game begins"),
    ],
)
def test_an_expectation_that_tests_nothing_fails(run, case, says):
    result = chopper_case(run, **case)
    assert result.exit_code == 1
    assert says in result.output


@pytest.mark.parametrize(
    "expectation",
    ["no_events: [{type: moved, unit: 3}]", "no_events: [{type: moved, to: 135}]", "no_events: [{card: double-rde}]"],
)
def test_a_numbered_piece_a_numbered_space_and_a_card_must_exist_too(run, expectation):
    assert "is not known here" in run(expecting(expectation)).output


def test_expected_values_are_read_as_an_action_s_are(run):
    moved = {"type": "MOVED", "figure": "Dutch", "from": "k10", "to": " h8"}
    not_so = [{"type": "moved", "figure": "mac"}, {"type": "moved", "to": "h7"}, {"type": "wounded", "target": "dutch"}]
    then = {"step": 1.0, "figures": [{"id": "DUTCH", "at": "h8", "wounds": 0}]}
    assert chopper_case(run, events=[moved], no_events=not_so, then=then).output == "1 passed, 0 failed\n"


@pytest.mark.parametrize("action", [{"player": "bleu"}, {"player": "blue", "figure": "duch"}])
def test_an_illegal_action_that_names_nobody_passes_with_a_warning(run, tmp_path, action):
    report = tmp_path / "report.xml"
    result = chopper_case(run, "--junit", str(report), not_legal=[action | {"type": "shoot"}])
    assert result.exit_code == 0
    assert "WARNING" in result.output
    assert "Did you mean" in ElementTree.parse(report).findtext(".//system-err")


def test_a_file_or_one_case_pins_the_rules_version_and_junit_tells_it(run, tmp_path):
    cases = [
        {"name": "The file's", "result": {"rules_version": 1}},
        {"name": "Its own", "rules_version": 2, "result": {"rules_version": 2}},
        {"name": "None such", "rules_version": 99, "refused": "unsupported-version"},
    ]
    file = {"version": 1, "game": "xenohunters", "rules_version": 1, "cases": cases}
    assert run(json.dumps(file), "--junit", str(tmp_path / "report.xml")).exit_code == 0
    noted = ElementTree.parse(tmp_path / "report.xml").findall(".//property[@name='rules_version']")
    assert [each.get("value") for each in noted] == ["1,2"]
    inside = [
        [(child.tag, child.text) for child in case]
        for case in ElementTree.parse(tmp_path / "report.xml").iter("testcase")
    ]
    assert inside == [[("system-out", "rules_version=1")], [("system-out", "rules_version=2")], []]


def test_junit_has_only_what_jenkins_s_schema_allows(run, tmp_path):
    """That is junit-10.xsd, of its xUnit plugin."""
    totals = {"name", "tests", "failures", "errors", "time"}
    allowed = {
        "testsuites": (totals, {"testsuite"}),
        "testsuite": (totals, {"properties", "testcase"}),
        "properties": (set(), {"property"}),
        "property": ({"name", "value"}, set()),
        "testcase": ({"name", "classname", "time"}, {"failure", "error", "system-out", "system-err"}),
    }
    allowed |= dict.fromkeys(("failure", "error"), ({"message"}, set()))
    allowed |= dict.fromkeys(("system-out", "system-err"), (set(), set()))
    (tmp_path / "unread.yaml").write_text("\x1b[")
    cases = FILE + "  - {name: Warned, not_legal: [{player: bleu, type: draw}]}\n  - {name: <&>, then: {step: 9}}\n"
    run(cases, str(tmp_path / "unread.yaml"), "--junit", str(tmp_path / "report.xml"))
    elements = list(ElementTree.parse(tmp_path / "report.xml").iter())
    assert {element.tag for element in elements} == allowed.keys()
    for element in elements:
        attributes, children = allowed[element.tag]
        assert element.attrib.keys() == attributes and {child.tag for child in element} <= children


def test_the_sample_workflow_s_actions_run_on_node_24():
    first_on_node_24 = {"actions/checkout": 5, "actions/setup-python": 6, "actions/upload-artifact": 6}
    steps = read_file(ROOT / "examples/ci/workflow.yml")["jobs"]["cases"]["steps"]
    versions = dict(step["uses"].split("@v") for step in steps if "uses" in step)
    assert [name for name, major in versions.items() if int(major) < first_on_node_24[name]] == []


def test_output_survives_a_pipe_that_has_a_windows_code_page(tmp_path):
    (tmp_path / "雪.yaml").write_text(FILE.replace("space: 1", "space: 2").replace("Red goes", "雪 goes"), "utf-8")
    command = [Path(sys.executable).with_name("referee"), "test", "雪.yaml", "--junit", "report.xml"]
    ended = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (ended.returncode, ended.stderr) == (1, b"")
    assert "雪.yaml:6: 雪 goes to red" in ended.stdout.decode()
    assert ElementTree.parse(tmp_path / "report.xml").find(".//testcase").get("name") == "雪 goes to red"


def test_a_reworded_event_fails_a_case_unless_it_pins_its_rules(run):
    moved = {"type": "moved", "to": "H8", "text": "Dutch ambles over."}
    assert chopper_case(run, events=[moved]).exit_code == 1
    assert chopper_case(run, events=[moved], rules_version=1).output.endswith("1 passed, 0 failed, 1 with warnings\n")
    assert chopper_case(run, events=[moved | {"to": "H7"}], rules_version=1).exit_code == 1
    assert chopper_case(run, events=[{"text": moved["text"]}], rules_version=1).exit_code == 1


def test_a_components_file_is_found_beside_the_cases_and_is_not_taken_for_one(tmp_path):
    def board(*colours):
        track = [*({"terrain": colour} for colour in colours), {"name": "home"}]
        return {"track": track, "deck": [{"terrain": colour, "copies": 1} for colour in ("red", "blue")]}

    def red_leads_to(space):
        when = {"when": {"player": "red", "type": "draw"}, "rolls": ["red"]}
        return {"name": f"To {space}", "then": {"units": [{"player": "red", "space": space}]}} | when

    cases = [red_leads_to(2), red_leads_to(3) | {"components_file": "saved.json"}]
    file = {"version": 1, "game": "candyland", "components_file": "short.yaml", "cases": cases}
    saved = {"components": board("blue", "blue", "red")}
    for name, content in {"cases.yaml": file, "short.yaml": board("blue", "red"), "saved.json": saved}.items():
        (tmp_path / name).write_text(json.dumps(content))
    assert CliRunner().invoke(main, ["test", str(tmp_path)]).output == "2 passed, 0 failed\n"
    (tmp_path / "short.yaml").write_text("deck: []\ntrak: []")
    assert 'short.yaml:2: /trak: Unknown field "trak"' in CliRunner().invoke(main, ["test", str(tmp_path)]).output


@pytest.mark.parametrize(
    ("case", "passes"),
    [
        ({"refused": "candyland.turn.order", "says": ["red's turn"]}, True),
        ({"refused": "illegal-action", "then": {"step": 0}}, True),
        ({"refused": "candyland.turn.order", "says": ["green"]}, False),
        ({"refused": "candyland.turn.order", "then": {"step": 1}}, False),
        ({"refused": "candyland.win.home"}, False),
        ({"refused": "candyland.turn.order", "when": [{"player": "blue", "type": "draw"}] * 2}, False),
        ({"refused": "candyland.turn.order", "given": {"turn": "green"}}, False),
        ({"then": {"step": 0}}, False),
    ],
)
def test_only_the_named_rule_refusing_the_last_action_passes(run, case, passes):
    case = {"name": "Out of turn", "when": {"player": "blue", "type": "draw"}} | case
    result = run(json.dumps({"version": 1, "game": "candyland", "cases": [case]}), name="cases.json")
    assert result.exit_code == (0 if passes else 1)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (FILE.replace("rolls:", "rols:"), 'cases.yaml:8: /cases/0/rols: Unknown field "rols". Did you mean "rolls"?'),
        (FILE.replace("version: 1", "version: 2"), "cases.yaml:2: /version"),
        (FILE.replace("candyland", "candy"), "cases.yaml:3: There is no game"),
        (FILE.replace("    rolls", "\trolls"), "cases.yaml:8: Not valid YAML"),
        (FILE + "    rolls: [blue]\n", "cases.yaml:10: Not valid YAML"),
        (FILE.replace('"1984"', "!!binary AA=="), "cases.yaml:4: /new/board: YAML reads this as a bytes"),
        (FILE.encode("latin-1"), "cases.yaml:1: Byte 4"),
        (expecting(""), "cases.yaml:6: /cases/0/then"),
        ("a: &a [*a]", "levels deep"),
        ("", "There is nothing in this file"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_its_name_and_line(run, content, says):
    result = run(content)
    assert result.exit_code == 2
    assert says in result.output


def test_a_folder_without_cases_is_not_a_pass(tmp_path):
    assert CliRunner().invoke(main, ["test", str(tmp_path)]).exit_code == 2


def test_against_a_server(run):
    with referee_server("--game", ROOT / "examples/games/pig/pig.py", REFEREE_API_KEY="key") as server:
        # Only the server has this game.
        pig = "version: 1\ngame: pig\ncases: [{name: Six, when: {player: red, type: roll}, rolls: [6], %s}]"
        for expectation, says in {
            "then: {at_stake: 6}, no_events: [{rule: pig.turn.bust}]": "1 passed",
            "no_events: [{rule: pig.turn.bsut}]": 'Did you mean "pig.turn.bust"',
            "then: {scores: {rde: null}}": 'Nothing in this game is called "rde"',
        }.items():
            assert says in run(pig % expectation, "--url", server.url, env={"REFEREE_API_KEY": "key"}).output
        assert run(FILE, "--url", server.url, env={"REFEREE_API_KEY": "key"}).exit_code == 0
        assert run(FILE.replace("[red]", "[blue]"), "--url", server.url, env={"REFEREE_API_KEY": "key"}).exit_code == 1
        assert "REFEREE_API_KEY" in run(FILE, "--url", server.url).output
    assert "does not answer" in run(FILE, "--url", f"http://127.0.0.1:{free_port()}").output


def test_the_published_schema_takes_our_own_cases():
    schema = json.loads((ROOT / "docs/case-file.schema.json").read_text())
    for path in (ROOT / "service/tabletop_referee/games/candyland/cases").iterdir():
        validate(read_file(path), schema)
