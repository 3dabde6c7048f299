"""The stock looks of cells, counters, playing cards and dice."""

from tabletop_referee.drawing.geometry import SQUARE_SIDE, hexagon
from tabletop_referee.drawing.lettering import centred, fitted, width_of, wrapped
from tabletop_referee.drawing.palette import DANGER, INK, PAPER, SOFT_INK, WHITE, ink_on, mixed
from tabletop_referee.drawing.parts import counter, decoration
from tabletop_referee.drawing.svg import ORIGIN, Child, Point, circle, line, moved, path, rect, square
from tabletop_referee.scene import Cell, Look, Piece
from tabletop_schemas.cards import Card, Suit

CARD_WIDTH, CARD_HEIGHT = 40, 56
PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
"""The places, in a grid of three by three, of each face's pips."""

_DIE = 32
_BACK = "#2d4f9e"
_CARDS = {str(card): card for card in Card}
_SUITS: dict[Suit, str] = {
    "clubs": "M0-10a4.7 4.7 0 0 1 3.6 7.7A4.7 4.7 0 1 1 1 4.2Q1.5 8 4 10"
    "h-8q2.5-2 3-5.8A4.7 4.7 0 1 1-3.6-2.3 4.7 4.7 0 0 1 0-10z",
    "diamonds": "M0-11 8.5 0 0 11-8.5 0z",
    "hearts": "M0 10C-17-2-8-15 0-5.5 8-15 17-2 0 10z",
    "spades": "M0-11C16 1 8 10 1 4q.5 4 3 6h-8q2.5-2 3-6C-8 10-16 1 0-11z",
}


def cell_shapes(cell: Cell, colour: str) -> list[Child]:
    ink = mixed(ink_on(colour), colour, 0.35)
    name = centred(fitted(str(cell.name), 34, 11), 0, -14, 11, ink, bold=False)
    if cell.shape == "hex":
        return [hexagon(colour), name]
    if cell.shape == "circle":
        return [circle(0, 0, SQUARE_SIDE / 2 - 2, colour), name]
    return [square(SQUARE_SIDE - 2, colour, rx=3), name]


def piece_look(piece: Piece) -> Look:
    """As it stands in a row."""
    if piece.kind == "note":
        words = fitted(piece.label, 500, 16, True)
        width = width_of(words, 16, True) + 20
        return _in_row(width, rect(-width / 2, -14, width, 28, PAPER, rx=8), centred(words, 0, 0, 16, INK))
    if piece.kind == "die":
        return _in_row(_DIE, *_die(piece))
    if piece.kind == "card":
        return _card(piece)
    colour = piece.colour or PAPER
    nose = None if piece.facing is None else moved(ORIGIN, path("M15-7 25 0 15 7z", INK), turn=piece.facing)
    body = counter(colour, 12 if piece.kind == "marker" else 20)
    return _in_row(42, body, decoration(nose, centred(piece.sign, 0, 0, 17, ink_on(colour))))


def _in_row(width: float, *shapes: Child) -> Look:
    return Look(shapes, (width / 2, 0), width=width)


def _die(die: Piece) -> list[Child]:
    face = str(die.name)
    if die.face_down is not None:
        return [square(_DIE, SOFT_INK, rx=6, stroke=INK), centred(_times(die.face_down), 0, 0, 15, WHITE)]
    pips = [circle(8 * (int(at) % 3 - 1), 8 * (int(at) // 3 - 1), 3.1, INK) for at in PIPS.get(face, "")]
    body = square(_DIE, WHITE, rx=6, stroke=INK, stroke_width=1.2)
    return [body, pips or centred(fitted(face, _DIE - 2, 15, True), 0, 0, 15, INK)]


def _times(count: int) -> str:
    return "?" if count == 1 else f"\N{MULTIPLICATION SIGN}{count}"


def _card(card: Piece) -> Look:
    if card.face_down is not None:
        rim = rect(-16, -24, 32, 48, "none", rx=3, stroke=WHITE, stroke_width=1.2)
        lattice = line("M-16-8 0-24 16-8M-16 8 0 24 16 8M-16-24 0-8 16-24M-16 24 0 8 16 24", "#8fa6dc", 1)
        count = circle(0, 0, 13, _BACK, stroke=WHITE), centred(card.face_down, 0, 0, 14, WHITE)
        return _in_row(CARD_WIDTH, _blank(CARD_WIDTH, _BACK), lattice, rim, count)
    if known := _CARDS.get(card.sign or str(card.name)):
        ink = DANGER if known.suit in ("diamonds", "hearts") else INK
        suit = moved(Point(0, 12), path(_SUITS[known.suit], ink), scale=1.1)
        return _in_row(CARD_WIDTH, _blank(CARD_WIDTH, WHITE), centred(known[:-1], 0, -14, 21, ink), suit)
    size = 21 if len(card.label) < 3 else 13
    lines = wrapped(card.label, 96, size, bold=True)[:3]
    width = max([CARD_WIDTH, *(width_of(said, size, True) + 12 for said in lines)])
    colour = card.colour or WHITE
    words = [
        centred(said, 0, 15 * row - 7.5 * (len(lines) - 1), size, ink_on(colour)) for row, said in enumerate(lines)
    ]
    return _in_row(width, _blank(width, colour), words)


def _blank(width: float, colour: str) -> Child:
    return rect(-width / 2, -CARD_HEIGHT / 2, width, CARD_HEIGHT, colour, rx=5, stroke=INK, stroke_width=1.2)
