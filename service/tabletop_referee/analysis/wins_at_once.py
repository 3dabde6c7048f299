"""Finds an action that wins a game with secrets at once, whatever they are and however the dice fall."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from tabletop_referee.analysis.payoffs import has_won
from tabletop_referee.analysis.rollouts import Playout
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.sampling import sample_for
from tabletop_referee.engine.sight import Sight
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import Action

# Secrets cannot be enumerated. An action that fails one time in 20 passes this many trials one time in 170.
_TRIALS = 100


def win_at_once(
    game: Game, sight: Sight[Any, Any], actions: Iterable[Action], is_late: Callable[[], bool]
) -> Action | None:
    """The first that wins on every trial. A longer line is left to the tree, as its later steps might read a guess."""
    rng = Stream("trials")

    @cache
    def guess(trial: int) -> Table:
        return game.position(sample_for(game, sight, rng), sight.board)

    def wins(action: Action, position: Table) -> bool:
        playout = Playout(game, position, rng.random)
        playout.apply(action)
        return has_won(playout.position, action.player)

    for listed in actions:
        if is_late():
            break
        # A check reads only what the actor knows, so one serves for every guess.
        action = referee.check(game, guess(0), listed)
        if all(not is_late() and wins(action, guess(trial)) for trial in range(_TRIALS)):
            return action
    return None
