"""The package works away from its checkout, and the sample workflow's commands run as they are written."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from ruamel.yaml import YAML

from tabletop_referee.registry import GAMES
from tests.servers import ROOT, Referee, environment, free_port

pytestmark = pytest.mark.slow


def away_from_the_checkout(**settings):
    return {name: value for name, value in environment(**settings).items() if name != "PYTHONPATH"}


def assert_serves_everything(url):
    def fetch(path, body=None):
        with urlopen(url + path, body and json.dumps(body).encode()) as response:
            return response.read().decode()

    for game in GAMES.values():
        for board in game.boards.names:
            state = json.loads(fetch(f"/v1/games/{game.id}/new", {"board": board}))["state"]
            assert game.name in fetch(f"/v1/games/{game.id}/render", {"state": state})
    assets = [asset for page in ("/", "/docs") for asset in re.findall(r'(?:src|href)="(\w+/[^"]+)"', fetch(page))]
    assets += [f"web/{path.name}" for path in (ROOT / "service/tabletop_referee/web").iterdir()]
    assert all(fetch(f"/{asset}") for asset in assets)
    assert json.loads(fetch("/openapi.json")) == YAML(typ="safe").load(ROOT / "openapi.yaml")
    assert json.loads(fetch("/readyz")) == {"status": "ok"}


def test_a_built_wheel_serves_everything(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    pip = [tmp_path / "env/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    subprocess.run([*pip, "install", *tmp_path.glob("*.whl")], check=True)
    port = free_port()
    command = [tmp_path / "env/bin/referee", "serve"]
    with Referee(command, tmp_path, port, away_from_the_checkout(REFEREE_PORT=port)).running() as service:
        assert_serves_everything(service.url)


def test_the_sample_workflow_installs_from_git_and_runs_a_user_s_cases(tmp_path):
    job = YAML(typ="safe").load(ROOT / "examples/ci/workflow.yml")["jobs"]["cases"]
    *steps, stop = [step["run"] for step in job["steps"] if "run" in step]
    shutil.copytree(ROOT / "examples/ci/cases", tmp_path / "cases")
    port = free_port()
    env = away_from_the_checkout(SOURCE=f"git+{ROOT.as_uri()}", REFEREE_PORT=port)
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    try:
        for step in steps:
            subprocess.run(["bash", "-ec", step], cwd=tmp_path, env=env, check=True)
        assert_serves_everything(f"http://127.0.0.1:{port}")
    finally:
        with suppress(subprocess.CalledProcessError):
            subprocess.run(["bash", "-ec", stop], cwd=tmp_path, check=True)
    results = ElementTree.parse(tmp_path / "results.xml")
    assert (len(results.findall(".//testcase")), results.findall(".//failure")) == (2, [])
