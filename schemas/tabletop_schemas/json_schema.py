"""JSON Schema for the models, in the forms that client generators handle: named objects, and no null."""

import json
from collections.abc import Callable
from enum import Enum
from itertools import count
from typing import Any, get_origin

from msgspec import inspect

from tabletop_schemas import sessions
from tabletop_schemas.descriptions import describe, field_descriptions
from tabletop_schemas.game import Action, Event
from tabletop_schemas.json_values import JsonSchema, any_of, choice_of, fixed_list, present, scalar, unbounded
from tabletop_schemas.schema_names import Names

Record = inspect.StructType | inspect.DataclassType | inspect.TypedDictType

_SHARED = Names()


class Definitions:
    """Collects a named schema for each model that it meets.

    Replies are open, so that a client which validates them is not broken by a later field or type of event. With
    `exact` they hold just what this release sends, which suits types that are checked only by a compiler.
    """

    def __init__(self, location: str, *, exact: bool = False) -> None:
        self._exact = exact
        self.named: dict[str, JsonSchema] = {}
        self._location = location
        self._owners: dict[str, object] = {}
        self._read: set[str] = set()
        self._sent: set[str] = set()
        self._met, self._names = self._read, _SHARED

    def of_request(self, model: Any, names: Names = _SHARED) -> JsonSchema:
        """The schema of what the service reads, which allows no field but its own."""
        self._met, self._names = self._read, names
        return self._schema(inspect.type_info(model))

    def of_reply(self, model: Any, names: Names = _SHARED) -> JsonSchema:
        """The schema of what the service sends."""
        self._met, self._names = self._sent, names
        return self._schema(inspect.type_info(model))

    def _schema(self, info: inspect.Type) -> JsonSchema:
        match info:
            case inspect.Metadata():
                return self._schema(info.type) | (info.extra_json_schema or {})
            case inspect.ListType() | inspect.VarTupleType() | inspect.SetType() | inspect.FrozenSetType():
                items = self._schema(info.item_type)
                return present(type="array", items=items, minItems=info.min_length, maxItems=info.max_length)
            case inspect.TupleType():
                return fixed_list([self._schema(item) for item in info.item_types])
            case inspect.NamedTupleType():
                return fixed_list([self._schema(field.type) for field in info.fields])
            case inspect.DictType():
                keys = {"pattern": "^(0|-?[1-9][0-9]*)$"} if isinstance(info.key_type, inspect.IntType) else None
                values = self._schema(info.value_type) or True
                return present(type="object", propertyNames=keys, additionalProperties=values)
            case inspect.StructType():
                return self._union([info])
            case inspect.DataclassType() | inspect.TypedDictType():
                return self._record(info)
            case inspect.UnionType():
                return self._union(list(info.types))
        return scalar(info)

    def _union(self, members: list[inspect.Type]) -> JsonSchema:
        variants = [member for member in members if isinstance(member, inspect.StructType)]
        choices = [self._variants(variants)] if variants else []
        choices += [self._schema(member) for member in members if not isinstance(member, inspect.StructType)]
        return any_of(choices)

    def _variants(self, variants: list[inspect.StructType]) -> JsonSchema:
        models: list[type] = [variant.cls for variant in variants]
        # A game's only action is a union all the same, so that it can gain a second without breaking a client.
        if len(models) == 1 and set(models) not in (self._names.actions, self._names.events):
            return self._record(variants[0])
        build = self._one_of
        if set(models) == self._names.events:
            build = self._exact_events if self._exact else self._events
        return self._reference(self._names.of_union(models), frozenset(models), lambda _: build(variants))

    def _one_of(self, variants: list[inspect.StructType]) -> JsonSchema:
        choices = {variant.tag: self._record(variant) for variant in variants}
        mapping = {tag: choice["$ref"] for tag, choice in choices.items()}
        discriminator = {"propertyName": variants[0].tag_field, "mapping": mapping}
        # Rust's generator cannot read the members unless the union itself declares their tag, as plain text.
        tag: JsonSchema = {"properties": {variants[0].tag_field: {"type": "string"}}}
        # Redocly would then take the tag for the only field.
        tag |= {"unevaluatedProperties": True}
        return {"oneOf": list(choices.values()), "discriminator": discriminator} | tag

    def _exact_events(self, variants: list[inspect.StructType]) -> JsonSchema:
        """A game's events, and those that a session adds to them."""
        of_sessions = [model for model in Event.__subclasses__() if model.__module__ == sessions.__name__]
        added = [info for info in inspect.multi_type_info(of_sessions) if isinstance(info, inspect.StructType)]
        return self._one_of([*added, *variants])

    def _events(self, variants: list[inspect.StructType]) -> JsonSchema:
        """One open object for all of a game's events, so that a new kind of event or a new word breaks no client.

        `x-variants` has each kind's own fields as they are today, for the case runner.
        """
        common = field_descriptions(Event)
        shapes: dict[str, list[JsonSchema]] = {}
        users: dict[str, list[str]] = {}
        exact: dict[str, JsonSchema] = {}
        for variant in variants:
            fields = {field.encode_name: self._field(variant, field) for field in variant.fields}
            for name, schema in fields.items():
                if unbounded(schema) not in shapes.setdefault(name, []):
                    shapes[name].append(unbounded(schema))
                users.setdefault(name, []).append(str(variant.tag))
            required = [field.encode_name for field in variant.fields if field.required]
            exact[str(variant.tag)] = present(
                properties={name: schema for name, schema in fields.items() if name not in common} or None,
                required=[name for name in required if name not in common] or None,
            )
        properties = {"type": {"type": "string", "description": f"So far one of {', '.join(exact)}."}}
        for name, found in shapes.items():
            properties[name] = any_of(found) | {"description": common.get(name) or f"In {', '.join(users[name])}."}
        schema = {"type": "object", "description": "What happened.", "properties": properties}
        return schema | {"required": ["type", "rule", "text"], "additionalProperties": True, "x-variants": exact}

    def _record(self, info: Record) -> JsonSchema:
        return self._reference(self._names.of_record(info.cls), info.cls, lambda name: self._object(info, name))

    def _object(self, info: Record, name: str) -> JsonSchema:
        model = get_origin(info.cls) or info.cls
        descriptions = field_descriptions(model)
        properties: dict[str, JsonSchema] = {}
        if isinstance(info, inspect.StructType) and info.tag_field:
            # Go's generator ignores `enum`, and tells the members of a union apart by `pattern` alone.
            properties[info.tag_field] = choice_of([info.tag]) | {"pattern": f"^{info.tag}$"}
        required = [*properties, *(field.encode_name for field in info.fields if field.required)]
        if issubclass(model, Event):
            # A rule may leave it out, but the table words every event that it sends.
            required.append("text")
        for field in info.fields:
            default = f" Default: `{json.dumps(field.default)}`." if isinstance(field.default, int | str) else ""
            description = (descriptions.get(field.name, "") + default).strip()
            properties[field.encode_name] = self._field(info, field) | present(description=description or None)
            if name in self._read and _is_more_than_empty(field, properties[field.encode_name]):
                # Without this, generated Java starts a list off empty and sends it so.
                properties[field.encode_name]["x-nullable"] = True
        schema = present(
            type="object",
            description=describe(model) or None,
            properties=properties,
            required=required or None,
        )
        if self._exact or (name in self._read and (name not in self._sent or issubclass(model, Action))):
            schema["additionalProperties"] = False
        else:
            schema["additionalProperties"] = True
            if name in self._read:
                # A state goes both ways. A generated client must carry a later release's fields back to it, while a
                # validator must refuse what this release refuses. Only validators read `propertyNames`.
                schema["propertyNames"] = {"enum": list(properties)}
        # Generators read a top-level allOf or anyOf as a type of its own, and pass over `if`.
        if constraints := [_simplified(constraint.json_schema()) for constraint in getattr(model, "constraints", ())]:
            schema |= {"if": {"type": "object"}, "then": _simplified({"allOf": constraints})}
        return schema

    def _field(self, record: Record, field: inspect.Field) -> JsonSchema:
        """A field that defaults to None is left out instead. Any other None is sent, as null.

        `x-default` is what a field that is left out holds. Under the `default` keyword, generated TypeScript would
        make the field compulsory.
        """
        model: Any = get_origin(record.cls) or record.cls
        omits = isinstance(record, inspect.StructType) and model.__struct_config__.omit_defaults
        if omits and field.default is None and isinstance(field.type, inspect.UnionType):
            return self._union([member for member in field.type.types if not isinstance(member, inspect.NoneType)])
        default = field.default.value if isinstance(field.default, Enum) else field.default
        is_told = omits and isinstance(default, int | float | str) and default is not False
        return self._schema(field.type) | ({"x-default": default} if is_told else {})

    def _reference(self, wanted: str, owner: object, build: Callable[[str], JsonSchema]) -> JsonSchema:
        """An outside game may name a class as another is named, and the later one then gets a number."""
        candidates = (wanted if number == 1 else f"{wanted}{number}" for number in count(1))
        name = next(name for name in candidates if self._owners.get(name, owner) == owner)
        if name not in self._met:
            self._met.add(name)
            self._owners[name] = owner
            self.named[name] = build(name)
        return {"$ref": self._location + name}


def _is_more_than_empty(field: inspect.Field, schema: JsonSchema) -> bool:
    """Whether leaving out this list or map means something other than sending it empty."""
    is_container = schema.get("type") in ("array", "object")
    return is_container and not field.required and field.default_factory not in (list, dict)


def _simplified(schema: JsonSchema) -> JsonSchema:
    """An allOf or anyOf with one member is that member."""
    match schema:
        case {"allOf": [only]} | {"anyOf": [only]}:
            return _simplified(only)
        case {"anyOf": members}:
            return {"anyOf": [_simplified(member) for member in members]}
        case {"not": negated}:
            return {"not": _simplified(negated)}
    return schema
