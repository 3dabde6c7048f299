"""What a tap on a square, a piece or an object explains."""

from tabletop_referee.toolkit import sentence
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Piece

from ..position import Quadrant, name_of, noun

_SQUARES = {
    "plain": "a plain square.",
    "white": "white. Pieces hop between white squares for free, and Hirogen leave them alone here.",
    "green": "the exit. The first player to bring every piece here wins.",
}
_WALL = "Nothing moves or attacks through it."
_OBJECTS = {
    Kind.RED: "One move takes it 1 square, and any piece that it lands on goes back to the start.",
    Kind.BLACK: "Nothing can enter its square.",
    Kind.BLUE: "A piece on it cannot step. One move slides it up to 3 squares, with whatever stands on it.",
    Kind.YELLOW: "A piece on it loses a turn of stepping, and may be teleported to another yellow block.",
    Kind.BROWN: "Stepping on or off takes both moves. Hirogen leave a piece on it alone.",
    Kind.HIROGEN: "When its quadrant's turn ends it attacks each piece beside it: heads sends the piece to the start.",
    Kind.VERTICAL_WALL: _WALL,
    Kind.HORIZONTAL_WALL: _WALL,
}


def of_square(quadrant: Quadrant, name: str) -> str:
    start = " A piece that is sent back comes here." if name == quadrant.board.start else ""
    return f"{name} in {quadrant.owner}'s quadrant: {_SQUARES[quadrant.board.colour(name)]}{start}"


def of_edge(quadrant: Quadrant, name: str) -> str:
    return f"The edge between {name.replace('/', ' and ')} in {quadrant.owner}'s quadrant."


def of_object(kind: Kind, spot: str) -> str:
    where = f"between {spot.replace('/', ' and ')}" if "/" in spot else f"on {spot}"
    return f"{sentence(noun(kind))} {where}. {_OBJECTS[kind]}"


def of_supply(kind: Kind, left: int) -> str:
    return f"{sentence(noun(kind))}: {left} in the supply. {_OBJECTS[kind]}"


def of_piece(quadrant: Quadrant, pawn: Piece) -> str:
    if pawn.at == quadrant.board.green:
        return f"{name_of(pawn)} is out of the holodeck."
    trapped = " It is trapped on blue, and cannot step." if quadrant.blocks.get(pawn.at) == Kind.BLUE else ""
    stunned = " It is stunned, and cannot step." if pawn.stun else ""
    return f"{name_of(pawn)} on {pawn.at}.{trapped}{stunned}"
