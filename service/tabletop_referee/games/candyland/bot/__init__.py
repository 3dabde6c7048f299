"""A Candy Land player, and the figures that a simulation keeps."""

from collections.abc import Sequence
from random import Random

from tabletop_referee.engine.game import Choices, Sight
from tabletop_referee.games.candyland.board import Board
from tabletop_referee.games.candyland.position import CandyLand
from tabletop_referee.games.candyland.rules import Rule
from tabletop_schemas.candyland.actions import Draw, Move
from tabletop_schemas.candyland.events import Moved, Reshuffled, Wasted
from tabletop_schemas.candyland.state import State
from tabletop_schemas.game import Action, Event

# A turn is worth about four spaces, and the right colour comes up about one draw in six.
_SPACES_LOST = {None: 0, "one-turn": 4, "until-terrain": 20}
# Favouring the leader keeps a unit at the back, to take the named cards that would set the leader back.
_HEAD_START = 0.1


def choose(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    spaces = sight.board.spaces
    starts = {unit.id: unit.space for unit in sight.view.units}

    def worth(number: int) -> int:
        return spaces[number].shortcut or number - _SPACES_LOST[spaces[number].sticky]

    def gain(move: Move) -> float:
        return worth(move.to or 0) - worth(starts[move.unit]) + _HEAD_START * starts[move.unit]

    return next(choices.of(Draw), None) or max(choices.of(Move), key=gain)


def tally(game: CandyLand, events: Sequence[Event]) -> dict[str, int]:
    moves = [event for event in events if isinstance(event, Moved)]
    return {
        "sent_back": sum(move.to < move.from_ for move in moves),
        "shortcuts": sum(move.rule == Rule.SHORTCUT_TAKE for move in moves),
        "wasted_cards": sum(isinstance(event, Wasted) for event in events),
        "reshuffles": sum(isinstance(event, Reshuffled) for event in events),
    }
