"""The Tabletop Simulator client and mod, in a real Lua 5.2 behind a stand-in for the game, against a live service."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
import redis

from tests.servers import REFEREE, ROOT, redis_server, referee_server

pytestmark = pytest.mark.slow

# Another interpreter, such as MoonSharp, must give the scenes a HOST with `read`, `fetch` and `inspect`.
LUA = shlex.split(os.environ.get("TEST_LUA", "lua5.2"))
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
    games = ("hearts/hearts.py", "connect-four/connect_four.py", "liars-dice/liars_dice.py")
    outside = [f"--game={ROOT}/examples/games/{path}" for path in games]
    with referee_server(*outside, REFEREE_API_KEY="sesame") as server:
        yield server


def play(*arguments):
    run = subprocess.run([*LUA, *arguments], cwd=FOLDER, capture_output=True, text=True)
    print(run.stdout)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_of_the_client(service, scene):
    play("scenes.lua", scene, service.url)


@pytest.mark.parametrize("scene", ["load_ahead", "see_the_step_fall"])
def test_the_client_stops_a_session_whose_store_went_back(scene):
    with redis_server() as store, referee_server(REFEREE_REDIS_URL=store.url) as service:
        keys = redis.Redis.from_url(store.url)

        def save_after(*arguments):
            return re.search(r"^SAVE (.*)", play("scenes.lua", *arguments), re.MULTILINE)[1]

        first = save_after("start", service.url)
        dumps = {key: keys.dump(key) for key in keys.keys(f"*{json.loads(first)['session']['id']}*")}
        second = save_after("play_on", service.url, first)
        for key, dump in dumps.items():
            keys.restore(key, 0, dump, replace=True)
        play("scenes.lua", scene, service.url, second)


@pytest.mark.parametrize(("scene", "arguments"), MOD_SCENES)
def test_a_scene_of_the_mod(service, scene, arguments, tmp_path):
    save, script = tmp_path / "TS_Save_90.json", tmp_path / "Global.lua"
    flags = ["--url", service.url, "--out", save]
    subprocess.run([*REFEREE, "mod", *arguments.split(), *flags], cwd=ROOT, check=True)
    script.write_text(json.loads(save.read_text())["LuaScript"], "utf-8")
    play("mod_scenes.lua", scene, script)
