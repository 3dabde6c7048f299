"""marshmallow fields for values that hold other values: lists, tuples, maps, records and unions."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, get_origin

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError
from msgspec import inspect

from tabletop_schemas.constraints import Constraint
from tabletop_schemas.faults import MAX_FAULTS
from tabletop_schemas.fields import Choice, Field, check_length, nearest, shown, wrong_type

_NUMERAL = re.compile(r"0|-?[1-9][0-9]{0,18}")


def _as_list(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if value == {}:
        return []
    raise wrong_type("a list", value)


def _as_object(value: object) -> dict[str, object]:
    if isinstance(value, dict):
        return value
    if value == []:
        return {}
    raise wrong_type("an object", value)


def _read_each(members: Iterable[tuple[object, Field[Any], object]]) -> list[Any]:
    """Read each value with its field, and gather the faults by place."""
    loaded: list[Any] = []
    faults: dict[object, object] = {}
    for place, field, value in members:
        try:
            loaded.append(field.deserialize(value))
        except ValidationError as error:
            faults[place] = error.messages
            if len(faults) == MAX_FAULTS:
                break
    if faults:
        raise ValidationError(faults)
    return loaded


class Items(Field[Any]):
    """A list, or a tuple of any length."""

    expected, json_type = "a list", list

    def __init__(self, info: inspect.CollectionType, item: Field[Any]) -> None:
        super().__init__(item)
        self.info, self.item = info, item

    def read(self, value: object) -> Any:
        items = _as_list(value)
        check_length(len(items), self.info.min_length, self.info.max_length, "items")
        loaded = _read_each((index, self.item, item) for index, item in enumerate(items))
        return tuple(loaded) if isinstance(self.info, inspect.VarTupleType) else loaded


class Row(Field[tuple[Any, ...]]):
    """A tuple with a type for each place."""

    expected, json_type = "a list", list

    def __init__(self, places: Sequence[Field[Any]], build: Callable[[list[Any]], tuple[Any, ...]]) -> None:
        super().__init__(*places)
        self.places, self.build = places, build

    def read(self, value: object) -> tuple[Any, ...]:
        items = _as_list(value)
        if len(items) != len(self.places):
            raise ValidationError(f"Expected a list of {len(self.places)} items, not of {len(items)}.")
        return self.build(_read_each(zip(range(len(items)), self.places, items, strict=True)))


class OpenObject(Field[dict[str, Any]]):
    """An object that another schema will judge. Its nulls are kept."""

    expected, json_type = "an object", dict

    def read(self, value: object) -> dict[str, Any]:
        return _as_object(value)


class Keyed(Field[dict[Any, Any]]):
    """A dict. JSON writes a key that is a number as text."""

    expected, json_type = "an object", dict

    def __init__(self, info: inspect.DictType, key: Field[Any], item: Field[Any]) -> None:
        super().__init__(key, item)
        self.info, self.key, self.item = info, key, item

    def read(self, value: object) -> dict[Any, Any]:
        given = _as_object(value)
        check_length(len(given), self.info.min_length, self.info.max_length, "entries")
        keys = _read_each((name, self.key, self._key_in(name)) for name in given)
        items = _read_each((name, self.item, item) for name, item in given.items())
        loaded: dict[Any, Any] = {}
        for name, key, item in zip(given, keys, items, strict=True):
            if key in loaded:
                raise ValidationError({name: ["This key appears twice."]})
            loaded[key] = item
        return loaded

    def _key_in(self, name: str) -> int | str:
        return int(name) if self.key.json_type is int and _NUMERAL.fullmatch(str(name)) else name


class Record(Field[Any]):
    """A model. A member that is null is absent, unless it may be None: then None is its value.

    Unity and HTML forms send a text that was never set as "". An optional one is absent too, unless "" is a value.
    """

    expected, json_type = "an object", dict

    def __init__(self, info: inspect.StructType, members: Mapping[str, Field[Any]]) -> None:
        super().__init__(*members.values())
        self.model = get_origin(info.cls) or info.cls
        self.constraints: tuple[Constraint, ...] = getattr(self.model, "constraints", ())
        self.msgspec_agrees &= info.forbid_unknown_fields
        self.tag_field = info.tag_field
        for member in info.fields:
            field = members[member.name]
            field.data_key = member.encode_name
            # Lua cannot hold a null, so it leaves out a None that it was sent.
            if member.required and field.allow_none:
                field.load_default = None
            else:
                field.required = member.required
        self.members = {field.data_key or name: field for name, field in members.items()}
        self.optional_texts = {name for name, f in self.members.items() if f.json_type is str and not f.required}
        self.names = [*self.members, *filter(None, [info.tag_field])]
        self.schema = Schema.from_dict(dict(members), name=self.model.__name__)(unknown=EXCLUDE)
        self.attributes = {field.data_key: name for name, field in members.items()}
        self._plain_members = lru_cache(32)(self._members_if_plain)

    def read(self, value: object) -> Any:
        posted = _as_object(value)
        is_plain = len(posted) <= len(self.names) and None not in posted.values() and "" not in posted.values()
        if is_plain and all(map(self.names.__contains__, posted)) and (members := self._plain_members(tuple(posted))):
            return self._read_plain(posted, members)
        given = self._given(posted)
        faults: dict[str, Any] = {}
        for name in islice((name for name in given if name not in self.names), MAX_FAULTS):
            faults[name] = [f"Unknown field {shown(name)}. {nearest(str(name), self.names)}"]
        for constraint in self.constraints:
            faults |= constraint.faults(given)
        blanks = {name: item for name, item in posted.items() if name not in given and self._takes(name, item)}
        try:
            loaded = self.schema.load(given | blanks)
        except ValidationError as error:
            faults |= error.messages_dict
        if faults:
            raise ValidationError(faults)
        return self._build(loaded)

    def _members_if_plain(self, names: tuple[str, ...]) -> list[tuple[str, str, Field[Any]]]:
        """Each name with its attribute and field, if those names lack nothing and go together. Otherwise none."""
        lacking = (field for name, field in self.members.items() if name not in names)
        if any(field.required or field.load_default is None for field in lacking):
            return []
        if any(constraint.faults(names) for constraint in self.constraints):
            return []
        return [(name, self.attributes[name], field) for name, field in self.members.items() if name in names]

    def _read_plain(self, posted: dict[str, object], members: list[tuple[str, str, Field[Any]]]) -> Any:
        """What the schema would do with such members, less its walk over the absent ones and its hooks."""
        loaded, faults = {}, {}
        for name, attribute, field in members:
            try:
                loaded[attribute] = field.read(posted[name])
            except ValidationError as error:
                faults[name] = error.messages
        if faults:
            raise ValidationError(faults)
        return self._build(loaded)

    def _build(self, loaded: dict[str, Any]) -> Any:
        try:
            return self.model(**loaded)
        except ValueError as error:
            # As in msgspec, this is how a model's own `__post_init__` refuses.
            raise ValidationError(str(error)) from None

    def _given(self, posted: dict[str, object]) -> dict[str, object]:
        """The members that say something."""
        unset = self.optional_texts
        return {name: item for name, item in posted.items() if item is not None and not (name in unset and item == "")}

    def _takes(self, name: str, blank: object) -> bool:
        field = self.members.get(name)
        return field is not None and bool(field.allow_none if blank is None else field.may_be_empty)


class LargeRecord(Record):
    """A record of many values. In exactly the form of its schema, msgspec loads it many times faster."""

    def __init__(self, info: inspect.StructType, members: Mapping[str, Field[Any]]) -> None:
        super().__init__(info, members)
        self.exact_type = info.cls

    def read(self, value: object) -> Any:
        if self.constraints:
            given = self._given(_as_object(value))
            if any(constraint.faults(given) for constraint in self.constraints):
                return super().read(value)
        try:
            return msgspec.convert(value, self.exact_type, str_keys=True)
        except msgspec.ValidationError:
            return super().read(value)


class Tagged(Field[Any]):
    """One of some models, told apart by a field such as `type`."""

    expected, json_type = "an object", dict

    def __init__(self, variants: Mapping[Any, Record]) -> None:
        super().__init__(*variants.values())
        self.tag_field = str(next(iter(variants.values())).tag_field)
        self.variant = Choice(variants)
        # With only one model to pick from, msgspec does without the tag.
        self.msgspec_agrees &= len(variants) > 1

    def read(self, value: object) -> Any:
        given = _as_object(value)
        if given.get(self.tag_field) is None:
            raise ValidationError({self.tag_field: [f"This field is required. {nearest('', self.variant.names)}"]})
        try:
            record = self.variant.read(given[self.tag_field])
        except ValidationError as error:
            raise ValidationError({self.tag_field: error.messages}) from None
        return record.read(given)


class Either(Field[Any]):
    """A union whose members JSON tells apart by itself, such as a number or a text."""

    def __init__(self, members: Sequence[Field[Any]]) -> None:
        super().__init__(*members)
        self.members = members
        self.expected = " or ".join(member.expected for member in members)

    def read(self, value: object) -> Any:
        for member in self.members:
            if member.json_type is type(value):
                return member.read(value)
        # 3.0 for 3, [] for {}, and the other lenient forms. A number is text only if it can be no number.
        for member in sorted(self.members, key=lambda member: member.json_type is str):
            with suppress(ValidationError):
                return member.read(value)
        raise wrong_type(self.expected, value)
