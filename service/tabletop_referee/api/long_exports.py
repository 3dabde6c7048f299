"""A body too long to read whole, which only an export may be: it is read one entry at a time.

In memory JSON takes up to 40 times its bytes, and while it is parsed no other thread runs.
"""

import json
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from tabletop_referee.budget import checkpoint
from tabletop_referee.engine.refusals import Refusal
from tabletop_schemas.bridge import load
from tabletop_schemas.decoding import Malformed, decode_text
from tabletop_schemas.exports import MAX_STEPS, Entry
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.json_text import read_json, without_percent_encoding

MAX_VALUES = 2_000_000
MAX_PIECE_BYTES = 8 * 2**20
MAX_PIECE_VALUES = 300_000
_MAX_ENTRIES = MAX_STEPS + 2
_STRIDE = 2**20


class _Outline(msgspec.Struct):
    entries: msgspec.Raw


class _Skipped(msgspec.Struct, gc=False):
    """Any object, at a cost of 16 bytes."""


class LongExport(dict[str, object]):
    """The export's data, with its entries left out and kept as text."""

    def __init__(self, header: dict[str, object], entries: list[msgspec.Raw], charset: str) -> None:
        super().__init__(header)
        self._entries, self._charset = entries, charset

    def entries(self) -> Iterator[Entry]:
        """All are validated first, as they would be in a short export, and then read again as they are needed."""
        for _ in self._each_entry():
            pass
        return self._each_entry()

    def _each_entry(self) -> Iterator[Entry]:
        for index, text in enumerate(self._entries):
            checkpoint()
            place = f"/entries/{index}"
            try:
                yield load(Entry, _read_piece(bytes(text), self._charset, f"Entry {index}"))
            except Malformed as fault:
                raise Malformed(f"In {place}: {fault.detail}", pointer=place + (fault.pointer or "")) from None
            except Invalid as invalid:
                faults = [msgspec.structs.replace(each, pointer=place + each.pointer) for each in invalid.faults]
                raise Invalid(faults) from None


def read_long(raw: bytes, charset: str) -> object:
    """A LongExport, or the plain data of anything else that is small enough to read whole."""
    if _values_in(raw) > MAX_VALUES:
        raise Refusal("too-large", f"The body of this request may hold at most {MAX_VALUES} values.")
    raw = _as_utf8(raw)
    try:
        entries = msgspec.json.decode(raw, type=_Outline).entries
        count = len(msgspec.json.decode(entries, type=list[_Skipped]))
    except msgspec.ValidationError:
        return _read_piece(raw, charset, "A body that has no list of entries")
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        # The careful reader words it better, where it can be afforded.
        with suppress(Refusal):
            return _read_piece(raw, charset, "")
        raise Malformed(f"Not valid JSON: {str(error).removeprefix('JSON is malformed: ')}.") from None
    if count > _MAX_ENTRIES:
        raise Invalid([Fault(pointer="/entries", detail=f"There are {count} items, and the most is {_MAX_ENTRIES}.")])
    start = raw.find(entries)
    header = _read_piece(raw[:start] + b"[]" + raw[start + len(entries) :], charset, "All but the entries")
    assert isinstance(header, dict)
    return LongExport(header, msgspec.json.decode(entries, type=list[msgspec.Raw]), charset)


def _read_piece(raw: bytes, charset: str, subject: str) -> object:
    if len(raw) > MAX_PIECE_BYTES or _values_in(raw) > MAX_PIECE_VALUES:
        raise Refusal("too-large", f"{subject} may be at most {MAX_PIECE_BYTES} bytes and {MAX_PIECE_VALUES} values.")
    return read_json(raw, charset)


def _values_in(raw: bytes) -> int:
    """An upper bound, near enough. Counted in strides, between which other threads may run."""
    return sum(raw.count(mark, start, start + _STRIDE) for start in range(0, len(raw), _STRIDE) for mark in b",[{%")


def _as_utf8(raw: bytes) -> bytes:
    raw = without_percent_encoding(raw)
    if not json.detect_encoding(raw).startswith("utf-8"):
        return decode_text(raw).encode()
    return raw.removeprefix(b"\xef\xbb\xbf").rstrip(b"\0\x1a")
