"""Expectimax over the rest of one player's turn: every action, and every way that its rolls can fall."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import fsum, inf

import msgspec

from tabletop_referee.analysis.exhaustive import Exhaustive
from tabletop_referee.analysis.payoffs import has_won
from tabletop_referee.analysis.rollouts import FirstActions
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import Action


@dataclass(eq=False, slots=True)
class _Node:
    position: Table
    ends_turn: bool
    moves: list[tuple[Action, "_Outcomes"]] = field(default_factory=list)


_Outcomes = list[tuple[float, _Node]]
"""Where an action can lead, with the probability of each."""


class TurnTree:
    """Built breadth first, until `budget` actions are simulated or it is late. The game must have no secrets."""

    def __init__(self, game: Game, position: Table, player: str, budget: int, is_late: Callable[[], bool]) -> None:
        self._game, self._player, self._left, self._is_late = game, player, budget, is_late
        self._nodes = [_Node(position, ends_turn=False)]
        self._known: dict[bytes, _Node] = {}
        for node in self._nodes:
            if not node.ends_turn and self._left > 0:
                node.moves += self._moves_from(node.position)

    @property
    def has_rolls(self) -> bool:
        return any(len(outcomes) > 1 for node in self._nodes for _, outcomes in node.moves)

    def certain_win(self) -> Action | None:
        """The first action of the shortest line that wins however the dice fall."""
        speeds = self._backed_up(
            lambda position: -position.state.step if has_won(position, self._player) else -inf,
            lambda outcomes: min(speed for _, speed in outcomes),
        )
        action, speed = max(speeds, key=lambda move: move[1], default=(None, -inf))
        return action if speed > -inf else None

    def best_action(self, worth: Callable[[Table], float]) -> Action | None:
        """The one with the highest expected `worth` at the end of the turn. None if some are out of reach."""
        values = self._backed_up(worth, lambda outcomes: fsum(chance * value for chance, value in outcomes))
        listed = sum(1 for _ in FirstActions(self._game, self._nodes[0].position, self._player))
        if len(values) < listed or any(value == -inf for _, value in values):
            return None
        return max(values, key=lambda move: move[1])[0]

    def _backed_up(
        self, worth: Callable[[Table], float], combine: Callable[[list[tuple[float, float]]], float]
    ) -> list[tuple[Action, float]]:
        """Each first action's value. A line that the tree does not follow to the end of the turn is worth -inf."""
        values: dict[_Node, float] = {}
        for node in reversed(self._nodes):
            moves = [(action, combine([(p, values[to]) for p, to in outcomes])) for action, outcomes in node.moves]
            values[node] = worth(node.position) if node.ends_turn else max((v for _, v in moves), default=-inf)
        return moves

    def _moves_from(self, position: Table) -> Iterator[tuple[Action, _Outcomes]]:
        for action in FirstActions(self._game, position, self._player).by_turns():
            if outcomes := self._outcomes(position, referee.check(self._game, position, action)):
                yield action, outcomes
            if self._left <= 0:
                return

    def _outcomes(self, position: Table, action: Action) -> _Outcomes:
        """Empty if the action's rolls can fall in more ways than the budget covers."""
        outcomes: _Outcomes = []
        chance: Exhaustive | None = Exhaustive()
        while chance:
            self._left = -1 if self._is_late() else self._left - 1
            after = referee.fork(position)
            after.is_watched = False
            try:
                to_act, _ = referee.apply(self._game, after, action, chance)
            except Refusal:
                return []
            if self._left < 0 or (not outcomes and chance.breadth > self._left + 1):
                return []
            outcomes.append((float(chance.probability), self._node(after, ends_turn=to_act != [self._player])))
            chance = chance.following()
        return outcomes

    def _node(self, position: Table, *, ends_turn: bool) -> _Node:
        key = msgspec.msgpack.encode(msgspec.structs.replace(position.state, components=None))
        if key not in self._known:
            self._known[key] = _Node(position, ends_turn)
            self._nodes.append(self._known[key])
        return self._known[key]
