"""Bots. Each is given what its seat may know, its legal actions and a random stream, and nothing else."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import TypeVar

from tabletop_referee.analysis.rollouts import MOST_CONSIDERED, FirstActions
from tabletop_referee.analysis.search import search
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.sampling import can_sample
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turns import require_unfinished
from tabletop_schemas.game import Action
from tabletop_schemas.requests import BotName

NameT = TypeVar("NameT", bound=str)


def suggest(
    game: Game,
    position: Table,
    player: str,
    bot: str,
    seed: str,
    budget: int | None = None,
    *,
    time_used: Callable[[], float] = lambda: 0.0,
) -> Action:
    """What a bot would do in a player's seat. `budget` and `time_used` are for `search`."""
    if player not in position.to_act:
        require_unfinished(game, position)
        raise Illegal(
            game.core_rules.turn, f"{player} has nothing to do: the game waits for {listed(position.to_act)}."
        )
    stream, choices = stream_for(position, player, seed), LegalActions(game, position, player)
    if bot in game.strategies:
        if action := game.strategies[bot](sight_for(game, position, player), choices, stream):
            return action
        bot = "heuristic"
    if (bot := acting_bot(game, bot)) == "search":
        sight = sight_for(game, position, player)
        return search(game, sight, FirstActions(game, position, player), stream, budget, time_used)
    if bot == "heuristic" and game.bot:
        return game.bot(sight_for(game, position, player), choices, stream)
    return choose_at_random(choices, stream)


def acting_bot(game: Game, asked: NameT) -> NameT | BotName:
    """The bot that plays when this one is asked for. `search` and `heuristic` stand in for each other, or `random`."""
    if asked not in ("search", "heuristic"):
        return asked
    if can_sample(game) and (asked == "search" or game.bot is None):
        return "search"
    return "heuristic" if game.bot else "random"


def stream_for(position: Table, player: str, seed: str) -> Stream:
    # With the step mixed in, a client that sends one seed all game long does not get the same pick every time.
    return Stream(f"bot:{seed}:{position.state.step}:{player}")


def choose_at_random(choices: LegalActions, rng: Random) -> Action:
    """The type comes first, so that a thousand moves do not drown out the one action that ends a turn."""
    candidates: list[Action] = list(islice(choices.named(rng.choice(choices.types)), MOST_CONSIDERED))
    return rng.choice(candidates)
