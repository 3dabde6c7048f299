"""The backup recipe and the proxy's configuration, run as they are written."""

import json
import os
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
import redis

from tabletop_referee.server.embedded_redis import embedded_redis
from tests.servers import ROOT, Referee, free_port, redis_binary, redis_server, referee_server

pytestmark = pytest.mark.slow


def test_the_documented_backup_can_be_restored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("b")
    section = (ROOT / "docs" / "operations.md").read_text().partition("## Backup")[2]
    back_up, restore = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    env = os.environ | {"PATH": f"{Path(redis_binary()).parent}:{os.environ['PATH']}"}
    with embedded_redis(redis_binary(), folder / ".referee") as url:
        redis.from_url(url).xadd("log", {"step": "7"})
        subprocess.run(["sh", "-ec", back_up], cwd=folder, env=env, check=True, timeout=60)
    subprocess.run(["sh", "-ec", restore], cwd=folder, check=True)
    for entries in (2, 3):
        with embedded_redis(redis_binary(), folder / "restored") as url:
            client = redis.from_url(url)
            client.xadd("log", {"step": "later"})
            assert (client.xlen("log"), client.xrange("log")[0][1]) == (entries, {b"step": b"7"})


def nginx_before(replicas, folder):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert nginx, "needs nginx"
    port = free_port()
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8000", f"listen 127.0.0.1:{port}")
    for number, replica in enumerate(replicas, 1):
        site = site.replace(f"referee-{number}:8000", f"127.0.0.1:{replica.port}")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "conf.d").mkdir()
    (folder / "conf.d" / "site.conf").write_text(paths + site)
    shutil.copy(ROOT / "deploy" / "nginx-main.conf", folder / "nginx.conf")
    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; pid nginx.pid;"]
    return Referee(command, folder, port).running()


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    """The proxy and its two replicas."""
    with (
        redis_server() as store,
        referee_server(REFEREE_REDIS_URL=store.url, REFEREE_PROXIES=1, REFEREE_RATE_LIMIT="off") as first,
        referee_server(REFEREE_REDIS_URL=store.url, REFEREE_PROXIES=1, REFEREE_RATE_LIMIT="off") as second,
        nginx_before([first, second], tmp_path_factory.mktemp("nginx")) as proxy,
    ):
        yield proxy, first, second


def post(server, path, body, **headers):
    with urlopen(Request(server.url + path, json.dumps(body).encode(), headers), timeout=15) as reply:
        return json.load(reply)


def start_game(proxy, **headers):
    """A session's id, its host's header, and its first result."""
    opened = post(proxy, "/v1/sessions", {}, **headers)
    session, host = opened["session"]["id"], {"Authorization": f"Bearer {opened['host_token']}"}
    new = {"session": session, "client_seed": "ours", "options": {"round_limit": 0}}
    return session, host, post(proxy, "/v1/games/chopper/new", new, **host)


def end_turn(proxy, session, host, result):
    body = {"session": session, "state": result["state"], "action": {"player": result["to_act"][0], "type": "end-turn"}}
    after = post(proxy, "/v1/games/chopper/adjudicate", body, **host)
    assert after["state"]["step"] == result["state"]["step"] + 1
    return after


def test_a_session_goes_on_behind_the_proxy_when_a_replica_dies(deployment):
    proxy, first, second = deployment
    session, host, result = start_game(proxy, **{"X-Forwarded-For": "192.0.2.9"})
    for step in range(12):
        if step == 8:
            first.kill()
        result = end_turn(proxy, session, host, result)
    first.start()
    assert "adjudicate" in first.output
    for text in ("192.0.2.9", host["Authorization"].split()[1]):
        assert text not in first.output + second.output


def test_a_rolling_restart_fails_no_request(deployment):
    proxy, *replicas = deployment
    done = threading.Event()

    def play():
        session, host, result = start_game(proxy)
        while not done.wait(0.02):
            result = end_turn(proxy, session, host, result)
        return result["state"]["step"]

    with ThreadPoolExecutor(4) as pool:
        tables = [pool.submit(play) for _ in range(4)]
        try:
            for replica in replicas:
                replica.process.terminate()
                assert replica.process.wait(20) == 0
                replica.start()
        finally:
            done.set()
        assert all(table.result() > 0 for table in tables)


@pytest.mark.parametrize("size", [40_000, 200_000])
def test_a_long_url_or_header_gets_a_problem_from_the_service_or_the_proxy(deployment, size):
    for status, code, path, headers in [
        (414, "url-too-long", "/" + "a" * size, {}),
        (431, "headers-too-large", "/", {"Cookie": "a" * size}),
    ]:
        with pytest.raises(HTTPError) as refusal:
            post(deployment[0], path, {}, **headers)
        with refusal.value as reply:
            assert (reply.status, json.load(reply)["code"]) == (status, code)
