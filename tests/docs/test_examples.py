"""Every code block in the manual is run as it is written.

Each page has a test of its name, which unpacks all its blocks. So a new block fails that test until it has a name
there, and then the linter until the name is used.
"""

import doctest
import json
import re
from fractions import Fraction
from subprocess import check_output
from types import SimpleNamespace

import pytest
import redis

from tests.docs.pages import PAGES, blocks, fresh_clone, reader_s_environment, shell, text_of
from tests.servers import ROOT, Referee, free_port, redis_server, referee_server
from tests.sessions.tables import HttpClient, Table, ok


def test_every_page_with_a_code_block_has_its_test():
    assert len({page.stem for page in PAGES}) == len(PAGES), "Two pages would share a test."
    needed = {f"test_{page.stem.lower().replace('-', '_')}" for page in PAGES if blocks(page)}
    assert needed - globals().keys() == set()


@pytest.fixture(scope="module")
def service():
    with referee_server() as server:
        yield server


def abridged(reply, like):
    """The reply, without what the README leaves out where it writes `...`."""
    if isinstance(like, list):
        return [abridged(*pair) for pair in zip(reply, like, strict=True)]
    if isinstance(like, dict):
        reply = {key: reply.get(key, "...") for key in like} if "..." in like else reply
        return {key: abridged(value, like.get(key)) for key, value in reply.items()}
    return reply


@pytest.mark.slow
def test_readme(tmp_path):
    make, draw, result, out_of_turn, refusal = blocks("README.md")
    run, test = [line.partition("#")[0].strip() for line in make.splitlines()]
    assert test in text_of(".ci/run").splitlines()

    port = free_port()
    env = reader_s_environment(REFEREE_PORT=port, REFEREE_WORKERS=1)
    with Referee(run.split(), fresh_clone(tmp_path), port, env).running() as service:
        assert [HttpClient(port).get(path).status_code for path in ("/", "/docs", "/readyz")] == [200] * 3
        replies = list(map(json.loads, shell(f"{draw}echo\n{out_of_turn}", tmp_path, service).splitlines()))
        games = shell(f"python examples/play.py {service.url}", tmp_path)
    shown = [json.loads(result), json.loads(refusal)]
    assert abridged(replies, shown) == shown
    assert re.findall(r"^(\w+) ended after", games, re.MULTILINE) == ["candyland", "chopper"]


@pytest.mark.slow
def test_tutorial(tmp_path, monkeypatch):
    *game, check, checked, case, test, tested, in_python, curl, reply = blocks("docs/tutorial.md")
    (tmp_path / "eights.py").write_text("\n\n".join(game), encoding="utf-8")
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/eights.yaml").write_text(case, encoding="utf-8")
    with referee_server("--game", tmp_path / "eights.py", "--reload") as service:
        for command, shown in (check, checked), (test, tested), (curl, reply):
            output = shell(command, tmp_path, service)
            assert re.match(".*".join(map(re.escape, shown.strip().split("..."))), output), output
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(in_python, {}, "tutorial", None, 0))
    assert tried and not failed


@pytest.mark.slow
def test_sessions(service, tmp_path):
    three_calls, blind_host = blocks("docs/sessions.md")
    output = shell(three_calls + blind_host, tmp_path, service)
    assert output.startswith('[1,["bob"]]\nValid: ')
    assert output.endswith("The receipt vouches for the whole log, which is signed.\n")


