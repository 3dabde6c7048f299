"""Random play in one process: as the referee plays it for a caller, and as `search` plays it."""

from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time

from benchmarks.rig import Plan
from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.rollouts import QuickDice, quick_action
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.registry import GAMES
from tabletop_schemas.requests import NewRequest

# Random play can wander for thousands of actions, in positions that no real game reaches.
LONGEST_GAME = 200

Move = Callable[[AnyPosition, str], object]


def refereed(game: Game, seed: int) -> Move:
    """The bot `random` lists and picks, and the referee checks, derives the dice and records them."""
    dice = Seeded(str(seed))
    return lambda position, player: referee.play(
        game, position, suggest(game, position, player, "random", str(seed)), dice
    )


def quick(game: Game, seed: int) -> Move:
    random = Random(seed).random
    dice = QuickDice(random)
    return lambda position, player: referee.apply(game, position, quick_action(game, position, player, random), dice)


def rate(game: Game, way: Callable[[Game, int], Move], seconds: float) -> float:
    """Actions a CPU-second, over whole games. Setting them up is left out."""
    actions, spent, seed = 0, 0.0, 0
    while spent < seconds:
        position, move = referee.start(game, NewRequest(), Seeded(str(seed))).position, way(game, seed)
        began = process_time()
        while position.state.step < LONGEST_GAME and (to_act := position.to_act):
            move(position, to_act[0])
        actions, spent, seed = actions + position.state.step, spent + process_time() - began, seed + 1
    return actions / spent


def playouts(plan: Plan) -> None:
    print("\n| Random play, in actions a CPU-second | Refereed | In a playout | Ratio |\n|---|---|---|---|")
    for game in GAMES.values():
        rounds = [[rate(game, way, plan.seconds / 4) for way in (refereed, quick)] for _ in range(plan.rounds)]
        slow, fast = map(median, zip(*rounds, strict=True))
        print(f"| {game.name} | {slow:,.0f} | {fast:,.0f} | {fast / slow:.1f} |", flush=True)
