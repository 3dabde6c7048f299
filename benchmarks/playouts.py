"""Random play in one process: as the referee plays it for a caller, and as `search` plays it."""

import json
import resource
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from benchmarks.rig import Plan, installed, table
from tabletop_referee import Match
from tabletop_referee.analysis.rollouts import Playout
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.table import Table
from tabletop_referee.registry import GAMES
from tabletop_schemas.requests import NewRequest

# Random play can wander for thousands of actions, in positions that no real game reaches.
LONGEST_GAME = 200


def refereed(game: Game, position: Table, seed: int) -> int:
    """A `Match` lists one type of action, checks the one that is picked, derives the dice and words what happens."""
    match, rng = Match(game, position, str(seed)), Random(seed)
    while position.state.step < LONGEST_GAME and (to_act := match.to_act):
        match.apply(rng.choice(match.legal(to_act[0], type=rng.choice(match.legal_types(to_act[0])))))
    return position.state.step


def quick(game: Game, position: Table, seed: int) -> int:
    playout = Playout(game, position, Random(seed).random)
    state = playout.position.state
    while state.step < LONGEST_GAME and playout.to_act:
        playout.apply(playout.random_action())
    return state.step


def rate(game: Game, play: Callable[[Game, Table, int], int], seconds: float) -> float:
    """Actions a CPU-second, over whole games. Setting them up is left out."""
    actions, spent, seed = 0, 0.0, 0
    while spent < seconds:
        position = referee.start(game, NewRequest(), Seeded(str(seed))).position
        began = process_time()
        actions += play(game, position, seed)
        spent, seed = spent + process_time() - began, seed + 1
    return actions / spent


def rate_of_command(game: Game, command: Path, seconds: float) -> float:
    """The same of any release, from its `referee simulate`. A run of one game is taken off, for starting up."""

    def run(games: int) -> tuple[float, float]:
        flags = f"--bot random --games {games} --action-limit {LONGEST_GAME} --jobs 1 --seed 1 --json"
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        report = json.loads(subprocess.check_output([command, "simulate", game.id, *flags.split()], cwd=command.parent))
        return games * report["mean_actions"], resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    (few, starting), games = run(1), 16
    while (many := run(games))[1] - starting < seconds:
        games *= 4
    return (many[0] - few) / (many[1] - starting)


def playouts(plan: Plan) -> None:
    def row(game: Game) -> list[str]:
        ways = [partial(rate, game, quick), partial(rate, game, refereed)]
        ways += [partial(rate_of_command, game, installed(plan.beside))] if plan.beside else []
        fast, *others = map(
            median, zip(*([way(plan.seconds) for way in ways] for _ in range(plan.rounds)), strict=True)
        )
        return [game.name, f"{fast:,.0f}", *(f"{other:,.0f} ({fast / other:.1f})" for other in others)]

    heads = ["Game", "In a playout", "Refereed (ratio)", *([f"At {plan.beside} (ratio)"] if plan.beside else [])]
    table("Random play, in actions a CPU-second", heads, map(row, GAMES.values()))
