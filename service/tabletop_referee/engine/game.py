"""The Game protocol: all that the rest of the service knows about a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tabletop_referee.engine.boards import Boards
from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.chance import Chance
from tabletop_referee.engine.position import Position
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Refusal
from tabletop_schemas.game import Action, BaseTable, Event, Models, type_of
from tabletop_schemas.words import Description, Guide

AnyPosition = Position[Any, Any]
PositionT = TypeVar("PositionT", bound=AnyPosition)
ActionT = TypeVar("ActionT", bound=Action)
ViewT = TypeVar("ViewT", bound=BaseTable)
BoardT = TypeVar("BoardT")


@dataclass(frozen=True)
class ActionRule(Generic[PositionT, ActionT]):
    """One type of action: its check, its effect and its listing, side by side."""

    model: type[ActionT]
    check: Callable[[PositionT, ActionT], ActionT]
    """Raises Illegal, or returns the action with anything filled in that the referee chose, such as a path.

    It checks the turn too. It changes nothing, and reads only what the actor may know.
    """
    apply: Callable[[PositionT, ActionT], None]
    """Carries out what `check` returned. It never refuses."""
    legal: Callable[[PositionT, str], Iterable[ActionT]]
    """Yields, in a fixed order, one action per result that a player in `to_act` can tell apart."""


class Choices(Protocol):
    """One player's legal actions, worked out only as far as they are read."""

    @property
    def types(self) -> list[str]: ...

    def of(self, model: type[ActionT]) -> Iterator[ActionT]: ...

    def __iter__(self) -> Iterator[Action]: ...


@dataclass(frozen=True)
class Sight(Generic[ViewT, BoardT]):
    """All that a bot or a picture is given."""

    view: ViewT
    board: BoardT
    player: str | None
    to_act: Sequence[str]
    """Empty once the game is finished."""
    winners: Sequence[str]
    title: str
    """The game's name."""


class CoreRules(NamedTuple):
    """The rules that the engine cites on a game's behalf."""

    players: Catalogue
    """How many may play."""
    turn: Catalogue
    """Who may act."""
    end: Catalogue
    """When play stops."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[PositionT]):
    id: str
    name: str
    summary: str
    players: range
    usual_players: int
    rules: type[Catalogue]
    core_rules: CoreRules
    rules_version: int
    """The newest. Every version from 1 up to it can be played."""
    models: Models
    boards: Boards[Any, Any]
    default_board: Callable[[Any], str] | None = None
    """Picks, from the `setup`, the board for a request that names none. Without it, the shelf's first."""
    position: type[PositionT]

    set_up: Callable[[BaseTable, Any, Any, Chance], PositionT]
    """Starts a game from its public fields, its board, its `setup` and chance. A bad `setup` raises Impossible."""
    validate: Callable[[PositionT], None]
    """Raises Impossible, with a pointer into the state. Whatever passes is safe for every other function here."""
    actions: Sequence[ActionRule[PositionT, Any]]

    view: Callable[[PositionT, str | None], BaseTable] | None = None
    """What a player, or a spectator, may know, built from an allow-list. None in a game without secrets."""
    secret_bytes: Callable[[PositionT], int] | None = None
    """A bound, from public facts alone, on how much longer the state's JSON is than the spectator's view's."""

    bot: Callable[[Sight[Any, Any], Choices, Random], Action]
    """Plays toward the game's goal."""
    tally: Callable[[PositionT, Sequence[Event]], Mapping[str, int | str]]
    """The game's own figures for a finished game, from its last position and all its events."""
    picture: Callable[[Sight[Any, Any]], str]
    """Draws a view as SVG."""

    describe: Callable[[Sight[Any, Any], Any], Description | None] | None = None
    """Words a legal action, from its actor's view. Without it, or on None: the action's name and fields."""
    guide: Callable[[Sight[Any, Any]], Guide] | None = None
    """Teaches the game on a view's board and options. Without it: the summary, the actions and the rules."""
    topics: Mapping[str, str] = field(default_factory=dict)
    """Headings for the rules, by the part of a rule's id after the game's. Without one: that part, in words."""

    @property
    def has_secrets(self) -> bool:
        return self.view is not None

    @property
    def rules_versions(self) -> range:
        return range(1, self.rules_version + 1)

    def pinned(self, rules_version: int | None, pointer: str = "/rules_version") -> int:
        """The rules version that was asked for, or the newest. Refuses one that this release does not have."""
        if rules_version is None:
            return self.rules_version
        if rules_version not in self.rules_versions:
            known = listed(list(map(str, self.rules_versions)))
            detail = f"{self.name} has no rules version {rules_version} in this release: only {known}."
            raise Refusal("unsupported-version", detail, pointer=pointer)
        return rules_version

    @cached_property
    def action_rules(self) -> dict[str, ActionRule[PositionT, Any]]:
        return {type_of(rule.model): rule for rule in self.actions}


AnyGame = Game[Any]
