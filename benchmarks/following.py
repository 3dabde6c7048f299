"""`POST /v1/wait` on 1,000 sessions: how soon a move reaches it, and what it costs."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.rig import Plan, serving, table
from benchmarks.scenes import Body, Client, Session, start_session
from benchmarks.waiters import waiting
from tests.servers import Referee, cpu_seconds, wait_for

SESSIONS = 1000
MOVES = 200
IDLE_WAITS = 10
IDLE_SECONDS = 10


def following(plan: Plan) -> None:
    with serving(REFEREE_WORKERS=1) as server:
        table(f"One wait on {SESSIONS:,} sessions", ["Measure", "Figure"], _figures(server))


def _figures(server: Referee) -> Iterator[list[str]]:
    client, [worker] = Client(server), server.worker_pids
    games = [start_session(client, "candyland", players=["ann", "bob"]) for _ in range(SESSIONS)]
    body: Body = {"wait": 50, "sessions": [{"token": game.host_token, "after": 0} for game in games]}
    with ThreadPoolExecutor(IDLE_WAITS) as pool:

        def move(game: Session) -> None:
            draw = {"step": 0, "action": {"player": "ann", "type": "draw"}}
            client.call("/v1/games/candyland/adjudicate", draw, game.tokens["ann"])

        def wait_until_idle(waits: int) -> None:
            """The waits have begun, and have made their first pass over the sessions."""
            wait_for(lambda: waiting(server) == waits)
            spent = -1.0
            while spent < (spent := cpu_seconds(worker)):
                time.sleep(0.05)

        delays, follower, before = [], Client(server), cpu_seconds(worker)
        for index in range(MOVES):
            reply = pool.submit(follower.call, "/v1/wait", body)
            wait_until_idle(1)
            began = time.perf_counter()
            move(games[index])
            [news] = reply.result()["sessions"]
            delays.append(1000 * (time.perf_counter() - began))
            body["sessions"][news["index"]]["after"] = news["session"]["step"]
        yield ["From sending a move to the wait's reply: median, ms", f"{median(delays):.1f}"]
        yield ["The same: p99, ms", f"{quantiles(delays, n=100)[-1]:.1f}"]
        yield ["The worker's CPU for each such wait, ms", f"{1000 * (cpu_seconds(worker) - before) / MOVES:.0f}"]

        replies = [pool.submit(Client(server).call, "/v1/wait", body) for _ in range(IDLE_WAITS)]
        wait_until_idle(IDLE_WAITS)
        before = cpu_seconds(worker)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(worker) - before) / IDLE_SECONDS
        move(games[-1])
        if any([news["index"] for news in reply.result()["sessions"]] != [SESSIONS - 1] for reply in replies):
            raise RuntimeError("Some waits ended before the measure did, so it would mean nothing.")
        yield [f"{IDLE_WAITS} such waits, idle: % of a core", f"{100 * share:.1f}"]
