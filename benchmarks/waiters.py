"""Waiting calls: what thousands of them cost a worker, and how soon a move reaches them."""

import json
import resource
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from statistics import median, quantiles
from urllib.request import urlopen

from benchmarks.rig import Plan, compact, each_version, table
from benchmarks.scenes import Client, Session, bot_game, seated, start_session
from tests.servers import Referee, cpu_seconds, megabytes, wait_for

WAITERS = 5000
AT_A_TABLE = 4
IDLE_SECONDS = 3
MOVES = 400
GAME = "xenohunters"


def waiters(plan: Plan) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * WAITERS), most_files))
    with each_version(plan, REFEREE_WORKERS=1) as servers:
        figures = [_crowd(server) for server in servers]
    heads = ["Measure", "Figure", *([f"At {plan.beside}"] if plan.beside else [])]
    rows = ([name, *(f"{each[name]:.1f}" for each in figures)] for name in figures[0])
    table(f"One worker with {WAITERS:,} waiters", heads, rows)


def _crowd(server: Referee) -> dict[str, float]:
    client, [worker] = Client(server), server.worker_pids
    tables = [seated(client, start_session(client, "candyland")) for _ in range(WAITERS // AT_A_TABLE)]
    bot_game(server, GAME)
    before = megabytes(worker)
    # All of this must fit in the 50 s that a wait lasts.
    with _parked(server, tables):
        memory, spent = megabytes(worker), cpu_seconds(worker)
        time.sleep(IDLE_SECONDS)
        spent = cpu_seconds(worker) - spent
        delays = list(_delays(server))
    return {
        "The worker's memory, MB": memory,
        "Of that for the waiters": memory - before,
        "Idle CPU, % of a core": 100 * spent / IDLE_SECONDS,
        f"From sending a move to the last of {AT_A_TABLE} waiters: median, ms": median(delays),
        "The same: p99, ms": quantiles(delays, n=100)[-1],
    }


def waiting(server: Referee) -> int:
    with urlopen(f"{server.url}/metrics") as reply:
        return next(int(float(line.split()[1])) for line in reply if line.startswith(b"referee_waiters "))


def _wait_on(connection: socket.socket, session: Session, token: str, after: int) -> None:
    line = f"GET /v1/sessions/{session.id}?after={after}&wait=50 HTTP/1.1"
    connection.sendall(f"{line}\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n\r\n".encode())


@contextmanager
def _parked(server: Referee, tables: list[Session]) -> Iterator[None]:
    with ExitStack() as stack:
        for session in tables:
            for token in (list(session.tokens.values()) * AT_A_TABLE)[:AT_A_TABLE]:
                _wait_on(stack.enter_context(socket.create_connection(("127.0.0.1", server.port))), session, token, 0)
        wait_for(lambda: waiting(server) == WAITERS)
        time.sleep(1)
        yield
        if waiting(server) != WAITERS:
            raise RuntimeError("Some waits ended before the measure did, so it would mean nothing.")


def _delays(server: Referee) -> Iterator[float]:
    """In milliseconds. Each includes the move itself, with its write to disk."""
    client, actions = Client(server), [body["action"] for body in bot_game(server, GAME)]
    with ExitStack() as stack:
        mover, *seats = (
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(AT_A_TABLE + 1)
        )
        for move in range(MOVES):
            step = move % len(actions)
            if not step:
                session = seated(client, start_session(client, GAME))
            for seat, token in zip(seats, list(session.tokens.values()) * AT_A_TABLE, strict=False):
                _wait_on(seat, session, token, step)
            time.sleep(0.01)
            body, token = compact({"step": step, "action": actions[step]}), session.tokens[actions[step]["player"]]
            head = f"POST /v1/games/{GAME}/adjudicate HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}"
            began = time.perf_counter()
            mover.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            replies = [_reply_on(seat) for seat in seats]
            yield 1000 * (time.perf_counter() - began)
            if {json.loads(reply)["session"]["step"] for reply in [*replies, _reply_on(mover)]} != {step + 1}:
                raise RuntimeError("A waiter did not get the move.")


def _reply_on(connection: socket.socket) -> bytes:
    reply = HTTPResponse(connection)
    reply.begin()
    return reply.read()
