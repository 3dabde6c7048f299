"""The states and actions that are measured. All come from seeded play."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from time import process_time
from typing import Any

from tabletop_referee.engine.game import AnyGame, AnyPosition
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import DEFAULT_PLAYERS, Step
from tabletop_schemas.requests import PAGE_SIZE
from tests.playing import as_data, playout

SEED = "bench"
Body = dict[str, Any]


@cache
def bot_game(game: AnyGame) -> list[Step]:
    return list(playout(game, seed=SEED, skill=1))


def mid_game(game: AnyGame) -> list[Body]:
    """Bodies for `adjudicate`: each step of the middle half of a game, since actions differ much in their cost."""
    steps = bot_game(game)
    middle = range(len(steps) // 4, 3 * len(steps) // 4)
    return [{"state": as_data(steps[n].position.state), "action": as_data(steps[n + 1].action)} for n in middle]


def hardest_listing(game: AnyGame) -> Body:
    """A body for `actions`: the slowest to list in games on every built-in board, with the fewest and most players."""
    position = max(_positions(game), key=lambda position: min(_listing_seconds(game, position) for _ in range(2)))
    return {"state": as_data(position.state), "player": position.to_act[0]}


def _positions(game: AnyGame) -> Iterator[AnyPosition]:
    for board in game.boards.names:
        for count in (game.players[0], game.players[-1]):
            body = {"board": board, "players": list(DEFAULT_PLAYERS[:count])}
            steps = playout(game, body, seed=SEED, steps=150, skill=0.7)
            yield from (step.position for step in steps if step.position.to_act)


def _listing_seconds(game: AnyGame, position: AnyPosition) -> float:
    began, legal = process_time(), LegalActions(game, position, position.to_act[0])
    assert list(islice(legal, PAGE_SIZE)) and legal.types
    return process_time() - began
