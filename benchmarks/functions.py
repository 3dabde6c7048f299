"""How much of our code one step in a session runs."""

import os
import signal
from collections.abc import Iterator
from statistics import median

from benchmarks.rig import Plan, each_version, table
from benchmarks.scenes import GAMES, Client, bot_game, seated, start_session
from tests.servers import Referee, wait_for

STEPS = 12
# `referee`, but at SIGURG a worker writes down which of our functions it has run since the last.
_TRACED = """
import os, signal, sys, threading
from tabletop_referee.cli.main import main

seen = set()

def note(frame, event, argument):
    if event == "call" and frame.f_globals.get("__name__", "").startswith("tabletop_"):
        seen.add(f"{frame.f_globals['__name__']}:{frame.f_code.co_qualname}:{frame.f_code.co_firstlineno}")

def write(*_):
    with open("writing", "w") as file:
        file.write(" ".join(sorted(seen)))
    seen.clear()
    os.rename("writing", "functions")

signal.signal(signal.SIGURG, write)
os.register_at_fork(after_in_child=lambda: (sys.setprofile(note), threading.setprofile(note)))
main()
"""


def functions(plan: Plan) -> None:
    with each_version(plan, program=_TRACED, REFEREE_WORKERS=1) as servers:

        def cells(server: Referee, game: str) -> list[str]:
            steps = list(run_by_steps(server, game))
            not_rules = [[name for name in step if ".games." not in name] for step in steps]
            files = [{name.partition(":")[0] for name in step} for step in steps]
            return [f"{median(map(len, each)):.0f}" for each in (steps, not_rules, files)]

        heads = ["Functions", "Outside games/", "Files"]
        heads += [f"{head} at {plan.beside}" for head in heads if plan.beside]
        rows = ([game, *(cell for server in servers for cell in cells(server, game))] for game in GAMES)
        table("Our functions in one step of a session", ["Game", *heads], rows)


def run_by_steps(server: Referee, game: str) -> Iterator[list[str]]:
    """The functions of each of a game's first steps, as a seat sends them."""
    client, bodies, file = Client(server), bot_game(server, game), server.folder / "functions"
    session = seated(client, start_session(client, game))

    def since_last() -> list[str]:
        file.unlink(missing_ok=True)
        os.kill(server.worker_pids[0], signal.SIGURG)
        wait_for(file.exists)
        return file.read_text().split()

    since_last()
    for step, body in enumerate(bodies[:STEPS]):
        token = session.tokens[body["action"]["player"]]
        client.call(f"/v1/games/{game}/adjudicate", {"step": step, "action": body["action"]}, token)
        yield since_last()
