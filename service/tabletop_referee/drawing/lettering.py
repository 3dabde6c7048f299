"""Text, and fitting it to a width without a font to measure it by."""

from unicodedata import combining

from tabletop_referee.drawing.svg import Markup, Value, element

# These faces share their widths, so one estimate serves on every system.
SANS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
SERIF = "Georgia, 'DejaVu Serif', serif"

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_EMS = {
    **dict.fromkeys(map(chr, range(32, 127)), 0.57),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZ&w", 0.73),
    **dict.fromkeys(" !',./:;I[]fijlt|\N{MIDDLE DOT}", 0.28),
    **dict.fromkeys("()-r", 0.35),
    **dict.fromkeys("cksvxyz", 0.51),
    **dict.fromkeys("%@MWm" + _ELLIPSIS, 0.96),
    "\N{ARABIC LIGATURE BISMILLAH AR-RAHMAN AR-RAHEEM}": 11,
}
_BOLD = 1.08
_FIRST_WIDE_LETTER = "\u0900"


def text(words: object, x: float, y: float, size: float, fill: str, bold: bool = False, **attributes: Value) -> Markup:
    """`y` is the middle of a capital letter: not every renderer knows `dominant-baseline`."""
    weight = "bold" if bold else None
    return element(
        "text", str(words), x=x or None, y=y + size * 0.35, font_size=size, fill=fill, font_weight=weight, **attributes
    )


def centred(words: object, x: float, y: float, size: float, fill: str, bold: bool = True, **more: Value) -> Markup:
    return text(words, x, y, size, fill, bold, text_anchor="middle", **more)


def width_of(words: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, words)) * size * (_BOLD if bold else 1)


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


def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    return 0 if combining(letter) else 0.75 if letter < _FIRST_WIDE_LETTER else 1.25
