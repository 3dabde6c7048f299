"""An evaluation for a game that has none, by linear regression of the playouts' payoffs on a player's lead."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import sqrt
from statistics import correlation, linear_regression

import msgspec

from tabletop_referee.analysis.payoffs import Payoffs
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import BaseState

_WEAKEST_CORRELATION = 0.2
# Random play overrates a lead, since it takes no risks to catch up. So the fitted edge is shrunk toward an even game.
_SHRINKAGE = 0.8

Leads = dict[str, float]
"""For each number that players have, by its path in the state: one player's less the mean of the others'."""


class Regression:
    """Finds the one number in the state, such as a score or a pawn's square, that best foretells a player's payoff."""

    def __init__(self, player: str) -> None:
        self._player = player
        self._turns: list[Leads] = []
        self._payoffs: list[float] = []

    def note_turn(self, state: BaseState) -> None:
        """The player's turn has just ended so, in a playout."""
        self._turns.append(self._leads(state))

    def note_payoff(self, payoff: float) -> None:
        """The playout has ended."""
        self._payoffs += [payoff] * (len(self._turns) - len(self._payoffs))

    def evaluation(self, payoffs: Payoffs) -> Callable[[Table], float] | None:
        """What a position at the end of a turn is worth to the player. None if no number tells."""
        results, turns = self._payoffs, self._turns[: len(self._payoffs)]
        columns = {path: [turn.get(path, 0) for turn in turns] for path in sorted(set().union(*turns))}
        varying = [path for path, column in columns.items() if len(set(column)) > 1 < len(set(results))]
        fits = {path: abs(correlation(columns[path], results)) for path in varying}
        if not fits or fits[path := max(fits, key=fits.__getitem__)] < _WEAKEST_CORRELATION:
            return None
        slope, intercept = linear_regression(columns[path], results)
        middle, half = payoffs.middle, payoffs.spread / 2

        def worth(position: Table) -> float:
            if position.finished:
                return payoffs.of(position)[self._player]
            # A sigmoid keeps it between the worst and the best payoff. So one who is behind takes more risks.
            edge = _SHRINKAGE * (slope * self._leads(position.state).get(path, 0) + intercept - middle) / half
            return middle + half * edge / sqrt(1 + edge * edge)

        return worth

    def _leads(self, state: BaseState) -> Leads:
        leads: Leads = defaultdict(float)
        for name in state.__struct_fields__:
            if name not in BaseState.__struct_fields__:
                for path, owner, number in _owned_numbers(getattr(state, name), state.players, name, None):
                    leads[path] += number if owner == self._player else -number / (len(state.players) - 1)
        return leads


def _owned_numbers(value: object, players: list[str], path: str, owner: str | None) -> Iterator[tuple[str, str, float]]:
    """The numbers, and lengths of lists, that lie under a player's name or seat, or in an object with a `player`."""
    match value:
        case int() | float() if owner:
            yield path, owner, value
        case dict():
            for key, item in value.items():
                yield from _owned_numbers(item, players, path, key if key in players else owner)
        case list() | tuple():
            if owner:
                yield f"{path}/length", owner, len(value)
            by_seat = not owner and len(value) == len(players)
            for index, item in enumerate(value):
                yield from _owned_numbers(item, players, path, players[index] if by_seat else owner)
        case msgspec.Struct():
            for name in value.__struct_fields__:
                yield from _owned_numbers(
                    getattr(value, name), players, f"{path}/{name}", getattr(value, "player", owner)
                )
