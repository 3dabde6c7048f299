"""Slow, idle and unusual connections, against a worker with 2 threads and room for 60 connections."""

import http.client
import signal
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tabletop_referee.server.worker import bytes_missing
from tests.servers import Referee, environment, free_port, reply_to, wait_for

HEAD = b"POST / HTTP/1.1\r\nHost: a\r\n"
STALLED = {
    "silent": b"",
    "half a head": HEAD,
    "half a body": HEAD + b"Content-Length: 10\r\n\r\nabc",
    "half a chunk": HEAD + b"Transfer-Encoding: chunked\r\n\r\n9\r\nabc",
    "half an upload": HEAD + b"Content-Length: 9000000\r\n\r\nabc",
    "never hangs up": b"GET / HTTP/1.0\r\n\r\n",
    "kept alive": b"GET / HTTP/1.1\r\nHost: a\r\n\r\n",
}


def echo_server(folder, client_seconds=600):
    port = free_port()
    command = [sys.executable, Path(__file__).with_name("echo_server.py"), str(port), str(client_seconds)]
    return Referee(command, folder, port, environment()).running()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with echo_server(tmp_path_factory.mktemp("echo")) as running:
        yield running
    assert "Traceback" not in running.output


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


@pytest.mark.parametrize(
    ("data", "missing"),
    [
        (b"", 1),
        (HEAD + b"\r\n", 0),
        (HEAD + b"content-LENGTH: 10\r\n\r\nabc", 7),
        (HEAD + b"Content-Length: 2\r\n\r\nabGET", 0),
        (HEAD + b"X-Content-Length: 2\r\n\r\n", 0),
        (HEAD + b"Content-Length: -2\r\n\r\n", None),
        (HEAD + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n", None),
        (HEAD + b"Content-Length: 2\r\nExpect: 100-continue\r\n\r\n", None),
        pytest.param(HEAD + b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n", None, id="endless length"),
        pytest.param(HEAD + b"a" * 40000, None, id="endless head"),
    ],
)
def test_only_a_plain_request_is_waited_for(data, missing):
    assert bytes_missing(data) == missing


@pytest.mark.parametrize("kind", STALLED)
def test_stalled_clients_do_not_starve_another(server, kind):
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(connect(server, STALLED[kind]))
        assert post(server, b"hello") == b"hello"


@pytest.mark.parametrize("kind", ["silent", "half a body", "kept alive"])
def test_a_full_worker_makes_room(server, kind):
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(connect(server, STALLED[kind]))
        assert post(server, b"hello") == b"hello"


@pytest.mark.parametrize("size", [0, 70_000, 262_144, 262_145, 3_000_000])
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
        not_sending = stack.enter_context(connect(server, STALLED["half a body"]))
        assert read_to_end(not_sending) == b""
        assert post(server, b"hello") == b"hello"
        assert len(read_to_end(not_reading[0])) < 2**25 - 1


def test_sigterm_lets_a_request_in_flight_finish(tmp_path):
    with echo_server(tmp_path) as server:
        with connect(server, HEAD + b"Content-Length: 4\r\n\r\nab") as connection:
            assert post(server, b"accepted after it") == b"accepted after it"
            server.process.send_signal(signal.SIGTERM)
            wait_for(lambda: not reply_to(server.port, b"GET / HTTP/1.0\r\n\r\n"))
            connection.sendall(b"cd")
            assert read_to_end(connection).endswith(b"\r\n\r\nabcd")
        assert server.process.wait(15) == 0
