"""Default bounds for the numbers, texts and lists of a game's models, so that no request can make one huge."""

from functools import reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from msgspec import Meta

from tabletop_schemas.base import Model
from tabletop_schemas.game import BaseOptions

LARGEST_NUMBER = 10**12
LARGEST_OPTION = 10**7
LONGEST = 10_000

_bounded_models: set[type] = set()


def add_bounds(model: type[Model]) -> None:
    """Give each field of an author's model, and of the models in it, the bounds that it does not declare.

    The annotations themselves change, since validation and the OpenAPI schema are both read from them.
    """
    for declaring in model.__mro__:
        is_authors = issubclass(declaring, Model) and not declaring.__module__.startswith("tabletop_schemas.")
        if is_authors and declaring not in _bounded_models:
            _bounded_models.add(declaring)
            try:
                hints = get_type_hints(declaring, include_extras=True)
            except NameError:
                # Making the model's schema reports this, with the field that has it.
                continue
            largest = LARGEST_OPTION if issubclass(declaring, BaseOptions) else LARGEST_NUMBER
            declaring.__annotations__ = {name: _bounded(hints[name], largest) for name in declaring.__annotations__}


def _bounded(annotation: Any, largest: int) -> Any:
    inner, *marks = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    kind, arguments = get_origin(inner) or inner, get_args(inner)
    if kind in (Union, UnionType) and not marks:
        inner = reduce(or_, (_bounded(member, largest) for member in arguments))
    elif kind in (list, tuple, dict) and arguments:
        inner = kind[tuple(_bounded(argument, largest) for argument in arguments)]
    elif isinstance(kind, type) and issubclass(kind, Model):
        add_bounds(kind)

    def lacks(*bounds: str) -> bool:
        return all(getattr(mark, bound, None) is None for mark in marks for bound in bounds)

    if kind in (int, float) and lacks("ge", "gt"):
        marks.append(Meta(ge=-largest))
    if kind in (int, float) and lacks("le", "lt"):
        marks.append(Meta(le=largest))
    if (kind in (str, list, dict) or ... in arguments) and lacks("max_length"):
        marks.append(Meta(max_length=LONGEST))
    return Annotated[inner, *marks] if marks else inner
