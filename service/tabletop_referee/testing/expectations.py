"""Reads what a case expects as the service reads an action, and finds the parts that no reply could ever meet.

A misspelt field is always absent and a misspelt cell never comes up, so either could pass a case that tests nothing.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tabletop_referee.engine.names import seated_as
from tabletop_referee.testing.merging import Defaulted, is_exact
from tabletop_referee.testing.scene import Scene
from tabletop_schemas.base import Cell, Name, PlayerName
from tabletop_schemas.cases import Data
from tabletop_schemas.fields import as_text, closest, nearest, shown
from tabletop_schemas.json_schema import Definitions
from tabletop_schemas.json_values import JsonSchema

_CELL, _NAME = (Definitions("").of_request(model)["pattern"] for model in (Cell, Name))
_PLAYER = Definitions("").of_request(PlayerName)
_FIELDS_OF_PLAYERS = ("player", "players", "winners", "seen_by")
_IN_WORDS = {
    "object": "an object",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}
_MAX_OFFERED = 16


class Place(NamedTuple):
    """Where in a case a value stands."""

    pointer: str
    field: str = ""
    exact: bool = False
    is_always_there: bool = True
    """If not, `{}` still says something: that the value is there."""

    def at(self, key: str | int, is_always_there: bool = False) -> "Place":
        return Place(f"{self.pointer}/{key}", key if isinstance(key, str) else self.field, self.exact, is_always_there)


class Reader:
    """Collects `faults`, which are certain, and `doubts`, which are not.

    A wrong name in something that must hold fails by itself. So only what is `unwanted` has its names looked up.
    """

    def __init__(self, scene: Scene, *, unwanted: bool = False) -> None:
        self.scene, self.unwanted = scene, unwanted
        self.faults: list[str] = []
        self.doubts: list[str] = []

    def read(self, value: Any, schema: JsonSchema, place: Place) -> Any:
        """The value as the service would write it."""
        schema = self.scene.vocabulary.resolved(schema)
        if is_exact(value):
            return {"exactly": self.read(value["exactly"], schema, place._replace(exact=True))}
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            return self._one_of(value, list(map(self.scene.vocabulary.resolved, choices)), place)
        match schema.get("type"), value:
            case (None, _) | ("null", None) | ("boolean", bool()):
                return value
            case ("object", dict()) | ("object", []):
                return self._object(value or {}, schema, place)
            case "array", list() | dict() if isinstance(value, list) or not value:
                return self._list(list(value), schema, place)
            case "string", _ if (text := as_text(value)) is not None:
                return self._text(text, schema, place)
            case "integer" | "number" as kind, int() | float() if not isinstance(value, bool):
                if kind == "number" or value == int(value):
                    return self._number(value, schema, place)
        return self._fault(place, f"Expected {_IN_WORDS[schema['type']]}, not {shown(value)}.", value)

    def _one_of(self, value: Any, choices: list[JsonSchema], place: Place) -> Any:
        """Read as the first choice that fits, or else complain as the nearest does."""
        tags = {tag: each for each in choices for tag in each.get("properties", {}).get("type", {}).get("enum", ())}
        if tags and isinstance(value, dict):
            if "type" in value:
                tag = self._among(value["type"], list(tags), place.at("type"))
                return self.read(value, tags[tag], place) if isinstance(tag, str) and tag in tags else value
            choices = sorted(choices, key=lambda each: len(value.keys() - each["properties"].keys()))
        tries = []
        for choice in choices:
            reader = Reader(self.scene, unwanted=self.unwanted)
            tries.append((reader, reader.read(value, choice, place)))
            if not reader.faults:
                break
        reader, read = tries[0] if reader.faults else tries[-1]
        self.faults += reader.faults
        self.doubts += reader.doubts
        return read

    def _object(self, value: Data, schema: JsonSchema, place: Place) -> Data:
        if not value and place.is_always_there and not (place.exact or self.unwanted):
            self._fault(place, "This expects nothing.")
        if "properties" not in schema:
            return self._map(value, schema, place)
        fields, required = schema["properties"], schema.get("required", [])
        if place.exact and self.unwanted and (missing := [name for name in required if name not in value]):
            self._fault(place, f"It can never be exactly this, since it always has {missing[0]}.")
        read: Data = {}
        for name, member in value.items():
            if name not in fields:
                self._fault(place.at(name), f"Unknown field {shown(name)}. {nearest(name, fields)}")
            elif member is None:
                read[name] = None
                if self.unwanted and name in required:
                    self._fault(place.at(name), "This field is never absent.")
            else:
                read[name] = self.read(member, fields[name], place.at(name, name in required))
                if "x-default" in fields[name] and not is_exact(member):
                    read[name] = Defaulted(read[name], fields[name]["x-default"])
        return read

    def _map(self, value: Data, schema: JsonSchema, place: Place) -> Data:
        """An object with data for keys, as a game from outside may have."""
        members = schema["additionalProperties"] if isinstance(schema.get("additionalProperties"), dict) else {}
        read: Data = {}
        for key, member in value.items():
            inner = place.at(key)._replace(field=place.field)
            if (self.unwanted or not member) and not key.isdecimal() and key not in self.scene.words:
                self._fault(inner, f"Nothing in this game is called {shown(key)}.")
            read[key] = None if member is None else self.read(member, members, inner)
        return read

    def _list(self, items: list[Any], schema: JsonSchema, place: Place) -> list[Any]:
        if self.unwanted and not schema.get("minItems", 0) <= len(items) <= schema.get("maxItems", len(items)):
            self._fault(place, f"This list never has {len(items)} items.")
        schemas = [*schema.get("prefixItems", ()), *[schema["items"]] * len(items)]
        return [self.read(item, schemas[index], place.at(index)) for index, item in enumerate(items)]

    def _number(self, number: float, schema: JsonSchema, place: Place) -> Any:
        if not schema.get("minimum", number) <= number <= schema.get("maximum", number):
            return self._fault(place, f"This is never {shown(number)}.", number)
        known = schema.get("enum") or (self.scene.numbers(place.field) if self.unwanted else [])
        return self._among(number, known, place) if known else number

    def _text(self, text: str, schema: JsonSchema, place: Place) -> Any:
        pattern, words = schema.get("pattern"), schema.get("enum") or schema.get("x-words", [])
        word = text.strip()
        if words and (not pattern or "enum" in schema or word.lower() in words):
            return self._among(text if text in words else word, words, place)
        if pattern:
            spelt = next((each for each in (text, word.lower(), word.upper()) if re.search(pattern, each)), None)
            if spelt is None:
                return self._fault(place, f"{shown(text)} is not of the form {pattern}.", text)
            if self.unwanted and pattern == _NAME:
                return self._among(spelt, [*words, *self.scene.names(place.field)], place)
            if self.unwanted and _CELL.strip("^$") in pattern and self.scene.cells:
                for cell in re.findall(_CELL.strip("^$"), spelt):
                    self._among(cell, self.scene.cells, place)
            return spelt
        if place.field == "rule":
            return self._among(word, self.scene.vocabulary.rules, place)
        if _PLAYER.items() <= schema.items() or place.field in _FIELDS_OF_PLAYERS:
            return self._player(text, place)
        return self._free_text(text, place) if self.unwanted else text

    def _player(self, name: str, place: Place) -> str:
        player = seated_as(name, self.scene.players)
        if self.unwanted and player not in self.scene.players:
            self._fault(place, f"There is no player {shown(name)}. {nearest(name, self.scene.players)}")
        return player

    def _free_text(self, text: str, place: Place) -> str:
        """Nothing says what a plain `str` can be, so a word that is nowhere in the game may still be right."""
        spellings = [word for word in self.scene.words if word.lower() == text.lower()]
        if not spellings:
            self.doubts.append(f"{place.pointer}: Nothing in this game's state or board is called {shown(text)}.")
        return spellings[0] if spellings and text not in spellings else text

    def _among(self, value: Any, known: Sequence[Any], place: Place) -> Any:
        if value in known:
            return value
        if same := [each for each in known if isinstance(value, str) and str(each).lower() == value.lower()]:
            return same[0]
        names = list(map(str, known))
        is_brief = len(names) <= _MAX_OFFERED or (isinstance(value, str) and closest(value, names))
        offer = nearest(str(value), names) if is_brief else ""
        return self._fault(place, f"{shown(value)} is not known here. {offer}".strip(), value)

    def _fault(self, place: Place, reason: str, value: Any = None) -> Any:
        self.faults.append(f"{place.pointer}: {reason}")
        return value
