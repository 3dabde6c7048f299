"""What a bot, a picture or a label is given in place of the table: only what one seat may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from tabletop_referee.engine.actions import ActionT
from tabletop_referee.engine.table import BoardT, StateT, ViewT
from tabletop_schemas.game import Action


class Choices(Protocol):
    """One player's legal actions, worked out only as far as they are read."""

    @property
    def types(self) -> list[str]: ...

    def of(self, model: type[ActionT]) -> Iterator[ActionT]: ...

    def __iter__(self) -> Iterator[Action]: ...

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Action: ...


@dataclass(frozen=True)
class Sight(Generic[ViewT, BoardT]):
    """All that a bot, a picture or a label is given."""

    view: ViewT
    board: BoardT
    player: str | None
    to_act: Sequence[str]
    """Empty once the game is finished."""
    winners: Sequence[str]
    title: str
    """The game's name."""

    def guess(self, state: type[StateT], **secrets: Any) -> StateT:
        """A state with the given secrets. Its other fields are taken from the view, if the view has them."""
        shared = {name: getattr(self.view, name) for name in state.__struct_fields__ if hasattr(self.view, name)}
        return state(**shared | secrets)
