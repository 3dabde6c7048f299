"""A player for either side."""

from collections.abc import Callable
from itertools import islice
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.chopper.actions import BoardChopper, EndTurn, Heal, Move, PlaceClaymore
from tabletop_schemas.chopper.state import State

from ..board import Board
from ..position import Chopper
from .predator import Hunt, hunt
from .soldier import flee

# Custom sheets can open tens of thousands of moves. The built-in ones open a few hundred.
MOVES_CONSIDERED = 2000


def choose(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    table = Chopper(sight.view, sight.board)

    def best_move(score: Callable[[Move], float]) -> Move | None:
        scored = [(score(move), move) for move in islice(choices.of(Move), MOVES_CONSIDERED)]
        best = max((worth for worth, _ in scored), default=0)
        return rng.choice([move for worth, move in scored if worth == best]) if scored else None

    return (
        next(choices.of(BoardChopper), None)
        or next(choices.of(Heal), None)
        or (hunt(Hunt(table), best_move) if table.actor is table.predator else flee(table, best_move))
        # Left until after the move, a claymore guards the hex that the Predator must enter for a melee.
        or next(choices.of(PlaceClaymore), None)
        or next(choices.of(EndTurn))
    )
