"""Derives a marshmallow schema from a model, once, and loads JSON data with it."""

from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin

import msgspec
from marshmallow import ValidationError
from msgspec import inspect

from tabletop_schemas.containers import Either, Items, Keyed, LargeRecord, OpenObject, Record, Row, Tagged
from tabletop_schemas.faults import Invalid, faults_in
from tabletop_schemas.fields import Anything, Choice, Field, Flag, Number, Text, Whole

T = TypeVar("T")

_Trail = tuple[tuple[Any, str], ...]
"""The models that lead to a type, each with the name of the field that was followed."""

_SUPPORTED = "bool, int, float, str, a Literal, an Enum, a Model, or a list, tuple, dict or union of those"


class UnsupportedAnnotation(TypeError):
    """A model declares a field that JSON cannot carry. The message names both."""

    def __init__(self, trail: _Trail, reason: str) -> None:
        model, field = trail[-1] if trail else (None, "")
        super().__init__(f"{(get_origin(model) or model).__name__}.{field}: {reason}" if model else reason)


def load(model: type[T], data: object) -> T:
    """Turn JSON data into a model, or raise Invalid with the place and cause of each fault."""
    try:
        return cast(T, field_for(cast(Any, model)).read(data))
    except ValidationError as error:
        raise Invalid(faults_in(error.messages)) from None


@cache
def field_for(model: Any) -> Field[Any]:
    """The field that reads a model, or any other annotation. Raises UnsupportedAnnotation."""
    return _field(_type_info(model, ()), ())


def members_of(model: Any) -> dict[str, Field[Any]]:
    """A model's fields, by their names on the wire."""
    record = field_for(model)
    assert isinstance(record, Record)
    return record.members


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


def _field(info: inspect.Type, trail: _Trail) -> Field[Any]:
    extra: dict[str, Any] = {}
    if isinstance(info, inspect.Metadata):
        extra, info = info.extra or {}, info.type
    match info:
        case inspect.BoolType():
            return Flag()
        case inspect.IntType():
            return Whole(info)
        case inspect.FloatType():
            return Number(info)
        case inspect.StrType():
            return Text(info, **{name: extra[name] for name in ("means", "fold") if name in extra})
        case inspect.LiteralType():
            return Choice({value: value for value in info.values})
        case inspect.EnumType() if {type(member.value) for member in info.cls} in ({str}, {int}):
            return Choice({member.value: member for member in info.cls})
        case inspect.ListType() | inspect.VarTupleType():
            return Items(info, _field(info.item_type, trail))
        case inspect.TupleType():
            return Row([_field(item, trail) for item in info.item_types], tuple)
        case inspect.NamedTupleType():
            return Row(list(_members(info, trail).values()), cast(Any, info.cls)._make)
        case inspect.DictType():
            return _dict(info, trail)
        case inspect.StructType() if not info.array_like:
            return Tagged({info.tag: _record(info, trail)}) if info.tag_field else _record(info, trail)
        case inspect.UnionType():
            return _union(info, trail)
        case inspect.AnyType():
            return Anything()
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


def _members(info: inspect.StructType | inspect.NamedTupleType, trail: _Trail) -> dict[str, Field[Any]]:
    if any(info.cls == outer for outer, _ in trail):
        raise UnsupportedAnnotation(trail, "a model cannot hold itself. Keep its parts in a list, and name them by id.")
    return {member.name: _field(member.type, (*trail, (info.cls, member.name))) for member in info.fields}


def _record(info: inspect.StructType, trail: _Trail) -> Record:
    members = _members(info, trail)
    record = Record(info, members)
    return (
        LargeRecord(info, members) if record.msgspec_agrees and getattr(record.model, "loads_fast", False) else record
    )


def _dict(info: inspect.DictType, trail: _Trail) -> Field[Any]:
    key, item = _field(info.key_type, trail), _field(info.value_type, trail)
    if (key.allow_none and not isinstance(key, Anything)) or not isinstance(key, Text | Whole | Choice | Anything):
        raise UnsupportedAnnotation(trail, "the keys of a dict must be text, whole numbers, a Literal or an Enum.")
    return OpenObject() if isinstance(item, Anything) and isinstance(key, Text | Anything) else Keyed(info, key, item)


def _union(info: inspect.UnionType, trail: _Trail) -> Field[Any]:
    """msgspec has seen to it that JSON can tell the members apart."""
    others = [member for member in info.types if not isinstance(member, inspect.NoneType)]
    variants = [member for member in others if isinstance(member, inspect.StructType) and member.tag_field]
    members = [_field(member, trail) for member in others if member not in variants]
    if variants:
        members.append(Tagged({variant.tag: _record(variant, trail) for variant in variants}))
    field = members[0] if len(members) == 1 else Either(members)
    field.allow_none |= info.includes_none
    return field
