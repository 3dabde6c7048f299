"""Derives a marshmallow schema from a model, once, and loads JSON data with it."""

import re
from collections.abc import Callable, Iterator, Sized
from functools import cache, partial
from itertools import islice
from typing import Any, TypeVar, cast, get_args, get_origin

import msgspec
from marshmallow import ValidationError, fields
from marshmallow.validate import Length, Range
from msgspec import inspect

from tabletop_schemas.faults import MAX_FAULTS, Invalid, faults_in
from tabletop_schemas.fields import ToChoice, to_boolean, to_dict, to_float, to_integer, to_list, to_string, wrong_type
from tabletop_schemas.model_schema import Dict, Field, List, ModelSchema, NestedState, TaggedUnion, Union

T = TypeVar("T")

_Trail = tuple[tuple[Any, str], ...]
"""The models that lead to a type, each with the name of the field that was followed."""

_SUPPORTED = "bool, int, float, str, a Literal, an Enum, a Model, or a list, tuple, dict or union of those"
_IN_WORDS: dict[type, str] = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_IN_WORDS |= {list: "a list", dict: "an object", object: "a value"}
_MESSAGES = {"required": "This field is required.", "null": "Expected a value, not null."}
_SCHEMAS: dict[Any, ModelSchema] = {}


class UnsupportedAnnotation(TypeError):
    """A model declares a field that JSON cannot carry. The message names both."""

    def __init__(self, trail: _Trail, reason: str) -> None:
        model, field = trail[-1] if trail else (None, "")
        super().__init__(f"{(get_origin(model) or model).__name__}.{field}: {reason}" if model else reason)


def load(model: type[T], data: object, max_faults: int | None = MAX_FAULTS) -> T:
    """Turn JSON data into a model, or raise Invalid with the place and cause of each fault."""
    try:
        return cast(T, field_for(cast(Any, model)).deserialize(data))
    except ValidationError as error:
        raise Invalid(list(islice(faults_in(error.messages), max_faults))) from None


@cache
def field_for(model: Any) -> Field:
    """The field that loads a model, or any other annotation. Raises UnsupportedAnnotation."""
    return _field(_type_info(model, ()), ())


def members_of(model: Any) -> dict[str, Field]:
    """A model's fields, by their names on the wire."""
    field_for(model)
    return _SCHEMAS[model].members


def _type_info(annotation: Any, trail: _Trail) -> inspect.Type:
    try:
        return inspect.type_info(annotation)
    except (TypeError, NameError) as error:
        reason = str(error)
    # msgspec does not say where the fault is, so look for the innermost part that has it.
    for argument in get_args(annotation):
        _type_info(argument, trail)
    model = get_origin(annotation) or annotation
    if isinstance(model, msgspec.StructMeta) and all(annotation != outer for outer, _ in trail):
        try:
            members = msgspec.structs.fields(annotation)
        except NameError as error:
            names = [name for name, written in model.__annotations__.items() if str(error.name) in str(written)]
            raise UnsupportedAnnotation(((model, ", ".join(names)),), f"{error}.") from None
        for member in members:
            _type_info(member.type, (*trail, (annotation, member.name)))
    raise UnsupportedAnnotation(trail, reason)


def _field(info: inspect.Type, trail: _Trail) -> Field:
    extra: dict[str, Any] = {}
    if isinstance(info, inspect.Metadata):
        extra, info = info.extra or {}, info.type
    match info:
        case inspect.BoolType():
            return fields.Boolean(**_takes(bool, to_boolean))
        case inspect.IntType():
            return fields.Integer(validate=list(_ranges(info)), **_takes(int, to_integer))
        case inspect.FloatType():
            return fields.Float(validate=list(_ranges(info)), **_takes(float, to_float))
        case inspect.StrType():
            to_text = _sized(partial(to_string, fold=extra.get("fold", "")), info, "characters")
            return fields.String(validate=list(_patterns(info, extra.get("means"))), **_takes(str, to_text))
        case inspect.LiteralType():
            values = [value for value in info.values if value is not None]
            return fields.Raw(allow_none=None in info.values, **_one_of(values))
        case inspect.EnumType() if {type(member.value) for member in info.cls} in ({str}, {int}):
            return fields.Enum(info.cls, by_value=True, **_one_of([member.value for member in info.cls]))
        case inspect.ListType() | inspect.VarTupleType():
            build: list[Any] = [tuple] if isinstance(info, inspect.VarTupleType) else []
            inner = _field(info.item_type, trail)
            return List(inner, post_load=build, **_takes(list, _sized(to_list, info, "items")))
        case inspect.TupleType():
            return _tuple([_field(item, trail) for item in info.item_types], tuple)
        case inspect.NamedTupleType():
            return _tuple(list(_members(info, trail).values()), cast(Any, info.cls)._make)
        case inspect.DictType():
            return _dict(info, trail)
        case inspect.StructType() if not info.array_like:
            return _tagged([info], trail) if info.tag_field else _nested(info, trail)
        case inspect.UnionType():
            return _union(info, trail)
        case inspect.AnyType():
            return fields.Raw(allow_none=True, **_takes(object))
    raise UnsupportedAnnotation(trail, _why_not(info))


def _why_not(info: inspect.Type) -> str:
    match info:
        case inspect.SetType() | inspect.FrozenSetType():
            return "a set has no fixed order, so the same game would not always give the same state. Use a list."
        case inspect.EnumType():
            return f"the values of {info.cls.__name__} must be all text or all whole numbers."
        case inspect.DataclassType() | inspect.TypedDictType() | inspect.StructType():
            return f"declare {info.cls.__name__} as a plain subclass of Model."
    name = info.cls.__name__ if isinstance(info, inspect.CustomType) else type(info).__name__.removesuffix("Type")
    return f"the wire format has no place for {name}. Use {_SUPPORTED}."


