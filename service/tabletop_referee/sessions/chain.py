"""The hash chain that binds each log entry to all before it."""

import hmac
from typing import Any

import msgspec

from tabletop_schemas.exports import Entry, Header

# For ASCII keys and whole numbers, which are all that a log holds, this is RFC 8785. A test holds it to a library's.
_sorted_json = msgspec.json.Encoder(order="sorted").encode


def first_link(key: bytes, header: Header) -> str:
    fields = {name: getattr(header, name) for name in Header.__struct_fields__}
    return hmac.digest(key, canonical(fields), "sha256").hex()


def link(key: bytes, previous: str, entry: Entry) -> str:
    """The `hash` that the entry must have."""
    fields = msgspec.to_builtins(entry)
    del fields["hash"]
    return hmac.digest(key, previous.encode() + canonical(fields), "sha256").hex()


def canonical(data: object) -> bytes:
    """JSON data as it is hashed, without what clients change in passing: nulls go, `3.0` is 3, and `{}` is `[]`."""
    text = _sorted_json(data)
    return _sorted_json(_plain(data)) if b"{}" in text or b"null" in text or b".0" in text else text


def _plain(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items() if value is not None} or []
    if isinstance(data, list | tuple):
        return [_plain(item) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data
