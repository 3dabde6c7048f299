"""The bot `search`: Monte Carlo tree search on states that are sampled from its seat's view, so that it cannot peek.

The first move is chosen by sequential halving: all that are left are tried on the same samples and the same dice, and
the worse half is dropped. Below that, a node is what one player knows, so that nobody in the tree acts on a secret.
Only arithmetic and square roots are used, which come out the same on every machine.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from math import inf, sqrt
from random import Random
from typing import Any

import msgspec

from tabletop_referee.analysis.rollouts import MOST_CONSIDERED, QuickDice, quick_action
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.budget import checkpoint
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyPosition, Choices, Game, Sight
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.secrecy import sight_for, view_for
from tabletop_schemas.game import Action

_EXPLORATION = 0.35
_WIDEST = 64
_VISITS_TO_EXPAND = 2
_LONGEST_PLAYOUT = 400


@dataclass(slots=True)
class _Branch:
    action: Action
    visits: int = 0
    total: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0.0


@dataclass(slots=True)
class _Node:
    visits: int = 0
    branches: Sequence[_Branch] = ()

    def most_promising(self) -> _Branch:
        doubt = _EXPLORATION * sqrt(sqrt(self.visits))
        return max(self.branches, key=lambda each: each.mean + doubt / sqrt(each.visits) if each.visits else inf)


def can_search(game: Game) -> bool:
    """A game with secrets must say how to guess them."""
    return game.sample is not None or not game.has_secrets


def search(game: Game, sight: Sight[Any, Any], choices: Choices, rng: Random, budget: int) -> Action:
    """The best of a seat's choices that `budget` simulated actions can find."""
    return _Search(game, sight, rng).best_of(_branches(game, sight, choices, rng), budget)


def _branches(game: Game, sight: Sight[Any, Any], choices: Choices, rng: Random) -> list[_Branch]:
    return list(map(_Branch, game.shortlist(sight, choices, rng) if game.shortlist else _of_each_type(choices, rng)))


def _of_each_type(choices: Choices, rng: Random) -> list[Action]:
    """Each type's first action comes before any type's second, so that a thousand moves do not crowd out the rest."""
    by_type: dict[type, list[Action]] = {}
    for action in islice(choices, MOST_CONSIDERED):
        by_type.setdefault(type(action), []).append(action)
    for actions in by_type.values():
        if len(actions) > _WIDEST:
            rng.shuffle(actions)
    return list(islice(filter(None, chain.from_iterable(zip_longest(*by_type.values()))), _WIDEST))


class _Search:
    def __init__(self, game: Game, sight: Sight[Any, Any], rng: Random) -> None:
        self._game, self._sight, self._rng = game, sight, rng
        self._nodes: dict[tuple[str, bytes], _Node] = {}
        self._spent = 0

    def best_of(self, branches: list[_Branch], budget: int) -> Action:
        while len(branches) > 1 and self._spent < budget:
            halvings = (len(branches) - 1).bit_length()
            until = self._spent + (budget - self._spent) / halvings
            while self._spent < until:
                self._try_each(branches, budget)
            branches = sorted(branches, key=lambda branch: -branch.mean)[: (len(branches) + 1) // 2]
        return branches[0].action

    def _try_each(self, branches: list[_Branch], budget: int) -> None:
        game, sight, seed = self._game, self._sight, int(self._rng.random() * 2**48)
        state = game.sample(sight, self._rng) if game.sample else sight.view
        for branch in branches:
            if self._spent < budget:
                self._simulate(game.position(referee.copy_of(state), sight.board), branch, seed)

    def _simulate(self, position: AnyPosition, first: _Branch, seed: int) -> None:
        game, players = self._game, position.state.players
        dice, path = QuickDice(seed, players), []
        branch: _Branch | None = first
        while branch:
            path.append(branch)
            self._apply(position, referee.check(game, position, branch.action), dice)
            branch = self._descend(position)
        whims = {player: Stream(seed + len(players) + seat) for seat, player in enumerate(players)}
        for _ in range(game.horizon if game.evaluate else _LONGEST_PLAYOUT):
            if not (to_act := position.to_act):
                break
            self._apply(position, quick_action(game, position, to_act[0], whims[to_act[0]]), dice)
        values = self._values(position)
        for taken in path:
            taken.visits += 1
            taken.total += values[taken.action.player]

    def _descend(self, position: AnyPosition) -> _Branch | None:
        """The branch to take from here, or None at the edge of the tree."""
        if not (to_act := position.to_act):
            return None
        game, player = self._game, to_act[0]
        view = msgspec.structs.replace(view_for(game, position, player), components=None)
        node = self._nodes.setdefault((player, msgspec.msgpack.encode(view)), _Node())
        node.visits += 1
        if node.visits < _VISITS_TO_EXPAND:
            return None
        if not node.branches:
            sight, choices = sight_for(game, position, player), LegalActions(game, position, player)
            node.branches = _branches(game, sight, choices, self._rng)
        return node.most_promising()

    def _apply(self, position: AnyPosition, action: Action, dice: QuickDice) -> None:
        checkpoint()
        self._spent += 1
        referee.apply(self._game, position, action, dice)

    def _values(self, position: AnyPosition) -> Mapping[str, float]:
        players, winners = position.state.players, position.winners
        if winners:
            return {player: float(player in winners) for player in players}
        if self._game.evaluate and not position.finished:
            return self._game.evaluate(position)
        return dict.fromkeys(players, 1 / max(len(players), 2))
