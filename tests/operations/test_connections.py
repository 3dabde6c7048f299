"""Slow, idle, costly and unusual connections, against a real worker with room for 60."""

import json
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.kit.examples import PIG, edited
from tests.servers import Referee, environment, free_port, reply_to, wait_for

HEAD = b"POST /v1/games/candyland/new HTTP/1.1\r\nHost: a\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
STALLED = {
    "silent": b"",
    "half a head": HEAD,
    "half a body": HEAD + b"Content-Length: 10\r\n\r\n{",
    "half a chunk": HEAD + b"Transfer-Encoding: chunked\r\n\r\n9\r\n{",
    "half an upload": HEAD + b"Content-Length: 400000\r\n\r\n{",
    "kept alive": HEALTH,
}
# Each roll notes its player, and then spins for as long as that player's file is there.
SPINNING = """
    with open("rolling", "a") as notes:
        notes.write(action.player + " ")
    while __import__("os").path.exists(action.player):
        sum(range(1000))
    number = table.die(Rule.ROLL)
"""
SMALL_SERVICE = """
import sys
from tabletop_referee.api import admission, routing
admission.CLIENT_SECONDS, admission.PATIENCE_SECONDS, routing.REQUEST_SECONDS = {client_seconds}, 0.1, {cpu_seconds}
from tabletop_referee.server import arbiter, serving
arbiter.MOST_CONNECTIONS, arbiter.IDLE_SECONDS = 60, {client_seconds}
if {as_on_windows}:
    import signal
    del signal.setitimer
    serving.serve_forever = serving.serve_in_this_process
from tabletop_referee.cli.main import main
main()
"""


def service(folder, *, client_seconds=600, cpu_seconds=600, as_on_windows=False):
    (folder / "pig.py").write_text(edited(PIG, ("\n    number = table.die(Rule.ROLL)\n", SPINNING)))
    (folder / "rolling").touch()
    program = SMALL_SERVICE.format(client_seconds=client_seconds, cpu_seconds=cpu_seconds, as_on_windows=as_on_windows)
    port = free_port()
    command = [sys.executable, "-c", program, "serve", "--port", str(port), "--workers", "1", "--game", "pig.py"]
    return Referee(command, folder, port, environment()).running()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with service(tmp_path_factory.mktemp("a")) as running:
        yield running
    assert '"level":"error"' not in running.output


@pytest.fixture(scope="module", params=[False, True], ids=["gunicorn", "as on Windows"])
def impatient(tmp_path_factory, request):
    with service(tmp_path_factory.mktemp("b"), client_seconds=2, cpu_seconds=0.5, as_on_windows=request.param) as it:
        yield it


