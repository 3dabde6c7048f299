"""A game in play: what the rules read and change."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic, TypeVar

from tabletop_referee.engine.chance import Chance, NoChance
from tabletop_schemas.game import BaseTable, Event

StateT = TypeVar("StateT", bound=BaseTable)
BoardT = TypeVar("BoardT")

NO_CHANCE = NoChance()


class Position(ABC, Generic[StateT, BoardT]):
    """A state with its board laid out. Each game adds the short predicates that its rules are written in.

    A position is made before its state is validated, so making one must not look into the state.
    """

    def __init__(self, state: StateT, board: BoardT, chance: Chance = NO_CHANCE) -> None:
        self.state = state
        self.board = board
        self.chance = chance
        self.events: list[Event] = []

    @property
    def rules_version(self) -> int:
        """The version of the rules that this game began with."""
        return self.state.rules_version or 1

    @property
    def simultaneous(self) -> Hashable | None:
        """While players answer unseen and at once: a key that is the same at just the steps of that phase."""
        return None

    def tell(self, event: Event) -> None:
        self.events.append(event)

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def to_act(self) -> list[str]:
        """Exactly the players who have a legal action, in seat order. Empty once the game is finished."""

    @property
    @abstractmethod
    def winners(self) -> list[str]:
        """In seat order. Empty until the game is finished."""
