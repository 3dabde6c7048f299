"""The hash chain that binds each log entry to all before it, and the signature that ends it."""

import hmac
import re
from typing import Any

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tabletop_schemas.exports import Entry, Header

# RFC 8785 sorts keys by UTF-16 unit and msgspec by code point, which differs only for a letter past U+FFFF.
_FOUR_BYTE_LETTER = re.compile(rb"[\xf0-\xf4]")
_sorted_json = msgspec.json.Encoder(order="sorted").encode


def first_link(key: bytes, header: Header) -> str:
    """What stands in for the hash before entry 0."""
    alone = Header(**{name: getattr(header, name) for name in Header.__struct_fields__})
    return hmac.digest(key, canonical(msgspec.to_builtins(alone)), "sha256").hex()


def link(key: bytes, previous: str, entry: Entry) -> str:
    """The `hash` that the entry must have."""
    return hmac.digest(key, _message(previous, entry, "hash"), "sha256").hex()


def is_linked(key: bytes, previous: str, entry: Entry) -> bool:
    """Whether the entry has its `hash`. Logs that were stored by release 1 sorted their keys by code point."""
    if entry.hash == link(key, previous, entry):
        return True
    fields = {name: value for name, value in msgspec.to_builtins(entry).items() if name != "hash"}
    return entry.hash == hmac.digest(key, previous.encode() + _sorted_json(_plain(fields)), "sha256").hex()


def new_key_pair() -> tuple[str, str]:
    """An Ed25519 private key and its public key, in hex."""
    key = Ed25519PrivateKey.generate()
    return key.private_bytes_raw().hex(), key.public_key().public_bytes_raw().hex()


def sign(private_key: str, previous: str, close: Entry) -> str:
    """The `signature` of a close. Through `previous` it covers the header and every entry."""
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
    return key.sign(_message(previous, close, "hash", "signature")).hex()


def is_signed_by(public_key: str, previous: str, close: Entry) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(close.signature or ""), _message(previous, close, "hash", "signature"))
    except (InvalidSignature, ValueError):
        return False
    return True


def _message(previous: str, entry: Entry, *left_out: str) -> bytes:
    fields = msgspec.to_builtins(entry)
    for name in left_out:
        fields.pop(name, None)
    return previous.encode() + canonical(fields)


def canonical(data: object) -> bytes:
    """JSON data as it is hashed, without what clients change in passing: nulls go, `3.0` is 3, and `{}` is `[]`."""
    text = _sorted_json(data)
    if b"{}" in text or b"null" in text or b".0" in text or _FOUR_BYTE_LETTER.search(text):
        return msgspec.json.encode(_plain(data))
    return text


def _plain(data: Any) -> Any:
    if isinstance(data, dict):
        keys = sorted(data, key=lambda key: str(key).encode("utf-16-be"))
        return {key: _plain(data[key]) for key in keys if data[key] is not None} or []
    if isinstance(data, list | tuple):
        return [_plain(item) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data
