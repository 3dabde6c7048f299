"""Derives a marshmallow schema from a model, once, and loads JSON data with it."""

import re
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, TypeVar, cast, get_origin

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError
from msgspec import inspect

from tabletop_schemas.constraints import Constraint
from tabletop_schemas.exports import Entry
from tabletop_schemas.faults import MAX_FAULTS, Invalid, faults_in
from tabletop_schemas.fields import (
    Anything,
    Choice,
    Field,
    Flag,
    NumberOrText,
    OneOrMany,
    OpenObject,
    Text,
    Whole,
    check_length,
    nearest,
    shown,
    wrong_type,
)
from tabletop_schemas.game import BaseComponents, BaseTable
from tabletop_schemas.requests import BatchRequest

T = TypeVar("T")


def load(model: type[T], data: object) -> T:
    """Turn JSON data into a model, or raise Invalid with the place and cause of each fault."""
    try:
        return cast(T, field_for(cast(Any, model)).read(data))
    except ValidationError as error:
        raise Invalid(faults_in(error.messages)) from None


@cache
def field_for(model: Any) -> Field[Any]:
    return _field(inspect.type_info(model))


def whole_number_fields(model: Any) -> set[str]:
    record = field_for(model)
    assert isinstance(record, Record)
    return {name for name, field in record.schema.fields.items() if isinstance(field, Whole)}


def _as_object(value: object) -> dict[str, object]:
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if item is not None}
    if value == []:
        return {}
    raise wrong_type("an object", value)


class Items(Field[list[Any]]):
    def __init__(self, info: inspect.ListType) -> None:
        super().__init__()
        self.info, self.item = info, _field(info.item_type)

    def read(self, value: object) -> list[Any]:
        items = [] if value == {} else value
        if not isinstance(items, list):
            raise wrong_type("a list", value)
        check_length(len(items), self.info.min_length, self.info.max_length, "items")
        loaded: list[Any] = []
        faults: dict[int, object] = {}
        for index, item in enumerate(items):
            try:
                loaded.append(self.item.deserialize(item))
            except ValidationError as error:
                faults[index] = error.messages
                if len(faults) == MAX_FAULTS:
                    break
        if faults:
            raise ValidationError(faults)
        return loaded


class Record(Field[Any]):
    def __init__(self, info: inspect.StructType) -> None:
        super().__init__()
        self.model = get_origin(info.cls) or info.cls
        self.constraints: tuple[Constraint, ...] = getattr(self.model, "constraints", ())
        self.tag_field = info.tag_field
        members: dict[str, Any] = {}
        for member in info.fields:
            field = members[member.name] = _field(member.type)
            field.required, field.data_key = member.required, member.encode_name
        if info.tag_field:
            members[info.tag_field] = Choice({info.tag: info.tag})
        self.names = {field.data_key or name: None for name, field in members.items()}
        self.schema = Schema.from_dict(members, name=self.model.__name__)(unknown=EXCLUDE)

    def read(self, value: object) -> Any:
        given = _as_object(value)
        faults: dict[str, Any] = {}
        for name in islice((name for name in given if name not in self.names), MAX_FAULTS):
            faults[name] = [f"Unknown field {shown(name)}. {nearest(str(name), self.names)}"]
        for constraint in self.constraints:
            faults |= constraint.faults(given)
        try:
            loaded = self.schema.load(given)
        except ValidationError as error:
            faults |= error.messages_dict
        if faults:
            raise ValidationError(faults)
        loaded.pop(self.tag_field, None)
        return self.model(**loaded)


class LargeRecord(Record):
    """A record of many values. In exactly the form of its schema, msgspec loads it many times faster."""

    def __init__(self, info: inspect.StructType) -> None:
        super().__init__(info)
        self.exact_type = info.cls

    def read(self, value: object) -> Any:
        if not any(constraint.faults(_as_object(value)) for constraint in self.constraints):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(value, self.exact_type)
        return super().read(value)


class Tagged(Field[Any]):
    def __init__(self, variants: list[inspect.StructType]) -> None:
        super().__init__()
        self.tag_field = str(variants[0].tag_field)
        self.variant = Choice({variant.tag: Record(variant) for variant in variants})

    def read(self, value: object) -> Any:
        given = _as_object(value)
        if self.tag_field not in given:
            raise ValidationError({self.tag_field: [f"This field is required. {nearest('', self.variant.names)}"]})
        try:
            record = self.variant.read(given[self.tag_field])
        except ValidationError as error:
            raise ValidationError({self.tag_field: error.messages}) from None
        return record.read(given)


def _field(info: inspect.Type) -> Field[Any]:
    extra: dict[str, str] = {}
    if isinstance(info, inspect.Metadata):
        extra, info = info.extra or {}, info.type
    match info:
        case inspect.BoolType():
            return Flag()
        case inspect.IntType():
            return Whole(info.ge, info.le)
        case inspect.StrType():
            regex = re.compile(info.pattern) if info.pattern else None
            return Text(info.min_length, info.max_length, regex, extra.get("means", ""), extra.get("fold", ""))
        case inspect.LiteralType():
            return Choice({value: value for value in info.values})
        case inspect.EnumType():
            return Choice({member.value: member for member in info.cls})
        case inspect.ListType():
            return Items(info)
        case inspect.StructType():
            large = issubclass(get_origin(info.cls) or info.cls, BaseTable | BaseComponents | BatchRequest | Entry)
            return LargeRecord(info) if large else Record(info)
        case inspect.UnionType():
            return _union([member for member in info.types if not isinstance(member, inspect.NoneType)])
        case inspect.DictType():
            return OpenObject()
        case inspect.AnyType():
            return Anything()
    raise TypeError(f"The wire format has no place for {info}.")


def _union(members: list[inspect.Type]) -> Field[Any]:
    if len(members) == 1:
        return _field(members[0])
    variants = [member for member in members if isinstance(member, inspect.StructType)]
    if variants == members:
        return Tagged(variants)
    match [_field(member) for member in members]:
        case [Whole() as number, Text() as text]:
            return NumberOrText(number, text)
        case [OpenObject() as one, Items() as many]:
            return OneOrMany(one, many)
    raise TypeError(f"The wire format has no place for a union of {members}.")
