"""Listing legal actions."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from tabletop_referee.engine.actions import ActionT
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turns import rules_in_force
from tabletop_schemas.game import Action, Resign, type_of
from tabletop_schemas.replies import Pick


class LegalActions:
    """One player's legal actions, worked out only as far as they are read. Resigning comes only when it is named."""

    def __init__(self, game: Game, position: Table, player: str) -> None:
        self._position, self._player = position, player
        decision = position.decision
        is_to_act = not position.finished and player in position.awaited(decision)
        self._rules = rules_in_force(game, position, decision) if is_to_act else {}
        self._types: list[str] | None = None
        self._all: list[Action] | None = None

    # Before Python 3.12, `cached_property` has one lock for all instances: a costly listing would hold up the rest.
    @property
    def types(self) -> list[str]:
        """The types of which the player has at least one legal action."""
        if self._types is None:
            self._types = [name for name in self._rules if next(self.named(name), None) is not None]
        return self._types

    def named(self, action_type: str) -> Iterator[Any]:
        """The legal actions of one `type`, in a fixed order."""
        position, player = self._position, self._player
        if rule := self._rules.get(action_type):
            return rule.listed(position, player)
        may_resign = action_type == type_of(Resign) and player not in position.state.resigned and not position.finished
        return iter([Resign(player=player)] if may_resign else [])

    def picks(self) -> list[Pick]:
        """The open types that only choose a list, each as what it is chosen from."""
        return [
            choose.pick(rule.model, self._position, self._player)
            for name, rule in self._rules.items()
            for choose in rule.chosen
            if choose.count is not None and len(rule.chosen) == len(rule.every_choice) == 1 and name in self.types
        ]

    def of(self, model: type[ActionT]) -> Iterator[ActionT]:
        return self.named(type_of(model))

    def __iter__(self) -> Iterator[Action]:
        # A generator, since `list` asks for the length after it has taken the iterator, and must not list them twice.
        yield from self._all or chain.from_iterable(map(self.named, self._rules))

    def __len__(self) -> int:
        return len(self._listed())

    def __getitem__(self, index: int) -> Action:
        return self._listed()[index]

    def _listed(self) -> list[Action]:
        if self._all is None:
            self._all = list(iter(self))
        return self._all
