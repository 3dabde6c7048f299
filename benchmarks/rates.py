"""Rates over loopback, beside the floor's, the peer's and another commit's."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean

from benchmarks.rig import (
    CONNECTIONS,
    HERE,
    Plan,
    Speed,
    compact,
    each_version,
    interleaved,
    repeating,
    running,
    serving,
    table,
    wrk,
)
from benchmarks.scenes import GAMES, SEED, Body, Client, bot_game, mid_game, seated, start_session
from tabletop_referee.settings import Settings
from tests.servers import Referee, environment, megabytes

_HEADS = ["Game", "A second", "p99, ms", "CPU µs each"]
# More than the service makes, so that the sessions last.
_STEPS_A_SECOND = 2000 * Settings().workers


def _cells(speed: Speed) -> list[str]:
    return [f"{speed.rate:,.0f}", f"{speed.p99:.1f}", f"{speed.cpu:,.0f}"]


def _beside_heads(plan: Plan) -> list[str]:
    return [f"Times {plan.beside}'s rate", "Its CPU µs"] if plan.beside else []


def _beside_cells(ours: Speed, others: list[Speed]) -> list[str]:
    return [cell for other in others for cell in (f"{ours.rate / other.rate:.2f}", f"{other.cpu:,.0f}")]


def adjudicate(plan: Plan) -> None:
    gunicorn = [sys.executable, "-m", "gunicorn", "-k", "gevent", "-w", Settings().workers, "--no-control-socket"]
    echo = running(lambda port: [*gunicorn, "-b", f"127.0.0.1:{port}", "benchmarks.floor:app"], environment())
    with echo as floor, each_version(plan) as servers:

        def row(game: str) -> list[str]:
            path = f"/v1/games/{game}/adjudicate"
            loads = [repeating(server, path, mid_game(server, game), plan) for server in servers]
            bare, ours, *others = interleaved(plan, repeating(floor, path, mid_game(servers[0], game), plan), *loads)
            return [
                game,
                *_cells(ours),
                f"{ours.rate / bare.rate:.2f}",
                f"{bare.cpu:.0f}",
                *_beside_cells(ours, others),
            ]

        heads = [*_HEADS, "Of the echo's rate", "The echo's CPU µs", *_beside_heads(plan)]
        table("`adjudicate`", heads, map(row, GAMES))


def sessions(plan: Plan) -> None:
    with each_version(plan) as servers:

        def load(server: Referee, game: str) -> Callable[[], Speed]:
            return lambda: wrk(server, f"/v1/games/{game}/adjudicate", _steps(server, game, plan), plan.seconds)

        def row(game: str) -> list[str]:
            ours, *others = interleaved(plan, *(load(server, game) for server in servers))
            sizes = [_reply_sizes(server, game) for server in servers]
            return [game, *_cells(ours), sizes[0], *_beside_cells(ours, others), *sizes[1:]]

        heads = [
            *_HEADS,
            "Bytes to a seat: action; fetch",
            *_beside_heads(plan),
            *(["Its bytes"] if plan.beside else []),
        ]
        table("A step in a session", heads, map(row, GAMES))


def clocks(plan: Plan) -> None:
    banks = {"bank_seconds": 3600, "increment_seconds": 5, "move_seconds": 600}
    with serving() as server:

        def load(game: str, terms: Body) -> Callable[[], Speed]:
            return lambda: wrk(server, f"/v1/games/{game}/adjudicate", _steps(server, game, plan, terms), plan.seconds)

        def row(game: str) -> list[str]:
            timed, plain = interleaved(plan, load(game, banks), load(game, {}))
            return [game, f"{timed.cpu:,.0f}", f"{plain.cpu:,.0f}", f"{timed.cpu / plain.cpu:.2f}"]

        table("A step with time banks and a clock", ["Game", "CPU µs each", "With neither", "Ratio"], map(row, GAMES))


def _steps(server: Referee, game: str, plan: Plan, terms: Body | None = None) -> Iterator[str]:
    """Whole games in new sessions, which seats play by `step`."""
    client, actions = Client(server), [body["action"] for body in bot_game(server, game)]
    for _ in range(_STEPS_A_SECOND * plan.seconds // len(actions) + CONNECTIONS):
        session = seated(client, start_session(client, game, terms))
        for step, action in enumerate(actions):
            yield f"{session.id} {session.tokens[action['player']]} {compact({'step': step, 'action': action})}"


def _reply_sizes(server: Referee, game: str) -> str:
    """The mean bytes that a seat gets for its action, and for fetching the session after it."""
    client, sizes = Client(server), []
    session = start_session(client, game)
    for step, body in enumerate(bot_game(server, game)):
        move, token = {"step": step, "action": body["action"]}, session.tokens[body["action"]["player"]]
        calls = (f"/v1/games/{game}/adjudicate", move), (f"/v1/sessions/{session.id}", None)
        sizes.append([len(compact(client.call(path, sent, token))) for path, sent in calls])
    return "; ".join(f"{mean(each):,.0f}" for each in zip(*sizes, strict=True))


def peer(plan: Plan) -> None:
    folder = HERE / "peer"
    subprocess.run(["npm", "ci", "--silent"], cwd=folder, check=True)
    boardgame_io = running(lambda port: ["node", folder / "server.js", port], environment(NODE_ENV="production"))
    with boardgame_io as node, each_version(plan, REFEREE_WORKERS=1) as servers:

        def race() -> Speed:
            load = ["node", folder / "load.js", *map(str, (node.port, plan.seconds, CONNECTIONS))]
            return Speed(**json.loads(subprocess.check_output(load)))

        for _ in range(3):
            race()  # Its compiler needs warming up.
        referee, post = servers[0], partial(repeating, plan=plan)
        steps = bot_game(referee, "candyland")[:10]
        batch = {"state": steps[0]["state"], "actions": [step["action"] for step in steps], "seed": SEED}
        singles = [post(server, "/v1/games/candyland/adjudicate", mid_game(server, "candyland")) for server in servers]
        speeds = interleaved(plan, race, post(referee, "/v1/games/candyland/batch", [batch]), *singles)
        sides = [("boardgame.io", 1, node.pid), ("`batch` of 10", 10, referee.worker_pids[0])]
        names = ["`adjudicate`", f"`adjudicate` of {plan.beside}"]
        sides += [(name, 1, server.worker_pids[0]) for name, server in zip(names, servers, strict=False)]
        rows = (
            [name, f"{each.rate * moves:,.0f}", f"{each.rate * moves / speeds[0].rate:.2f}", f"{megabytes(pid):.0f}"]
            for (name, moves, pid), each in zip(sides, speeds, strict=True)
        )
        table("Beside boardgame.io", ["Through", "Moves a second", "Ratio", "Memory, MB"], rows)
