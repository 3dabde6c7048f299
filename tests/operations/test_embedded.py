import os
import signal
import time
from contextlib import suppress

import pytest
import redis

from tabletop_referee.server.embedded_redis import CannotStart, embedded_redis, find_server
from tests.servers import is_running, redis_binary, wait_for


def program(path, script="exit 0"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_a_server_on_the_path_comes_before_a_fetched_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr("tabletop_referee.server.embedded_redis.FETCHED_BY_MAKE", tmp_path / "fetched")
    assert find_server() is None
    assert program(tmp_path / "fetched" / "redis-server") == find_server()
    assert program(tmp_path / "path" / "valkey-server") == find_server()


def test_it_is_durable_and_private(tmp_path):
    with embedded_redis(redis_binary(), tmp_path) as url:
        config = redis.from_url(url, decode_responses=True).config_get()
    wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction", "port": "0"}
    assert {name: config[name] for name in wanted} == wanted
    assert (tmp_path / "redis").stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("name", ['é "%41#?', "long" * 50], ids=["odd", "long"])
def test_data_outlives_a_restart_in_a_folder_of_any_name(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("d") / name
    for expected in (1, 2):
        with embedded_redis(redis_binary(), folder) as url:
            client = redis.from_url(url)
            assert client.incr("starts") == expected
            pid = client.info()["process_id"]
        assert not is_running(pid)


@pytest.mark.parametrize("victim", ["redis", "keeper"])
def test_it_is_started_again_when_killed(tmp_path, victim):
    with embedded_redis(redis_binary(), tmp_path) as url:
        client = redis.from_url(url)
        client.set("kept", "yes")
        pid = client.info()["process_id"]
        os.kill(pid if victim == "redis" else os.getpgid(pid), signal.SIGKILL)
        wait_for(lambda: not is_running(pid))

        def kept():
            with suppress(redis.ConnectionError):
                return client.get("kept")

        assert wait_for(kept) == b"yes"


@pytest.mark.parametrize("removed", ["", "redis/appendonlydir", "redis/appendonlydir/appendonly.aof.1.incr.aof"])
def test_it_acknowledges_nothing_once_its_data_is_gone(tmp_path, removed, caplog):
    with embedded_redis(redis_binary(), tmp_path / "data") as url:
        client = redis.from_url(url, retry=None)
        client.set("kept", "yes")
        time.sleep(0.2)
        (tmp_path / "data" / removed).rename(tmp_path / "elsewhere")
        wait_for(lambda: "was moved or removed" in caplog.text)
        with pytest.raises(redis.ConnectionError):
            client.set("lost", "yes")


def log_after_a_write(folder):
    with embedded_redis(redis_binary(), folder) as url:
        redis.from_url(url).set("kept", "yes\0")
    return next((folder / "redis").rglob("*.incr.aof"))


@pytest.mark.parametrize("tail", [b"\0", b"\0" * 200_000, b"*3\r\n$3\r\nSET\r\n$4\r\nke" + b"\0" * 4096], ids=len)
def test_what_a_power_cut_leaves_is_dropped(tmp_path, tail, caplog):
    log = log_after_a_write(tmp_path)
    whole = log.read_bytes()
    log.write_bytes(whole + tail)
    with embedded_redis(redis_binary(), tmp_path) as url:
        assert redis.from_url(url).get("kept") == b"yes\0"
    assert log.read_bytes() == whole
    assert f"Dropped {tail.count(0)} zero bytes" in caplog.text


def test_damage_before_the_last_step_is_not_cut_away(tmp_path):
    log = log_after_a_write(tmp_path)
    log.write_bytes(damaged := b"\0" * 4096 + log.read_bytes())
    with pytest.raises(CannotStart, match="Its log is damaged"), embedded_redis(redis_binary(), tmp_path):
        pass
    assert log.read_bytes() == damaged


def test_its_log_holds_no_snapshot_which_another_kind_of_redis_could_not_read(tmp_path):
    log_after_a_write(tmp_path)
    assert sorted(path.suffix for path in (tmp_path / "redis/appendonlydir").iterdir()) == [".aof", ".aof", ".manifest"]


def test_a_server_that_fails_is_quoted(tmp_path):
    broken = program(tmp_path / "redis-server", "echo Bad file format; exit 1")
    with pytest.raises(CannotStart, match="Bad file format"), embedded_redis(broken, tmp_path):
        pass


def test_a_data_folder_that_is_a_file_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotStart, match="REFEREE_DATA_DIR"), embedded_redis("redis-server", tmp_path / "file"):
        pass
