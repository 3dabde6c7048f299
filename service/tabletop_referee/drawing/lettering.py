"""Text that takes the same room in any font.

Its width is worked out from Arial's metrics, which Helvetica and Liberation Sans share, and is then imposed with
`textLength`. Those three are left as they are, and any other font is squeezed or stretched to match.
"""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase
from unicodedata import category, east_asian_width, normalize

from tabletop_referee.drawing.svg import Markup, Value, element

SANS = "Helvetica, Arial, 'Liberation Sans', sans-serif"

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_FIRST_WIDE_LETTER = "\u0900"
# Thousandths of an em. Any other ASCII character is as wide as a digit.
_DIGIT = 556
_REGULAR = {
    191: "'", 222: "ijl", 260: "|", 278: " !,./:;I[\\]ft", 333: "()-`r{}\xb7", 355: '"', 389: "*", 400: "\xb0",
    469: "^", 500: "Jcksvxyz", 584: "+<=>~\xd7", 611: "FTZ", 667: "&ABEKPSVXY", 722: "CDHNRUw", 778: "GOQ", 833: "Mm",
    889: "%", 944: "W", 1000: _ELLIPSIS, 1015: "@",
}  # fmt: skip
_BOLD = {
    238: "'", 278: " ,./I\\ijl|", 333: "!()-:;[]`ft\xb7", 389: "*r{}", 400: "\xb0", 474: '"', 500: "z",
    584: "+<=>^~\xd7", 611: "?FLTZbdghnopqu", 667: "EPSVXY", 722: "&ABCDHKNRU", 778: "GOQw", 833: "M", 889: "%m",
    944: "W", 975: "@", 1000: _ELLIPSIS,
}  # fmt: skip


def text(words: object, x: float, y: float, size: float, fill: str, bold: bool = False, **attributes: Value) -> Markup:
    """`y` is the middle of a capital letter: not every renderer knows `dominant-baseline`."""
    said = " ".join(str(words).split())
    if len(said) > 1:
        attributes |= {"textLength": round(width_of(said, size, bold), 1), "lengthAdjust": "spacingAndGlyphs"}
    weight = "bold" if bold else None
    return element(
        "text", said, x=x or None, y=y + size * 0.35, font_size=size, fill=fill, font_weight=weight, **attributes
    )


def centred(words: object, x: float, y: float, size: float, fill: str, bold: bool = True, **more: Value) -> Markup:
    return text(words, x, y, size, fill, bold, text_anchor="middle", **more)


def width_of(words: str, size: float, bold: bool = False) -> float:
    return sum(_advance(letter, bold) for letter in words) * size / 1000


def fitted(words: str, width: float, size: float, bold: bool = False) -> str:
    """The words, cut short with an ellipsis if they are wider than `width`."""
    if width_of(words, size, bold) <= width:
        return words
    used, kept = width_of(_ELLIPSIS, size, bold), 0
    while kept < len(words) and (used := used + width_of(words[kept], size, bold)) <= width:
        kept += 1
    return words[:kept].rstrip() + _ELLIPSIS


def wrapped(words: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(word, width, size, bold))
    return lines


@lru_cache(1024)
def _advance(letter: str, bold: bool) -> int:
    if category(letter) in ("Mn", "Me", "Cf"):
        return 0
    bare = normalize("NFD", letter)[0]
    for width, letters in (_BOLD if bold else _REGULAR).items():
        if bare in letters:
            return width
    if bare.isascii() or category(bare) == "Pd":
        return _DIGIT
    if letter < _FIRST_WIDE_LETTER:
        return 720 if letter.isupper() else 580
    return 1200 if category(letter) == "So" else 1000 if east_asian_width(letter) in "WF" else 750


def initials(names: Iterable[str]) -> dict[str, str]:
    """A small ASCII letter for each name, while they last: the first of its own that no earlier name has."""
    free, given = list(ascii_lowercase), {}
    for name in names:
        given[name] = next((letter for letter in name.lower() + ascii_lowercase if letter in free), "")
        free = [letter for letter in free if letter != given[name]]
    return given
