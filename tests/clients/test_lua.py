"""The Tabletop Simulator client, in a real Lua 5.2 against a live service."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.servers import referee_server

pytestmark = pytest.mark.slow

FOLDER = Path(__file__).parent / "lua"
SCENES = re.findall(r"^function scenes\.(\w+)", (FOLDER / "scenes.lua").read_text(encoding="utf-8"), re.MULTILINE)


@pytest.fixture(scope="module")
def service():
    with referee_server(REFEREE_API_KEY="sesame") as server:
        yield server


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene(service, scene):
    run = subprocess.run(["lua5.2", "scenes.lua", scene, service.url], cwd=FOLDER, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
