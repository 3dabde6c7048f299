"""The bot `search`: Monte Carlo tree search on states that are sampled from its seat's view, so that it cannot peek.

The first move is chosen by sequential halving: all that are left are tried on the same samples and the same dice, and
the worse half is dropped. Below that, a node is what one player knows, so that nobody in the tree acts on a secret.
Only arithmetic and square roots are used, which come out the same on every machine.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from math import fsum, inf, isqrt, sqrt
from random import Random
from typing import Any

import msgspec

from tabletop_referee.analysis.rollouts import MOST_CONSIDERED, Luck, Playout
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyPosition, Choices, Game, Sight
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.secrecy import sight_for, view_for
from tabletop_schemas.game import Action

_WIDEST = 64
_LONGEST_PLAYOUT = 400
_VISITS_TO_EXPAND = 8
# Evaluations lie much closer together than wins and losses do.
_EXPLORATION, _EXPLORATION_IF_EVALUATED = 0.35, 0.03
_VISITS_TO_WIDEN = 16
# By how many standard errors another action must beat the first of a shortlist.
_PROOF = 1.0


@dataclass(slots=True)
class _Branch:
    action: Action
    values: list[float] = field(default_factory=list)
    """What each playout through here was worth to the player who acts."""
    total: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / len(self.values) if self.values else 0.0

    def record(self, values: Mapping[str, float]) -> None:
        self.values.append(values[self.action.player])
        self.total += self.values[-1]

    def surely_beats(self, other: "_Branch") -> bool:
        gains = [own - others for own, others in zip(self.values, other.values, strict=True)]
        if (count := len(gains)) < 2:
            return False
        mean = fsum(gains) / count
        return mean > _PROOF * sqrt(fsum((gain - mean) * (gain - mean) for gain in gains) / (count - 1) / count)


@dataclass(slots=True)
class _Node:
    visits: int = 0
    branches: list[_Branch] = field(default_factory=list)


class FirstActions(LegalActions):
    """No more of each type than there is time to read."""

    def named(self, action_type: str) -> Iterator[Any]:
        return islice(super().named(action_type), MOST_CONSIDERED)


def can_search(game: Game) -> bool:
    """A game with secrets must say how to guess them."""
    return game.sample is not None or not game.has_secrets


def search(game: Game, sight: Sight[Any, Any], choices: Choices, rng: Random, budget: int | None = None) -> Action:
    """The best of a seat's choices that `budget` simulated actions can find. By default, the game says how many."""
    if budget is None:
        budget = game.search_budget(sight) if callable(game.search_budget) else game.search_budget
    return _Search(game, sight, rng, budget).best_of(choices)


def _of_each_type(choices: Choices, rng: Random) -> Iterable[Action]:
    """Each type's first action comes before any type's second, so that a thousand moves do not crowd out the rest."""
    by_type: dict[type, list[Action]] = {}
    for action in choices:
        by_type.setdefault(type(action), []).append(action)
    for actions in by_type.values():
        if len(actions) > _WIDEST:
            rng.shuffle(actions)
    return filter(None, chain.from_iterable(zip_longest(*by_type.values())))


