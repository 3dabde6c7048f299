"""The package works away from its checkout, and the sample workflow's commands run as they are written."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.request import Request, urlopen
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from ruamel.yaml import YAML

from tabletop_referee.cli.main import COMMANDS
from tabletop_referee.registry import GAMES
from tests.servers import ROOT, Referee, environment, free_port

pytestmark = pytest.mark.slow

PAGE = "https://play.example.com"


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


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Installed with the lowest version of each dependency that pyproject.toml allows. The workflow gets the newest."""
    folder, uv = tmp_path_factory.mktemp("wheel"), [ROOT / ".tools/uv/bin/uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run([*uv, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
    (built,) = folder.glob("*.whl")
    lowest = ["--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml"]
    subprocess.run([*uv, "pip", "install", "--python", folder / "env", *lowest, built], check=True)
    return built


def assert_serves_a_session(url):
    def call(path, body=None, token=""):
        headers = {"Authorization": f"Bearer {token}", "Origin": PAGE}
        with urlopen(Request(url + path, None if body is None else json.dumps(body).encode(), headers)) as reply:
            assert reply.headers["Access-Control-Allow-Origin"] == PAGE
            return json.load(reply)

    opened = call("/v1/sessions", {})
    path, host = f"/v1/sessions/{opened['session']['id']}", opened["host_token"]
    seat = call("/v1/games/candyland/new", {"session": opened["session"]["id"], "client_seed": "a"}, host)["seats"][0]
    call(path, None, seat["token"])  # A seat's first call would end the wait early.
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(call, f"{path}?after=0&wait=50", None, host)
        move = {"step": 0, "action": {"player": seat["player"], "type": "draw"}}
        call("/v1/games/candyland/adjudicate", move, seat["token"])
        assert [entry["step"] for entry in waiting.result()["entries"]] == [1]
    call(f"{path}/close", {}, host)
    assert call("/v1/verify", call(f"{path}/export", None, host))["valid"]


def assert_every_command_works(referee, url):
    export = ROOT / "tests/golden/candyland/export.json"
    uses = {
        "check": ["candyland", "--games", "1"],
        "mod": ["candyland", "--url", url, "--out", "TS_Save_90.json"],
        "record": [export],
        "render": ["candyland", "--out", "board.svg"],
        "sessions": ["list"],
        "simulate": ["candyland", "--games", "2"],
        "spec": ["--cases"],
        "test": ["--cases-of", "candyland", "--url", url],
        "verify": [export],
    }
    for command in set(COMMANDS) - {"serve", "vectors"}:
        referee(command, *uses.get(command, ["--help"]))


def assert_every_vector_gets_its_reply(referee, port):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for game in GAMES.values():
            for version in game.rules_versions:
                lines = referee("vectors", game.id, "--rules-version", str(version)).splitlines()
                assert lines
                for vector in map(json.loads, lines):
                    connection.request("POST", vector["route"], json.dumps(vector["request"]))
                    response = connection.getresponse()
                    assert (response.status, json.load(response)) == (vector["status"], vector["reply"]), vector["name"]


def test_a_built_wheel_works_on_the_lowest_versions_and_beside_a_user_s_own_service_and_schemas(wheel, tmp_path):
    """One test, since each of several might build the wheel again in a process of its own."""
    with ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert tops == {"tabletop_referee", "tabletop_schemas"}

    (tmp_path / "service").mkdir()
    for name in ("schemas.py", "service/__init__.py"):
        (tmp_path / name).write_text("raise ImportError('This is a module of the user.')")
    program, port = wheel.parent / "env/bin/referee", free_port()
    env = away_from_the_checkout(REFEREE_PORT=port, REFEREE_WORKERS=1, REFEREE_CORS_ORIGINS=PAGE) | {
        "PYTHONPATH": str(tmp_path)
    }

    def referee(*arguments):
        result = subprocess.run([program, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    with Referee([program, "serve"], tmp_path, port, env).running() as service:
        assert_serves_everything(service.url)
        assert_serves_a_session(service.url)
        assert_every_command_works(referee, service.url)
        assert_every_vector_gets_its_reply(referee, port)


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
    finally:
        with suppress(subprocess.CalledProcessError):
            subprocess.run(["bash", "-ec", stop], cwd=tmp_path, check=True)
    results = ElementTree.parse(tmp_path / "results.xml")
    assert (len(results.findall(".//testcase")), results.findall(".//failure")) == (2, [])
