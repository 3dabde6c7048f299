"""One type of action: its effect, its check and its listing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import product
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar, Unpack

from msgspec import inspect

from tabletop_referee.engine.bounds import add_bounds
from tabletop_referee.engine.choosing import Choose
from tabletop_referee.engine.refusals import BadGame, Illegal
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import Action, type_of

PositionT = TypeVar("PositionT", bound=Table)
ActionT = TypeVar("ActionT", bound=Action)

Listing: TypeAlias = Iterable[ActionT | "Listing[ActionT]"]
"""Actions, or groups of them. Given a generator for each piece, say, a playout runs only one."""

_MOST_VALUES = 1000


@dataclass(frozen=True)
class ActionRule(Generic[PositionT, ActionT]):
    """What one type of action does, and when it is legal. The engine has already seen that it is the player's turn."""

    model: type[ActionT]
    apply: Callable[[PositionT, ActionT], None]
    """Carries out an action that has passed its check. It never refuses."""
    _: KW_ONLY
    choose: Choose | Sequence[Choose] = ()
    """What a field, or each of several, is chosen from. That gives the listing, and is checked before `check`."""
    check: Callable[[PositionT, ActionT], ActionT | None] | None = None
    """Raises Illegal. It may return the action with something filled in that the referee chose, such as a path.

    It changes nothing, cannot roll, and reads only what the actor may know.
    """
    candidates: Callable[[PositionT, str], Listing[ActionT]] | None = None
    """What a player might do. Those that pass `check` are listed. By default, every value of each field is tried."""
    legal: Callable[[PositionT, str], Listing[ActionT]] | None = None
    """In place of `candidates`, where checking each is too slow: a legal action for each result, in fixed order.

    Given both, only playouts read `candidates`, which may then leave some legal actions out, but not all.
    """
    phase: str | tuple[str, ...] = ()
    """The values of the state's `phase` in which it is legal. By default, all."""
    asked: bool = False
    """True if it is legal only as the answer to a decision."""
    resolve: Callable[[PositionT, list[ActionT]], None] | None = None
    """Makes it a secret answer, which `apply` only acknowledges. Once all are in, this gets them in seat order."""
    reveals: bool = False
    """True if what it tells or does may depend on a secret. `referee check` calls that a leak in any other action."""

    def __post_init__(self) -> None:
        add_bounds(self.model)
        for each in self.chosen:
            each.require_fit(self.model)

    @cached_property
    def chosen(self) -> Sequence[Choose]:
        return (self.choose,) if isinstance(self.choose, Choose) else self.choose

    @cached_property
    def type(self) -> str:
        return type_of(self.model)

    @cached_property
    def phases(self) -> tuple[str, ...]:
        return (self.phase,) if isinstance(self.phase, str) else self.phase

    @cached_property
    def is_bare(self) -> bool:
        """True if it has no fields to fill in and nothing to check: a player who may take one has just the one."""
        return not (self.check or self.candidates or self.legal or self.choose) and self.every_choice == [{}]

    def checked(self, position: PositionT, action: ActionT) -> ActionT:
        """The action as it would be applied, or else Illegal."""
        for each in self.chosen:
            action = each.checked(position, action)
        return (self.check and self.check(position, action)) or action

    def listed(self, position: PositionT, player: str) -> Iterator[ActionT]:
        """The legal actions of a player whose turn it is."""
        if self.legal:
            return _ungrouped(self.legal(position, player))
        return self._passing(position, _ungrouped(self.offered(position, player)))

    def offered(self, position: PositionT, player: str) -> Listing[ActionT]:
        """What is worth putting to the check."""
        if source := self.candidates or self.legal:
            return source(position, player)
        ways: Iterable[dict[str, Any]] = self.every_choice
        for each in reversed(self.chosen):
            ways = each.filled_in(position, player, list(ways))
        return (self.model(player=player, **fields) for fields in ways)

    def _passing(self, position: PositionT, actions: Iterable[ActionT]) -> Iterator[ActionT]:
        for action in actions:
            try:
                checked = self.checked(position, action)
            except Illegal:
                continue
            yield checked

    @cached_property
    def every_choice(self) -> list[dict[str, Any]]:
        """Each way to fill in the fields. One that has too many values to try is left out, if it may be."""
        info = inspect.type_info(self.model)
        assert isinstance(info, inspect.StructType)
        choices = {}
        for field in info.fields:
            if any(each.field == field.name for each in self.chosen):
                continue
            if values := values_of(field.type):
                choices[field.name] = values
            elif field.required and field.name != "player":
                raise BadGame(
                    f"The referee cannot try every {field.name} of {self.model.__name__}. "
                    "Give the action a `Choose` for it or `candidates`, or the field a Literal or a small range."
                )
        return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


class ActionOptions(TypedDict, Generic[ActionT], total=False):
    """When a type of action is legal, and how it is listed. `ActionRule` says what each means."""

    choose: Choose | Sequence[Choose]
    check: Callable[[Any, ActionT], ActionT | None] | None
    candidates: Callable[[Any, str], Listing[ActionT]] | None
    legal: Callable[[Any, str], Listing[ActionT]] | None
    phase: str | tuple[str, ...]
    asked: bool
    reveals: bool


def action(
    model: type[ActionT], **options: Unpack[ActionOptions[ActionT]]
) -> Callable[[Callable[[Any, ActionT], None]], ActionRule[Any, ActionT]]:
    """Decorates the function that carries out a type of action, for a game of several files to list in `actions`."""
    return lambda apply: ActionRule(model, apply, **options)


def simultaneous(
    model: type[ActionT], **options: Unpack[ActionOptions[ActionT]]
) -> Callable[[Callable[[Any, list[ActionT]], None]], ActionRule[Any, ActionT]]:
    """The same for an action that is kept secret. The function is given all the answers, once they are in."""
    options["asked"] = True
    return lambda resolve: ActionRule(model, _acknowledge, resolve=resolve, **options)


def _acknowledge(table: Table, answer: Action) -> None:
    if table.is_watched:
        table.tell(table.acknowledgement(answer))


def _ungrouped(listing: Listing[ActionT]) -> Iterator[ActionT]:
    for item in listing:
        if isinstance(item, Action):
            yield item
        else:
            yield from _ungrouped(item)


def values_of(kind: inspect.Type) -> Sequence[object]:
    """Every value of a type that has few. Nothing for any other."""
    match kind:
        case inspect.BoolType():
            return (False, True)
        case inspect.NoneType():
            return (None,)
        case inspect.LiteralType(values=values):
            return values
        case inspect.EnumType(cls=members):
            return list(members)
        case inspect.IntType(ge=int(least), le=int(most)) if most - least < _MOST_VALUES:
            return range(least, most + 1)
        case inspect.Metadata(type=inner):
            return values_of(inner)
        case inspect.UnionType(types=members) if all(map(values_of, members)):
            return [value for member in members for value in values_of(member)]
    return ()


AnyActionRule = ActionRule[Any, Any]
