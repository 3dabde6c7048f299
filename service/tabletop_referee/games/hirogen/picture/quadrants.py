"""One player's quadrant. Every quadrant has the same squares, so its cells and objects also carry its number."""

from collections.abc import Iterator
from functools import partial

from tabletop_referee.drawing.geometry import SQUARE_SIDE, Box, spread, square_centre
from tabletop_referee.drawing.lettering import centred, fitted, text
from tabletop_referee.drawing.palette import GOLD, SOFT_INK, WHITE, ink_on, mixed
from tabletop_referee.drawing.parts import counter, covered, decoration, live, plate, reach
from tabletop_referee.drawing.svg import Child, Markup, Point, moved, rect, square
from tabletop_referee.scene import Cell, Look, Piece
from tabletop_referee.toolkit import Square, sentence
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle

from ..board import WALLS, Board
from ..position import Quadrant, Race, name_of, noun
from .art import ART, COLOURS, GRID, GROUND, MAT

BANNER = 38
NARROWEST = 300

_TILE = SQUARE_SIDE - 3
_HALF = SQUARE_SIDE // 2
_OUTLINES = {colour: square(_TILE, fill, rx=2) for colour, fill in GROUND.items()}
_NAME_INKS = {"plain": "#aab5c5", "white": SOFT_INK, "green": WHITE}
_SIGNS = {Kind.BLACK: "Bk", Kind.BLUE: "Bu", Kind.BROWN: "Br"}
_EDGES = {
    Kind.VERTICAL_WALL: rect(-7, -18, 14, 36, WHITE, fill_opacity=0, rx=7),
    Kind.HORIZONTAL_WALL: rect(-18, -7, 36, 14, WHITE, fill_opacity=0, rx=7),
}
# All that is nearer to an edge than to any other.
_AROUND_AN_EDGE = reach(f"M0 {-_HALF}L{_HALF} 0 0 {_HALF} {-_HALF} 0z")


def centre_of(spot: str) -> Point:
    """The middle of a square, or of the edge between two."""
    first, _, second = spot.partition("/")
    one, other = (square_centre(Square.named(name)) for name in (first, second or first))
    return Point((one.x + other.x) / 2, (one.y + other.y) / 2)


def extent(board: Board) -> Box:
    """What a quadrant covers, with its banner."""
    x, y, width, height = Box.around(map(centre_of, board.around), SQUARE_SIDE / 2 + 6)
    spare = max(NARROWEST - width, 0)
    return Box(x - spare / 2, y - BANNER, width + spare, height + BANNER)


def ground(table: Race, quadrant: Quadrant, box: Box, colour: str) -> Markup:
    owner, ink = quadrant.owner, ink_on(colour)
    flag = "to act" if owner in table.to_act else "winner" if owner in table.winners else ""
    whole = table.state.options.pieces_per_player
    score = "resigned" if owner in table.state.resigned else f"{whole - len(quadrant.pieces)} of {whole} out"
    right, middle = box.x + box.width - 10, box.y + BANNER / 2
    name = fitted(f"{quadrant.number}. {owner}", box.width - (200 if flag else 120), 20, bold=True)
    lines = square(SQUARE_SIDE + 1, mixed(GRID, MAT, 0.25), rx=2)
    banner = partial(rect, box.x + 2, box.y + 2, box.width - 4, BANNER - 3, rx=7)
    seated = live(
        rect(*box, "none", rx=9, stroke=GOLD if flag else mixed(colour, MAT, 0.3), stroke_width=6 if flag else 2),
        banner(colour),
        text(name, box.x + 12, middle, 20, ink, True),
        text(score, right, middle, 17, ink, text_anchor="end"),
        plate(flag, right - 124, middle, 17, 80, GOLD) if flag else None,
    )
    # The empty board serves any table, so under the owner's banner lies one that names nobody.
    return decoration(
        rect(*box, MAT, rx=9, stroke=GROUND["plain"], stroke_width=2),
        covered(banner(GROUND["plain"]), text(f"Quadrant {quadrant.number}", box.x + 12, middle, 20, WHITE, True)),
        seated,
        (moved(centre_of(name), lines) for name in quadrant.board.around),
    )


def cells(table: Race, quadrant: Quadrant, corner: Point) -> Iterator[Cell]:
    board, own = quadrant.board, partial(Cell, quadrant=quadrant.number, player=quadrant.owner)
    taken = {pawn.at for pawn in table.state.pieces if pawn.player == quadrant.owner} | quadrant.hunters.keys()
    for name in board.around:
        colour = board.colour(name)
        kind, glyph = ("exit", ART("exit", Point(5, 5), 0.85)) if colour == "green" else (str(colour), None)
        if name == board.start:
            kind, glyph = "start, white", ART("start", Point(3, 4))
        label = covered(text(name, -20, -15, 13, _NAME_INKS[colour]), when=name in taken)
        look = Look((_OUTLINES[colour], glyph, label), corner.plus(*centre_of(name)))
        yield own(name, *Square.named(name), kind=kind, sign="." if kind == "plain" else kind[0], look=look)
    for name, wall in board.edges.items():
        yield own(name, edge=True, look=Look((_EDGES[wall], _AROUND_AN_EDGE), corner.plus(*centre_of(name))))


def objects(quadrant: Quadrant, corner: Point) -> Iterator[Piece]:
    crowded = {pawn.at for pawn in quadrant.pieces} | quadrant.blocks.keys()
    for thing in sorted(quadrant.objects, key=_layer):
        spot = quadrant.board.edge_names[thing.at] if thing.kind in WALLS else thing.at
        outline = _EDGES.get(thing.kind) or square(39, WHITE, fill_opacity=0, rx=5)
        shapes = outline, decoration(ART(thing.kind), _AROUND_AN_EDGE if thing.kind in WALLS else None)
        scale = 0.72 if thing.kind == Kind.HIROGEN and spot in crowded else 1
        yield Piece(
            thing.id,
            on=spot,
            quadrant=quadrant.number,
            label=sentence(noun(thing.kind)),
            colour=COLOURS[thing.kind],
            sign=_SIGNS.get(thing.kind, ""),
            anonymous=True,
            look=Look(shapes, corner.plus(*centre_of(spot)), scale),
        )


def _layer(thing: Obstacle) -> int:
    return 2 if thing.kind in WALLS else thing.kind == Kind.HIROGEN


def pawns(table: Race, quadrant: Quadrant, corner: Point, colour: str) -> Iterator[Piece]:
    own = (pawn for pawn in table.state.pieces if pawn.player == quadrant.owner)
    for pawn, at, scale in spread(own, lambda pawn: pawn.at, lambda name: corner.plus(*centre_of(name)), _TILE):
        shapes = token(pawn.id, colour), decoration(ART("stunned", Point(14, -14), 1.1)) if pawn.stun else None
        # On a block a pawn is smaller, so that the block can still be seen and clicked.
        on_block = pawn.at in quadrant.blocks and scale == 1
        yield Piece(
            pawn.id,
            on=pawn.at,
            quadrant=quadrant.number,
            player=pawn.player,
            label=name_of(pawn),
            colour=colour,
            sign=str(pawn.id),
            note="has just hopped" * pawn.hopped,
            look=Look(shapes, at.plus(6, 6), 0.8) if on_block else Look(shapes, at, scale),
        )


def token(number: int, colour: str) -> Child:
    return counter(colour, 18), decoration(centred(number, 0, 0, 20, ink_on(colour)))