@pytest.mark.slow
def test_fairness(service, tmp_path):
    commitment, roll, chain, signature = blocks("docs/fairness.md")
    exec(commitment + roll + chain, names := {})
    page = SimpleNamespace(**names)
    table = Table(HttpClient(service.port), "candyland", players=["zoë", "小明"])
    table.play(steps=3)
    receipt, export = table.current("zoë"), table.export()

    assert page.commitment(export["seed"]) == table.opened["commitment"]
    rolls = [(entry["step"], i, logged) for entry in export["entries"] for i, logged in enumerate(entry["rolls"])]
    assert len(rolls) == 3
    for step, i, logged in rolls:
        assert page.roll(export["seed"], export["client_seed"], step, i, logged["sides"]) == logged["number"]
    assert page.roll("example", "table", 0, 0, 2_000_000_000) == 1601352951  # The vector that needs a second attempt.
    assert list(page.hashes(export)) == [entry["hash"] for entry in export["entries"]]
    assert page.canonical({"b": {}, "a": None, "c": 1}, "c") == b'{"b":[]}'

    (tmp_path / "receipt.json").write_text(json.dumps(receipt))
    (tmp_path / "export.json").write_text(json.dumps(export))
    assert shell(signature, tmp_path) == "Signature Verified Successfully\n"
    export["entries"][-1]["by"] = "operator"
    (tmp_path / "export.json").write_text(json.dumps(export))
    assert shell(signature.strip() + " || true", tmp_path) == "Signature Verification Failure\n"


@pytest.mark.slow
def test_redis():
    """tests/sessions/test_setups.py tries every call and command under this ACL."""
    [acl] = blocks("docs/redis.md")
    with redis_server() as store, redis.Redis.from_url(store.url) as admin:
        assert shell(f"redis-cli -p {store.port} <<'END'\n{acl}END", ROOT) == "OK\n"
        with referee_server(REFEREE_REDIS_URL=store.url.replace("://", "://referee:PASSWORD@")) as service:
            table = Table(HttpClient(service.port), "candyland")
            table.play(steps=1)
            assert table.verify()["valid"]
        assert admin.acl_log() == []


@pytest.mark.slow
def test_cases(service, tmp_path):
    cases, test, in_pytest, record = blocks("docs/cases.md")
    (tmp_path / "my-cases").mkdir()
    (tmp_path / "my-cases/chopper.yaml").write_text(cases)
    (tmp_path / "test_mine.py").write_text(in_pytest)
    (tmp_path / "export.json").write_bytes((ROOT / "tests/sessions/samples/export-v1.json").read_bytes())
    assert shell(test, tmp_path, service).count("2 passed, 0 failed") == 2
    assert (tmp_path / "out.xml").read_text().count("<testcase ") == 2
    assert re.match(r"[1-9]\d* passed, 0 failed", shell(record + "referee test my-cases/last-night.yaml", tmp_path))
    assert "1 passed" in shell("python -m pytest --basetemp temporary", tmp_path)


@pytest.mark.slow
def test_conformance():
    [check] = blocks("docs/conformance.md")
    assert re.search(r"\b[1-9]\d* passed, 0 failed", shell(check, ROOT))


@pytest.mark.slow
def test_analysis(service, tmp_path):
    odds, simulate, bot, seat_the_bot = blocks("docs/analysis.md")
    outcomes = shell(odds, tmp_path, service).splitlines()
    assert sum(Fraction(line.split()[0]) for line in outcomes) == 1

    (tmp_path / "mine.py").write_text(bot)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    output = shell((simulate + seat_the_bot).replace("\n", " --games 2 --jobs 1\n"), tmp_path)
    assert all(name in output for name in ("runner", "variants", "hold_at_20"))
    assert "<svg" in (tmp_path / "chopper.svg").read_text(encoding="utf-8")


@pytest.mark.slow
def test_pictures(tmp_path):
    render, scene = blocks("docs/pictures.md")
    assert "Predator" in shell(render, tmp_path)
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")

    exec(scene, names := {})
    drawn = names["scene"](SimpleNamespace(view=SimpleNamespace(grid=["ann", None, None, None, None, "bo"])))
    places = {cell.name: (cell.column, cell.row) for cell in drawn.cells}
    assert [(piece.player, places[piece.on]) for piece in drawn.pieces] == [("ann", (0, 0)), ("bo", (2, 1))]


