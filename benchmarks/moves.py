"""How long `search` thinks, on its default budget."""

from collections.abc import Iterator
from itertools import islice
from statistics import median
from time import process_time

from benchmarks.rig import Plan, table
from tabletop_referee.analysis.bots import suggest
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.playouts import Body, playout
from tests.boards import holodeck, jungle, rink, station, track

EIGHT = list(referee.DEFAULT_PLAYERS[:8])
UNITS = {"options": {"units_per_player": 3}}
# The usual table, a board of a few times the cells, and the largest that is allowed.
TABLES: dict[str, list[Body]] = {
    "candyland": [UNITS, UNITS | {"components": track(500)}, UNITS | {"components": track(2000), "players": EIGHT[:4]}],
    "chopper": [{}, {"components": jungle(24, 20)}, {"components": jungle(100, 50), "players": EIGHT[:5]}],
    "hamsters": [{}, {"components": rink(24, 24)}, {"components": rink(60, 60)}],
    "hirogen": [{}, {"components": holodeck(12, 12)}, {"components": holodeck(26, 26), "players": EIGHT}],
    "xenohunters": [{}, {"components": station(28, 24)}, {"components": station(64, 64), "players": EIGHT[:6]}],
}
LONGEST_GAME, EVERY = 150, 3
# A move with one candidate is not searched, and would only drag the median down.
FORCED = 0.005


def thinking(game: Game, body: Body) -> Iterator[float]:
    """The CPU-seconds of a move, at positions from games of `heuristic`."""
    for seed in range(100):
        for step in islice(playout(game, body, seed=str(seed), steps=LONGEST_GAME, skill=1), seed, None, EVERY):
            if to_act := step.position.to_act:
                began = process_time()
                suggest(game, step.position, to_act[0], "search", "s")
                yield process_time() - began


def moves(plan: Plan) -> None:
    def cell(game: Game, body: Body) -> str:
        times = list(islice(thinking(game, body), 8 * plan.rounds))
        return f"{median([time for time in times if time > FORCED] or times):.2f} ({max(times):.2f})"

    rows = ([game.name, *(cell(game, body) for body in TABLES[game.id])] for game in map(GAMES.__getitem__, TABLES))
    table("CPU-seconds a move of `search`: median (most)", ["Game", "Usual board", "Middling", "Largest"], rows)
