"""marshmallow fields for single values: lenient where clients reshape JSON, strict where a guess could misread."""

import json
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from marshmallow import ValidationError, fields

T = TypeVar("T")

_SHOWN_LENGTH = 40


def shown(value: object) -> str:
    """A posted value, short enough to quote in a sentence."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return json.dumps(value[:_SHOWN_LENGTH] + "…" * (len(value) > _SHOWN_LENGTH), ensure_ascii=False)
    text = json.dumps(value, default=str)
    return text[:_SHOWN_LENGTH] + "…" * (len(text) > _SHOWN_LENGTH)


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest right name, or else all of them."""
    names = list(known)
    if match := get_close_matches(word[:_SHOWN_LENGTH].lower(), names, n=1):
        return f"Did you mean {shown(match[0])}?"
    return f"The choices are {', '.join(names)}." if names else "None is expected here."


def wrong_type(expected: str, value: object) -> ValidationError:
    message = f"Expected {expected}, not {shown(value)}."
    if isinstance(value, str) and value.startswith(("System.", "@{")):
        message += " PowerShell writes deep values as text unless ConvertTo-Json is given -Depth 20."
    return ValidationError(message)


class Field(fields.Field[T]):
    default_error_messages = {
        "required": "This field is required.",
        "null": "Expected a value, not null.",
    }

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> T:
        return self.read(value)

    def read(self, value: object) -> T:
        raise NotImplementedError


def _as_whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


class Whole(Field[int]):
    def __init__(self, least: int | None, most: int | None) -> None:
        super().__init__()
        self.least = -(2**31) if least is None else least
        self.most = 2**31 - 1 if most is None else most

    def read(self, value: object) -> int:
        number = _as_whole(value)
        if number is None:
            raise wrong_type("a whole number", value)
        if not self.least <= number <= self.most:
            raise wrong_type(f"a number from {self.least} to {self.most}", value)
        return number


class Flag(Field[bool]):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise wrong_type("true or false", value)
        return value


def check_length(length: int, least: int | None, most: int | None, unit: str) -> None:
    if least is not None and length < least:
        raise ValidationError(f"Too few {unit}: {length}, where the least is {least}.")
    if most is not None and length > most:
        raise ValidationError(f"Too many {unit}: {length}, where the most is {most}.")


class Text(Field[str]):
    def __init__(self, least: int | None, most: int | None, regex: Any, means: str, fold: str) -> None:
        super().__init__()
        self.least, self.most, self.regex, self.means, self.fold = least, most, regex, means, fold

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise wrong_type("text in quotes", value)
        check_length(len(value), self.least, self.most, "characters")
        text = value
        if self.fold and value.isascii():
            text = value.upper() if self.fold == "upper" else value.lower()
        if self.regex and not self.regex.search(text):
            raise wrong_type(self.means or f"text that matches {self.regex.pattern}", value)
        return text


class Choice(Field[T]):
    """One of some fixed words or numbers."""

    def __init__(self, choices: Mapping[Any, T]) -> None:
        super().__init__()
        self.names = [str(key) for key in choices]
        self.choices = {key.lower() if isinstance(key, str) else key: choice for key, choice in choices.items()}

    def read(self, value: object) -> T:
        key = value.lower() if isinstance(value, str) else _as_whole(value)
        if key in self.choices:
            return self.choices[key]
        if isinstance(value, str) and any(isinstance(choice, str) for choice in self.choices):
            raise ValidationError(f"{shown(value)} is not known here. {nearest(value, self.names)}")
        raise wrong_type(" or ".join(self.names), value)


class NumberOrText(Field[int | str]):
    def __init__(self, number: Field[int], text: Field[str]) -> None:
        super().__init__()
        self.number, self.text = number, text

    def read(self, value: object) -> int | str:
        if isinstance(value, str):
            return self.text.read(value)
        if _as_whole(value) is None:
            raise wrong_type("a whole number or text", value)
        return self.number.read(value)


class OpenObject(Field[dict[str, Any]]):
    """An object that another schema will judge. Its nulls are kept."""

    def read(self, value: object) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        if value == []:
            return {}
        raise wrong_type("an object", value)


class OneOrMany(Field[Any]):
    def __init__(self, one: Field[Any], many: Field[list[Any]]) -> None:
        super().__init__()
        self.one, self.many = one, many

    def read(self, value: object) -> Any:
        return (self.many if isinstance(value, list) else self.one).read(value)


class Anything(Field[object]):
    def read(self, value: object) -> object:
        return value
