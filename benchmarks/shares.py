"""What the others get from a worker while one client sends it the costliest requests that we can build."""

import socket
import struct
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path

from benchmarks.rig import Plan, each_version, table
from benchmarks.scenes import Client, Refused, mid_game
from tests.boards import track
from tests.limits.requests import Request, heaviest
from tests.servers import Referee, cpu_seconds, megabytes, wait_for

AT_ONCE = 32
_FLOODS = (
    "1,000 path searches in a batch",
    "four full hands of weapons: suggest",
    "a Suppressor of any range: the last page of actions",
    "560 objects on the holodeck: render",
    "an export of 380,000 rolls",
    "an export of 570,000 events",
)


def shares(plan: Plan) -> None:
    with each_version(plan, REFEREE_WORKERS=1) as servers:
        for name, server in zip(["this tree", plan.beside], servers, strict=False):
            _flood(server, plan, name)


def _flood(server: Referee, plan: Plan, version: str | None) -> None:
    [worker] = wait_for(lambda: server.worker_pids)
    small, costliest = mid_game(server, "candyland")[0], heaviest()
    floods = {name: _post(costliest[name]) for name in _FLOODS}
    floods["6 MB of small objects: verify"] = _post(Request("/v1/verify", b'{"x":[' + b'{"a":[]},' * 660_000 + b"0]}"))
    floods["a full session's log"] = _full_log(Client(server))
    calls = (
        lambda: Client(server).call("/healthz"),
        lambda: Client(server).call("/v1/games/candyland/adjudicate", small),
    )

    def row(name: str) -> list[str]:
        Path(f"/proc/{worker}/clear_refs").write_text("5")  # Forget the peak so far.
        with _flooding(server, floods[name]):
            waits = _p99s(calls, 4 * plan.seconds)
        _wait_until_idle(worker)
        if server.worker_pids != [worker]:
            raise RuntimeError(f"The worker did not live through {name}.")
        return [name, *(f"{each:.0f}" for each in (*waits, megabytes(worker, peak=True), megabytes(worker)))]

    heads = [f"{AT_ONCE} at once of", "`/healthz` p99, ms", "`adjudicate` p99, ms", "Peak MB", "MB after"]
    table(f"One client's flood, on a worker of {version}, of {megabytes(worker):.0f} MB", heads, map(row, floods))


def _post(request: Request) -> bytes:
    return (
        f"POST {request.path} HTTP/1.1\r\nHost: a\r\nContent-Length: {len(request.body)}\r\n\r\n".encode()
        + request.body
    )


def _full_log(client: Client) -> bytes:
    opened = client.call("/v1/sessions", {"allow_restore": True})
    session, token = opened["session"]["id"], opened["host_token"]
    state = client.call("/v1/games/candyland/new", {"session": session, "components": track(2000)}, token)["state"]
    with suppress(Refused):
        for step in range(1000):
            client.call("/v1/games/candyland/restore", {"session": session, "step": step, "state": state}, token)
    return f"GET /v1/sessions/{session}/log HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n".encode()


@contextmanager
def _flooding(server: Referee, request: bytes) -> Iterator[None]:
    """Each connection sends the request again as soon as it has the reply. They come from the others' own address."""
    done = threading.Event()

    def keep_sending() -> None:
        while not done.is_set():
            with socket.create_connection(("127.0.0.1", server.port)) as connection, suppress(OSError, HTTPException):
                # At the end it is reset, so that the worker knows at once to drop what is still queued.
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                connections.add(connection)
                while not done.is_set():
                    connection.sendall(request)
                    with HTTPResponse(connection) as reply:
                        reply.begin()
                        while reply.read(2**20):
                            pass

    connections: set[socket.socket] = set()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        senders = [pool.submit(keep_sending) for _ in range(AT_ONCE)]
        try:
            yield
        finally:
            done.set()
            for connection in list(connections):
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
    for sender in senders:
        sender.result()


def _p99s(calls: tuple[Callable[[], object], ...], seconds: int) -> list[float]:
    """In milliseconds, each call on a new connection."""
    waits: list[list[float]] = [[] for _ in calls]
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        for call, taken in zip(calls, waits, strict=True):
            began = time.perf_counter()
            call()
            taken.append((time.perf_counter() - began) * 1000)
        time.sleep(0.005)
    return [sorted(taken)[len(taken) * 99 // 100] for taken in waits]


def _wait_until_idle(worker: int) -> None:
    before = -1.0
    while (used := cpu_seconds(worker)) > before + 0.05:
        before = used
        time.sleep(1.2)
