"""`referee test`, as a user's CI runs it."""

import json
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
    with referee_server(REFEREE_API_KEY="key") as server:
        assert run(FILE, "--url", server.url, env={"REFEREE_API_KEY": "key"}).exit_code == 0
        assert run(FILE.replace("[red]", "[blue]"), "--url", server.url, env={"REFEREE_API_KEY": "key"}).exit_code == 1
        assert "REFEREE_API_KEY" in run(FILE, "--url", server.url).output
    assert "does not answer" in run(FILE, "--url", f"http://127.0.0.1:{free_port()}").output


def test_the_published_schema_takes_our_own_cases():
    schema = json.loads((ROOT / "docs/case-file.schema.json").read_text())
    for path in (ROOT / "service/tabletop_referee/games/candyland/cases").iterdir():
        validate(read_file(path), schema)
