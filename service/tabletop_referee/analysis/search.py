"""The bot `search`: information set Monte Carlo tree search, on states that are sampled from its seat's view.

The first move is chosen by sequential halving: all that are left are tried on the same samples and the same dice, and
the worse half is dropped. Below that, a node is what one player knows, so that nobody in the tree acts on a secret.
Where there are no secrets, expectimax works out the rest of the turn on exact odds.
Only arithmetic and square roots are used, which come out the same on every machine.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import fsum, inf, isqrt, sqrt
from random import Random
from typing import Any, NamedTuple

import msgspec

from tabletop_referee.analysis.expectimax import TurnTree
from tabletop_referee.analysis.payoffs import Payoffs, has_won, wins
from tabletop_referee.analysis.regression import Regression
from tabletop_referee.analysis.rollouts import FirstActions, Luck, Playout
from tabletop_referee.analysis.wins_at_once import win_at_once
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.sampling import sample_for
from tabletop_referee.engine.secrecy import sight_for, view_for
from tabletop_referee.engine.sight import Sight
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import Action

_WIDEST = 64
_LONGEST_PLAYOUT = 400
# To list a node's actions costs several playouts' time, which pays sooner where the node may be solved.
_VISITS_TO_EXPAND, _VISITS_TO_EXPAND_IF_SOLVING = 8, 2
# Evaluations lie much closer together than wins and losses do.
_EXPLORATION, _EXPLORATION_IF_EVALUATED = 0.35, 0.03
_VISITS_TO_WIDEN = 16
# By how many standard errors playouts must favour another action over a shortlist's first, or over expectimax's.
_DOUBT_OF_SHORTLIST, _DOUBT_OF_EXPECTIMAX = 1.0, 3.0
# Random play misjudges a position by about this share of the payoffs' spread, however many playouts there are.
_BIAS_OF_PLAYOUTS = 0.1
# Looking for a certain win gets a quarter of the time, and a quarter as many actions again as the budget.
_EXTRA_SHARE = 4
_MOST_TIME = 0.8
# Just enough to prefer the quicker of two wins, and the slower of two losses.
_DISCOUNT = 1e-6


class _Proof(NamedTuple):
    """How a game ends under best play."""

    end: Table
    values: Mapping[str, float]


@dataclass(slots=True)
class _Branch:
    action: Action
    values: list[float] = field(default_factory=list)
    """What each playout through here was worth to the player who acts."""
    total: float = 0.0
    proof: _Proof | None = None

    @property
    def worth(self) -> float:
        if self.proof:
            return self.proof.values[self.action.player]
        return self.total / len(self.values) if self.values else 0.0

    @property
    def is_won(self) -> bool:
        return self.proof is not None and has_won(self.proof.end, self.action.player)

    def record(self, values: Mapping[str, float]) -> None:
        self.values.append(values[self.action.player])
        self.total += self.values[-1]

    def beats(self, other: "_Branch", standard_errors: float, margin: float = 0) -> bool:
        """Judged on the samples on which both were tried."""
        gains = [own - others for own, others in zip(self.values, other.values, strict=False)]
        if (count := len(gains)) < 2:
            return False
        mean = fsum(gains) / count
        variance = fsum((gain - mean) * (gain - mean) for gain in gains) / (count - 1)
        return mean > margin + standard_errors * sqrt(variance / count)


@dataclass(slots=True)
class _Node:
    visits: int = 0
    branches: list[_Branch] = field(default_factory=list)


def search(
    game: Game,
    sight: Sight[Any, Any],
    choices: FirstActions,
    rng: Random,
    budget: int | None,
    time_used: Callable[[], float],
) -> Action:
    """The best of a seat's choices that `budget` simulated actions can find. By default, the game says how many.

    `time_used` gives the share of its time that is gone. Before that runs out, it plays the best that it has found.
    """
    if budget is None:
        budget = game.search_budget(sight) if callable(game.search_budget) else game.search_budget
    first, *others = islice(choices, 2)
    tree = _Search(game, sight, first.player, rng, budget, lambda: time_used() > _MOST_TIME)
    if not others:
        return tree.best_of(choices).action
    extra, is_late = budget // _EXTRA_SHARE, lambda: time_used() > 1 / _EXTRA_SHARE
    if game.has_secrets:
        return tree.best_of(choices, win_at_once(game, sight, islice(choices.by_turns(), extra), is_late)).action
    turn = TurnTree(game, game.position(sight.view, sight.board), first.player, extra, is_late)
    if win := turn.certain_win():
        return win
    if game.evaluate or game.shortlist or not turn.has_rolls:
        return tree.best_of(choices).action
    # A few hundred playouts are too few to weigh a risk, but enough to show what is worth having.
    tree.regression = Regression(first.player)
    best, worth = tree.best_of(choices), tree.regression.evaluation(tree.payoffs)
    action = turn.best_action(worth) if worth else None
    margin = _BIAS_OF_PLAYOUTS * tree.payoffs.spread
    is_refuted = any(best.beats(tried, _DOUBT_OF_EXPECTIMAX, margin) for tried in tree.first if tried.action == action)
    return action if action and not is_refuted else best.action


class _Search:
    def __init__(
        self, game: Game, sight: Sight[Any, Any], player: str, rng: Random, budget: int, is_late: Callable[[], bool]
    ) -> None:
        self._game, self._sight, self._player, self._rng, self._left = game, sight, player, rng, budget
        self._is_late = is_late
        self._nodes: dict[tuple[str, bytes], _Node] = {}
        self._can_prove = not (game.has_secrets or game.shortlist or game.evaluate)
        self.payoffs = Payoffs()
        self.regression: Regression | None = None
        self.first: list[_Branch] = []

    def best_of(self, choices: FirstActions, win: Action | None = None) -> _Branch:
        """An action that is known to `win` gives way only to one that scores more, and never less."""
        self.first = self._branches(self._sampled(), self._sight, choices, _WIDEST if self._left > 0 else 1)
        if win:
            self.first = [_Branch(win), *(branch for branch in self.first if branch.action != win)]
        # That, or else a shortlist's first action, stays in to the end, as the one to beat.
        kept, branches = (self.first[:1], self.first[1:]) if win or self._game.shortlist else ([], self.first)
        while len(branches) + len(kept) > 1 and self._left > 0:
            until = self._left - self._left // (len(branches) + len(kept) - 1).bit_length()
            self._try_each([*kept, *branches])
            while self._left > until:
                self._try_each([*kept, *branches])
            branches = sorted(branches, key=lambda each: (-each.is_won, -each.worth))[: (len(branches) + 1) // 2]
        if kept and not (branches and branches[0].beats(kept[0], _DOUBT_OF_SHORTLIST)):
            return kept[0]
        cost_of_delay = _LONGEST_PLAYOUT * _DISCOUNT * self.payoffs.spread
        is_gamble = win and min(branches[0].values) + cost_of_delay < min(kept[0].values)
        return kept[0] if is_gamble else branches[0]

    def _branches(self, position: Table, sight: Sight[Any, Any], choices: FirstActions, most: int) -> list[_Branch]:
        game, actions = self._game, []
        listed = game.shortlist(sight, choices, self._rng) if game.shortlist else choices.by_turns(self._rng)
        # A check reads only what the actor knows, so one serves for every state with this view.
        for action in islice(listed, most):
            with suppress(Illegal):
                if (checked := referee.check(game, position, action)) not in actions:
                    actions.append(checked)
        return list(map(_Branch, actions or [referee.check(game, position, next(iter(choices)))]))

    def _sampled(self) -> Table:
        return self._game.position(sample_for(self._game, self._sight, self._rng), self._sight.board)

    def _try_each(self, branches: list[_Branch]) -> None:
        """One playout for each, on one sample and with the same luck. It counts only if the budget covers them all."""
        start, luck, outcomes = self._sampled(), Luck(self._rng), []
        for branch in branches:
            if (values := self._simulate(start, branch, luck)) is None:
                return
            outcomes.append(values)
        for branch, values in zip(branches, outcomes, strict=True):
            branch.record(values)

    def _simulate(self, start: Table, first: _Branch, luck: Luck) -> Mapping[str, float] | None:
        """What one line of play is worth to each player, or None if the budget runs out on the way."""
        action, player, turns = first.action, self._player, dict.fromkeys(start.state.players, 0)
        playout, in_tree, values = Playout(self._game, start, luck.of_turn(player, 0)), True, None
        position, evaluate = playout.position, self._game.evaluate
        path: list[tuple[_Node, _Branch]] = []
        unrolled = [(_Node(branches=self.first), first)]
        for _ in range(_LONGEST_PLAYOUT):
            if self._left <= 0 or self._is_late():
                self._left = 0
                return None
            self._left -= 1
            playout.apply(action)
            if playout.dice.index:
                unrolled.clear()
            if not playout.to_act or (evaluate and (values := evaluate(position, self._sight))):
                break
            if playout.to_act[0] != player:
                if self.regression and player == self._player:
                    self.regression.note_turn(position.state)
                player = playout.to_act[0]
                turns[player] += 1
                playout.dice.random = luck.of_turn(player, turns[player])
            if in_tree and (step := self._descend(position, player)):
                path.append(step)
                unrolled.append(step)
                action = step[1].action
            else:
                in_tree, action = False, playout.random_action()
        values = values or self._payoffs(position)
        for _, branch in path:
            branch.record(values)
        if self.regression:
            self.regression.note_payoff(values[self._player])
        if self._can_prove and in_tree and not playout.to_act:
            _prove(unrolled, _Proof(position, values))
        return values

    def _payoffs(self, position: Table) -> Mapping[str, float]:
        if self._game.evaluate:
            return wins(position)
        values = self.payoffs.of(position)
        middle, delay = self.payoffs.middle, position.state.step - self._sight.view.step
        return {player: value - (value - middle) * _DISCOUNT * delay for player, value in values.items()}

    def _descend(self, position: Table, player: str) -> tuple[_Node, _Branch] | None:
        """The branch to take from here, or None at the edge of the tree. With a shortlist there is no edge."""
        game = self._game
        view = msgspec.structs.replace(view_for(game, position, player), components=None)
        node = self._nodes.setdefault((player, msgspec.msgpack.encode(view)), _Node())
        node.visits += 1
        if game.shortlist:
            width = 1 + isqrt(node.visits // _VISITS_TO_WIDEN)
            most = {1: 1, _VISITS_TO_WIDEN: _WIDEST}.get(node.visits)
        else:
            due = _VISITS_TO_EXPAND_IF_SOLVING if self._can_prove else _VISITS_TO_EXPAND
            width, most = _WIDEST, _WIDEST if node.visits == due else None
        if most:
            sight, choices = sight_for(game, position, player), FirstActions(game, position, player)
            node.branches += self._branches(position, sight, choices, most)[len(node.branches) :]
        exploration = _EXPLORATION_IF_EVALUATED if game.evaluate else _EXPLORATION * self.payoffs.spread
        doubt = exploration * sqrt(sqrt(node.visits))

        def promise(branch: _Branch) -> float:
            if branch.proof:
                return inf if branch.is_won else branch.worth
            return branch.worth + doubt / sqrt(len(branch.values)) if branch.values else inf

        return (node, max(node.branches[:width], key=promise)) if node.branches else None


def _prove(line: list[tuple[_Node, _Branch]], proof: _Proof | None) -> None:
    """MCTS-Solver, back along a line that ended the game with no roll. A win solves a node, as do all its branches."""
    for node, branch in reversed(line):
        branch.proof = proof
        if not branch.is_won:
            if len(node.branches) == _WIDEST or not all(each.proof for each in node.branches):
                return
            proof = max(node.branches, key=lambda each: each.worth).proof
