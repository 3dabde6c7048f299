"""Where an object may stand, and what a wall stops. Each function gives the refusal, or None."""

from tabletop_referee import Illegal
from tabletop_referee.games.hirogen.quadrant import Quadrant, noun
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_schemas.hirogen.components import Kind


def wall_between(quadrant: Quadrant, square: str, neighbour: str) -> Illegal | None:
    if not quadrant.is_walled(square, neighbour):
        return None
    if not quadrant.is_diagonal(square, neighbour):
        return Illegal(Rule.WALL_STOPS_MOVEMENT, f"A wall stands between {square} and {neighbour}.")
    walls = [edge for route in quadrant.board.around[square][neighbour] for edge in route if edge in quadrant.walls]
    return Illegal(Rule.WALL_DIAGONALS, f"The diagonal from {square} to {neighbour} is walled at {', '.join(walls)}.")


def off_plain(quadrant: Quadrant, kind: Kind, square: str, rule: Rule) -> Illegal | None:
    board = quadrant.board
    if square in board.plain:
        return None
    if square not in board.around:
        return Illegal(Rule.BOARD_LAYOUT, f"{square} is not a square of the quadrant.")
    return Illegal(rule, f"{square} is {board.colour(square)}, and a {noun(kind)} keeps to plain squares.")


def occupied(quadrant: Quadrant, kind: Kind, square: str) -> Illegal | None:
    """Why what is on a plain square keeps a block or a Hirogen off it."""
    block = quadrant.blocks.get(square)
    if kind == Kind.HIROGEN:
        if block == Kind.BLACK:
            return Illegal(Rule.BLACK_IMPASSABLE, f"Nothing can stand on the black block on {square}.")
    elif block:
        return Illegal(Rule.OBJECT_NO_STACKING, f"{square} already holds a {noun(block)}.")
    if square in quadrant.hunters:
        rule = Rule.BLACK_EMPTY_SQUARE if kind == Kind.BLACK else Rule.HUNTER_EXCLUSIVE
        return Illegal(rule, f"A Hirogen stands on {square}.")
    if kind in _KEPT_OFF_PIECES and quadrant.pieces_on(square):
        return Illegal(_KEPT_OFF_PIECES[kind], f"A {noun(kind)} cannot go on {square}, where a piece stands.")
    return None


_KEPT_OFF_PIECES = {
    Kind.BLACK: Rule.BLACK_EMPTY_SQUARE,
    Kind.BROWN: Rule.BROWN_NOT_ON_PIECE,
    Kind.HIROGEN: Rule.HUNTER_EXCLUSIVE,
}
