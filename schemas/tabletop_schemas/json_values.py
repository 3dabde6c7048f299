"""JSON Schema for values that need no name of their own."""

import re
from typing import Any

from msgspec import inspect

JsonSchema = dict[str, Any]

_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_BOUNDS = ("enum", "pattern", "if", "then", "minLength", "maxLength", "x-default", "x-words")


def scalar(info: inspect.Type) -> JsonSchema:
    """A flag, number, text or fixed word."""
    match info:
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.IntType() | inspect.FloatType():
            kind = "integer" if isinstance(info, inspect.IntType) else "number"
            return present(
                type=kind, minimum=info.ge, maximum=info.le, exclusiveMinimum=info.gt, exclusiveMaximum=info.lt
            )
        case inspect.StrType():
            return present(type="string", minLength=info.min_length, maxLength=info.max_length) | _pattern(info.pattern)
        case inspect.LiteralType():
            return choice_of(list(info.values))
        case inspect.EnumType():
            return choice_of([member.value for member in info.cls])
        case inspect.NoneType():
            return {"type": "null"}
        case inspect.AnyType():
            return {}
    raise TypeError(f"The wire format has no place for {info}.")


def _pattern(regex: str | None) -> JsonSchema:
    """Go's regular expressions have no `\\u` and no lookaround, so such a pattern goes where only validators look."""
    if regex is None:
        return {}
    pattern = {"pattern": regex.replace(r"\Z", "$")}
    return {"if": {"type": "string"}, "then": pattern} if re.search(r"\\u|\(\?<?[=!]", regex) else pattern


def fixed_list(items: list[JsonSchema]) -> JsonSchema:
    """A tuple. Generators read only `items`, so it is given too."""
    kinds = [item for index, item in enumerate(items) if item not in items[:index]]
    in_order = items if len(kinds) > 1 else None
    any_item = any_of(kinds) if kinds else {}
    return present(type="array", prefixItems=in_order, items=any_item, minItems=len(items), maxItems=len(items))


def choice_of(values: list[Any]) -> JsonSchema:
    """One of some fixed values."""
    by_type: dict[str, list[Any]] = {}
    for value in values:
        by_type.setdefault(_TYPE_NAMES[type(value)], []).append(value)
    return any_of([{"type": kind, "enum": members} for kind, members in by_type.items()])


def present(**members: object) -> JsonSchema:
    """The keywords that have a value."""
    return {name: value for name, value in members.items() if value is not None}


def any_of(choices: list[JsonSchema]) -> JsonSchema:
    """A union. Without a title, a generator would name it after the first field where it meets it."""
    if len(choices) == 1:
        return choices[0]
    title = "Or".join(str(choice.get("type", "")).capitalize() for choice in choices)
    return present(title=title if all("type" in choice for choice in choices) else None, anyOf=choices)


def unbounded(schema: JsonSchema) -> JsonSchema:
    """The schema with no limit on which words it holds."""
    kept = {keyword: value for keyword, value in schema.items() if keyword not in _BOUNDS}
    return kept | ({"items": unbounded(kept["items"])} if "items" in kept else {})
