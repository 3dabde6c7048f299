"""JSON Schema for the models, in the forms that client generators handle: named objects, and no null."""

import json
from collections.abc import Callable
from itertools import count
from typing import Any, get_origin

from msgspec import inspect

from tabletop_schemas.descriptions import describe, field_descriptions
from tabletop_schemas.game import Event
from tabletop_schemas.schema_names import Names

JsonSchema = dict[str, Any]
Record = inspect.StructType | inspect.DataclassType | inspect.TypedDictType

_SHARED = Names()
_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


class Definitions:
    """Collects a named schema for each model that it meets."""

    def __init__(self, location: str) -> None:
        self.named: dict[str, JsonSchema] = {}
        self._location = location
        self._owners: dict[str, object] = {}
        self._closed, self._names = True, _SHARED

    def of_request(self, model: Any, names: Names = _SHARED) -> JsonSchema:
        """The schema of what the service reads, which allows no field but its own."""
        self._closed, self._names = True, names
        return self._schema(inspect.type_info(model))

    def of_reply(self, model: Any, names: Names = _SHARED) -> JsonSchema:
        """What only replies hold stays open, so that a later field breaks no client. Add all requests first."""
        self._closed, self._names = False, names
        return self._schema(inspect.type_info(model))

    def _schema(self, info: inspect.Type) -> JsonSchema:
        match info:
            case inspect.Metadata():
                return self._schema(info.type) | (info.extra_json_schema or {})
            case inspect.ListType() | inspect.VarTupleType() | inspect.SetType() | inspect.FrozenSetType():
                items = self._schema(info.item_type)
                return _present(type="array", items=items, minItems=info.min_length, maxItems=info.max_length)
            case inspect.TupleType():
                return _tuple([self._schema(item) for item in info.item_types])
            case inspect.NamedTupleType():
                return _tuple([self._schema(field.type) for field in info.fields])
            case inspect.DictType():
                keys = {"pattern": "^(0|-?[1-9][0-9]*)$"} if isinstance(info.key_type, inspect.IntType) else None
                values = self._schema(info.value_type) or True
                return _present(type="object", propertyNames=keys, additionalProperties=values)
            case inspect.StructType():
                return self._union([info])
            case inspect.DataclassType() | inspect.TypedDictType():
                return self._record(info)
            case inspect.UnionType():
                return self._union(list(info.types))
        return _scalar(info)

    def _union(self, members: list[inspect.Type]) -> JsonSchema:
        variants = [member for member in members if isinstance(member, inspect.StructType)]
        choices = [self._variants(variants)] if variants else []
        choices += [self._schema(member) for member in members if not isinstance(member, inspect.StructType)]
        return _simplified({"anyOf": choices})

    def _variants(self, variants: list[inspect.StructType]) -> JsonSchema:
        models: list[type] = [variant.cls for variant in variants]
        # A game's only action is a union all the same, so that it can gain a second without breaking a client.
        if len(models) == 1 and set(models) not in (self._names.actions, self._names.events):
            return self._record(variants[0])
        build = self._events if set(models) == self._names.events else self._one_of
        return self._reference(self._names.of_union(models), frozenset(models), lambda: build(variants))

    def _one_of(self, variants: list[inspect.StructType]) -> JsonSchema:
        choices = {variant.tag: self._record(variant) for variant in variants}
        mapping = {tag: choice["$ref"] for tag, choice in choices.items()}
        discriminator = {"propertyName": variants[0].tag_field, "mapping": mapping}
        return {"oneOf": list(choices.values()), "discriminator": discriminator}

    def _events(self, variants: list[inspect.StructType]) -> JsonSchema:
        """One open object for all of a game's events, so that a new kind of event breaks no client."""
        common = field_descriptions(Event)
        shapes: dict[str, list[JsonSchema]] = {}
        users: dict[str, list[str]] = {}
        for variant in variants:
            for field in variant.fields:
                shape = self._field(variant, field)
                shape.pop("enum", None)
                if shape not in shapes.setdefault(field.encode_name, []):
                    shapes[field.encode_name].append(shape)
                users.setdefault(field.encode_name, []).append(str(variant.tag))
        kinds = ", ".join(str(variant.tag) for variant in variants)
        properties: dict[str, JsonSchema] = {"type": {"type": "string", "description": f"So far one of {kinds}."}}
        for name, found in shapes.items():
            description = common.get(name) or f"In {', '.join(users[name])}."
            properties[name] = (found[0] if len(found) == 1 else {"anyOf": found}) | {"description": description}
        required = ["type", "rule", "text"]
        return {"type": "object", "description": "What happened.", "properties": properties, "required": required}

    def _record(self, info: Record) -> JsonSchema:
        return self._reference(self._names.of_record(info.cls), info.cls, lambda: self._object(info))

    def _object(self, info: Record) -> JsonSchema:
        model = get_origin(info.cls) or info.cls
        descriptions = field_descriptions(model)
        properties: dict[str, JsonSchema] = {}
        if isinstance(info, inspect.StructType) and info.tag_field:
            properties[info.tag_field] = _choice([info.tag])
        required = [*properties, *(field.encode_name for field in info.fields if field.required)]
        for field in info.fields:
            # Under the `default` keyword, generated TypeScript would make the field compulsory.
            default = f" Default: `{json.dumps(field.default)}`." if isinstance(field.default, int | str) else ""
            description = (descriptions.get(field.name, "") + default).strip()
            properties[field.encode_name] = self._field(info, field) | _present(description=description or None)
        schema = _present(
            type="object",
            description=describe(model) or None,
            properties=properties,
            required=required or None,
            additionalProperties=False if self._closed else None,
        )
        # Generators read a top-level allOf or anyOf as a type of its own, and pass over `if`.
        if constraints := [_simplified(constraint.json_schema()) for constraint in getattr(model, "constraints", ())]:
            schema |= {"if": {"type": "object"}, "then": _simplified({"allOf": constraints})}
        return schema

    def _field(self, record: Record, field: inspect.Field) -> JsonSchema:
        """A field that defaults to None is left out instead. Any other None is sent, as null."""
        model: Any = get_origin(record.cls) or record.cls
        omits = isinstance(record, inspect.StructType) and model.__struct_config__.omit_defaults
        if omits and field.default is None and isinstance(field.type, inspect.UnionType):
            return self._union([member for member in field.type.types if not isinstance(member, inspect.NoneType)])
        return self._schema(field.type)

    def _reference(self, wanted: str, owner: object, build: Callable[[], JsonSchema]) -> JsonSchema:
        """An outside game may name a class as another is named, and the later one then gets a number."""
        candidates = (wanted if number == 1 else f"{wanted}{number}" for number in count(1))
        name = next(name for name in candidates if self._owners.get(name, owner) == owner)
        if name not in self._owners:
            self._owners[name] = owner
            self.named[name] = build()
        return {"$ref": self._location + name}


