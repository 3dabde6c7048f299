"""One player's quadrant. Every quadrant has the same squares, so its cells and objects also carry `data-quadrant`."""

from collections.abc import Iterator

from tabletop_referee.drawing.layouts import SQUARE_SIDE, Box, spread, square_centre
from tabletop_referee.drawing.lettering import centred, fitted, text
from tabletop_referee.drawing.palette import GOLD, SOFT_INK, WHITE, ink_on, mixed
from tabletop_referee.drawing.parts import cell, counter, decoration, piece, plate
from tabletop_referee.drawing.svg import Child, Markup, Point, Value, moved, rect, square
from tabletop_referee.engine.squares import Square
from tabletop_referee.games.hirogen.board import WALLS, Board
from tabletop_referee.games.hirogen.picture.art import ART, GRID, GROUND, MAT
from tabletop_referee.games.hirogen.position import Race, name_of
from tabletop_referee.games.hirogen.quadrant import Quadrant, noun
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle, Piece

BANNER = 38
NARROWEST = 300

_TILE = SQUARE_SIDE - 3
_OUTLINES = {colour: square(_TILE, fill, rx=2) for colour, fill in GROUND.items()}
_NAME_INKS = {"plain": "#aab5c5", "white": SOFT_INK, "green": WHITE}
_EDGES = {
    Kind.VERTICAL_WALL: rect(-4, -18, 8, 36, WHITE, fill_opacity=0, rx=4),
    Kind.HORIZONTAL_WALL: rect(-18, -4, 36, 8, WHITE, fill_opacity=0, rx=4),
}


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


def drawn(game: Race, number: int, box: Box, colour: str) -> Child:
    quadrant = game.quadrant(number)
    return (
        _ground(game, quadrant, box, colour),
        _cells(game, quadrant),
        _objects(quadrant),
        _pieces(game, quadrant, colour),
    )


def _ground(game: Race, quadrant: Quadrant, box: Box, colour: str) -> Markup:
    owner, ink = quadrant.owner, ink_on(colour)
    flag = "to act" if owner in game.to_act else "winner" if owner in game.winners else ""
    whole = game.state.options.pieces_per_player
    right, middle = box.x + box.width - 10, box.y + BANNER / 2
    name = fitted(f"{quadrant.number}. {owner}", box.width - (200 if flag else 120), 20, bold=True)
    lines = square(SQUARE_SIDE + 1, mixed(GRID, MAT, 0.25), rx=2)
    return decoration(
        rect(*box, MAT, rx=9, stroke=GOLD if flag else mixed(colour, MAT, 0.3), stroke_width=6 if flag else 2),
        rect(box.x + 2, box.y + 2, box.width - 4, BANNER - 3, colour, rx=7),
        text(name, box.x + 12, middle, 20, ink, True),
        text(f"{whole - len(quadrant.pieces)} of {whole} out", right, middle, 17, ink, text_anchor="end"),
        plate(flag, right - 124, middle, 17, 80, GOLD) if flag else None,
        (moved(centre_of(name), lines) for name in quadrant.board.around),
    )


def _cells(game: Race, quadrant: Quadrant) -> Iterator[Markup]:
    board, owner = quadrant.board, quadrant.owner
    whose: dict[str, Value] = {"data_quadrant": quadrant.number, "data_player": owner}
    taken = {pawn.at for pawn in game.state.pieces if pawn.player == owner} | quadrant.hunters.keys()
    for name in board.around:
        colour = board.colour(name)
        sign = ART("exit", Point(5, 5), 0.85) if colour == "green" else None
        if name == board.start:
            sign = ART("start", Point(3, 4))
        label = None if name in taken else text(name, -20, -14, 14, _NAME_INKS[colour])
        title = f"{name} in {owner}'s quadrant: {colour}"
        yield cell(name, title, centre_of(name), _OUTLINES[colour], sign, label, **whose)
    for name, wall in board.edges.items():
        yield cell(name, f"Edge {name} in {owner}'s quadrant", centre_of(name), _EDGES[wall], data_edge="", **whose)


def _objects(quadrant: Quadrant) -> Iterator[Markup]:
    crowded = {pawn.at for pawn in quadrant.pieces} | quadrant.blocks.keys()
    for thing in sorted(quadrant.objects, key=_layer):
        spot = quadrant.board.edge_names[thing.at] if thing.kind in WALLS else thing.at
        outline = _EDGES.get(thing.kind) or square(39, WHITE, fill_opacity=0, rx=5)
        yield piece(
            thing.id,
            f"{thing.id}: {noun(thing.kind)} on {spot}",
            centre_of(spot),
            outline,
            decoration(ART(thing.kind)),
            on=spot,
            scale=0.72 if thing.kind == Kind.HIROGEN and spot in crowded else 1,
            data_quadrant=quadrant.number,
        )


def _layer(thing: Obstacle) -> int:
    return 2 if thing.kind in WALLS else thing.kind == Kind.HIROGEN


def _pieces(game: Race, quadrant: Quadrant, colour: str) -> Iterator[Markup]:
    own = (pawn for pawn in game.state.pieces if pawn.player == quadrant.owner)
    for pawn, at, scale in spread(own, lambda pawn: pawn.at, centre_of, _TILE):
        # On a block a pawn is smaller, so that the block can still be seen and clicked.
        on_block = pawn.at in quadrant.blocks and scale == 1
        yield piece(
            pawn.id,
            _described(quadrant, pawn),
            at.plus(6, 6) if on_block else at,
            token(pawn.id, colour),
            decoration(ART("stunned", Point(14, -14), 1.1)) if pawn.stun else None,
            player=pawn.player,
            on=pawn.at,
            scale=0.8 if on_block else scale,
            data_quadrant=quadrant.number,
        )


def token(number: int, colour: str) -> Child:
    return counter(colour, 18), decoration(centred(number, 0, 0, 20, ink_on(colour)))


def _described(quadrant: Quadrant, pawn: Piece) -> str:
    if pawn.at == quadrant.board.green:
        return f"{name_of(pawn)}, out of the holodeck"
    trapped = quadrant.blocks.get(pawn.at) == Kind.BLUE
    return f"{name_of(pawn)} on {pawn.at}" + ", trapped" * trapped + ", stunned" * bool(pawn.stun)