def _takes(json_type: type, hook: Callable[[Any], Any] | None = None, expected: str = "") -> dict[str, Any]:
    """The keywords that all our fields have."""
    return {
        "pre_load": [lambda value: None if value is None else hook(value)] if hook else [],
        "metadata": {"json_type": json_type, "expected": expected or _IN_WORDS[json_type]},
        "error_messages": _MESSAGES,
    }


def _one_of(values: list[Any]) -> dict[str, Any]:
    hook = ToChoice(values)
    return _takes(type(values[0]) if values else object, hook, " or ".join(hook.names))


def _ranges(info: inspect.IntType | inspect.FloatType) -> Iterator[Callable[[Any], Any]]:
    if info.ge is not None and info.le is not None:
        yield Range(info.ge, info.le, error="Expected a number from {min} to {max}, not {input!s:.40}.")
    elif info.ge is not None:
        yield Range(min=info.ge, error="Expected a number of at least {min}, not {input!s:.40}.")
    elif info.le is not None:
        yield Range(max=info.le, error="Expected a number of at most {max}, not {input!s:.40}.")
    if info.gt is not None:
        yield Range(min=info.gt, min_inclusive=False, error="Expected a number above {min}, not {input!s:.40}.")
    if info.lt is not None:
        yield Range(max=info.lt, max_inclusive=False, error="Expected a number below {max}, not {input!s:.40}.")
    if step := info.multiple_of:
        yield _validator(lambda number: not number % step, f"a multiple of {step}")


def _patterns(info: inspect.StrType, means: str | None) -> Iterator[Callable[[Any], Any]]:
    if info.pattern:
        yield _validator(re.compile(info.pattern).search, means or f"text that matches {info.pattern}")


def _validator(holds: Callable[[Any], object], expected: str) -> Callable[[Any], None]:
    def validate(value: object) -> None:
        if not holds(value):
            raise wrong_type(expected, value)

    return validate


def _sized(hook: Callable[[Any], Sized], info: Any, unit: str) -> Callable[[Any], Sized]:
    """Length is checked before the load, so that no work is spent on the items of a list that is too long."""
    least, most = info.min_length, info.max_length
    limits = [Length(min=least, error=f"Too few {unit}: the least is {least}.")] if least else []
    limits += [Length(max=most, error=f"Too many {unit}: the most is {most}.")] if most is not None else []

    def sized(value: object) -> Sized:
        loaded = hook(value)
        for limit in limits:
            limit(loaded)
        return loaded

    return sized


def _tuple(places: list[Field], build: Callable[[Any], Any]) -> Field:
    length = Length(equal=len(places), error="Expected a list of {equal} items.")
    return fields.Tuple(places, post_load=build, **_takes(list, lambda value: length(to_list(value))))


def _dict(info: inspect.DictType, trail: _Trail) -> Field:
    key, item = _field(info.key_type, trail), _field(info.value_type, trail)
    kind = key.metadata["json_type"]
    if not isinstance(info.key_type, inspect.AnyType) and (key.allow_none or kind not in (str, int)):
        raise UnsupportedAnnotation(trail, "the keys of a dict must be text, whole numbers, a Literal or an Enum.")
    if kind is int:
        key.pre_load.insert(0, _numeral)
    return Dict(key, item, **_takes(dict, _sized(to_dict, info, "entries")))


def _numeral(key: object) -> object:
    """JSON writes a key that is a number as text."""
    return int(str(key)) if re.fullmatch("0|-?[1-9][0-9]{0,18}", str(key)) else key


def _members(info: inspect.StructType | inspect.NamedTupleType, trail: _Trail) -> dict[str, Field]:
    if any(info.cls == outer for outer, _ in trail):
        raise UnsupportedAnnotation(trail, "a model cannot hold itself. Keep its parts in a list, and name them by id.")
    return {member.name: _field(member.type, (*trail, (info.cls, member.name))) for member in info.fields}


def _nested(info: inspect.StructType, trail: _Trail) -> fields.Nested:
    if info.cls not in _SCHEMAS:
        members = _members(info, trail)
        for member in info.fields:
            field = members[member.name]
            field.data_key = member.encode_name
            # Lua cannot hold a null, so it leaves out a None that it was sent.
            if member.required and field.allow_none:
                field.load_default = None
            else:
                field.required = member.required
        _SCHEMAS[info.cls] = cast(type[ModelSchema], ModelSchema.from_dict(dict(members)))(info)
    schema = _SCHEMAS[info.cls]
    return (NestedState if getattr(schema.model, "loads_fast", False) else fields.Nested)(schema, **_takes(dict))


def _tagged(variants: list[inspect.StructType], trail: _Trail) -> Field:
    by_tag = {variant.tag: _nested(variant, trail) for variant in variants}
    return TaggedUnion(str(variants[0].tag_field), by_tag, **_takes(dict))


def _union(info: inspect.UnionType, trail: _Trail) -> Field:
    """msgspec has seen to it that JSON can tell the members apart."""
    others = [member for member in info.types if not isinstance(member, inspect.NoneType)]
    variants = [member for member in others if isinstance(member, inspect.StructType) and member.tag_field]
    members = [_field(member, trail) for member in others if member not in variants]
    members += [_tagged(variants, trail)] if variants else []
    field = members[0] if len(members) == 1 else Union(members, **_takes(object))
    field.allow_none |= info.includes_none
    return field
