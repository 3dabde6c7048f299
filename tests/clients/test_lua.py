"""The Tabletop Simulator client and mod, in a real Lua 5.2 behind a stand-in for the game, against a live service."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.servers import REFEREE, ROOT, referee_server

pytestmark = pytest.mark.slow

FOLDER = Path(__file__).parent / "lua"
SCENES = re.findall(r"^function scenes\.(\w+)", (FOLDER / "scenes.lua").read_text("utf-8"), re.MULTILINE)
MOD_SCENES = [
    (scene, arguments.removeprefix("-- "))
    for comment, scene in re.findall(
        r"((?:^-- .*\n)+)function scenes\.(\w+)", (FOLDER / "mod_scenes.lua").read_text("utf-8"), re.MULTILINE
    )
    for arguments in comment.splitlines()
]


@pytest.fixture(scope="module")
def service():
    outside = [f"--game={ROOT}/examples/games/{path}" for path in ("pig/pig.py", "liars-dice/liars_dice.py")]
    with referee_server(*outside, REFEREE_API_KEY="sesame") as server:
        yield server


def play(*arguments):
    run = subprocess.run(["lua5.2", *arguments], cwd=FOLDER, capture_output=True, text=True)
    print(run.stdout)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_of_the_client(service, scene):
    play("scenes.lua", scene, service.url)


@pytest.mark.parametrize(("scene", "arguments"), MOD_SCENES)
def test_a_scene_of_the_mod(service, scene, arguments, tmp_path):
    save, script = tmp_path / "TS_Save_90.json", tmp_path / "Global.lua"
    flags = ["--url", service.url, "--api-key", "sesame", "--out", save]
    subprocess.run([*REFEREE, "mod", *arguments.split(), *flags], cwd=ROOT, check=True)
    script.write_text(json.loads(save.read_text())["LuaScript"], "utf-8")
    play("mod_scenes.lua", scene, script)
