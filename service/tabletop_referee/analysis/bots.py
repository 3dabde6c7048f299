"""Bots. Each is given what its seat may know, its legal actions and a random stream, and nothing else."""

from itertools import islice
from random import Random

from tabletop_referee.analysis.rollouts import MOST_CONSIDERED
from tabletop_referee.analysis.search import FirstActions, can_search, search
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.turns import require_unfinished
from tabletop_schemas.game import Action


def suggest(game: Game, position: AnyPosition, player: str, bot: str, seed: str, budget: int | None = None) -> Action:
    """What a bot would do in a player's seat. `budget` is how many actions `search` may simulate."""
    if player not in position.to_act:
        require_unfinished(game, position)
        raise Illegal(
            game.core_rules.turn, f"{player} has nothing to do: the game waits for {listed(position.to_act)}."
        )
    # With the step mixed in, a client that sends one seed all game long does not get the same pick every time.
    stream = Stream(f"bot:{seed}:{position.state.step}:{player}")
    choices = LegalActions(game, position, player)
    if bot in game.strategies and (action := game.strategies[bot](sight_for(game, position, player), choices, stream)):
        return action
    # Where a game has only one of the two thinking bots, that one answers to both names.
    if bot != "random" and can_search(game) and (bot == "search" or game.bot is None):
        return search(game, sight_for(game, position, player), FirstActions(game, position, player), stream, budget)
    if bot != "random" and game.bot:
        return game.bot(sight_for(game, position, player), choices, stream)
    return choose_at_random(choices, stream)


def choose_at_random(choices: LegalActions, rng: Random) -> Action:
    """The type comes first, so that a thousand moves do not drown out the one action that ends a turn."""
    candidates: list[Action] = list(islice(choices.named(rng.choice(choices.types)), MOST_CONSIDERED))
    return rng.choice(candidates)
