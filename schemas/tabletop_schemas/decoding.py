"""From bytes to text: compression, and the encodings that clients and editors write."""

import codecs
import json
import zlib
from contextlib import suppress

GZIP_MARK = b"\x1f\x8b"
_OTHER_FORMATS = {
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh91AY": "compressed with bzip2",
    b"PK\x03\x04": "a zip archive, as office documents are",
    b"{\\rtf": "rich text",
}
# Python knows many more codecs, among them some that are no character sets and some that take quadratic time.
_CHARSETS = ("iso8859-", "cp", "mac-", "koi8-", "shift_jis", "euc_", "gb", "big5")
_MOST_MEMBERS = 1000


class Malformed(Exception):
    """Text that cannot be read as one unambiguous document."""

    def __init__(self, detail: str, *, pointer: str | None = None, line: int | None = None) -> None:
        super().__init__(detail)
        self.detail, self.pointer, self.line = detail, pointer, line


def decompressed(raw: bytes, most: int, *, deflate: bool = False) -> bytes:
    """Undo gzip, which is known by its first bytes, or deflate where told. It stops once it has `most` bytes."""
    if raw.startswith(GZIP_MARK):
        return _inflated(raw, most, "gzip", zlib.MAX_WBITS | 16)
    if deflate:
        # The standard wants a zlib wrapper, which .NET's DeflateStream leaves out.
        is_wrapped = raw[0] % 16 == 8 and int.from_bytes(raw[:2]) % 31 == 0
        return _inflated(raw, most, "deflate", zlib.MAX_WBITS if is_wrapped else -zlib.MAX_WBITS)
    return raw


def _inflated(raw: bytes, most: int, name: str, window: int) -> bytes:
    plain = bytearray()
    for _ in range(_MOST_MEMBERS):
        inflater = zlib.decompressobj(window)
        try:
            plain += inflater.decompress(raw, most - len(plain))
        except zlib.error:
            break
        raw = inflater.unused_data
        if len(plain) >= most or (inflater.eof and not raw.strip(b"\0\r\n")):
            return bytes(plain)
        if not inflater.eof:
            break
    raise Malformed(f"The {name} data is damaged or cut short. Was it handled as text on the way?")


def decode_text(raw: bytes, charset: str = "") -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Failing those, the `charset` that was declared."""
    for mark, what in _OTHER_FORMATS.items():
        if raw.startswith(mark):
            raise Malformed(f"This is {what}. The referee reads plain text, or text compressed with gzip.")
    encoding = json.detect_encoding(raw)
    try:
        # C and GameMaker end a text with NUL, and DOS tools with Ctrl-Z.
        return raw.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        start = error.start
    with suppress(LookupError, ValueError):
        if codecs.lookup(charset).name.startswith(_CHARSETS):
            # As in a browser, Latin-1 stands for Windows-1252, which has letters where it has control codes.
            return raw.decode("cp1252" if codecs.lookup(charset).name == "iso8859-1" else charset)
    line, name = raw.count(b"\n", 0, start) + 1, encoding.upper().removesuffix("-SIG")
    raise Malformed(f"Byte {start}, on line {line}, is not valid {name}. Save or send it as UTF-8.", line=line)
