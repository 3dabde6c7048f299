"""The JavaScript engine in examples/conformance passes the vectors that it claims, and fails them if it is broken."""

import subprocess

import pytest

from tests.clients.tools import run
from tests.servers import REFEREE, ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/conformance"


@pytest.fixture(scope="module")
def check():
    vectors = run(*REFEREE, "vectors", "candyland", "--inline-boards")
    return lambda engine: subprocess.run(
        ["node", EXAMPLE / "check.mjs", engine], input=vectors, capture_output=True, text=True
    )


def test_it_passes(check):
    result = check(EXAMPLE / "candyland.mjs")
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "case"),
    [
        ("[(card.count ?? 1) - 1]", "[0]", "A double red is worth two red spaces"),
        ("if (shortcut) go", "if (false) go", "Stopping on a shortcut takes it"),
        ('=== "ignore"', '!== "never"', "A named card sends a unit back"),
        ("unit.resting = true", "wake(player)", "A one-turn space costs one draw"),
        ("player !== state.turn", "false", "Nobody draws out of turn"),
        ('=== "when-empty"', '=== "never"', "The last card is discarded"),
    ],
)
def test_it_fails_with_a_rule_broken(check, tmp_path, right, wrong, case):
    (tmp_path / "broken.mjs").write_text((EXAMPLE / "candyland.mjs").read_text().replace(right, wrong))
    result = check(tmp_path / "broken.mjs")
    assert result.returncode == 1
    assert f"FAILED {case}" in result.stdout