def _scalar(info: inspect.Type) -> JsonSchema:
    match info:
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.IntType() | inspect.FloatType():
            kind = "integer" if isinstance(info, inspect.IntType) else "number"
            return _present(
                type=kind, minimum=info.ge, maximum=info.le, exclusiveMinimum=info.gt, exclusiveMaximum=info.lt
            )
        case inspect.StrType():
            regex = info.pattern and info.pattern.replace(r"\Z", "$")
            return _present(type="string", minLength=info.min_length, maxLength=info.max_length, pattern=regex)
        case inspect.LiteralType():
            return _choice(list(info.values))
        case inspect.EnumType():
            return _choice([member.value for member in info.cls])
        case inspect.NoneType():
            return {"type": "null"}
        case inspect.AnyType():
            return {}
    raise TypeError(f"The wire format has no place for {info}.")


def _tuple(items: list[JsonSchema]) -> JsonSchema:
    """Generators read only `items`, so it is given too."""
    kinds = [item for index, item in enumerate(items) if item not in items[:index]]
    in_order = items if len(kinds) > 1 else None
    any_item = _simplified({"anyOf": kinds}) if kinds else {}
    return _present(type="array", prefixItems=in_order, items=any_item, minItems=len(items), maxItems=len(items))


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


def _choice(values: list[Any]) -> JsonSchema:
    by_type: dict[str, list[Any]] = {}
    for value in values:
        by_type.setdefault(_TYPE_NAMES[type(value)], []).append(value)
    return _simplified({"anyOf": [{"type": kind, "enum": members} for kind, members in by_type.items()]})


def _present(**members: object) -> JsonSchema:
    return {name: value for name, value in members.items() if value is not None}
