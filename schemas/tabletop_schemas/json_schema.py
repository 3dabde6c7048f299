"""JSON Schema for the models, in the forms that client generators handle: named objects, and no null."""

import json
from typing import Any, get_args, get_origin

from msgspec import inspect

from tabletop_schemas.descriptions import describe, field_descriptions
from tabletop_schemas.game import Action, Event

JsonSchema = dict[str, Any]


class Definitions:
    """Collects a named schema for each model that it meets."""

    def __init__(self, location: str) -> None:
        self.named: dict[str, JsonSchema] = {}
        self._location = location
        self._owners: dict[str, object] = {}
        self._closed = True

    def of_request(self, model: Any) -> JsonSchema:
        self._closed = True
        return self._schema(inspect.type_info(model))

    def of_reply(self, model: Any) -> JsonSchema:
        """What only replies hold stays open, so that a later field breaks no client. Add all requests first."""
        self._closed = False
        return self._schema(inspect.type_info(model))

    def _schema(self, info: inspect.Type) -> JsonSchema:
        match info:
            case inspect.Metadata():
                return self._schema(info.type)
            case inspect.BoolType():
                return {"type": "boolean"}
            case inspect.IntType():
                return _present(type="integer", minimum=info.ge, maximum=info.le)
            case inspect.StrType():
                regex = info.pattern and info.pattern.removesuffix(r"\Z") + "$"
                return _present(type="string", minLength=info.min_length, maxLength=info.max_length, pattern=regex)
            case inspect.LiteralType():
                return _choice(list(info.values))
            case inspect.EnumType():
                return _choice([member.value for member in info.cls])
            case inspect.ListType():
                items = self._schema(info.item_type)
                return _present(type="array", items=items, minItems=info.min_length, maxItems=info.max_length)
            case inspect.DictType():
                return {"type": "object", "additionalProperties": True}
            case inspect.StructType():
                return self._record(info)
            case inspect.UnionType():
                return self._union([member for member in info.types if not isinstance(member, inspect.NoneType)])
            case inspect.AnyType():
                return {}
        raise TypeError(f"The wire format has no place for {info}.")

    def _union(self, members: list[inspect.Type]) -> JsonSchema:
        if len(members) == 1:
            return self._schema(members[0])
        variants = [member for member in members if isinstance(member, inspect.StructType)]
        if variants != members:
            return {"anyOf": [self._schema(member) for member in members]}
        models = [variant.cls for variant in variants]
        family = next(base for base in models[0].__mro__ if all(issubclass(model, base) for model in models))
        is_event = issubclass(family, Event)
        kind = "Event" if is_event else "Action" if issubclass(family, Action) else family.__name__
        name = _game_of(models[0]) + kind
        if self._is_new(name, frozenset(models)):
            self.named[name] = self._events(variants) if is_event else self._one_of(variants)
        return {"$ref": self._location + name}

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
                shape = self._schema(field.type)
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

    def _record(self, info: inspect.StructType) -> JsonSchema:
        model = get_origin(info.cls) or info.cls
        name = _game_of(info.cls) + model.__name__ + ("Action" if issubclass(model, Action) else "")
        if self._is_new(name, info.cls):
            self.named[name] = self._object(info, model)
        return {"$ref": self._location + name}

    def _object(self, info: inspect.StructType, model: type) -> JsonSchema:
        descriptions = field_descriptions(model)
        properties = {info.tag_field: _choice([info.tag])} if info.tag_field else {}
        required = [*properties, *(field.encode_name for field in info.fields if field.required)]
        for field in info.fields:
            # Under the `default` keyword, generated TypeScript would make the field compulsory.
            default = f" Default: `{json.dumps(field.default)}`." if isinstance(field.default, int | str) else ""
            description = (descriptions.get(field.name, "") + default).strip()
            properties[field.encode_name] = self._schema(field.type) | _present(description=description or None)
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

    def _is_new(self, name: str, owner: object) -> bool:
        is_new = name not in self._owners
        if self._owners.setdefault(name, owner) != owner:
            raise TypeError(f"{owner} and {self._owners[name]} would both be called {name}.")
        return is_new


def _game_of(model: Any) -> str:
    """The game whose package holds the model or its type arguments, capitalised. Empty for a shared model."""
    if arguments := get_args(model):
        return next(filter(None, map(_game_of, arguments)), "")
    match getattr(model, "__module__", "").split("."):
        case ["tabletop_schemas", game, _]:
            return str(game).capitalize()
    return ""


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
    return {"type": "string" if isinstance(values[0], str) else "integer", "enum": values}


def _present(**members: object) -> JsonSchema:
    return {name: value for name, value in members.items() if value is not None}
