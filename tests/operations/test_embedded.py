import os
import signal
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


def test_a_server_that_fails_is_quoted(tmp_path):
    broken = program(tmp_path / "redis-server", "echo Bad file format; exit 1")
    with pytest.raises(CannotStart, match="Bad file format"), embedded_redis(broken, tmp_path):
        pass


def test_a_data_folder_that_is_a_file_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotStart, match="REFEREE_DATA_DIR"), embedded_redis("redis-server", tmp_path / "file"):
        pass
