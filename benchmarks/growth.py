"""How cost grows with the log and the board, and what a session takes in Redis."""

from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter
from typing import Any

import redis

from benchmarks.rig import Plan, serving, table
from benchmarks.scenes import GAMES, Body, Client, bot_game, start_session
from tabletop_referee.sessions.store import head_key, log_key
from tests.boards import holodeck, jungle, rink, station, track
from tests.servers import Referee

# Each game's board at about its usual number of cells, and at ten times that.
_BOARDS = {
    "candyland": (track(140), track(1400)),
    "chopper": (jungle(12, 10), jungle(40, 30)),
    "hamsters": (rink(12, 10), rink(40, 30)),
    "hirogen": (holodeck(10, 5), holodeck(25, 20)),
    "xenohunters": (station(20, 10), station(50, 40)),
}


def growth(plan: Plan) -> None:
    with serving(REFEREE_WORKERS=1) as server:
        client = Client(server)
        heads = ["Game", "`new`, on 10 times the cells", "`adjudicate`, likewise", "Redis bytes a step", "KB a game"]
        table("Growth", heads, ([game, *_on_a_large_board(client, game), *_stored(server, game)] for game in GAMES))
        late = _ratio(_endless(client, 100), _endless(client, 3000), times=300)
        print(f"\nA step after 3,000 others takes {late:.2f} times as long as one after 100.")


def _ratio(usual: Callable[[], object], grown: Callable[[], object], times: int) -> float:
    def timed(call: Callable[[], object]) -> float:
        began = perf_counter()
        call()
        return perf_counter() - began

    before, after = zip(*((timed(usual), timed(grown)) for _ in range(times)), strict=True)
    return median(after) / median(before)


def _on_a_large_board(client: Client, game: str) -> list[str]:
    route, fresh = f"/v1/games/{game}", count()

    def unseen(components: Body) -> Body:
        """A new name keeps the board out of the cache, so that it is checked and laid out."""
        return client.call(
            f"{route}/new", {"components": components | {"name": str(next(fresh))}, "include": ["actions"]}
        )

    starts = [partial(unseen, components) for components in _BOARDS[game]]
    new = _ratio(*starts, times=11)
    bodies = [{"state": each["state"], "action": each["actions"][-1]} for each in (start() for start in starts)]
    step = _ratio(*(partial(client.call, f"{route}/adjudicate", body) for body in bodies), times=100)
    return [f"{new:.1f}", f"{step:.1f}"]


def _stored(server: Referee, game: str) -> list[object]:
    client, bodies = Client(server), bot_game(server, game)
    session = start_session(client, game)
    for step, body in enumerate(bodies):
        move = {"session": session.id, "step": step, "action": body["action"]}
        client.call(f"/v1/games/{game}/adjudicate", move, session.host_token)
    store: Any = redis.Redis(unix_socket_path=str(server.folder / ".referee" / "redis" / "redis.sock"))
    head, log = (store.memory_usage(key(session.id), samples=0) for key in (head_key, log_key))
    return [f"{log // (len(bodies) + 1):,}", round((head + log) / 1000)]


def _endless(client: Client, length: int) -> Callable[[], None]:
    """Takes one more step in a session that has this many already."""
    session = start_session(client, "chopper", options={"round_limit": 0})
    result = client.call(f"/v1/sessions/{session.id}", token=session.host_token)

    def step() -> None:
        nonlocal result
        action = {"player": result["to_act"][0], "type": "end-turn"}
        body = {"session": session.id, "step": result["session"]["step"], "action": action}
        result = client.call("/v1/games/chopper/adjudicate", body, session.host_token)

    for _ in range(length):
        step()
    return step
