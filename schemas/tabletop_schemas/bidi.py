"""Unicode's bidirectional controls, with which one text can reverse the rest of the line that it is shown in.

Hebrew and Arabic need none of them: their letters, and the marks U+200E and U+200F, have a direction of their own.
"""

import re
from typing import Any, TypeVar, cast

import msgspec

from tabletop_schemas.decoding import MAX_DEPTH

T = TypeVar("T")

BIDI_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")

_IN_UTF8 = re.compile(rb"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])")
_FOR_PEOPLE = {"text", "purpose", "detail", "status", "label", "warning", "group", "choice", "name", "title"}
_FOR_PEOPLE |= {"goal", "turn", "role", "plays", "term", "topic", "now", "reason", "description", "means", "needs"}
# These go back to the service, or are covered by a hash.
_VERBATIM = {"state", "view", "action", "actions", "components", "entries"}


def without_bidi_controls(data: T, depth: int = MAX_DEPTH) -> T:
    """A text, or JSON data, with the controls dropped from every text."""
    match data:
        case str():
            return cast(T, BIDI_CONTROL.sub("", data))
        case list() if depth:
            return cast(T, [without_bidi_controls(item, depth - 1) for item in data])
        case dict() if depth:
            return cast(T, {name: without_bidi_controls(member, depth - 1) for name, member in data.items()})
    return data


def encode_reply(reply: object) -> bytes:
    """A reply as JSON. A stored game keeps a name that has a control, but no sentence that uses the name does."""
    encoded = msgspec.json.encode(reply)
    if encoded.isascii() or not _IN_UTF8.search(encoded):
        return encoded
    return msgspec.json.encode(_with_plain_sentences(msgspec.json.decode(encoded)))


def _with_plain_sentences(data: Any, name: str = "") -> Any:
    if name in _VERBATIM:
        return data
    if isinstance(data, dict):
        return {key: _with_plain_sentences(member, key) for key, member in data.items()}
    if isinstance(data, list):
        return [_with_plain_sentences(item, name) for item in data]
    return without_bidi_controls(data) if name in _FOR_PEOPLE else data
