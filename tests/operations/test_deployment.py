"""The proxy's configuration, run as it is written."""

import json
import re
import resource
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.servers import nginx_before, redis_server, referee_server, wait_for

pytestmark = pytest.mark.slow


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


def test_more_calls_wait_than_a_stock_nginx_has_room_for_and_a_stop_answers_them(deployment):
    proxy, first, second = deployment
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    session, host, result = start_game(proxy)

    def waiting(replica):
        with urlopen(replica.url + "/metrics") as reply:
            return int(re.search(rb"\nreferee_waiters (\d+)", reply.read())[1])

    with ExitStack() as stack:
        waiters = [stack.enter_context(closing(HTTPConnection("127.0.0.1", proxy.port, 60))) for _ in range(1200)]
        for waiter in waiters:
            waiter.request("GET", f"/v1/sessions/{session}?after=0&wait=50", headers=host)
        wait_for(lambda: waiting(first) + waiting(second) == 1200, seconds=45)
        stopped = waiting(first)
        first.process.terminate()
        assert first.process.wait(20) == 0
        end_turn(proxy, session, host, result)
        steps = Counter(json.load(waiter.getresponse())["session"]["step"] for waiter in waiters)
    first.start()
    assert steps == {0: stopped, 1: 1200 - stopped}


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


def test_with_no_setting_a_proxy_on_this_machine_shares_no_reply_and_no_allowance(tmp_path):
    def call(source, path, body=None, **headers):
        with closing(HTTPConnection("127.0.0.1", proxy.port, 60, source_address=(source, 0))) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            return connection.getresponse().status

    caching = "proxy_cache_path cache keys_zone=all:1m; proxy_cache all; proxy_cache_valid 200 1h;"
    with referee_server(REFEREE_RATE_LIMIT=1) as service, nginx_before([service] * 2, tmp_path, caching) as proxy:
        session, host, _ = start_game(proxy)
        path = f"/v1/sessions/{session}"
        assert (call("127.0.0.2", path, **host), call("127.0.0.3", path)) == (200, 401)
        assert [call(f"127.0.0.{client}", "/v1/sessions", "{}") for client in (2, 2, 3)] == [201, 429, 201]
