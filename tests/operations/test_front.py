"""Slow, idle, waiting and unusual connections, against a worker with room for 60."""

import http.client
import json
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from tests.servers import Referee, environment, free_port, reply_to, wait_for

HEAD = b"POST / HTTP/1.1\r\nHost: a\r\n"
STALLED = {
    "silent": b"",
    "half a head": HEAD,
    "half a body": HEAD + b"Content-Length: 10\r\n\r\nabc",
    "half a chunk": HEAD + b"Transfer-Encoding: chunked\r\n\r\n9\r\nabc",
    "half an upload": HEAD + b"Content-Length: 4000000\r\n\r\nabc",
    "never hangs up": b"GET / HTTP/1.0\r\n\r\n",
    "kept alive": b"GET / HTTP/1.1\r\nHost: a\r\n\r\n",
}


def echo_server(folder, client_seconds=600):
    port = free_port()
    command = [sys.executable, Path(__file__).with_name("echo_server.py"), str(port), str(client_seconds), "60"]
    return Referee(command, folder, port, environment()).running()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with echo_server(tmp_path_factory.mktemp("echo")) as running:
        yield running
    assert '"level":"error"' not in running.output


def connect(server, data=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=15)
    connection.sendall(data)
    return connection


def read_to_end(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def post(server, body):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=15)) as client:
        client.request("POST", "/", body)
        return client.getresponse().read()


def get(path, client="192.0.2.1"):
    return f"GET {path} HTTP/1.0\r\nX-Forwarded-For: {client}\r\n\r\n".encode()


def body_of(connection):
    with connection:
        return read_to_end(connection).partition(b"\r\n\r\n")[2]


def counts(server):
    return json.loads(body_of(connect(server, get("/counts"))))


@pytest.mark.parametrize("kind", STALLED)
def test_stalled_clients_do_not_starve_another(server, kind):
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(connect(server, STALLED[kind]))
        assert post(server, b"hello") == b"hello"


@pytest.mark.parametrize("kind", ["silent", "half a body", "half an upload", "kept alive"])
def test_a_full_worker_makes_room(server, kind):
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(connect(server, STALLED[kind]))
        assert post(server, b"hello") == b"hello"


