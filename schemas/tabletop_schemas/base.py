"""The base of every model, and the bounded values that models are made of.

A field is declared once. Its annotation gives the type, the validation and the OpenAPI schema, and the docstring
under it gives the description.
"""

from typing import Annotated, Any, ClassVar, dataclass_transform

import msgspec
from msgspec import Meta


class _KeywordOnly(msgspec.StructMeta):
    """msgspec does not pass `kw_only` down to subclasses; this does."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **config: Any) -> "_KeywordOnly":
        return super().__new__(mcs, name, bases, namespace, **{"kw_only": True, **config})


def _wire_name(field: str) -> str:
    """`from_` is `from` on the wire."""
    return field.removesuffix("_")


@dataclass_transform(kw_only_default=True, field_specifiers=(msgspec.field,))
class Model(msgspec.Struct, metaclass=_KeywordOnly, forbid_unknown_fields=True, omit_defaults=True, rename=_wire_name):
    """A JSON object. A field that holds its default is not sent, which keeps null off the wire."""

    loads_fast: ClassVar[bool] = False
    """True for a model of many values that mostly comes back as it was sent: msgspec then tries it first."""


def pattern(regex: str, means: str, *, fold: str = "") -> Meta:
    """Limit text to a regex. `means` words it for errors; `fold` (lower, upper) lets any letter case in."""
    # Python's `$` would let a final newline through.
    return Meta(pattern=rf"^{regex}\Z", extra={"means": means, "fold": fold})


def words(*known: str) -> Meta:
    """The fixed words that a text in an event can be, beside any name or cell. A case that expects another fails."""
    return Meta(extra_json_schema={"x-words": list(map(str, known))})


MAX_COUNT = 1_000_000

Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
RulesVersion = Count
Name = Annotated[
    str,
    Meta(min_length=1, max_length=40),
    pattern("[a-z0-9]+(-[a-z0-9]+)*", "letters and digits joined by hyphens, such as double-red", fold="lower"),
]
Cell = Annotated[
    str,
    Meta(min_length=2, max_length=5),
    pattern("[A-Z]{1,2}[1-9][0-9]{0,2}", "a cell name, such as C7", fold="upper"),
]

_ONE_LINE = pattern(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]*", "one line with no control characters")
PlayerName = Annotated[str, Meta(min_length=1, max_length=40, extra={"names_a_player": True}), _ONE_LINE]
Label = Annotated[str, Meta(max_length=120), _ONE_LINE]
Note = Annotated[str, Meta(max_length=2000)]
Players = Annotated[list[PlayerName], Meta(max_length=16)]
