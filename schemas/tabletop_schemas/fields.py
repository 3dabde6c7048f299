"""marshmallow fields for single values: lenient where clients reshape JSON, strict where a guess could misread."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from operator import ge, gt, le, lt
from typing import Any, TypeVar

from marshmallow import ValidationError, fields
from msgspec import inspect

T = TypeVar("T")

_SHOWN_LENGTH = 40
_EXACT_IN_A_FLOAT = 2**53
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class AsTyped:
    """A number from a file that remembers how it was written, such as 002 or 1.10, in case text was meant."""

    text: str


def shown(value: object) -> str:
    """A posted value, short enough to quote in a sentence."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        quoted = json.dumps(value[:_SHOWN_LENGTH] + "…" * (len(value) > _SHOWN_LENGTH), ensure_ascii=False)
        # A no-break or zero-width space may be all that is wrong with it.
        return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in quoted)
    text = json.dumps(value, default=str)
    return text[:_SHOWN_LENGTH] + "…" * (len(text) > _SHOWN_LENGTH)


def closest(word: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """The name that a word is most likely a slip for, if any is that much like it."""
    by_lower_case = {name.lower(): name for name in names}
    matches = get_close_matches(word[:_SHOWN_LENGTH].lower(), by_lower_case, n=1, cutoff=likeness)
    return by_lower_case[matches[0]] if matches else None


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest right name, or else all of them."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean {shown(match)}?"
    return f"The choices are {', '.join(names)}." if names else "None is expected here."


def wrong_type(expected: str, value: object) -> ValidationError:
    message = f"Expected {expected}, not {shown(value)}."
    if isinstance(value, str) and value.startswith(("System.", "@{")):
        message += " PowerShell writes deep values as text unless ConvertTo-Json is given -Depth 20."
    elif isinstance(value, str) and value.startswith(('{"', '["', "[{")):
        message += " This is JSON inside a text: it was encoded once too often."
    return ValidationError(message)


class Field(fields.Field[T]):
    """Reads one JSON value. `inner` are the fields of the values inside it."""

    default_error_messages = {
        "required": "This field is required.",
        "null": "Expected a value, not null.",
    }
    expected = "a value"
    """What it takes, in words."""
    json_type: type = object
    """What it takes, as JSON decodes it."""
    may_be_empty = False
    """Whether the empty text is one of its values."""

    def __init__(self, *inner: "Field[Any]") -> None:
        super().__init__()
        self.msgspec_agrees: bool = all(field.msgspec_agrees for field in inner)
        """Whether all that msgspec takes here is also taken by this field, and read the same."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> T:
        return self.read(value)

    def read(self, value: object) -> T:
        raise NotImplementedError


def _as_whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT_IN_A_FLOAT:
        return int(value)
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else None


def as_text(value: object) -> str | None:
    """The text that a value stands for where text is expected. 1.5 could have been typed as 1.50, so it has none."""
    if isinstance(value, AsTyped):
        return value.text
    if isinstance(value, str):
        return value
    number = _as_whole(value)
    return None if number is None else str(number)


def _plain_word(text: str) -> str:
    """Without spaces round it, or the full-width letters that an East Asian keyboard types."""
    return text.strip().translate(_NARROW)


def _check_bounds(number: float, bounds: inspect.IntType | inspect.FloatType) -> None:
    if bounds.ge is not None and bounds.le is not None and not bounds.ge <= number <= bounds.le:
        raise wrong_type(f"a number from {bounds.ge} to {bounds.le}", number)
    limits = (("of at least", ge, bounds.ge), ("above", gt, bounds.gt), ("of at most", le, bounds.le))
    for words, holds, limit in (*limits, ("below", lt, bounds.lt)):
        if limit is not None and not holds(number, limit):
            raise wrong_type(f"a number {words} {limit}", number)
    if bounds.multiple_of and number % bounds.multiple_of:
        raise wrong_type(f"a multiple of {bounds.multiple_of}", number)


class Whole(Field[int]):
    expected, json_type = "a whole number", int

    def __init__(self, bounds: inspect.IntType) -> None:
        super().__init__()
        self.bounds = bounds

    def read(self, value: object) -> int:
        number = _as_whole(value)
        if number is None:
            raise wrong_type(self.expected, value)
        _check_bounds(number, self.bounds)
        return number


class Number(Field[float]):
    expected, json_type = "a number", float

    def __init__(self, bounds: inspect.FloatType) -> None:
        super().__init__()
        self.bounds = bounds

    def read(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= sys.float_info.max:
            raise wrong_type(self.expected, value)
        _check_bounds(value, self.bounds)
        return float(value)


class Flag(Field[bool]):
    expected, json_type = "true or false", bool

    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise wrong_type(self.expected, value)
        return value


def check_length(length: int, least: int | None, most: int | None, unit: str) -> None:
    if least is not None and length < least:
        raise ValidationError(f"Too few {unit}: {length}, where the least is {least}.")
    if most is not None and length > most:
        raise ValidationError(f"Too many {unit}: {length}, where the most is {most}.")


class Text(Field[str]):
    expected, json_type = "text", str

    def __init__(self, info: inspect.StrType, means: str = "", fold: str = "") -> None:
        super().__init__()
        self.least, self.most, self.means, self.fold = info.min_length, info.max_length, means, fold
        self.regex = re.compile(info.pattern) if info.pattern else None
        self.may_be_empty = not self.least and (self.regex is None or bool(self.regex.search("")))

    def read(self, value: object) -> str:
        text = as_text(value)
        if text is None:
            raise wrong_type("text in quotes", value)
        if self.fold and (word := _plain_word(text)).isascii():
            text = word.upper() if self.fold == "upper" else word.lower()
        check_length(len(text), self.least, self.most, "characters")
        if self.regex and not self.regex.search(text):
            raise wrong_type(self.means or f"text that matches {self.regex.pattern}", value)
        return text


class Choice(Field[T]):
    """One of some fixed words or numbers. A word may be in any letter case, unless that is what tells two apart."""

    def __init__(self, choices: Mapping[Any, T]) -> None:
        super().__init__()
        self.allow_none = None in choices
        self.choices = {(type(key), key): choice for key, choice in choices.items() if key is not None}
        self.names = [key if isinstance(key, str) else shown(key) for _, key in self.choices]
        self.expected = " or ".join(self.names)
        self.json_type = next((kind for kind, _ in self.choices), object)
        words = [key for kind, key in self.choices if kind is str]
        self.may_be_empty = "" in words
        lowered = Counter(_plain_word(word).lower() for word in words)
        self.by_lower_case = {key: choices[word] for word in words if lowered[key := _plain_word(word).lower()] == 1}

    def read(self, value: object) -> T:
        key = str(value) if isinstance(value, str) else value if isinstance(value, bool) else _as_whole(value)
        if (type(key), key) in self.choices:
            return self.choices[type(key), key]
        if (text := as_text(value)) is not None and any(kind is str for kind, _ in self.choices):
            if (word := _plain_word(text).lower()) in self.by_lower_case:
                return self.by_lower_case[word]
            raise ValidationError(f"{shown(value)} is not known here. {nearest(text, self.names)}")
        raise wrong_type(self.expected, value)


class Anything(Field[object]):
    def __init__(self) -> None:
        super().__init__()
        self.allow_none = True

    def read(self, value: object) -> object:
        return value
