"""Play at speed, by the referee's own rules: no roll is derived or recorded, and no action is checked twice."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from tabletop_referee.engine.actions import AnyActionRule
from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.chance import Ask, Chance
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.turns import rules_in_force
from tabletop_schemas.game import Action

MOST_CONSIDERED = 5000


class QuickDice(Chance):
    """Dice that take their numbers from `random`, and keep no record."""

    def __init__(self, random: Callable[[], float]) -> None:
        super().__init__()
        self.random = random

    def number_for(self, ask: Ask) -> int:
        return int(self.random() * len(ask.faces)) + 1

    def _roll(
        self,
        kind: str,
        faces: Sequence[str],
        rule: Catalogue,
        purpose: str,
        by: str,
        seen_by: list[str] | None,
        secret: bool = False,
    ) -> int:
        return int(self.random() * len(faces)) + 1


class Luck:
    """Random numbers that several lines of play share, so that the lines differ by their merits and not by their dice.

    Each turn of each player has numbers of its own: a line that rolls once more is back in step by the next turn.
    """

    def __init__(self, rng: Random) -> None:
        self._random = rng.random
        self._drawn: defaultdict[tuple[str, int], list[float]] = defaultdict(list)

    def of_turn(self, player: str, turn: int) -> Callable[[], float]:
        return self._replay(self._drawn[player, turn]).__next__

    def _replay(self, drawn: list[float]) -> Iterator[float]:
        yield from drawn
        while True:
            drawn.append(self._random())
            yield drawn[-1]


def quick_action(game: Game, position: AnyPosition, player: str, random: Callable[[], float]) -> Action:
    """A random type of action, then a random action of it, ready to apply. The player must be one who is to act."""
    rules = list(rules_in_force(game, position).values())
    while True:
        if action := _any_of(rules.pop(int(random() * len(rules))), position, player, random):
            return action


def _any_of(rule: AnyActionRule, position: AnyPosition, player: str, random: Callable[[], float]) -> Action | None:
    """Checks only as many candidates as it takes to find a legal one."""
    tried = list(islice(rule.offered(position, player), MOST_CONSIDERED))
    while tried:
        try:
            action: Action = rule.checked(position, tried.pop(int(random() * len(tried))))
        except Illegal:
            continue
        return action
    return None
