"""The parts that every game's models extend."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Count, Label, Model, Name, Note, PlayerName, Players, RulesVersion

CUSTOM_BOARD = "custom"


def _kebab_case(class_name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", class_name).lower()


class BaseOptions(Model, omit_defaults=False):
    """A table's choices among the readings of a rulebook. A state lists all of them."""


class BaseComponents(Model, omit_defaults=False):
    """A board with its sheets and cards."""

    loads_fast: ClassVar[bool] = True

    version: Literal[1] = 1
    """The version of this format."""
    name: Label = ""
    """A title for people."""
    source: Note = ""
    """Where the figures come from."""


class BaseState(Model):
    """What is public in any game. A game's state and its view both start with these fields."""

    loads_fast: ClassVar[bool] = True

    game: str
    version: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    """Keep it as it came. It stands in for a `rules_version` that a client has dropped."""
    step: Count
    """0 in a new game, and one more after each accepted action."""
    players: Players
    """The players, in seat order."""
    board: Name
    """A built-in board, or `custom` when the game carries its own components."""
    options: BaseOptions
    components: BaseComponents | None = None
    rules_version: RulesVersion | None = None
    """The version of the rules that the game began with, and keeps to its end. Absent for version 1."""
    resigned: Players = []
    """The players who have given up, in the order in which they did."""

    def __post_init__(self) -> None:
        # A client with a class of its own for the state drops the fields that it has never seen, but not `version`.
        # States that were stored with a `version` of 1 keep it, whatever their rules.
        if self.version > 1:
            self.rules_version = self.version if self.rules_version is None else self.rules_version
            self.version = max(self.rules_version, 1)
        if self.rules_version == 1:
            self.rules_version = None


class Action(Model, tag_field="type", tag=_kebab_case):
    """What a player proposes. Its `type` is its class name in kebab-case."""

    player: PlayerName


class Event(Model, tag_field="type", tag=_kebab_case):
    """Something that happened. Its `type` is its class name in kebab-case."""

    rule: str
    """The id of the rule that made it happen."""
    text: str = ""
    """A sentence fit for a chat line. Its wording may change."""
    seen_by: list[str] | None = None
    """The only players who may know of it. Absent when it is public."""


class Resign(Action):
    """Give up the game, in turn or not. Whoever resigns never wins."""


class Resigned(Event):
    """A player has given up."""

    player: str


class Roll(Model):
    """One die, coin or pick."""

    kind: str
    """`d6`, `coin`, `card` and so on."""
    sides: int | None = None
    """How many equally likely numbers there were. A seat is not told for a secret pick."""
    number: int | None = None
    """From 1 to `sides`. A seat is not told for a secret pick."""
    result: str
    """What the number means: `5`, `heads`, `double-red`."""
    rule: str
    purpose: str
    seen_by: list[str] | None = None
    """The only players who may know of it. Absent when it is public."""
    secret: bool = False
    """True for a pick from a set that players cannot see."""


EndingKind = Literal["rules", "round-limit", "resignation", "time", "draw", "abort"]
"""Why a game ended. Only a session ends by `time`, `draw` or `abort`."""


class Standing(Model):
    """Where one player finished."""

    player: PlayerName
    place: Count
    """From 1. Players who tie share a place, and the next is skipped: 1, 1, 3. Whoever resigned is last."""
    score: int | None = None
    """Present in a game that has scores."""


def type_of(model: type[Action] | type[Event]) -> str:
    return str(model.__struct_config__.tag)


@dataclass(frozen=True, kw_only=True)
class Models:
    """All of one game's models."""

    state: type[BaseState]
    view: type[BaseState]
    """The state's own class, in a game without secrets."""
    options: type[BaseOptions]
    components: type[BaseComponents]
    setup: type[Model]
    actions: tuple[type[Action], ...]
    events: tuple[type[Event], ...]

    @property
    def action(self) -> Any:
        """The union of the actions."""
        return reduce(or_, self.actions)

    @property
    def action_type(self) -> Any:
        """The `type` of any action."""
        return Literal[tuple(map(type_of, self.actions))]

    @property
    def event(self) -> Any:
        """The union of the events."""
        return reduce(or_, self.events)
