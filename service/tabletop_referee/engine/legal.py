"""Listing legal actions."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from tabletop_referee.engine.game import ActionT, AnyGame, AnyPosition
from tabletop_schemas.game import Action, type_of


class LegalActions:
    """One player's legal actions, worked out only as far as they are read."""

    def __init__(self, game: AnyGame, position: AnyPosition, player: str) -> None:
        self._position, self._player = position, player
        self._rules = game.action_rules if player in position.to_act else {}

    @cached_property
    def types(self) -> list[str]:
        return [name for name in self._rules if next(self.named(name), None) is not None]

    def named(self, action_type: str) -> Iterator[Any]:
        rule = self._rules.get(action_type)
        return iter(rule.legal(self._position, self._player) if rule else ())

    def of(self, model: type[ActionT]) -> Iterator[ActionT]:
        return self.named(type_of(model))

    def __iter__(self) -> Iterator[Action]:
        return chain.from_iterable(map(self.named, self._rules))
