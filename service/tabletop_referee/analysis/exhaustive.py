"""Chance that takes every way through an action's rolls, one way per run."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import NamedTuple

from tabletop_referee.engine.chance import Ask, Chance
from tabletop_referee.engine.refusals import Refusal

MAX_FORKS = 50


class Fork(NamedTuple):
    """A roll that had several distinct results, and which of them was taken, from 0."""

    taken: int
    results: int


class Exhaustive(Chance):
    """Takes the given result at each fork. Past the last it takes the first, or one that `stray` picks.

    Equal faces, such as the copies of a card, are one result: the rules cannot tell them apart.
    """

    def __init__(self, way: Sequence[int] = (), stray: Random | None = None) -> None:
        super().__init__()
        self._way, self._stray = way, stray
        self._forks: list[Fork] = []
        self._favourable = self._possible = 1

    def number_for(self, ask: Ask) -> int:
        copies = Counter(ask.faces)
        results = list(copies)
        result = results[self._take(len(results))] if len(results) > 1 else results[0]
        self._favourable *= copies[result]
        self._possible *= len(ask.faces)
        return ask.faces.index(result) + 1

    @property
    def probability(self) -> Fraction:
        return Fraction(self._favourable, self._possible)

    @property
    def breadth(self) -> int:
        """How many ways there would be if all forked as this one did."""
        return prod(fork.results for fork in self._forks)

    def following(self) -> "Exhaustive | None":
        """Chance for the next way, counted as an odometer counts. None after the last."""
        way = [fork.taken for fork in self._forks]
        for depth in reversed(range(len(way))):
            if way[depth] + 1 < self._forks[depth].results:
                return Exhaustive([*way[:depth], way[depth] + 1])
        return None

    def _take(self, results: int) -> int:
        depth = len(self._forks)
        if depth == MAX_FORKS:
            raise Refusal("too-complex", f"This action can call for more than {MAX_FORKS} rolls in a row.")
        unplanned = self._stray.randrange(results) if self._stray else 0
        taken = self._way[depth] if depth < len(self._way) else unplanned
        self._forks.append(Fork(taken, results))
        return taken
