"""Waiting calls: what thousands of them cost a worker, how soon a move reaches them, and the bytes of a turn."""

import json
import resource
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from itertools import groupby
from statistics import median, quantiles
from urllib.request import urlopen

from benchmarks.rig import Plan, Speed, compact, repeating, serving, table
from benchmarks.scenes import Body, Client, Session, bot_game, mid_game, start_session
from tests.servers import Referee, cpu_seconds, megabytes, wait_for

WAITERS = 5000
AT_A_TABLE = 4
IDLE_SECONDS = 10
MOVES = 1000
GAME = "xenohunters"


def waiters(plan: Plan) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * WAITERS), most_files))
    with serving(REFEREE_WORKERS=1) as server:
        table(f"One worker with {WAITERS:,} waiters", ["Measure", "Figure"], _crowd(server, plan))
        table(f"Bytes of a turn in {GAME}", ["Bodies counted", "By step", "By sealed state", "Ratio"], _bytes(server))


def _crowd(server: Referee, plan: Plan) -> Iterator[list[str]]:
    client, [worker] = Client(server), server.worker_pids
    tables = [start_session(client, "candyland") for _ in range(WAITERS // AT_A_TABLE)]
    load = repeating(server, "/v1/games/chopper/adjudicate", mid_game(server, "chopper"), plan)
    load()
    alone, before = _median([load() for _ in range(plan.rounds)]), megabytes(worker)
    # Each measure has a crowd of its own, since a wait lasts 50 s at most.
    with _parked(server, tables):
        yield ["More memory, MB", f"{megabytes(worker) - before:.0f}"]
        spent = cpu_seconds(worker)
        time.sleep(IDLE_SECONDS)
        yield ["Idle CPU, % of a core", f"{100 * (cpu_seconds(worker) - spent) / IDLE_SECONDS:.1f}"]
    with _parked(server, tables):
        beside = _median([load() for _ in range(plan.rounds)])
    yield ["`adjudicate`'s CPU beside them, times its usual", f"{beside.cpu / alone.cpu:.2f}"]
    with _parked(server, tables):
        delays = list(_delays(server))
    yield [f"From sending a move to the last of {AT_A_TABLE} waiters: median, ms", f"{median(delays):.1f}"]
    yield ["The same: p99, ms", f"{quantiles(delays, n=100)[-1]:.1f}"]


def _median(speeds: list[Speed]) -> Speed:
    return Speed(*map(median, zip(*speeds, strict=True)))


def _waiting(server: Referee) -> int:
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
        wait_for(lambda: _waiting(server) == WAITERS)
        time.sleep(1)
        yield
        if _waiting(server) != WAITERS:
            raise RuntimeError("Some waits ended before the measure did, so it would mean nothing.")
    wait_for(lambda: not _waiting(server))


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
                session = start_session(client, GAME)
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


def _bytes(server: Referee) -> Iterator[list[str]]:
    by_step, by_seal = (_turn(server, field) for field in ("step", "sealed_state"))
    for name, calls in {
        "Its actions": ["adjudicate"],
        "With catching up before it": ["adjudicate", "fetch"],
        "With that and a listing before each action": ["adjudicate", "fetch", "actions"],
    }.items():
        ours, old = (sum(sizes[call] for call in calls) for sizes in (by_step, by_seal))
        yield [name, f"{ours:,.0f}", f"{old:,.0f}", f"{ours / old:.2f}"]


def _turn(server: Referee, field: str) -> dict[str, float]:
    """The bytes sent and received in the mean turn of a whole game, by call. A turn is a run of one seat's actions."""
    client, sizes = Client(server), dict.fromkeys(["fetch", "actions", "adjudicate"], 0.0)
    session, step = start_session(client, GAME), 0
    actions = [body["action"] for body in bot_game(server, GAME)]
    turns = [(player, list(run)) for player, run in groupby(actions, lambda action: action["player"])]

    def call(name: str, path: str, body: Body | None, player: str) -> Body:
        reply = client.call(path, body, session.tokens[player])
        sizes[name] += (len(compact(body) if body else "") + len(compact(reply))) / len(turns)
        return reply

    for player, run in turns:
        query = f"?after={step - 1}&wait=50" if field == "step" else ""
        result = call("fetch", f"/v1/sessions/{session.id}{query}", None, player)
        for action in run:
            held = {field: step if field == "step" else result[field]}
            call("actions", f"/v1/games/{GAME}/actions", held | {"player": player}, player)
            result = call("adjudicate", f"/v1/games/{GAME}/adjudicate", held | {"action": action}, player)
            step += 1
    return sizes
