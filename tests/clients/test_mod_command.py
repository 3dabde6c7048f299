"""`referee mod`. The script that it writes is played in test_lua.py."""

import json
import stat
import subprocess

import pytest
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.mod import CLIENT, MOD, joined
from tabletop_referee.registry import GAMES
from tests.servers import ROOT

URL = "http://192.168.1.20:8000"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "TS_Save_90.json"


def write(out, *flags, game="chopper", url=URL):
    return CliRunner().invoke(main, ["mod", game, "--url", url, "--out", str(out), *flags])


def settings_in(out):
    script = json.loads(out.read_text())["LuaScript"]
    return json.loads(script.partition("MOD = Referee.decode([==[")[2].partition("]==]")[0])


def test_the_example_is_the_package_s_client():
    assert (ROOT / "examples/tabletop_simulator/referee.lua").read_text("utf-8") == joined(CLIENT), "Run `make spec`."


def test_the_script_names_no_game_and_is_ascii():
    script = joined(CLIENT + MOD)
    assert script.isascii()
    assert [game for game in GAMES if game in script.lower()] == []


def test_a_save_has_the_script_and_a_hand_zone_for_each_seat(out):
    assert write(out, url=f" {URL}/v1/ ").output == ""
    save, settings = json.loads(out.read_text()), settings_in(out)
    assert save["LuaScript"].startswith(joined(CLIENT))
    assert [zone["FogColor"] for zone in save["ObjectStates"]] == ["Red", "Blue", "Green", "Yellow", "Purple"]
    assert (settings["url"], settings["players"], settings["moves"][0]["piece_field"]) == (URL, [2, 3, 4, 5], "figure")


def test_a_setting_stays_text_in_the_script(out):
    url = "http://host/]==]==])os.exit()--\\\"'"
    write(out, "--image-url", url)
    assert settings_in(out)["image_url"] == url


def test_a_save_is_private_and_ignored_by_git(out):
    subprocess.run(["git", "init", "-q"], cwd=out.parent, check=True)
    out.touch(0o644)
    write(out, "--fair")
    assert stat.S_IMODE(out.stat().st_mode) == 0o600
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=out.parent) == b""


def test_an_image_that_only_the_host_can_load_is_pointed_out(out):
    assert "--image-url" in write(out, url="http://127.0.0.1:8000").output
    assert write(out, "--image-url", "https://example.org/{players}.png", url="http://localhost").output == ""


def test_a_saved_game_is_not_overwritten_unless_forced(out):
    write(out)
    played = json.dumps(json.loads(out.read_text()) | {"LuaScriptState": '{"version":1}'})
    out.write_text(played)
    assert ("--force" in write(out).output, out.read_text()) == (True, played)
    assert write(out, "--force").exit_code == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--url", "192.168.1.20:8000"], "is not an address"),
        (["--url", "http://host:port"], "is not an address"),
        (["--url", "http://host/?key=1"], "has a ? or a #"),
        (["--api-key", "sesame"], "the table asks the host"),
        (["--url", "http://me:sesame@host"], "no password"),
        (["--image-url", "https://me:sesame@host/board.png"], "no password"),
        (["--players", "9"], "takes 2 to 5 players"),
        (["--board", "lage"], "large"),
        (["--out", "/no/such/folder/save.json"], "a folder that exists"),
    ],
)
def test_a_bad_flag_is_named_and_nothing_is_written(out, flags, cause):
    result = write(out, *flags)
    assert (result.exit_code > 0, cause in result.output, out.exists()) == (True, True, False)