# What Windows has and Linux lacks: the launcher `py`, and a virtual environment's folder `Scripts`.
AS_ON_WINDOWS = """$ErrorActionPreference = "Stop"; $PSNativeCommandUseErrorActionPreference = $true
function py { python @args; New-Item -ItemType SymbolicLink .venv/Scripts -Target bin }
"""
LUA_HOST = """local simulator = require("simulator")
simulator.script(io.read("*a"), {move_the_pawns = function(result) print("step " .. result.state.step) end})
simulator.run()"""


@pytest.mark.slow
def test_tabletop_simulator(tmp_path):
    first_game, lua = blocks("docs/tabletop-simulator.md")
    port, clone, saves = free_port(), fresh_clone(tmp_path / "clone"), tmp_path / "My Games/Tabletop Simulator/Saves"
    saves.mkdir(parents=True)
    *install, serve = first_game.replace(":8000", f":{port}").splitlines()
    (clone / "install.ps1").write_text(AS_ON_WINDOWS + "\n".join(install))
    offline = {"POWERSHELL_TELEMETRY_OPTOUT": 1, "POWERSHELL_UPDATECHECK": "Off"}
    shell("pwsh install.ps1", clone, XDG_DOCUMENTS_DIR=tmp_path, PIP_COMPILE="no", **offline)
    save = json.loads((saves / "TS_Save_90.json").read_bytes())

    env = reader_s_environment(REFEREE_PORT=port, REFEREE_WORKERS=1, **offline)
    with Referee(["pwsh", "-Command", serve], clone, port, env).running() as service:
        assert service.url in save["LuaScript"]
        script = text_of("examples/tabletop_simulator/referee.lua") + lua.replace(":8000", f":{port}")
        output = check_output(["lua5.2", "-e", LUA_HOST], input=script, cwd=ROOT / "tests/clients/lua", text=True)
    assert re.findall(r"^step (\d)", output, re.MULTILINE) == ["0", "1"]


def start(client, game, body):
    return ok(client.post(f"/v1/games/{game}/new", json=json.loads(body)))["state"]


def assert_actions(client, game, *actions):
    """An action from the middle of a game may be refused at its start, but only by a rule."""
    for action in actions:
        body = {"state": start(client, game, "{}"), "action": json.loads(action)}
        reply = client.post(f"/v1/games/{game}/check", json=body)
        assert reply.status_code == 200 or reply.json["code"] == "illegal-action", reply.json


def test_candyland(client):
    [components] = blocks("docs/games/candyland.md")
    assert start(client, "candyland", components)["board"] == "custom"


def test_chopper(client):
    setup, by_path, by_end, shot = blocks("docs/games/chopper.md")
    figures = start(client, "chopper", setup)["figures"]
    assert {figure["id"]: figure["player"] for figure in figures}["predator"] == "blue"
    assert_actions(client, "chopper", by_path, by_end, shot)


def test_hamsters(client):
    program, rink, components = blocks("docs/games/hamsters.md")
    assert_actions(client, "hamsters", program)
    rows = ok(client.get("/v1/games/hamsters/components"))["components"]["rows"]
    # The page numbers the rows and the starting hexes, and leaves a blank where there is no hex.
    shown = [re.sub(r"\d", ".", line[3:]).split() for line in rink.splitlines()[1:]]
    assert shown == [row.replace("-", " ").split() for row in rows]
    assert start(client, "hamsters", components)["board"] == "custom"


def test_hirogen(client):
    quadrant, components = blocks("docs/games/hirogen.md")
    rows = ok(client.get("/v1/games/hirogen/components"))["components"]["rows"]
    assert [line.split()[1:8] for line in quadrant.splitlines()[1:]] == [row.split() for row in rows]
    assert start(client, "hirogen", components)["board"] == "custom"


def test_xenohunters(client):
    setup, sprint, bomb, claw = blocks("docs/games/xenohunters.md")
    assert start(client, "xenohunters", setup)["players"] == ["ann", "bob", "cy"]
    assert_actions(client, "xenohunters", sprint, bomb, claw)
