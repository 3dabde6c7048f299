"""Reads the JSON and YAML files that people save, and reports each fault with its file and line."""

import gzip
import math
import re
import zlib
from collections.abc import Iterable
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TypeVar

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from tabletop_schemas.bridge import load
from tabletop_schemas.decoding import MAX_DEPTH, TOO_DEEP, Malformed, decode_text, read_json, require_characters
from tabletop_schemas.faults import Invalid, pointer_to
from tabletop_schemas.fields import AsTyped, as_text
from tabletop_schemas.game import BaseComponents
from tabletop_schemas.maps import tidied_components

T = TypeVar("T")

_GZIP_HEADER = b"\x1f\x8b"
_MAX_VALUES = 1_000_000
_MAX_UNPACKED_BYTES = 2**28
# Finding a line means parsing the file again as YAML, which takes seconds past this size.
_MAX_LOCATED_BYTES = 500_000
_CAUSES = {
    r"^ *\t": "is indented with a tab, and YAML takes only spaces",
    r"(^|[:-]) *[\u00a0\u2000-\u200b\u202f\u3000]": "has a special space, as pasting from a web page leaves",
    r"^```": "is a Markdown fence: take it away",
}


class BadFile(Exception):
    """The message starts with the file's name, and its line where that is known."""


def load_file(model: type[T], path: Path) -> T:
    return load_from(model, read_file(path), path)


def load_from(model: type[T], data: object, path: Path, parent: str = "") -> T:
    """Load data that was read from the place `parent` in a file."""
    is_components = isinstance(model, type) and issubclass(model, BaseComponents)
    try:
        return load(model, tidied_components(model, data) if is_components else data)
    except Invalid as invalid:
        places = places_in(path, [parent + fault.pointer for fault in invalid.faults])
        raise BadFile("\n".join(f"{at}: {fault}" for at, fault in zip(places, invalid.faults, strict=True))) from None


def read_file(path: Path, *, as_json: bool = False) -> object:
    """A file named *.json is JSON. Unless told, any other is YAML, of which JSON is a part. Either may be gzipped."""
    try:
        raw = _bytes_of(path)
        is_json = as_json or path.name.lower().removesuffix(".gz").endswith(".json")
        return read_json(raw) if is_json else _read_yaml(decode_text(raw))
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from None
    except Malformed as fault:
        place = f"{path}:{fault.line}" if fault.line else places_in(path, [fault.pointer or ""])[0]
        raise BadFile(f"{place}: {fault.detail}") from None


def places_in(path: Path, pointers: Iterable[str]) -> list[str]:
    """`file:line` for each JSON Pointer, or for as much of it as the file has."""
    try:
        raw = _bytes_of(path)
        root = _yaml().compose(decode_text(raw)) if len(raw) < _MAX_LOCATED_BYTES else None
    except (OSError, Malformed, YAMLError, RecursionError, ValueError, AssertionError):
        root = None
    return [f"{path}:{_line_of(root, pointer) + 1}" if root else str(path) for pointer in pointers]


def _bytes_of(path: Path) -> bytes:
    raw = path.read_bytes()
    if raw.startswith(_GZIP_HEADER):
        try:
            raw = gzip.GzipFile(fileobj=BytesIO(raw)).read(_MAX_UNPACKED_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Malformed(f"The gzip data is damaged: {error}.") from None
    if len(raw) > _MAX_UNPACKED_BYTES:
        raise Malformed(f"The file holds more than {_MAX_UNPACKED_BYTES} bytes.")
    return raw


class _TypedInt(AsTyped, int):
    pass


class _TypedFloat(AsTyped, float):
    pass


class _Constructor(SafeConstructor):
    """YAML guesses a value's type from its look. This keeps what was typed, for the field to decide."""

    def number(self, node: ScalarNode) -> int | float:
        is_int = str(node.tag).endswith(":int")
        number = _TypedInt(self.construct_yaml_int(node)) if is_int else _TypedFloat(self.construct_yaml_float(node))
        number.text = node.value
        return int(number) if is_int and str(number) == node.value else number


for _tag in ("int", "float"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_tag}", _Constructor.number)
# Dates and `=` have tags of their own, and JSON has nothing that they could mean but text.
for _tag in ("timestamp", "value"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_tag}", _Constructor.construct_yaml_str)


def _yaml() -> YAML:
    # The C parser is faster, but overflows its stack on a deeply nested file and words its errors less well.
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    return yaml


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
        detail = f"Not valid YAML: {problem[:200]}.{_likely_cause(text, mark.line) if mark else ''}"
        raise Malformed(detail, line=mark.line + 1 if mark else None) from None
    except ReaderError as error:
        detail = f"Not valid YAML: {str(error).splitlines()[0]}. Save it as plain text."
        raise Malformed(detail, line=text.count("\n", 0, error.position) + 1) from None
    except RecursionError:
        raise Malformed(TOO_DEEP) from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError) as error:
        raise Malformed(f"Not valid YAML: {str(error)[:200]}.") from None
    if data is None:
        raise Malformed("There is nothing in this file.")
    return _as_json(data, "", 0, count())


def _likely_cause(text: str, line: int) -> str:
    """The parser may stumble only on the line after the fault."""
    first = max(line - 1, 0)
    for number, content in enumerate(text.splitlines()[first : line + 1], first + 1):
        for sign, cause in _CAUSES.items():
            if re.search(sign, content[:1000]):
                return f" Line {number} {cause}."
    return ""


def _as_json(value: object, pointer: str, depth: int, seen: "count[int]") -> object:
    """YAML can also hold sets, keys that are not text, and aliases that expand without end."""
    if depth > MAX_DEPTH or next(seen) > _MAX_VALUES:
        raise Malformed(f"The file is over {MAX_DEPTH} levels deep or {_MAX_VALUES} values long.", pointer=pointer)
    if isinstance(value, dict):
        members: dict[str, object] = {}
        for key, member in value.items():
            if (name := as_text(key)) is None or name in members:
                fault = "is not text: put it in quotes" if name is None else "appears twice"
                raise Malformed(f"The key {key} {fault}.", pointer=pointer_to(pointer, key))
            require_characters(name, pointer)
            members[name] = _as_json(member, pointer_to(pointer, name), depth + 1, seen)
        return members
    if isinstance(value, list):
        return [_as_json(item, f"{pointer}/{index}", depth + 1, seen) for index, item in enumerate(value)]
    if not isinstance(value, str | int | float | None):
        raise Malformed(f"YAML reads this as a {type(value).__name__}: put it in quotes.", pointer=pointer)
    # A hash such as 12e4567 looks like a number too large for JSON.
    if isinstance(value, _TypedFloat) and math.isinf(value) and value.text[0].isdigit():
        return value.text
    if isinstance(value, float) and not math.isfinite(value):
        raise Malformed("JSON has no NaN or infinity. If this is text, put it in quotes.", pointer=pointer)
    require_characters(value, pointer)
    return value
