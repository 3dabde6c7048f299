"""A picture, or its board alone, as SVG or PNG; or all of it as text."""

from collections import Counter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tabletop_referee.drawing.frame import blank_mat
from tabletop_referee.drawing.layout import BOARD_PIXELS, pixels_of
from tabletop_referee.drawing.painting import painted
from tabletop_referee.drawing.palette import TABLE
from tabletop_referee.drawing.png import rasterised
from tabletop_referee.drawing.text import written
from tabletop_referee.drawing.tracing import Matrix, board_in, is_piece, numbers_in, parsed, tag_of
from tabletop_referee.drawing.typefaces import set_in_their_fonts
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.table import Table
from tabletop_schemas.requests import PictureFormat, PicturePart

_PICTURE_WIDTH = 1200
# Text and glyphs are most of the work of a PNG, and these bound how many of each it can have.
_SMALLEST_TEXT = 10
"""In pixels."""
_MOST_STAMPS = 800


def image(
    game: Game, position: Table, player: str | None, form: PictureFormat = "svg", part: PicturePart = "whole"
) -> bytes:
    """What a player, or a spectator, may know. A PNG of the board has the pixels that the layout counts in."""
    sight = sight_for(game, position, player)
    if form == "text":
        return written(game, sight, part).encode()
    svg = game.picture(sight) if game.picture else painted(game, sight)
    if (form, part) == ("svg", "whole"):
        return svg.encode()
    root, box = parsed(svg)
    if part == "whole":
        zoom = min(_PICTURE_WIDTH / box.width, BOARD_PIXELS / box.height)
        size = max(round(box.width * zoom), 1), max(round(box.height * zoom), 1)
    else:
        board = board_in(root, box)
        root, box = (root, board) if board else parsed(blank_mat(game.name))
        size = pixels_of(box)
        _keep_the_board(root, empty=part == "empty-board")
    root.attrib |= {"viewBox": box.written, "width": str(size[0]), "height": str(size[1])}
    if form == "svg":
        return _serialised(root).encode()
    root.set("preserveAspectRatio", "none")
    zoom = size[0] / box.width
    _thin_out(root, Matrix(zoom, 0, 0, zoom), _commonest_glyphs(root))
    set_in_their_fonts(root)
    try:
        return rasterised(_serialised(root), TABLE)
    except TimeoutError as error:
        raise Refusal("too-complex", f"{error} Ask for an SVG, or try again.") from None


def _keep_the_board(node: Element, empty: bool) -> None:
    def goes(child: Element) -> bool:
        is_live = is_piece(child) or "data-live" in child.attrib
        return child.get("data-part", "board") != "board" or (empty and is_live)

    node[:] = [child for child in node if not goes(child)]
    for child in node:
        if empty and "data-covered" in child.attrib:
            del child.attrib["display"]
        _keep_the_board(child, empty)


def _commonest_glyphs(root: Element) -> set[str | None]:
    """Those that must go to leave few enough stamps. On a vast board they are the ground's texture, not its signs."""
    counts = Counter(node.get("href") for node in root.iter() if tag_of(node) == "use")
    commonest, left = set(), counts.total()
    for glyph, count in counts.most_common():
        if left > _MOST_STAMPS:
            commonest.add(glyph)
            left -= count
    return commonest


def _thin_out(node: Element, matrix: Matrix, glyphs: set[str | None]) -> None:
    """Drop text that is too small to read, and the stamps of these glyphs."""
    kept = []
    for child in node:
        tag = tag_of(child)
        if tag == "g":
            _thin_out(child, matrix.inside(child), glyphs)
            stays = len(child) > 0
        elif tag == "text":
            sizes = numbers_in(child.get("font-size", ""))
            stays = not sizes or sizes[0] * matrix.inside(child).scale >= _SMALLEST_TEXT
        else:
            stays = child.get("href") not in glyphs if tag == "use" else tag != "title"
        if stays:
            kept.append(child)
    node[:] = kept


def _serialised(root: Element) -> str:
    # ElementTree would put a prefix on every tag.
    for node in root.iter():
        node.tag = tag_of(node)
    root.set("xmlns", "http://www.w3.org/2000/svg")
    return ElementTree.tostring(root, encoding="unicode")
