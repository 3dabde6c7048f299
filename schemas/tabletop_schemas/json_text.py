"""Reads JSON as real clients write it, and refuses what could be misread."""

import json
import math
import re
from urllib.parse import unquote_to_bytes

import msgspec

from tabletop_schemas.decoding import Malformed, decode_text
from tabletop_schemas.faults import pointer_to

MAX_DEPTH = 32
_MAX_DIGITS = 100

# What usually lies behind a syntax error, by how the document starts or by the text at the error.
_BY_START = {
    r"'": "The shell has passed on the single quotes, as Windows's cmd does: put the JSON in a file and send @file.",
    r"\s*\Z": "There is nothing in it.",
    r"```": "Take away the Markdown fence round it.",
    r"<": "This is HTML or XML, such as an error page.",
    r"@": "This is a file's name, not its content.",
    r"--|[\w.%\[\]-]+=": "This is a form. Send the JSON by itself.",
    r"\[object Object]|table: ": "This is an object that was never encoded as JSON.",
}
_AT_ERROR = {
    r"[\u201c\u201d\u201e\u2018\u2019]": 'JSON takes only straight quotes, ", and this one is curly.',
    r"'": "JSON takes double quotes, not single ones.",
    r"//|/\*|#": "JSON has no comments.",
    r"True|False|None|nil|undefined": "JSON's words are true, false and null.",
    r"[\u00a0\u2000-\u200f\u202f\u3000\ufeff]": "There is a special space here, as pasting from a web page leaves.",
}


def read_json(raw: bytes, charset: str = "") -> object:
    """The data in a JSON document. `charset` is used only if the bytes are in no form of Unicode."""
    try:
        data = msgspec.json.decode(raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return _read_with_care(decode_text(without_percent_encoding(raw), charset))
    # A repeated key loses a colon on the way through. An escaped colon could hide that, so it takes the slow way too.
    if b"\\u003" in raw or _colons_in(data) != raw.count(b":"):
        return _read_with_care(decode_text(raw))
    return data


def _colons_in(data: object) -> int:
    try:
        return msgspec.json.encode(data).count(b":")
    except RecursionError:
        return -1


def without_percent_encoding(raw: bytes) -> bytes:
    """Undo the form encoding that some clients put on a whole body."""
    if not raw.startswith(b"%"):
        return raw
    # An encoder that writes a space as + never writes %20, and escapes every colon and real plus sign.
    if b"%20" not in raw and b":" not in raw:
        raw = raw.replace(b"+", b" ")
    # In parts, since the decoder keeps some 100 bytes for each escape until it is done.
    parts = re.finditer(rb"(?s).{1,65536}[^%]*", raw.rstrip().removesuffix(b"="))
    return b"".join(unquote_to_bytes(part[0]) for part in parts)


class _Pairs(list[tuple[str, object]]):
    """An object's members, with any repeated keys still in."""


def _read_with_care(text: str) -> object:
    try:
        return _checked(json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole_number), "", 0)
    except json.JSONDecodeError as error:
        detail = f"Not valid JSON at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}."
        raise Malformed(f"{detail} {_likely_cause(text, error.pos)}".rstrip(), line=error.lineno) from None
    except RecursionError:
        raise Malformed(f"Values are nested more than {MAX_DEPTH} deep.") from None


def _likely_cause(text: str, at: int) -> str:
    if text[at : at + 1] in ("]", "}") and text[:at].rstrip().endswith(","):
        return "JSON allows no comma after the last item."
    for causes, start in ((_BY_START, 0), (_AT_ERROR, at)):
        for sign, cause in causes.items():
            if re.match(sign, text[start : start + 80]):
                return cause
    return ""


def _whole_number(digits: str) -> int | float:
    return int(digits) if len(digits) <= _MAX_DIGITS else math.inf


def _checked(value: object, pointer: str, depth: int) -> object:
    if depth > MAX_DEPTH:
        raise _fault(pointer, f"Values are nested more than {MAX_DEPTH} deep.")
    if isinstance(value, _Pairs):
        members: dict[str, object] = {}
        for key, member in value:
            check_scalar(key, pointer)
            # Rust's serde writes an action's `type` twice: once for the union and once for the action.
            if key in members and not (key == "type" and isinstance(member, str) and members[key] == member):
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
