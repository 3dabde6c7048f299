"""Reads the JSON and YAML files that people save, and reports each fault with its file and line."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import TypeVar

from ruamel.yaml import YAML, MappingNode, Node, SequenceNode
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid, pointer_to
from tabletop_schemas.json_text import MAX_DEPTH, Malformed, check_scalar, decode_text, read_json

T = TypeVar("T")

_MAX_VALUES = 1_000_000
# Finding a line means parsing the file again as YAML, which takes seconds past this size.
_MAX_LOCATED_BYTES = 500_000


class BadFile(Exception):
    """The message starts with the file's name, and its line where that is known."""


def load_file(model: type[T], path: Path) -> T:
    return load_from(model, read_file(path), path)


def load_from(model: type[T], data: object, path: Path, parent: str = "") -> T:
    """Load data that was read from the place `parent` in a file."""
    try:
        return load(model, data)
    except Invalid as invalid:
        places = places_in(path, [parent + fault.pointer for fault in invalid.faults])
        raise BadFile("\n".join(f"{at}: {fault}" for at, fault in zip(places, invalid.faults, strict=True))) from None


def read_file(path: Path, *, as_json: bool = False) -> object:
    """A file named *.json is JSON. Unless told, any other is YAML, of which JSON is a part."""
    try:
        raw = path.read_bytes()
        return read_json(raw) if as_json or path.suffix.lower() == ".json" else _read_yaml(decode_text(raw))
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from None
    except Malformed as fault:
        place = f"{path}:{fault.line}" if fault.line else places_in(path, [fault.pointer or ""])[0]
        raise BadFile(f"{place}: {fault.detail}") from None


def places_in(path: Path, pointers: Iterable[str]) -> list[str]:
    """`file:line` for each JSON Pointer, or for as much of it as the file has."""
    try:
        raw = path.read_bytes()
        root = _yaml().compose(decode_text(raw)) if len(raw) < _MAX_LOCATED_BYTES else None
    except (OSError, Malformed, YAMLError, RecursionError, ValueError, AssertionError):
        root = None
    return [f"{path}:{_line_of(root, pointer) + 1}" if root else str(path) for pointer in pointers]


def _yaml() -> YAML:
    # The C parser is faster, but overflows its stack on a deeply nested file and words its errors less well.
    return YAML(typ="safe", pure=True)


def _line_of(node: Node, pointer: str) -> int:
    line: int = node.start_mark.line
    for part in pointer.split("/")[1:]:
        children = {}
        if isinstance(node, MappingNode):
            children = {pointer_to("", key.value)[1:]: (key, value) for key, value in node.value}
        elif isinstance(node, SequenceNode):
            children = {str(index): (item, item) for index, item in enumerate(node.value)}
        if part not in children:
            break
        marker, node = children[part]
        line = marker.start_mark.line
    return line


def _read_yaml(text: str) -> object:
    try:
        data = _yaml().load(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = " ".join(str(part) for part in (error.context, error.problem) if part)
        raise Malformed(f"Not valid YAML: {problem[:200]}.", line=mark.line + 1 if mark else None) from None
    except YAMLError as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise Malformed(f"Not valid YAML: {str(error).splitlines()[0]}.", line=line) from None
    except RecursionError:
        raise Malformed(f"Values are nested more than {MAX_DEPTH} deep.") from None
    except (ValueError, TypeError, KeyError, AssertionError) as error:
        raise Malformed(f"Not valid YAML: {str(error)[:200]}.") from None
    _require_json(data, "", 0, count())
    return data


def _require_json(value: object, pointer: str, depth: int, seen: "count[int]") -> None:
    """YAML can also hold dates, keys that are not text, and aliases that expand without end."""
    if depth > MAX_DEPTH or next(seen) > _MAX_VALUES:
        raise Malformed(f"The file is over {MAX_DEPTH} levels deep or {_MAX_VALUES} values long.", pointer=pointer)
    if isinstance(value, dict):
        for key, member in value.items():
            if not isinstance(key, str):
                raise Malformed(f"The key {key} is not text: put it in quotes.", pointer=pointer_to(pointer, key))
            check_scalar(key, pointer)
            _require_json(member, pointer_to(pointer, key), depth + 1, seen)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _require_json(item, f"{pointer}/{index}", depth + 1, seen)
    elif isinstance(value, str | int | float | None):
        check_scalar(value, pointer)
    else:
        raise Malformed(f"{pointer}: YAML reads this as a {type(value).__name__}: put it in quotes.", pointer=pointer)
