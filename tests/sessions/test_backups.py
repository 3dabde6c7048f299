"""`referee backup` and `referee restore`."""

import gzip
import json
import shutil
import subprocess
import time
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.server.embedded_redis import embedded_redis
from tabletop_referee.sessions import backup
from tabletop_referee.sessions.store import DAY, head_key, log_key
from tests.servers import redis_binary, redis_server, referee_server
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HttpClient, Table, ok, refusal, worker_on
from tests.sessions.topologies import command

ROLLED_BACK = (409, "session-rolled-back")


def run(where, *arguments):
    """`where` is a data folder, or a Redis."""
    env = {"REFEREE_REDIS_URL": where.url} if hasattr(where, "url") else {"REFEREE_DATA_DIR": str(where)}
    return CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)


@pytest.fixture
def server():
    with redis_server() as server:
        yield server


@pytest.fixture
def playing(server):
    table = Table(worker_on(server.url), "candyland", players=["ann", "bob", "Zoë"])
    table.act(ANN_DRAWS)
    return table


def test_a_restore_keeps_closed_sessions_and_stops_open_ones(server, playing, tmp_path):
    closed, damaged = Table(playing.client, "chopper"), Table(playing.client, "candyland")
    command(server, "XDEL", log_key(damaged.id), "0-1")
    export, log = closed.export(), playing.log()
    assert "Wrote 3 sessions" in run(server, "backup", tmp_path / "backup").output
    playing.act(BOB_DRAWS)

    assert "already in the store: 3 sessions" in run(server, "restore", tmp_path / "backup").output
    assert playing.current()["session"].items() >= {"step": 2, "status": "open"}.items()
    with redis_server() as other:
        assert "Restored 3 sessions" in run(other, "restore", tmp_path / "backup").output
        client = worker_on(other.url)
        assert refusal(playing.through(client).answer(1, BOB_DRAWS)) == ROLLED_BACK
        assert (playing.through(client).log(), closed.through(client).export()) == (log, export)
        assert command(other, "TTL", log_key(closed.id)) > 89 * DAY
        ok(Table(client, "candyland", players=["ann", "bob"]).answer(0, ANN_DRAWS))


def test_moved_games_go_on_in_one_place_only(server, playing, tmp_path, monkeypatch):
    file, first, second = tmp_path / "move", tmp_path / "first", tmp_path / "second"
    monkeypatch.setattr(backup, "time", SimpleNamespace(time=time.time, sleep=lambda _: playing.client.get("/readyz")))
    assert "Stop it before a move" in run(server, "backup", "--move", file).output
    assert not file.exists()

    # The worker that is still beating in this process cannot find the copy.
    with redis_server() as stopped:
        stopped.kill()
        shutil.copytree(server.folder / "appendonlydir", stopped.folder / "appendonlydir", dirs_exist_ok=True)
        stopped.start()
        assert run(stopped, "backup", "--move", file).exit_code == 0
        assert command(stopped, "EXISTS", head_key(playing.id)) == 0
        assert "may be the only copy" in run(stopped, "backup", "--move", file).output
    for folder, outcome in ((first, (200, None)), (second, ROLLED_BACK)):
        assert run(folder, "restore", file).exit_code == 0
        with embedded_redis(redis_binary(), folder) as url:
            assert refusal(playing.through(worker_on(url)).answer(1, BOB_DRAWS)) == outcome


@pytest.mark.slow
def test_the_time_of_a_move_is_charged_to_no_clock(tmp_path, monkeypatch):
    with referee_server() as service:
        table = Table(HttpClient(service.port), "candyland", opening={"move_seconds": 600}, players=["ann", "bob"])
        table.show_up("ann")
        service.stop()
        assert run(service.folder / ".referee", "backup", "--move", tmp_path / "move").exit_code == 0
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + DAY)
    assert run(tmp_path, "restore", tmp_path / "move").exit_code == 0
    with embedded_redis(redis_binary(), tmp_path) as url:
        assert ok(table.through(worker_on(url)).answer(0, ANN_DRAWS))["session"]["step"] == 1


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_snapshot_that_redis_wrote_is_a_backup_too(server, playing, tmp_path, by_hand):
    command(server, "SAVE")
    if by_hand:
        (folder := tmp_path / "redis/appendonlydir").mkdir(parents=True)
        shutil.copy(server.folder / "dump.rdb", folder / "base.rdb")
        (folder / "appendonly.aof.manifest").write_text("file base.rdb seq 1 type b\n")
    else:
        assert "Restored 1 session." in run(tmp_path, "restore", server.folder / "dump.rdb").output
    with embedded_redis(redis_binary(), tmp_path) as url:
        assert refusal(playing.through(worker_on(url)).answer(1, BOB_DRAWS)) == ROLLED_BACK
        assert playing.through(worker_on(url)).log() == playing.log()


def test_a_file_that_is_no_whole_backup_restores_nothing(server, playing, tmp_path):
    run(server, "backup", file := tmp_path / "backup")
    whole = file.read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    later = b"".join(lines).replace(b'"version":1,"is_move"', b'"version":2,"is_move"')
    for spoilt, cause in {
        b"": "empty",
        b"".join(lines): "If it was unpacked",
        whole[:-9]: "cut short",
        whole[:-8] + bytes(8): "is damaged",
        gzip.compress(lines[0] + b"\r\n"): "cut short",
        gzip.compress(later): "Line 2 ",
        gzip.compress(lines[0].replace(b"ann", b"\xe4nn")): "Line 1 ",
        gzip.compress(b"".join(lines).replace(b"ann", b"amy")): "Line 1 ",
    }.items():
        file.write_bytes(spoilt)
        ran = run(tmp_path / "data", "restore", file)
        assert (ran.exit_code, cause in ran.output, (tmp_path / "data").exists()) == (1, True, False)


def test_a_backup_that_another_program_has_written_out_again_restores(server, playing, tmp_path):
    run(server, "backup", file := tmp_path / "backup")
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in gzip.decompress(file.read_bytes()).splitlines()]
    file.write_bytes(gzip.compress("\r\n".join(lines).encode()))
    with redis_server() as other:
        assert "Restored 1 session." in run(other, "restore", file).output
        assert playing.through(worker_on(other.url)).log() == playing.log()


def test_a_redis_that_is_unfit_can_be_backed_up_but_not_restored_to(server, playing, tmp_path):
    command(server, "CONFIG", "SET", "appendonly", "no")
    assert "Wrote 1 session" in run(server, "backup", tmp_path / "backup").output
    assert "`appendonly yes`" in run(server, "restore", tmp_path / "backup").output


@pytest.mark.slow
def test_a_backup_and_the_data_folder_are_private_and_git_takes_neither(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / "my [old] games").mkdir()
    file = tmp_path / "my [old] games" / "back*up"
    file.touch(0o644)
    with embedded_redis(redis_binary(), tmp_path / ".referee"):
        assert run(tmp_path / ".referee", "backup", file).exit_code == 0
        assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""
    assert file.stat().st_mode & 0o777 == 0o600
    assert "in a folder that exists" in run(tmp_path / ".referee", "backup", tmp_path / "none" / "backup").output
