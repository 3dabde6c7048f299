"""The backup recipe and the proxy's configuration, run as they are written."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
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
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("needs nginx")
    port = free_port()
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8000", f"listen 127.0.0.1:{port}")
    for number, replica in enumerate(replicas, 1):
        site = site.replace(f"referee-{number}:8000", f"127.0.0.1:{replica.port}")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} http {{ {paths}\n{site} }}")
    return Referee([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder, port).running()


def post(server, path, body, **headers):
    with urlopen(Request(server.url + path, json.dumps(body).encode(), headers), timeout=15) as reply:
        return json.load(reply)


def test_a_session_goes_on_behind_the_proxy_when_a_replica_dies(tmp_path):
    with (
        redis_server() as store,
        referee_server(REFEREE_REDIS_URL=store.url, REFEREE_PROXIES=1) as first,
        referee_server(REFEREE_REDIS_URL=store.url, REFEREE_PROXIES=1) as second,
        nginx_before([first, second], tmp_path) as proxy,
    ):
        opened = post(proxy, "/v1/sessions", {}, **{"X-Forwarded-For": "192.0.2.9"})
        session, host = {"session": opened["session"]["id"]}, {"Authorization": f"Bearer {opened['host_token']}"}
        result = post(proxy, "/v1/games/candyland/new", session | {"client_seed": "ours"}, **host)
        for step in range(1, 7):
            if step == 3:
                first.kill()
            body = {"state": result["state"], "action": {"player": result["to_act"][0], "type": "draw"}}
            result = post(proxy, "/v1/games/candyland/adjudicate", session | body, **host)
            assert result["state"]["step"] == step
        assert "adjudicate" in first.output
        for text in ("192.0.2.9", opened["host_token"]):
            assert text not in first.output + second.output
