"""A case states only what differs and what matters. This lays such a part over a whole, or holds it against one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

_RECORD_KEYS = ("id", "player")


class Difference(NamedTuple):
    pointer: str
    expected: object
    actual: object

    def __str__(self) -> str:
        return f"{self.pointer}\n  expected: {written(self.expected)}\n  actual:   {written(self.actual)}"


@dataclass(frozen=True)
class Defaulted:
    """An expected value of a field that the service leaves out when it holds its default."""

    value: object
    default: object


def written(value: object) -> str:
    """A value as a failure shows it."""
    return "(absent)" if value is None else json.dumps(value, ensure_ascii=False, default=lambda part: part.value)


def merged(whole: Any, part: Any) -> Any:
    """The whole, with the part laid over it."""
    if is_exact(part):
        return part["exactly"]
    if isinstance(part, dict):
        base = whole if isinstance(whole, dict) else {}
        members = base | {name: merged(base.get(name), value) for name, value in part.items()}
        return {name: value for name, value in members.items() if value is not None}
    key = _record_key(whole, part)
    if key is None:
        return part
    records = list(whole)
    for record in part:
        index = next((index for index, old in enumerate(whole) if old[key] == record[key]), None)
        if index is None:
            records.append(merged({}, record))
        else:
            records[index] = merged(records[index], record)
    return records


def differences(actual: Any, expected: Any, pointer: str = "") -> Iterator[Difference]:
    """Each place at which the actual value is not as the expected part says."""
    if is_exact(expected):
        if not _same(actual, expected["exactly"]):
            yield Difference(pointer, expected["exactly"], actual)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for name, value in expected.items():
            yield from differences(actual.get(name), value, f"{pointer}/{name}")
    elif key := _record_key(actual, expected):
        for record in expected:
            found = next((old for old in actual if old[key] == record[key]), None)
            yield from differences(found, record, f"{pointer}/{record[key]}")
    elif isinstance(expected, list) and isinstance(actual, list) and _are_records(expected, len(actual)):
        for index, (item, wanted) in enumerate(zip(actual, expected, strict=True)):
            yield from differences(item, wanted, f"{pointer}/{index}")
    elif not _same(actual, expected):
        yield Difference(pointer, expected, actual)


def matches(actual: object, expected: object) -> bool:
    return next(differences(actual, expected), None) is None


def is_exact(part: object) -> bool:
    """Whether the part is `{exactly: ...}`."""
    return isinstance(part, dict) and list(part) == ["exactly"]


def _are_records(items: list[Any], length: int) -> bool:
    return len(items) == length and all(isinstance(item, dict) for item in items)


def _same(actual: object, expected: object) -> bool:
    if isinstance(expected, Defaulted):
        return _same(expected.default if actual is None else actual, expected.value)
    if isinstance(actual, dict) and isinstance(expected, dict):
        return all(_same(actual.get(name), expected.get(name)) for name in actual.keys() | expected.keys())
    if isinstance(actual, list) and isinstance(expected, list):
        return len(actual) == len(expected) and all(map(_same, actual, expected))
    if actual is None:
        # The service leaves out a flag that is false and a list that is empty.
        return expected is None or expected is False or expected == []
    return actual == expected and isinstance(actual, bool) == isinstance(expected, bool)


def _record_key(whole: object, part: object) -> str | None:
    """The field that tells these records apart, if both are lists of records that have one."""
    if not (isinstance(whole, list) and isinstance(part, list) and part):
        return None
    for key in _RECORD_KEYS:
        if all(isinstance(record, dict) and key in record for record in (*whole, *part)):
            is_distinct = len({written(record[key]) for record in whole}) == len(whole)
            return key if is_distinct else None
    return None
