"""How cost grows with the log, the number of sessions, the board and the number of requests."""

import json
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count, cycle, islice
from statistics import median
from time import perf_counter, process_time
from typing import Any

import redis

from benchmarks.rig import Plan, megabytes, serving, table
from benchmarks.scenes import SEED, bot_game, hardest_listing, mid_game
from tabletop_referee.api.app import create_app
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.store import head_key, log_key
from tabletop_referee.settings import Settings
from tests.boards import holodeck, jungle, rink, station, track
from tests.limits.requests import heaviest
from tests.playing import as_data
from tests.servers import redis_server
from tests.sessions.tables import HttpClient, Table, ok, worker_on

# Each game's board at about its usual number of cells, and at ten times that.
_BOARDS = {
    "candyland": (track(140), track(1400)),
    "chopper": (jungle(12, 10), jungle(40, 30)),
    "hamsters": (rink(12, 10), rink(40, 30)),
    "hirogen": (holodeck(10, 5), holodeck(25, 20)),
    "xenohunters": (station(20, 10), station(50, 40)),
}


def _median_seconds(*calls: Callable[[], object], times: int) -> list[float]:
    def timed(call: Callable[[], object]) -> float:
        began = perf_counter()
        call()
        return perf_counter() - began

    return list(map(median, zip(*([timed(call) for call in calls] for _ in range(times)), strict=True)))


def _endless(client: Any, length: int) -> Callable[[], None]:
    """Takes one more step in a session that has this many already."""
    session = Table(client, "chopper", options={"round_limit": 0})
    result = session.started

    def step() -> None:
        nonlocal result
        action = {"player": result["to_act"][0], "type": "end-turn"}
        result = ok(session.post("adjudicate", state=result["state"], action=action))

    for _ in range(length):
        step()
    return step


def logs(plan: Plan) -> None:
    with redis_server() as few, redis_server() as many:
        usual, crowded = worker_on(few.url), worker_on(many.url)
        for client, sessions in ((usual, 1000), (crowded, 10_000)):
            for _ in range(sessions):
                Table(client, "chopper")
        steps = _endless(usual, 100), _endless(usual, 3000), _endless(crowded, 100)
        seconds = _median_seconds(*steps, times=400)
        names = ["Steps 100 to 500, among 1,000 sessions", "Steps 3,000 to 3,400", "Among 10,000 sessions"]
        rows = (
            [name, f"{each * 1000:.2f}", f"{each / seconds[0]:.2f}"] for name, each in zip(names, seconds, strict=True)
        )
        table("A step as the store grows", ["Step", "ms", "Ratio"], rows)

        heads = ["Game", "Steps in a game", "Redis bytes a step", "KB a session"]
        table("Redis memory", heads, (_stored(usual, redis.Redis(port=few.port), name) for name in GAMES))


def _stored(client: Any, store: Any, name: str) -> list[object]:
    session, actions = Table(client, name, seed=SEED, client_seed=""), bot_game(GAMES[name])[1:]
    for step in actions:
        session.act(as_data(step.action))
    head, log = (store.memory_usage(key(session.id), samples=0) for key in (head_key, log_key))
    return [name, len(actions), log // (len(actions) + 1), round((head + log) / 1000)]


def boards(plan: Plan) -> None:
    client, fresh = create_app(Settings(rate_limit=None)).test_client(), count()

    def post(game: str, route: str, body: object) -> Any:
        return ok(client.post(f"/v1/games/{game}/{route}", json=body))

    def unseen(game: str, components: dict[str, Any]) -> Any:
        """A new name keeps the board out of the cache, so that it is checked and laid out."""
        return post(game, "new", {"components": components | {"name": str(next(fresh))}, "include": ["actions"]})

    def peak(call: Callable[[], object]) -> int:
        tracemalloc.start()
        call()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    def row(game: str) -> list[str]:
        starts = [partial(unseen, game, components) for components in _BOARDS[game]]
        new, memory = _median_seconds(*starts, times=15), list(map(peak, starts))
        bodies = [{"state": each["state"], "action": each["actions"][-1]} for each in (start() for start in starts)]
        step = _median_seconds(*(partial(post, game, "adjudicate", body) for body in bodies), times=100)
        return [game, *(f"{large / small:.1f}" for small, large in (new, memory, step))]

    heads = ["Game", "`new` with `actions`, time", "Its peak memory", "`adjudicate`, time"]
    table("A custom board of 10 times the cells, as a ratio", heads, map(row, _BOARDS))


def memory(plan: Plan) -> None:
    calls = []
    for name, game in GAMES.items():
        listing = hardest_listing(game)
        calls += [(f"/v1/games/{name}/adjudicate", body) for body in islice(cycle(mid_game(game)), 60)]
        calls += [(f"/v1/games/{name}/{route}", listing) for route in ("actions", "view", "suggest", "check")]
    with serving("referee", "default", workers=1) as referee:
        client, sizes, upcoming = HttpClient(referee.port), {}, cycle(calls)
        for done in range(1000, 100_001, 1000):
            # A session's game takes 100 calls of each thousand.
            session = Table(client, "hirogen")
            session.play(32)
            for path, body in islice(upcoming, 900):
                client.post(path, json=body)
            sizes[done] = megabytes(referee.worker_pids[0])
    rows = ([f"{done:,}", f"{sizes[done]:.1f}"] for done in (1000, 10_000, 50_000, 100_000))
    table("A worker's memory", ["After requests", "MB"], rows)


def limits(plan: Plan) -> None:
    client, costs = create_app(Settings(rate_limit=None)).test_client(), []
    for name, request in heaviest().items():
        began = process_time()
        reply = client.post(request.path, data=request.body)
        costs.append(
            (process_time() - began, name, "200" if reply.status_code == 200 else json.loads(reply.data)["code"])
        )
    rows = ([name, f"{seconds:.2f}", outcome] for seconds, name, outcome in sorted(costs, reverse=True)[:6])
    table(f"The slowest of {len(costs)} requests built to be slow", ["Request", "CPU seconds", "Reply"], rows)
