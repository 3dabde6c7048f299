"""The hash chain that binds each log entry to all before it."""

import hmac
from typing import Any

import msgspec

from schemas.exports import Entry, Header
from schemas.json_text import MAX_DEPTH

# For ASCII keys and whole numbers, which are all that a log holds, this is RFC 8785. A test holds it to a library's.
_sorted_json = msgspec.json.Encoder(order="sorted").encode


class TooDeep(Exception):
    """No log that we write is nested this deep."""


def first_link(key: bytes, header: Header) -> str:
    fields = {name: getattr(header, name) for name in Header.__struct_fields__}
    return hmac.digest(key, canonical(fields), "sha256").hex()


def link(key: bytes, previous: str, entry: Entry) -> str:
    """The `hash` that the entry must have."""
    fields = msgspec.to_builtins(entry)
    del fields["hash"]
    return hmac.digest(key, previous.encode() + canonical(fields), "sha256").hex()


def canonical(data: object) -> bytes:
    return _sorted_json(plain(data))


def plain(data: Any, depth: int = 0) -> Any:
    """JSON data without what clients change in passing: null members go, `3.0` is 3, and `{}` is `[]`."""
    if depth > MAX_DEPTH:
        raise TooDeep
    if isinstance(data, dict):
        return {key: plain(value, depth + 1) for key, value in data.items() if value is not None} or []
    if isinstance(data, list | tuple):
        return [plain(item, depth + 1) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data
