"""The rule cases pass, and they, the catalogues and the code cite the same rules."""

import re
from functools import cache
from pathlib import Path

import pytest

from tabletop_referee.registry import GAMES
from tabletop_referee.testing.clients import in_process
from tabletop_referee.testing.finding import case_paths, read_cases
from tabletop_referee.testing.runner import REWORDED, judge

ROOT = Path(__file__).parents[2]
CASES = ROOT / "service" / "tabletop_referee" / "games"

cases_in = cache(read_cases)


def faults_of(verdict):
    """Our own cases are held to today's sentences, even where they pin an older version of the rules."""
    return verdict.failures + [warning for warning in verdict.warnings if REWORDED in warning]


@pytest.mark.parametrize(
    "path", case_paths(sorted(CASES.glob("*/cases"))), ids=lambda path: f"{path.parents[1].name}/{path.stem}"
)
def test_cases_pass(path):
    file = cases_in(path)
    assert file.game == path.parents[1].name
    failed = [(case.name, faults) for case in file.cases if (faults := faults_of(judge(case, file, in_process())))]
    assert not failed, "\n\n".join("\n".join([name, *failures]) for name, failures in failed)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_has_a_case_and_no_case_cites_another(game):
    files = [cases_in(path) for path in case_paths([CASES / game.id / "cases"])]
    assert {rule for file in files for case in file.cases for rule in case.rules} == set(game.rules)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_rule_ids_are_well_formed_and_never_shared(game):
    assert len(game.rules.__members__) == len(game.rules)
    for rule in game.rules:
        assert re.fullmatch(rf"{game.id}(\.[a-z0-9]+(-[a-z0-9]+)*)+", rule)
        assert rule.text.strip()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_code_and_docs_cite_only_catalogued_rules(game):
    for path in (ROOT / "service" / "tabletop_referee" / "games" / game.id).rglob("*.py"):
        assert set(re.findall(r"\bRule\.([A-Z][A-Z0-9_]+)\b", path.read_text())) <= set(game.rules.__members__), path
    for path in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        assert set(re.findall(rf"[`\"]({game.id}\.[a-z-]+\.[a-z0-9-]+)[`\"]", path.read_text())) <= set(game.rules), (
            path
        )
