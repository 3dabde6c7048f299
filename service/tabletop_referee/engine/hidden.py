"""`Hidden` and `Private` fields of a state, and the view that follows from them."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, inspect

from tabletop_referee.engine.refusals import BadGame
from tabletop_schemas.base import Count, PlayerName
from tabletop_schemas.game import BaseState

T = TypeVar("T")

_HIDDEN, _PRIVATE = Meta(extra={"secret": "Hidden"}), Meta(extra={"secret": "Private"})

Hidden: TypeAlias = Annotated[T, _HIDDEN]
"""A field that nobody sees. Of a list, everyone sees the length."""
Private: TypeAlias = Annotated[dict[PlayerName, T], _PRIVATE]
"""A value for each player, who alone sees it. Of a list, everyone sees the length."""


class Secret(NamedTuple):
    """A field that is declared `Hidden[T]` or `Private[T]`."""

    is_private: bool
    annotation: Any
    """The `T`."""
    type: inspect.Type
    """What msgspec makes of it."""

    @property
    def is_list(self) -> bool:
        return isinstance(self.type, inspect.ListType)

    def seen_by(self, player: str | None, value: Any) -> object:
        """The field's value in a player's view."""
        if not self.is_private:
            return len(value) if self.is_list else None
        if self.is_list:
            return {owner: items if owner == player else len(items) for owner, items in value.items()}
        return {player: value[player]} if player in value else {}

    def view_field(self, name: str) -> tuple[Any, ...]:
        """The field's declaration in the view's class."""
        if self.is_private:
            by_player: Any = dict
            return name, by_player[PlayerName, self.annotation | Count if self.is_list else self.annotation]
        return (name, Count) if self.is_list else (name, self.annotation | None, None)


@cache
def secrets_of(state: type[BaseState]) -> dict[str, Secret]:
    """The secret fields of a state, by name."""
    found = {}
    for field in msgspec.structs.fields(state):
        inner, *marks = get_args(field.type) if get_origin(field.type) is Annotated else (field.type,)
        if _PRIVATE in marks:
            inner = get_args(inner)[1]
        if _PRIVATE in marks or _HIDDEN in marks:
            found[field.name] = Secret(_PRIVATE in marks, inner, bare_type(inner))
    return found


def bare_type(annotation: object) -> inspect.Type:
    """What msgspec makes of an annotation, without its metadata."""
    info = inspect.type_info(annotation)
    return info.type if isinstance(info, inspect.Metadata) else info


def is_private(state: BaseState, value: object) -> bool:
    """Whether this very object is one of the state's `Private` fields."""
    return any(secret.is_private and getattr(state, name) is value for name, secret in secrets_of(type(state)).items())


@cache
def derived_view(state: type[BaseState]) -> Callable[[Any, str | None], BaseState] | None:
    """The `view` that hides a state's secret fields, and others' simultaneous answers. None if it has neither."""
    secrets, has_answers = secrets_of(state), "answers" in state.__struct_fields__
    if not (secrets or has_answers):
        return None
    model: Any = state
    if secrets:
        fields = [secret.view_field(name) for name, secret in secrets.items()]
        about = {"__doc__": "What one player, or a spectator, may know. A list that they cannot see is its length."}
        members = {name: default[0] for name, _, *default in fields if default}
        members["__annotations__"] = {name: annotation for name, annotation, *_ in fields}
        model = type(model)(f"{state.__name__}View", (state,), about | members)

    def view(table: Any, player: str | None) -> Any:
        seen = {name: secret.seen_by(player, getattr(table.state, name)) for name, secret in secrets.items()}
        if has_answers:
            seen["answers"] = [answer for answer in table.state.answers if answer.player == player]
        return model(**msgspec.structs.asdict(table.state) | seen)

    view.__annotations__ = {"return": model}
    return view


def require_honoured(state: type[BaseState], *others: type[msgspec.Struct]) -> None:
    """Refuse `Hidden` or `Private` wherever it would hide nothing: anywhere but on a whole field of the state."""
    for model in (state, *others):
        for field in msgspec.structs.fields(model):
            secret = secrets_of(state).get(field.name) if model is state else None
            if mark := next(_marks_in(inspect.type_info(secret.annotation if secret else field.type), set()), None):
                raise BadGame(
                    f"{model.__name__}.{field.name} has {mark} inside it, where it would hide nothing. "
                    f"Only a whole field of the state can be {mark}, as in `cards: {mark}[list[Card]]`."
                )


def _marks_in(info: object, visited: set[int]) -> Iterator[str]:
    if isinstance(info, inspect.Metadata) and info.extra and "secret" in info.extra:
        yield info.extra["secret"]
    elif isinstance(info, tuple | inspect.Type | inspect.Field) and id(info) not in visited:
        visited.add(id(info))
        for part in info if isinstance(info, tuple) else msgspec.structs.astuple(info):
            yield from _marks_in(part, visited)
