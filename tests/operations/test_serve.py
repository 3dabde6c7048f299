"""`referee serve` as a real process."""

import json
import os
import signal
import socket
import subprocess
from urllib.request import urlopen

import pytest
import redis
from click.testing import CliRunner

from tabletop_referee.cli import serve
from tabletop_referee.cli.main import main
from tabletop_referee.server import listener
from tabletop_referee.settings import Settings
from tests.servers import REFEREE, environment, is_running, redis_binary, referee_server, reply_to, wait_for


def get(server, path):
    with urlopen(server.url + path, timeout=15) as reply:
        return reply.read().decode()


def store_of(server):
    return redis.Redis(unix_socket_path=str(server.folder / ".referee" / "redis" / "redis.sock"))


def refusal_of(*arguments, env, cwd):
    done = subprocess.run([*REFEREE, "serve", *arguments], env=env, cwd=cwd, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def server():
    with referee_server(REFEREE_WORKERS=2) as running:
        yield running


def test_the_version_is_shown():
    assert CliRunner().invoke(main, ["--version"]).output.startswith("referee, version 2.")


def test_a_bad_setting_stops_the_start(server):
    assert "REFEREE_SESSION_DAYS must be" in refusal_of(
        env=server.env | {"REFEREE_SESSION_DAYS": "x"}, cwd=server.folder
    )


def test_a_second_service_on_the_same_data_is_refused_and_harms_nothing(server):
    redis_binary()
    message = refusal_of("--port", "0", env=server.env, cwd=server.folder)
    assert f"Another `referee serve` (process {server.pid}) is using the data folder" in message
    assert store_of(server).ping()


def test_a_port_in_use_is_named(server, monkeypatch):
    monkeypatch.setattr(listener, "PATIENCE_SECONDS", 0)
    with pytest.raises(listener.CannotListen, match=f"Port {server.port} on 127.0.0.1 is already in use"):
        listener.listen("127.0.0.1", server.port)


@pytest.mark.parametrize(
    ("host", "key", "warned"), [("0.0.0.0", None, True), ("0.0.0.0", "key", False), ("localhost", None, False)]
)
def test_a_public_address_without_a_key_is_warned_of(host, key, warned, monkeypatch, caplog):
    monkeypatch.setattr("tabletop_referee.server.serving.serve_forever", lambda *_: None)
    with socket.socket() as bound:
        bound.bind((host, 0))
        serve._run(Settings(api_key=key), bound)
    assert ("REFEREE_API_KEY" in caplog.text) == warned


def test_without_redis_it_goes_on_and_says_how_to_get_sessions(monkeypatch, caplog):
    monkeypatch.setattr(serve, "find_server", lambda: None)
    with serve._store(Settings()) as url:
        assert url is None
    assert "Install redis-server or valkey-server" in caplog.text


def test_metrics_add_up_over_workers_that_come_and_go(server):
    for _ in range(5):
        get(server, "/v1/games")
    wait_for(lambda: len(server.worker_pids) == 2)
    old = server.worker_pids
    for pid in old:
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not any(map(is_running, old)))
    for _ in range(7):
        get(server, "/v1/games")
    assert 'referee_requests_total{method="GET",route="/v1/games",status="200"} 12.0' in get(server, "/metrics")


def test_a_script_reads_the_address_from_standard_output_and_can_call_it_at_once(tmp_path):
    command, env = [*REFEREE, "serve", "--port", "0"], environment(REFEREE_WORKERS=1)
    with subprocess.Popen(command, env=env, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            with urlopen(process.stdout.readline().strip() + "/readyz", timeout=60) as reply:
                assert reply.status == 200
        finally:
            process.terminate()
        assert process.stdout.read() == ""


def test_all_output_is_json_and_a_broken_request_is_not_quoted(server):
    assert reply_to(server.port, b"GET / HTTP/1.1\r\nAuthorization Bearer s3cr3t\r\n\r\n").startswith(b"HTTP/1.1 400")
    messages = [json.loads(line)["message"] for line in server.output.splitlines() if line != server.url]
    assert "Invalid request from ip=127.0.0.1" in messages
    assert "s3cr3t" not in server.output.lower()


def test_redis_ends_with_the_service_however_that_ends_and_keeps_its_data():
    redis_binary()
    with referee_server() as server:
        for start, (ending, status) in enumerate([(signal.SIGKILL, -9), (signal.SIGTERM, 0)], 1):
            if start > 1:
                server.start()
            assert store_of(server).incr("starts") == start
            family = [server.redis_pid, os.getpgid(server.redis_pid), *server.worker_pids]
            server.process.send_signal(ending)
            assert server.process.wait(20) == status
            wait_for(lambda family=family: not any(map(is_running, family)))
