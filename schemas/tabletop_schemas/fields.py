"""`pre_load` hooks for marshmallow's fields, and the words for a value that does not fit.

Each hook takes the forms in which clients reshape a value, and refuses those that could be misread.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from marshmallow import ValidationError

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


def to_integer(value: object) -> int:
    """3.0 is 3, as JSON Schema has it."""
    if (number := _as_whole(value)) is None:
        raise wrong_type("a whole number", value)
    return number


def to_float(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong_type("a number", value)
    return value


def to_boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type("true or false", value)
    return value


def to_string(value: object, fold: str = "") -> str:
    """`fold` is the letter case (lower, upper) of a word that may be typed in either."""
    if (text := as_text(value)) is None:
        raise wrong_type("text in quotes", value)
    if fold and (word := plain_word(text)).isascii():
        return word.upper() if fold == "upper" else word.lower()
    return text


def to_list(value: object) -> list[object]:
    """Lua has one empty table for both `[]` and `{}`."""
    if isinstance(value, list | tuple):
        return list(value)
    if value == {}:
        return []
    raise wrong_type("a list", value)


def to_dict(value: object) -> dict[str, object]:
    if isinstance(value, dict):
        return value
    if value == []:
        return {}
    raise wrong_type("an object", value)


class ToChoice:
    """One of some fixed words or numbers. A word may be in any letter case, unless that is what tells two apart."""

    def __init__(self, choices: Iterable[Any]) -> None:
        self.exact: Mapping[tuple[type, object], Any] = {(type(each), each): each for each in choices}
        self.names = [each if isinstance(each, str) else shown(each) for each in self.exact.values()]
        self.words = [each for each in self.exact.values() if isinstance(each, str)]
        lowered = Counter(plain_word(word).lower() for word in self.words)
        self.by_lower_case = {key: word for word in self.words if lowered[key := plain_word(word).lower()] == 1}

    def __call__(self, value: object) -> Any:
        key = str(value) if isinstance(value, str) else value if isinstance(value, bool) else _as_whole(value)
        if (type(key), key) in self.exact:
            return self.exact[type(key), key]
        if not self.words or (text := as_text(value)) is None:
            raise wrong_type(" or ".join(self.names), value)
        if (word := plain_word(text).lower()) not in self.by_lower_case:
            raise ValidationError(f"{shown(value)} is not known here. {nearest(text, self.names)}")
        return self.by_lower_case[word]


def plain_word(text: str) -> str:
    """Without spaces round it, or the full-width letters that an East Asian keyboard types."""
    return text.strip().translate(_NARROW)
