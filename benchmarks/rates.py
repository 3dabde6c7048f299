"""Rates over loopback, beside the floor's and the peer's."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from benchmarks.rig import CONNECTIONS, HERE, Plan, Speed, interleaved, megabytes, repeating, serving, table, wrk
from benchmarks.scenes import SEED, bot_game, hardest_listing, mid_game
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.keys import keys_of
from tabletop_referee.sessions.sealing import seal
from tests.playing import as_data, playout
from tests.servers import Referee, environment, free_port
from tests.sessions.tables import HttpClient, Table

_VERSUS = ["Game", "Floor, a second", "Referee, a second", "Ratio", "Floor's p99, ms", "Referee's p99, ms", "Ratio"]


def _versus(game: AnyGame, floor: Speed, ours: Speed) -> list[str]:
    rates = [f"{floor.rate:,.0f}", f"{ours.rate:,.0f}", f"{ours.rate / floor.rate:.2f}"]
    return [game.id, *rates, f"{floor.p99:.1f}", f"{ours.p99:.1f}", f"{ours.p99 / floor.p99:.2f}"]


def adjudicate(plan: Plan, kind: str = "sync") -> None:
    with serving("floor", kind) as floor, serving("referee", kind) as referee:

        def row(game: AnyGame) -> list[str]:
            path, bodies = f"/v1/games/{game.id}/adjudicate", mid_game(game)
            return _versus(game, *interleaved(plan, *(repeating(app, path, bodies, plan) for app in (floor, referee))))

        table(f"`adjudicate`, on {kind} workers", _VERSUS, map(row, GAMES.values()))


def sessions(plan: Plan, kind: str = "sync") -> None:
    with serving("floor", kind) as floor, serving("referee", kind) as referee:

        def row(game: AnyGame) -> list[str]:
            path = f"/v1/games/{game.id}/adjudicate"
            echoed = [json.loads(line.split(" ", 2)[2]) for line in _session_steps(referee, game, 1)]
            enough = 5000 * plan.seconds // len(echoed) + CONNECTIONS

            def play() -> Speed:
                return wrk(referee.url + path, _session_steps(referee, game, enough), plan.seconds)

            return _versus(game, *interleaved(plan, repeating(floor, path, echoed, plan), play))

        table(f"A seat's step in a session, on {kind} workers", _VERSUS, map(row, GAMES.values()))


def default(plan: Plan) -> None:
    adjudicate(plan, "default")
    sessions(plan, "default")


def _session_steps(referee: Referee, game: AnyGame, count: int) -> Iterator[str]:
    """Opens sessions whose seed is known, and so every sealed state of a whole game too."""
    for _ in range(count):
        session = Table(HttpClient(referee.port), game.id, seed=SEED, client_seed="")
        for before, after in pairwise(bot_game(game)):
            body = {"sealed_state": seal(keys_of(session.id, SEED), game, before.position), "action": after.action}
            yield f"{session.id} {session.tokens[after.action.player]} {json.dumps(as_data(body))}"


def actions(plan: Plan) -> None:
    with serving("referee") as referee:

        def row(game: AnyGame) -> list[str]:
            route = f"/v1/games/{game.id}"
            judging = repeating(referee, f"{route}/adjudicate", mid_game(game), plan)
            listing = repeating(referee, f"{route}/actions", [hardest_listing(game)], plan)
            judged, listed = interleaved(plan, judging, listing)
            return [game.id, f"{judged.rate:,.0f}", f"{listed.rate:,.0f}", f"{judged.rate / listed.rate:.1f}"]

        heads = ["Game", "`adjudicate`, a second", "`actions`, a second", "Times as long"]
        table("`actions`, on the hardest state", heads, map(row, GAMES.values()))


def peer(plan: Plan) -> None:
    folder, port = HERE / "peer", free_port()
    subprocess.run(["npm", "ci", "--silent"], cwd=folder, check=True)
    steps = list(playout(GAMES["candyland"], {"players": list("abcd")}, seed=SEED))
    state, draws = as_data(steps[0].position.state), [as_data(step.action) for step in steps[1:]]
    command = ["node", folder / "server.js", str(port)]

    def race() -> Speed:
        load = ["node", folder / "load.js", *map(str, (port, plan.seconds, CONNECTIONS))]
        return Speed(**json.loads(subprocess.check_output(load)))

    with (
        tempfile.TemporaryDirectory() as scratch,
        Referee(command, scratch, port, environment(NODE_ENV="production")).running() as node,
        serving("referee", workers=1) as referee,
    ):
        race()  # Its compiler needs warming up.
        post = partial(repeating, referee, plan=plan)
        single = post("/v1/games/candyland/adjudicate", mid_game(GAMES["candyland"]))
        lengths = (10, len(draws))
        bodies = ([{"state": state, "actions": draws[:length], "seed": SEED}] for length in lengths)
        speeds = interleaved(plan, race, single, *(post("/v1/games/candyland/batch", body) for body in bodies))
        ours = megabytes(referee.worker_pids[0])
        sides = [("boardgame.io", 1, megabytes(node.pid)), ("`adjudicate`", 1, ours)]
        sides += [(f"`batch` of {length}", length, ours) for length in lengths]
    rows = (
        [
            name,
            f"{each.rate * moves:,.0f}",
            f"{each.rate * moves / speeds[0].rate:.2f}",
            f"{each.p99:.1f}",
            f"{size:.0f}",
        ]
        for (name, moves, size), each in zip(sides, speeds, strict=True)
    )
    table("Candy Land beside boardgame.io", ["Through", "Moves a second", "Ratio", "p99, ms", "Memory, MB"], rows)
