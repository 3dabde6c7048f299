"""The examples on the manual's reference pages work as they are written."""

import json
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from tabletop_referee.registry import GAMES
from tests.servers import ROOT, environment, referee_server


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(encoding="utf-8"), re.DOTALL)


def shell(script, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(["sh", "-ec", script], cwd=folder, env=environment(PATH=path), text=True)


@pytest.fixture(scope="module")
def service():
    with referee_server() as server:
        yield server


@pytest.mark.parametrize("game", GAMES)
def test_a_game_s_page_shows_bodies_that_the_referee_reads(client, game):
    bodies = list(map(json.loads, examples(f"games/{game}", "json")))
    assert bodies
    for body in bodies:
        if "type" in body:
            state = client.post(f"/v1/games/{game}/new", json={}).json["state"]
            reply = client.post(f"/v1/games/{game}/check", json={"state": state, "action": body})
            # An action from the middle of a game may be refused at its start, but only by a rule.
            assert reply.status_code == 200 or reply.json["code"] == "illegal-action", reply.json
        else:
            reply = client.post(f"/v1/games/{game}/new", json=body)
            assert reply.status_code == 200, reply.json


@pytest.mark.slow
def test_the_contract_tests_pass(service, tmp_path):
    (tmp_path / "my-cases").mkdir()
    (tmp_path / "my-cases/chopper.yaml").write_text(*examples("cases", "yaml"))
    (tmp_path / "test_mine.py").write_text(*examples("cases", "python"))
    (tmp_path / "export.json").write_bytes((ROOT / "tests/sessions/samples/export-v1.json").read_bytes())
    test, record = examples("cases", "sh")
    assert shell(test.replace("http://127.0.0.1:8000", service.url), tmp_path).count("2 passed, 0 failed") == 2
    assert re.match(r"[1-9]\d* passed, 0 failed", shell(record + "referee test my-cases/last-night.yaml", tmp_path))
    assert "1 passed" in shell("python -m pytest", tmp_path)


@pytest.mark.slow
def test_the_odds_add_up_and_the_simulations_run(service, tmp_path):
    odds, *simulations = examples("analysis", "sh")
    outcomes = shell(odds.replace("localhost:8000", service.url), tmp_path).splitlines()
    assert sum(Fraction(line.split()[0]) for line in outcomes) == 1

    (tmp_path / "mine.py").write_text(*examples("analysis", "python"))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    output = shell("".join(simulations).replace("\n", " --games 2 --jobs 1\n"), tmp_path)
    assert all(name in output for name in ("runner", "variants", "hold_at_20"))
    assert "<svg" in (tmp_path / "chopper.svg").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_board_is_drawn(tmp_path):
    assert "Predator" in shell(*examples("pictures", "sh"), tmp_path)
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_the_lua_client_draws_a_card(service):
    client = (ROOT / "examples/tabletop_simulator/referee.lua").read_text(encoding="utf-8")
    [example] = examples("tabletop-simulator", "lua")
    script = client + example.replace("http://127.0.0.1:8000", service.url)
    host = """local simulator = require("simulator")
    simulator.script(io.read("*a"), {move_the_pawns = function(result) print("step " .. result.state.step) end})
    simulator.run()"""
    output = subprocess.check_output(["lua5.2", "-e", host], input=script, cwd=ROOT / "tests/clients/lua", text=True)
    assert re.findall(r"^step (\d)", output, re.MULTILINE) == ["0", "1"]


@pytest.mark.slow
def test_the_example_engine_is_checked():
    assert "0 failed" in shell(*examples("conformance", "sh"), ROOT)
