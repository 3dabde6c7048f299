"""A Candy Land player."""

from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.candyland.actions import Draw, Move
from tabletop_schemas.candyland.state import State

from ..board import Board

# A turn is worth about four spaces, and the right colour comes up about one draw in six.
SPACES_LOST = {None: 0, "one-turn": 4, "until-terrain": 20}
# Favouring the leader keeps a unit at the back, to take the named cards that would set the leader back.
_HEAD_START = 0.1


def choose(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    spaces = sight.board.spaces
    starts = {unit.id: unit.space for unit in sight.view.units}

    def worth(number: int) -> int:
        return spaces[number].shortcut or number - SPACES_LOST[spaces[number].sticky]

    def gain(move: Move) -> float:
        return worth(move.to or 0) - worth(starts[move.unit]) + _HEAD_START * starts[move.unit]

    return next(choices.of(Draw), None) or max(choices.of(Move), key=gain)
