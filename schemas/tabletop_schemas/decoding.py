"""From bytes to text, and to the data of a JSON document."""

import json
import math
from typing import Any

import msgspec

from tabletop_schemas.faults import pointer_to
from tabletop_schemas.fields import shown

MAX_DEPTH = 32
TOO_DEEP = f"Values are nested more than {MAX_DEPTH} deep."


class Malformed(Exception):
    """Text that cannot be read as one unambiguous document."""

    def __init__(self, detail: str, *, pointer: str | None = None, line: int | None = None) -> None:
        self.detail = f"{pointer}: {detail}" if pointer else detail
        super().__init__(self.detail)
        self.pointer, self.line = pointer, line


def decode_text(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark, as both JSON and YAML allow."""
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        detail = f"Byte {error.start}, on line {line}, is not valid {error.encoding.upper()}."
        raise Malformed(f"{detail} This is compressed, or in another encoding: use UTF-8.", line=line) from None


def read_json(raw: bytes) -> object:
    """The data in a JSON document, or Malformed with the cause and its place."""
    try:
        data = json.loads(decode_text(raw), object_pairs_hook=_object, parse_float=_float, parse_constant=_float)
    except json.JSONDecodeError as error:
        raise Malformed(_syntax_error(error), line=error.lineno) from None
    except RecursionError:
        raise Malformed(TOO_DEEP) from None
    except ValueError:
        raise Malformed("A number has thousands of digits.") from None
    try:
        # Far quicker than a walk in Python, which is then needed only to find the place.
        msgspec.json.encode(data)
    except (TypeError, ValueError, RecursionError):
        _raise_first_fault(data, "")
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The parser does not tell its hooks where they are, so they leave an exception in place of the value."""
    members = dict(pairs)
    if len(members) < len(pairs):
        members.clear()
        for key, value in pairs:
            # Rust's serde writes an action's `type` twice: once for the union and once for the action.
            is_repeat = key in members and not (key == "type" and isinstance(value, str) and members[key] == value)
            members[key] = Malformed("This key appears twice.") if is_repeat else value
    return members


def _float(text: str) -> object:
    number = float(text)
    return number if math.isfinite(number) else Malformed("JSON has no NaN or infinity, and no number this large.")


def _raise_first_fault(value: object, pointer: str, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise Malformed(TOO_DEEP, pointer=pointer)
    if isinstance(value, Malformed):
        raise Malformed(value.detail, pointer=pointer)
    require_characters(value, pointer)
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            require_characters(key, pointer)
            _raise_first_fault(member, pointer_to(pointer, key), depth + 1)


def require_characters(value: object, pointer: str) -> None:
    """An escape can spell half of a surrogate pair, which no reply could hold."""
    if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
        raise Malformed("This text holds half of a surrogate pair, which is no character.", pointer=pointer)


def _syntax_error(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos : error.pos + 41].partition("\n")[0]
    cause = error.msg.removesuffix(" at")
    if rest.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(","):
        cause = "JSON allows no comma after the last item"
    found = f"where it reads {shown(rest)}" if error.pos < len(error.doc) else "where it ends"
    return f"Not valid JSON at line {error.lineno}, column {error.colno}, {found}: {cause}."
