"""What Candy Land tells the bot `search`."""

from collections.abc import Iterator
from math import fsum
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.candyland.state import State

from ..board import Board
from ..position import CandyLand
from . import SPACES_LOST, choose

_BUDGET = 3500
_USUAL_SIZE = 150
_ACTIONS_AHEAD = 24
# However near home a player is, the right card has yet to come up. In spaces.
_LAST_WAIT = 10


def budget(sight: Sight[State, Board]) -> int:
    """An action's cost grows with the track, the deck and the units."""
    size = len(sight.board.spaces) + len(sight.board.deck) + 10 * len(sight.view.units)
    return _BUDGET * 2 * _USUAL_SIZE // max(size, 2 * _USUAL_SIZE)


def shortlist(sight: Sight[State, Board], choices: Choices, rng: Random) -> Iterator[Action]:
    yield choose(sight, choices, rng)
    yield from choices


def evaluate(table: CandyLand, sight: Sight[State, Board]) -> dict[str, float] | None:
    """A player's prospects fall with the square of the spaces that their units have to go."""
    if table.state.step < sight.view.step + _ACTIONS_AHEAD or table.state.pending:
        return None
    board, to_go = table.board, dict.fromkeys(table.playing, _LAST_WAIT)
    for unit in table.state.units:
        to_go[unit.player] += board.home - unit.space + SPACES_LOST[board.spaces[unit.space].sticky]
    odds = {player: 1 / (spaces * spaces) for player, spaces in to_go.items()}
    # The even rival keeps a solitaire's prospects from being 1 throughout.
    whole = fsum(odds.values()) + (len(odds) == 1) / (_LAST_WAIT * _LAST_WAIT)
    return {player: odds.get(player, 0) / whole for player in table.state.players}
