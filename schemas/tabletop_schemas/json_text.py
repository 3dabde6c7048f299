"""Reads JSON as real clients write it, and refuses what could be misread."""

import json
import math
from urllib.parse import unquote_to_bytes

import msgspec

from tabletop_schemas.faults import pointer_to

MAX_DEPTH = 32
_MAX_DIGITS = 100


class Malformed(Exception):
    """Text that cannot be read as one unambiguous document."""

    def __init__(self, detail: str, *, pointer: str | None = None, line: int | None = None) -> None:
        super().__init__(detail)
        self.detail, self.pointer, self.line = detail, pointer, line


def read_json(raw: bytes) -> object:
    try:
        data = msgspec.json.decode(raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return _read_with_care(decode_text(_without_percent_encoding(raw)))
    # A repeated key loses a colon on the way through. An escaped colon could hide that, so it takes the slow way too.
    if b"\\u003" in raw or _colons_in(data) != raw.count(b":"):
        return _read_with_care(decode_text(raw))
    return data


def decode_text(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        name = encoding.upper().removesuffix("-SIG")
        raise Malformed(f"Byte {error.start}, on line {line}, is not valid {name}.", line=line) from None


def _colons_in(data: object) -> int:
    try:
        return msgspec.json.encode(data).count(b":")
    except RecursionError:
        return -1


def _without_percent_encoding(raw: bytes) -> bytes:
    if not raw.startswith(b"%"):
        return raw
    # An encoder that writes a space as + never writes %20, and escapes every colon and real plus sign.
    if b"%20" not in raw and b":" not in raw:
        raw = raw.replace(b"+", b" ")
    return unquote_to_bytes(raw.rstrip().removesuffix(b"="))


class _Pairs(list[tuple[str, object]]):
    """An object's members, with any repeated keys still in."""


def _read_with_care(text: str) -> object:
    try:
        return _checked(json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole_number), "", 0)
    except json.JSONDecodeError as error:
        detail = f"Not valid JSON at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}."
        raise Malformed(detail, line=error.lineno) from None
    except RecursionError:
        raise Malformed(f"Values are nested more than {MAX_DEPTH} deep.") from None


def _whole_number(digits: str) -> int | float:
    return int(digits) if len(digits) <= _MAX_DIGITS else math.inf


def _checked(value: object, pointer: str, depth: int) -> object:
    if depth > MAX_DEPTH:
        raise _fault(pointer, f"Values are nested more than {MAX_DEPTH} deep.")
    if isinstance(value, _Pairs):
        members: dict[str, object] = {}
        for key, member in value:
            check_scalar(key, pointer)
            if key in members:
                raise _fault(pointer_to(pointer, key), "This key appears twice.")
            members[key] = _checked(member, pointer_to(pointer, key), depth + 1)
        return members
    if isinstance(value, list):
        return [_checked(item, f"{pointer}/{index}", depth + 1) for index, item in enumerate(value)]
    check_scalar(value, pointer)
    return value


def check_scalar(value: object, pointer: str) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise _fault(pointer, "JSON has no NaN or infinity, and no number this large.")
    if isinstance(value, str) and not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise _fault(pointer, "This text holds half of a surrogate pair, which is no character.") from None


def _fault(pointer: str, detail: str) -> Malformed:
    return Malformed(f"{pointer}: {detail}" if pointer else detail, pointer=pointer)