def connect(server, data=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(data)
    return connection


def reply_on(connection):
    with HTTPResponse(connection) as reply:
        reply.begin()
        return json.load(reply)


def answer_to(server, data):
    with connect(server, data) as connection:
        return reply_on(connection)


def posting(path, body, client="192.0.2.1", token=None):
    text, bearer = json.dumps(body), f"Authorization: Bearer {token}\r\n" if token else ""
    head = f"POST {path} HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: {client}\r\n{bearer}"
    return f"{head}Content-Length: {len(text)}\r\n\r\n{text}".encode()


def post(server, body):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        client.request("POST", "/v1/games/candyland/new", body)
        return json.load(client.getresponse())


@contextmanager
def spinning(server, player, client, route="adjudicate"):
    """A connection whose call goes on until the end of the `with`, or until it is cut off."""
    (server.folder / player).touch()
    state = answer_to(server, posting("/v1/games/pig/new", {"players": [player, "other"]}))["state"]
    body = {"state": state, "action": {"player": player, "type": "roll"}}
    with connect(server, posting(f"/v1/games/pig/{route}", body, client)) as connection:
        try:
            yield connection
        finally:
            (server.folder / player).unlink(missing_ok=True)


def rolling(server):
    return (server.folder / "rolling").read_text().split()


@pytest.mark.parametrize("kind", STALLED)
def test_stalled_clients_do_not_starve_another(server, kind):
    with ExitStack() as stack:
        for _ in range(30 if kind in ("half a chunk", "half an upload") else 100):
            stack.enter_context(connect(server, STALLED[kind]))
        assert "state" in post(server, b"{}")


@pytest.mark.parametrize("size", [20, 65_536, 65_537, 2**20])
def test_a_body_of_any_size_arrives_whole(server, size):
    body = b'{"seed":' + b'"end"}'.rjust(size - 8)
    assert post(server, body)["state"] == post(server, iter([body[:5], body[5:]]))["state"]


def test_pipelined_requests_are_answered_in_order(server):
    requests = b"GET /none HTTP/1.1\r\nHost: a\r\nContent-Length: 6\r\n\r\nunread" + HEALTH
    with connect(server, requests + HEAD + b"Connection: close\r\n\r\n") as client, client.makefile("rb") as stream:
        assert [reply[:3] for reply in stream.read().split(b"HTTP/1.1 ")[1:]] == [b"404", b"200", b"200"]


def test_a_half_closed_client_gets_its_reply(server):
    with connect(server, HEAD + b"Content-Length: 2\r\n\r\n{}") as client:
        client.shutdown(socket.SHUT_WR)
        assert "state" in reply_on(client)


def test_a_body_that_breaks_off_is_not_taken_for_an_empty_one(server):
    with connect(server, HEAD + b"Content-Length: 20\r\n\r\n") as client:
        client.shutdown(socket.SHUT_WR)
        assert "broke off" in reply_on(client)["detail"]


def test_an_offer_of_http2_is_declined_and_the_body_is_kept(server):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"
    assert answer_to(server, HEAD + offer + b'Content-Length: 7\r\n\r\n{"x":1}')["errors"][0]["pointer"] == "/x"


def test_a_client_that_sends_too_much_before_it_reads_still_gets_the_refusal(server):
    assert post(server, b"x" * 20_000_000)["code"] == "too-large"
    assert post(server, iter([b"x" * 1_000_000] * 20))["code"] == "too-large"


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (HEAD + b"Content-Length: 9000000\r\n\r\n", "too-large"),
        (b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n", "url-too-long"),
        (b"GET /" + b"a" * 900_000, "url-too-long"),
        (HEAD + b"Cookie: " + b"a" * 40_000 + b"\r\n\r\n", "headers-too-large"),
        (HEAD + b"A: b\r\n" * 190_000, "headers-too-large"),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\n0\r\n" + b"A: b\r\n" * 190_000, "malformed-json"),
        (HEAD + b"Content-Length: -2\r\n\r\n", "malformed-json"),
        (HEAD + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n", "malformed-json"),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", "malformed-json"),
        (b"\x16\x03\x01\r\n\r\n", "malformed-json"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_a_request_that_cannot_be_read_gets_a_problem(server, request_, code):
    assert answer_to(server, request_)["code"] == code


def test_a_client_has_one_costly_call_running_and_keeps_nobody_waiting(server):
    with ExitStack() as stack:
        greedy = [stack.enter_context(spinning(server, f"greedy{n}", "192.0.2.1", "odds")) for n in range(6)]
        modest = stack.enter_context(spinning(server, "modest", "192.0.2.2", "odds"))
        wait_for(lambda: "modest" in rolling(server))
        assert answer_to(server, HEALTH) == {"status": "ok"}
        assert rolling(server) == ["greedy0", "modest"]
        for player in ("modest", *(f"greedy{n}" for n in range(6))):
            (server.folder / player).unlink()
        assert [len(reply_on(each)["outcomes"]) for each in (*greedy, modest)] == [6] * 7


def test_a_light_call_that_proves_costly_waits_for_its_clients_turn(server):
    with spinning(server, "first", "192.0.2.1", "odds") as first:
        wait_for(lambda: "first" in rolling(server))
        with spinning(server, "second", "192.0.2.1") as second:
            wait_for(lambda: "second" in rolling(server))
            # Each of these calls lets the others have a tick, and it is queued after seven.
            for _ in range(80):
                answer_to(server, HEALTH)
            (server.folder / "second").unlink()
            second.settimeout(0.3)
            with pytest.raises(TimeoutError):
                second.recv(1)
            second.settimeout(60)
            (server.folder / "first").unlink()
            assert ("outcomes" in reply_on(first), "state" in reply_on(second)) == (True, True)


def test_a_call_whose_client_left_while_it_was_queued_is_not_run(server):
    with spinning(server, "running", "192.0.2.1", "odds") as running:
        wait_for(lambda: "running" in rolling(server))
        with spinning(server, "gone", "192.0.2.1", "odds"):
            answer_to(server, HEALTH)
        time.sleep(0.2)
        (server.folder / "running").unlink()
        assert "outcomes" in reply_on(running)
    wait_for(lambda: '"status":408' in server.output)
    assert "gone" not in rolling(server)


def test_a_rule_that_never_returns_is_cut_off_and_others_are_served_meanwhile(impatient):
    with spinning(impatient, "stuck", "192.0.2.1") as stuck:
        wait_for(lambda: "stuck" in rolling(impatient))
        assert answer_to(impatient, HEALTH) == {"status": "ok"}
        problem = reply_on(stuck)
    assert (problem["code"], "pig.py, line" in problem["detail"]) == ("too-complex", True)
    assert impatient.output.index('"/healthz"', impatient.output.index("pig/new")) < impatient.output.index("pig/adj")


def test_a_step_that_is_cut_off_is_not_stored_and_can_be_sent_again(impatient):
    opened = answer_to(impatient, posting("/v1/sessions", {}))
    session, token = opened["session"]["id"], opened["host_token"]
    new = {"session": session, "client_seed": "ours", "players": ["ann", "bob"]}
    answer_to(impatient, posting("/v1/games/pig/new", new, token=token))
    step = {"session": session, "step": 0, "action": {"player": "ann", "type": "roll"}}
    (impatient.folder / "ann").touch()
    assert answer_to(impatient, posting("/v1/games/pig/adjudicate", step, token=token))["code"] == "too-complex"
    (impatient.folder / "ann").unlink()
    assert answer_to(impatient, posting("/v1/games/pig/adjudicate", step, token=token))["session"]["step"] == 1


def test_a_client_that_takes_too_long_is_cut_off(impatient):
    with ExitStack() as stack:
        stalled = {kind: stack.enter_context(connect(impatient, data)) for kind, data in STALLED.items()}
        for kind in ("half a body", "half a chunk", "half an upload"):
            assert reply_on(stalled[kind])["code"] == "too-slow"
        for connection in stalled.values():
            while connection.recv(4096):
                pass


def test_sigterm_lets_a_request_in_flight_finish_answers_a_wait_and_waits_for_nothing_else(tmp_path):
    with service(tmp_path) as server, ExitStack() as stack:
        opened = answer_to(server, posting("/v1/sessions", {}))
        line = f"GET /v1/sessions/{opened['session']['id']}?after=0&wait=50 HTTP/1.1\r\nHost: a\r\n"
        waiting = f"{line}Authorization: Bearer {opened['host_token']}\r\n\r\n".encode()
        idle, waiter, sending = (
            stack.enter_context(connect(server, data))
            for data in (HEALTH, waiting, HEAD + b"Content-Length: 2\r\n\r\n{")
        )
        assert reply_on(idle) == answer_to(server, HEALTH)
        server.process.send_signal(signal.SIGTERM)
        assert (reply_on(waiter).keys(), idle.recv(1)) == ({"session"}, b"")
        wait_for(lambda: not reply_to(server.port, HEALTH))
        sending.sendall(b"}")
        assert "state" in reply_on(sending)
        assert server.process.wait(30) == 0
        assert '"level":"error"' not in server.output and "graceful timeout" not in server.output
