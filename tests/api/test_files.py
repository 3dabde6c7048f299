"""Files are read as they were typed, whatever YAML would guess."""

import gzip
import json

import pytest
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES
from tabletop_schemas.files import BadFile, load_file
from tabletop_schemas.requests import Rolled


def run_case(tmp_path, game, new, case):
    path = tmp_path / "cases.yaml"
    path.write_text(f"version: 1\ngame: {game}\nnew: {new}\ncases:\n  - {{name: 1, {case}}}\n", encoding="utf-8")
    return CliRunner().invoke(main, ["test", str(path)], catch_exceptions=False)


@pytest.mark.parametrize(
    "typed",
    ["42", "002", "-0", "+1", "1_000", "0x1F", "0o17", "1.10", "1e3", "12e4567", "2024-01-01", "12:30", "no", "="],
)
def test_a_text_is_what_was_typed(tmp_path, typed):
    (tmp_path / "body.yaml").write_text(f"seed: {typed}\nrolls: [05, 6.0]")
    assert repr(load_file(Rolled, tmp_path / "body.yaml")) == repr(Rolled(seed=typed, rolls=[5, 6]))


@pytest.mark.parametrize(
    ("game", "new", "case"),
    [
        ("xenohunters", "{board: 002, seed: 42}", 'then: {board: "002"}'),
        ("xenohunters", '{board: "002"}', "then: {board: 002, step: 00}"),
        ("candyland", "{board: 1984}", "then: {board: 1984}"),
        (
            "candyland",
            "{players: [007, 1.10]}",
            "given: {turn: 1.10}, when: {player: 1.10, type: draw}, rolls: [red], events: [{player: 1.10}], "
            'then: {players: {exactly: [007, "1.10"]}}, result: {to_act: [007]}, legal: [{player: 007, type: draw}], '
            "views: [{player: 007, view: {turn: 007}}]",
        ),
        (
            "candyland",
            "{players: [bob, Zo\u00eb]}",
            "given: {turn: Zoe\u0308}, when: {player: Zoe\u0308, type: draw}, rolls: [red], "
            "events: [{player: Zoe\u0308}], then: {units: [{player: Zoe\u0308}]}",
        ),
    ],
)
def test_a_case_s_numbers_and_names_are_read_as_meant(tmp_path, game, new, case):
    assert run_case(tmp_path, game, new, case).output == "1 passed, 0 failed\n"


def test_a_case_still_tells_007_from_7(tmp_path):
    result = run_case(tmp_path, "candyland", "{players: [007, 7]}", "then: {turn: 7}")
    assert 'expected: "7"' in result.output


@pytest.mark.parametrize("name", ["board.yaml", "board.json.gz"])
def test_a_map_in_a_file_may_be_a_block_of_text(client, tmp_path, name):
    components = client.get("/v1/games/hirogen/components").json["components"]
    components["rows"] = "\nW W\r\n. .\r\n\r\n. G\r\n"
    raw = json.dumps(components).encode()
    (tmp_path / name).write_bytes(gzip.compress(raw) if name.endswith(".gz") else raw)
    assert load_file(GAMES["hirogen"].models.components, tmp_path / name).rows == ["W W", ". .", ". G"]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("rolls:\n\t- 1", "Line 2 is indented with a tab"),
        ("seed:\u00a0a\nclient_seed: b", "Line 1 has a special space"),
        ("\u00a0seed: a", r'Unknown field "\u00a0seed"'),
        ("```yaml\nseed: a\n```", "Line 1 is a Markdown fence"),
        ("# To do", "nothing in this file"),
    ],
)
def test_what_pasting_does_to_yaml_is_named(tmp_path, content, says):
    (tmp_path / "body.yaml").write_text(content, encoding="utf-8")
    with pytest.raises(BadFile) as raised:
        load_file(Rolled, tmp_path / "body.yaml")
    assert says in str(raised.value)