class _Search:
    def __init__(self, game: Game, sight: Sight[Any, Any], rng: Random, budget: int) -> None:
        self._game, self._sight, self._rng, self._left = game, sight, rng, budget
        self._nodes: dict[tuple[str, bytes], _Node] = {}

    def best_of(self, choices: Choices) -> Action:
        branches = self._branches(self._sampled(), self._sight, choices, _WIDEST if self._left > 0 else 1)
        # A shortlist's first action stays in to the end, as the one to beat.
        favourite = branches.pop(0) if self._game.shortlist else None
        kept = [favourite] if favourite else []
        while len(branches) + len(kept) > 1 and self._left > 0:
            until = self._left - self._left // (len(branches) + len(kept) - 1).bit_length()
            self._try_each([*kept, *branches])
            while self._left > until:
                self._try_each([*kept, *branches])
            branches = sorted(branches, key=lambda branch: -branch.mean)[: (len(branches) + 1) // 2]
        if favourite and not (branches and branches[0].surely_beats(favourite)):
            return favourite.action
        return branches[0].action

    def _branches(self, position: AnyPosition, sight: Sight[Any, Any], choices: Choices, most: int) -> list[_Branch]:
        game, actions = self._game, []
        listed = game.shortlist(sight, choices, self._rng) if game.shortlist else _of_each_type(choices, self._rng)
        # A check reads only what the actor knows, so one serves for every state with this view.
        for action in islice(listed, most):
            with suppress(Illegal):
                if (checked := referee.check(game, position, action)) not in actions:
                    actions.append(checked)
        return list(map(_Branch, actions or [referee.check(game, position, next(iter(choices)))]))

    def _sampled(self) -> AnyPosition:
        game, sight = self._game, self._sight
        return game.position(game.sample(sight, self._rng) if game.sample else sight.view, sight.board)

    def _try_each(self, branches: list[_Branch]) -> None:
        """One playout for each, on one sample and with the same luck. It counts only if the budget covers them all."""
        start, luck, outcomes = self._sampled(), Luck(self._rng), []
        for branch in branches:
            if (values := self._simulate(start, branch.action, luck)) is None:
                return
            outcomes.append(values)
        for branch, values in zip(branches, outcomes, strict=True):
            branch.record(values)

    def _simulate(self, start: AnyPosition, action: Action, luck: Luck) -> Mapping[str, float] | None:
        """What one line of play is worth to each player, or None if the budget runs out on the way."""
        player, turns = action.player, dict.fromkeys(start.state.players, 0)
        playout, path, in_tree, values = Playout(self._game, start, luck.of_turn(player, 0)), [], True, None
        position, evaluate = playout.position, self._game.evaluate
        for _ in range(_LONGEST_PLAYOUT):
            if self._left <= 0:
                return None
            self._left -= 1
            playout.apply(action)
            if not playout.to_act or (evaluate and (values := evaluate(position, self._sight))):
                break
            if playout.to_act[0] != player:
                player = playout.to_act[0]
                turns[player] += 1
                playout.dice.random = luck.of_turn(player, turns[player])
            if in_tree and (branch := self._descend(position, player)):
                path.append(branch)
                action = branch.action
            else:
                in_tree, action = False, playout.random_action()
        values = values or _outcome(position)
        for branch in path:
            branch.record(values)
        return values

    def _descend(self, position: AnyPosition, player: str) -> _Branch | None:
        """The branch to take from here, or None at the edge of the tree. With a shortlist there is no edge."""
        game = self._game
        view = msgspec.structs.replace(view_for(game, position, player), components=None)
        node = self._nodes.setdefault((player, msgspec.msgpack.encode(view)), _Node())
        node.visits += 1
        if game.shortlist:
            width = 1 + isqrt(node.visits // _VISITS_TO_WIDEN)
            most = {1: 1, _VISITS_TO_WIDEN: _WIDEST}.get(node.visits)
        else:
            width, most = _WIDEST, _WIDEST if node.visits == _VISITS_TO_EXPAND else None
        if most:
            sight, choices = sight_for(game, position, player), FirstActions(game, position, player)
            node.branches += self._branches(position, sight, choices, most)[len(node.branches) :]
        doubt = (_EXPLORATION_IF_EVALUATED if game.evaluate else _EXPLORATION) * sqrt(sqrt(node.visits))

        def promise(branch: _Branch) -> float:
            return branch.mean + doubt / sqrt(len(branch.values)) if branch.values else inf

        return max(node.branches[:width], key=promise, default=None)


def _outcome(position: AnyPosition) -> dict[str, float]:
    """A game that is drawn, cut short or won by everyone gives each an even share."""
    players, winners = position.state.players, position.winners
    if not winners or len(winners) == len(players) > 1:
        return dict.fromkeys(players, 1 / max(len(players), 2))
    return {player: float(player in winners) for player in players}
