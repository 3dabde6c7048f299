"""Play at speed, by the referee's rules: no roll is derived, few events are worded and no action is checked twice."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any

from tabletop_referee.engine import referee
from tabletop_referee.engine.actions import AnyActionRule, Listing
from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.chance import Ask, Chance
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import BadGame, Illegal
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turns import rules_in_force
from tabletop_schemas.game import Action

MOST_CONSIDERED = 5000


class FirstActions(LegalActions):
    """No more of each type than there is time to read."""

    def named(self, action_type: str) -> Iterator[Any]:
        return islice(super().named(action_type), MOST_CONSIDERED)

    def by_turns(self, rng: Random | None = None) -> Iterator[Action]:
        """Each type's first action before any type's second, so that a thousand moves do not crowd out the rest.

        With `rng`, each type's actions come in random order.
        """
        listings: list[Iterable[Action]] = [self.named(name) for name in self.types]
        if rng:
            listings = [sorted(listing, key=lambda _: rng.random()) for listing in listings]
        return filter(None, chain.from_iterable(zip_longest(*listings)))


class QuickDice(Chance):
    """Dice that take their numbers from `random`, and keep no record."""

    numbers_cards = False

    def __init__(self, random: Callable[[], float]) -> None:
        super().__init__()
        self.random = random

    def number_for(self, ask: Ask) -> int:
        return int(self.random() * len(ask.faces)) + 1

    def die(
        self, rule: Catalogue, purpose: str, *, sides: int = 6, by: str = "", seen_by: list[str] | None = None
    ) -> int:
        self.index += 1
        return int(self.random() * sides) + 1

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
        self.index += 1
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


class Playout:
    """A copy of a position, played on where nobody watches. It must not be finished."""

    __slots__ = ("_decision", "_game", "dice", "position", "to_act")

    def __init__(self, game: Game, start: Table, random: Callable[[], float]) -> None:
        self._game, self.position, self.dice = game, referee.fork(start), QuickDice(random)
        self.position.is_watched = False
        self._decision = start.decision
        self.to_act = start.awaited(self._decision)

    def apply(self, action: Action) -> None:
        """Takes an action as its check has returned it."""
        self.to_act, self._decision = referee.apply(self._game, self.position, action, self.dice, self._decision)

    def random_action(self) -> Action:
        """For the first who is to act: a random type, then a random group if it has any, then a random action."""
        rules, random = [*rules_in_force(self._game, self.position, self._decision).values()], self.dice.random
        while rules:
            rule = rules.pop(int(random() * len(rules)))
            if rule.is_bare:
                bare: Action = rule.model(player=self.to_act[0])
                return bare
            if (listing := rule.offered(self.position, self.to_act[0])) and (action := self._any_of(rule, listing)):
                return action
        raise BadGame(f"{self.to_act[0]} is to act, and has no legal action.")

    def _any_of(self, rule: AnyActionRule, listing: Listing[Any]) -> Action | None:
        """Checks only as many candidates as it takes to find a legal one."""
        untried: list[Any]
        untried, random = [*islice(listing, MOST_CONSIDERED)], self.dice.random
        while untried:
            item = untried.pop(int(random() * len(untried)))
            if type(item) is rule.model:
                try:
                    checked: Action = rule.checked(self.position, item)
                except Illegal:
                    continue
                return checked
            if action := self._any_of(rule, item):
                return action
        return None