@pytest.mark.parametrize("size", [0, 20_000, 65_536, 65_537, 3_000_000])
def test_a_body_of_any_size_arrives_whole(server, size):
    body = (bytes(range(251)) * (size // 251 + 1))[:size]
    assert post(server, body) == body
    assert post(server, iter([body[:5], body[5:]])) == body


def test_pipelined_requests_sent_byte_by_byte_are_answered_in_order(server):
    requests = HEAD + b"Content-Length: 3\r\n\r\none" + HEAD + b"Connection: close\r\nContent-Length: 3\r\n\r\ntwo"
    for size in (1, 60, 1000):
        with connect(server) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for start in range(0, len(requests), size):
                connection.sendall(requests[start : start + size])
            assert [reply[-3:] for reply in read_to_end(connection).split(b"HTTP/1.1 200")[1:]] == [b"one", b"two"]


def test_a_client_that_asks_first_is_told_to_continue(server):
    with connect(server, HEAD + b"Connection: close\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n") as client:
        assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.sendall(b"ok")
        assert read_to_end(client).endswith(b"\r\n\r\nok")


def test_a_client_that_takes_too_long_is_cut_off(tmp_path):
    with echo_server(tmp_path, client_seconds=1) as server, ExitStack() as stack:
        not_reading = [stack.enter_context(connect(server, b"GET /large HTTP/1.0\r\n\r\n")) for _ in range(2)]
        for connection in not_reading:
            connection.recv(1)
        time.sleep(1)
        kinds = ("silent", "half a head", "half a body", "half a chunk", "half an upload")
        for not_sending in [stack.enter_context(connect(server, STALLED[kind])) for kind in kinds]:
            assert read_to_end(not_sending) == b""
        assert post(server, b"hello") == b"hello"
        assert len(read_to_end(not_reading[0])) < 2**25 - 1


def test_a_half_closed_client_gets_its_reply(server):
    with connect(server, HEAD + b"Authorization: on a thread\r\nContent-Length: 2\r\n\r\nok") as client:
        client.shutdown(socket.SHUT_WR)
        assert read_to_end(client).endswith(b"\r\n\r\nok")


def test_an_offer_of_http2_is_declined_and_the_body_is_kept(server):
    offer = b"Connection: Upgrade, HTTP2-Settings, close\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"
    assert body_of(connect(server, HEAD + offer + b"Content-Length: 2\r\n\r\nok")) == b"ok"


@pytest.mark.parametrize("asks_first", [b"", b"Expect: 100-continue\r\n"])
def test_a_body_declared_too_large_is_refused_before_it_is_sent(server, asks_first):
    with connect(server, HEAD + asks_first + b"Content-Length: 9000000\r\n\r\n") as client:
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_a_client_that_sends_too_much_before_it_reads_still_gets_the_refusal(server):
    assert post(server, b"x" * 20_000_000) == b"too large"
    assert post(server, iter([b"x" * 1_000_000] * 20)) == b"too large"


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        (get("/" + "a" * 9000), 414, "url-too-long"),
        (get("/" + "a" * 900_000), 414, "url-too-long"),
        (HEAD + b"Cookie: " + b"a" * 40_000 + b"\r\n\r\n", 431, "headers-too-large"),
        (HEAD + b"A: b\r\n" * 90_000, 431, "headers-too-large"),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\n0\r\n" + b"A: b\r\n" * 90_000, 431, "headers-too-large"),
        (HEAD + b"Content-Length: -2\r\n\r\n", 400, "malformed-json"),
        (HEAD + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n", 400, "malformed-json"),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400, "malformed-json"),
        (b"\x16\x03\x01", 400, "malformed-json"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_a_request_that_cannot_be_read_gets_a_problem(server, request_, status, code):
    with connect(server, request_) as client:
        head, _, body = read_to_end(client).partition(b"\r\n\r\n")
    assert (int(head.split()[1]), json.loads(body)["code"]) == (status, code)


def test_a_reply_in_pieces_is_made_only_as_fast_as_it_is_read(server):
    with connect(server, b"GET /pieces HTTP/1.1\r\nHost: a\r\n\r\n") as client, client.makefile("rb") as stream:
        assert len(stream.read(40 * 2**20)) == 40 * 2**20
        time.sleep(0.3)
        # The sockets' own buffers hold a few.
        assert counts(server)["pieces"] < 40 + 50


def test_http_1_0_gets_a_reply_in_pieces_without_chunks(server):
    assert body_of(connect(server, get("/pieces?count=3"))) == b"x" * 3 * 2**20


def test_a_parked_call_is_run_again_at_each_piece_of_news_and_logged_once(server):
    before = server.output.count('"/wait"')
    waiter = connect(server, get("/wait?runs=2"))
    for _ in range(2):
        wait_for(lambda: counts(server)["waiters"] == 1)
        body_of(connect(server, get("/wake")))
    assert body_of(waiter) == b"news on run 3"
    assert body_of(connect(server, get("/wait?seconds=0.01"))) == b"nothing"
    assert server.output.count('"/wait"') == before + 2


def test_a_wait_ends_when_its_client_leaves(server):
    with connect(server, get("/wait")):
        wait_for(lambda: counts(server)["waiters"] == 1)
    wait_for(lambda: counts(server)["waiters"] == 0)


def test_a_worker_full_of_waiters_answers_the_oldest_early(server):
    with ExitStack() as stack:
        oldest = connect(server, get("/wait"))
        for number in range(1, 60):
            wait_for(lambda number=number: counts(server)["waiters"] == number)
            stack.enter_context(connect(server, get("/wait")))
        stack.enter_context(connect(server, get("/wait")))
        assert body_of(oldest) == b"nothing"
    wait_for(lambda: counts(server)["waiters"] == 0)


def test_a_client_has_one_costly_call_running_and_keeps_nobody_waiting(server):
    greedy = [connect(server, get(f"/work/greedy-{number}")) for number in range(6)]
    wait_for(lambda: counts(server)["working"])
    modest = connect(server, get("/work/modest", client="192.0.2.2"))
    wait_for(lambda: "modest" in counts(server)["working"])
    assert [name[:6] for name in counts(server)["working"]] == ["greedy", "modest"]
    body_of(connect(server, get("/finish")))
    assert [body_of(each) for each in [*greedy, modest]] == [b"greedy-%d" % n for n in range(6)] + [b"modest"]


def test_sigterm_lets_a_request_in_flight_finish_and_waits_for_nothing_else(tmp_path):
    with echo_server(tmp_path) as server, ExitStack() as stack:
        idle, waiter, sending = (
            stack.enter_context(connect(server, data))
            for data in (STALLED["kept alive"], get("/wait"), HEAD + b"Content-Length: 4\r\n\r\nab")
        )
        assert idle.recv(1000).startswith(b"HTTP/1.1 200")
        wait_for(lambda: counts(server)["waiters"])
        server.process.send_signal(signal.SIGTERM)
        assert (body_of(waiter), read_to_end(idle)) == (b"nothing", b"")
        wait_for(lambda: not reply_to(server.port, get("/")))
        sending.sendall(b"cd")
        assert body_of(sending) == b"abcd"
        assert server.process.wait(15) == 0
        assert '"level":"error"' not in server.output


def test_when_the_arbiter_is_killed_a_busy_worker_still_lets_go_of_the_port(tmp_path):
    def can_listen():
        with suppress(OSError), socket.create_server(("127.0.0.1", server.port)):
            return True

    with echo_server(tmp_path) as server, connect(server, HEAD + b"Content-Length: 4\r\n\r\nab") as sending:
        assert post(server, b"accepted after it") == b"accepted after it"
        server.process.kill()
        wait_for(can_listen)
        sending.sendall(b"cd")
        assert body_of(sending) == b"abcd"
