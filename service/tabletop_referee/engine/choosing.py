"""Actions that choose among things that a player has, such as three cards of a hand."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import combinations
from typing import Any, TypeVar

from msgspec import inspect
from msgspec.structs import fields, replace

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.hidden import bare_type
from tabletop_referee.engine.prose import listed, sentence, spaced
from tabletop_referee.engine.refusals import BadGame, Illegal
from tabletop_schemas.cards import Card
from tabletop_schemas.game import Action, type_of
from tabletop_schemas.replies import Pick

ActionT = TypeVar("ActionT", bound=Action)

Size = int | range


@dataclass(frozen=True)
class Choose:
    """Declares that an action's `field` is chosen `among` some things. The listing and a check follow from it."""

    rule: Catalogue
    """What a refusal cites."""
    field: str
    among: Callable[[Any, str], Sequence[Any]]
    """Given the table and the player: the texts, whole numbers or cards to choose from."""
    _: KW_ONLY
    count: Size | Callable[[Any, str], Size] | None = None
    """For a field that is a list: how many it holds. Without a count, the field is one of the things."""

    def require_fit(self, model: type[Action]) -> None:
        """Refuse a declaration that does not fit its action."""
        kinds = {field.name: bare_type(field.type) for field in fields(model)}
        if self.field not in kinds:
            raise BadGame(f"`Choose` names the field {self.field!r}, which {model.__name__} does not have.")
        if isinstance(kinds[self.field], inspect.ListType) != (self.count is not None):
            raise BadGame(f"`Choose` takes a `count` if {model.__name__}.{self.field} is a list, and only then.")

    def filled_in(self, table: Any, player: str, others: Sequence[Mapping[str, object]]) -> Iterator[dict[str, Any]]:
        """Each choice, with each way to fill in the other fields. The order of a list does not count."""
        things = self.among(table, player)
        choices: Iterable[object] = dict.fromkeys(things)
        if self.count is not None:
            choices = (list(each) for size in self._sizes(table, player) for each in _combinations(things, size))
        return ({self.field: choice, **rest} for choice in choices for rest in others)

    def checked(self, table: Any, action: ActionT) -> ActionT:
        """The action with its choice sorted, or else Illegal."""
        things, chosen = self.among(table, action.player), getattr(action, self.field)
        if self.count is None:
            if chosen not in things:
                raise self._not_among(action.player, chosen, things)
            return action
        if len(chosen) not in (sizes := self._sizes(table, action.player)):
            raise Illegal(self.rule, f"{action.player} must choose {_worded(sizes)}, not {len(chosen)}.")
        for thing in chosen:
            if thing not in things:
                raise self._not_among(action.player, thing, things)
            if chosen.count(thing) > things.count(thing):
                raise Illegal(self.rule, f"{action.player} has only {things.count(thing)} of {label_of(thing)}.")
        return replace(action, **{self.field: sorted(chosen, key=_sort_key)})

    def pick(self, model: type[Action], table: Any, player: str) -> Pick:
        """The choice of a list, for a client to offer in place of every combination."""
        things, sizes = list(self.among(table, player)), self._sizes(table, player)
        return Pick(
            type=type_of(model),
            field=self.field.removesuffix("_"),
            among=things,
            labels=list(map(label_of, things)),
            least=sizes.start,
            most=sizes.stop - 1,
            prompt=f"{sentence(spaced(type_of(model)))}: choose {_worded(sizes)}",
        )

    def _sizes(self, table: Any, player: str) -> range:
        size = self.count(table, player) if callable(self.count) else self.count or 0
        return size if isinstance(size, range) else range(size, size + 1)

    def _not_among(self, player: str, thing: object, things: Sequence[object]) -> Illegal:
        offered = f": only {listed(map(label_of, dict.fromkeys(things)), 'or')}" if things else ""
        return Illegal(self.rule, f"{player} cannot choose {label_of(thing)}{offered}.")


def label_of(thing: object) -> str:
    """A thing as players would write it."""
    return thing.label if isinstance(thing, Card) else str(getattr(thing, "value", thing))


def _sort_key(thing: object) -> tuple[int, str]:
    """By the things alone: their order in a hand would tell everyone when each was drawn."""
    number = thing.rank if isinstance(thing, Card) else thing
    return number if isinstance(number, int) else 0, label_of(thing)


def _worded(sizes: range) -> str:
    return str(sizes.start) if len(sizes) == 1 else f"{sizes.start} to {sizes.stop - 1}"


def _combinations(things: Sequence[Any], size: int) -> Iterator[tuple[Any, ...]]:
    seen = set()
    for choice in combinations(Counter(things).elements(), size):
        if choice not in seen:
            seen.add(choice)
            yield choice
