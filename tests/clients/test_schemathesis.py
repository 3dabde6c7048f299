"""Schemathesis, with all of its default checks, against a live service and its spec."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tabletop_referee.registry import GAMES
from tests.servers import environment, referee_server

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
# The hooks put each session's own in its place.
TOKEN = "--header=Authorization: Bearer of-the-session"


@pytest.fixture
def schemathesis(tmp_path):
    """Runs it, and returns how many calls of each route the service has accepted from it so far."""
    calls = tmp_path / "accepted"
    env = environment(SCHEMATHESIS_HOOKS=HERE / "schemathesis_hooks.py", ACCEPTED_CALLS=calls)
    with referee_server(REFEREE_RATE_LIMIT="off", REFEREE_LOG_LEVEL="warning") as service:

        def run(*flags):
            command = [Path(sys.executable).with_name("schemathesis"), "--config-file", HERE / "schemathesis.toml"]
            # The same document as openapi.yaml, in a form that is seconds quicker to read.
            command += ["run", f"{service.url}/openapi.json", "--suppress-health-check", "all", *flags]
            result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
            assert result.returncode == 0, result.stdout[-8000:] + result.stderr
            return Counter(calls.read_text().split())

        yield run


@pytest.mark.parametrize("game", GAMES)
def test_a_game_s_routes_keep_the_contract_and_its_rules_are_reached(schemathesis, game, record_property):
    schemathesis("--include-tag", game, "--max-examples", "10")
    # How far the links lead depends on the dice, so it gets a few goes.
    playing = ["--include-path-regex", f"/{game}/(new|adjudicate)$", "--phases=stateful", "--mode=positive", "-n", "30"]
    for seed in "123456":
        if (actions := schemathesis(*playing, "--seed", seed)[f"/v1/games/{game}/adjudicate"]) >= 20:
            break
    record_property("report", f"Schemathesis had {actions} actions accepted in {game}.")
    assert actions >= 20


def test_the_other_routes_keep_the_contract(schemathesis):
    schemathesis(TOKEN, "--include-tag", "sessions", "--include-tag", "service", "--max-examples", "20")
    playing = ["--include-path-regex", "sessions|candyland/new", "--phases=stateful", "--mode=positive"]
    accepted = schemathesis(TOKEN, *playing)
    assert accepted["/v1/sessions/{id}/close"] and accepted["/v1/sessions/{id}/log"]
