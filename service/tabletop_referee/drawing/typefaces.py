"""Gives each script in a picture's text a font that has it, for a PNG. A browser does this by itself.

resvg shapes a `text` element in one font, so a line that mixes Arabic or Hindi with English comes out as boxes.
"""

from collections.abc import Iterator
from unicodedata import category, east_asian_width, name
from xml.etree.ElementTree import Element, SubElement

from anyascii import anyascii

from tabletop_referee.drawing.lettering import width_of
from tabletop_referee.drawing.svg import number
from tabletop_referee.drawing.tracing import numbers_in, tag_of

_USUAL_SCRIPTS = {"Latin", "Greek", "Cyrillic", "Hebrew"}
_NOTO_SCRIPTS = {
    "Arabic", "Armenian", "Bengali", "Devanagari", "Ethiopic", "Georgian", "Gujarati", "Gurmukhi", "Kannada",
    "Khmer", "Lao", "Malayalam", "Myanmar", "Oriya", "Sinhala", "Tamil", "Telugu", "Thai",
}  # fmt: skip
_FIRST_EMOJI, _FIRST_RARE_IDEOGRAPH = "\u2600", "\U00020000"
_ANCHORS = {"middle": 0.5, "end": 1}


def set_in_their_fonts(root: Element) -> None:
    """Turn each text that is not ASCII into a group of texts side by side, one for each script in it."""
    for node in [each for each in root.iter() if tag_of(each) == "text" and not len(each)]:
        if node.text and not node.text.isascii():
            _split(node, list(_runs(node.text)))


def _split(node: Element, runs: list[tuple[str | None, str]]) -> None:
    def taken(attribute: str, default: float = 0) -> float:
        return [*numbers_in(node.attrib.pop(attribute, "")), default][0]

    if [family for family, _ in runs] == [None]:
        node.text = runs[0][1]
        return
    size, bold = [*numbers_in(node.get("font-size", "")), 16][0], node.get("font-weight") == "bold"
    natural = sum(width_of(words, size, bold) for _, words in runs) or 1
    length = taken("textLength", natural)
    x, y, size = taken("x") - length * _ANCHORS.get(node.get("text-anchor", ""), 0), taken("y"), size * length / natural
    node.tag, node.text = "g", None
    for family, words in runs:
        said, start = words.strip(), x + width_of(words[: -len(words.lstrip())], size, bold)
        # Outside the usual font a width is a guess, and stretching to it would spoil the letters.
        style = {"font-family": family} if family else {"textLength": number(width_of(said, size, bold))}
        place = {"x": number(start), "y": number(y), "text-anchor": "start", "lengthAdjust": "spacingAndGlyphs"}
        SubElement(node, "text", place | style).text = said
        x += width_of(words, size, bold)


def _runs(text: str) -> Iterator[tuple[str | None, str]]:
    """Each with its font, or None for the usual one. Letters that no font of ours has are spelt in Latin ones."""
    family, run = None, ""
    for letter in text:
        kind, script = category(letter), name(letter, "?").split()[0].partition("-")[0].title()
        own = None
        if script in _NOTO_SCRIPTS:
            own = f"Noto Sans {script}"
        elif kind in ("Zs", "Cf", "Sk") or script in ("Combining", "Variation"):
            own = family
        elif kind == "So" and letter >= _FIRST_EMOJI and not "♠" <= letter <= "♧":
            own = "Noto Emoji"
        elif east_asian_width(letter) in ("W", "F", "H") and letter < _FIRST_RARE_IDEOGRAPH and script != "Yi":
            own = "Noto Sans CJK SC"
        elif kind[0] in "LMN" and script not in _USUAL_SCRIPTS:
            letter = anyascii(letter)
        if own != family and run:
            yield family, run
            run = ""
        family, run = own, run + letter
    yield family, run
