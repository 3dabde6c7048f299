"""What stands in the way on a square or an edge, and what happens to a piece that meets an object."""

from tabletop_referee import Illegal
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Freed, SentBack, Stunned, Trapped
from tabletop_schemas.hirogen.state import Piece

from ..position import Quadrant, Race, noun
from ..rules import Rule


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


def meet(table: Race, piece: Piece, block: Kind | None) -> None:
    player, at = piece.player, piece.at
    if block == Kind.BLUE:
        table.tell(Trapped(rule=Rule.BLUE_TRAPS, player=player, piece=piece.id, at=at))
    elif block == Kind.YELLOW:
        # A turn that has already begun does not count as the one lost.
        piece.stun = 2 if player == table.state.turn else 1
        table.tell(Stunned(rule=Rule.YELLOW_STUNS, player=player, piece=piece.id, at=at))


def part(table: Race, piece: Piece, block: Kind) -> None:
    """The block has been taken from under the piece."""
    if block == Kind.BLUE:
        free(table, piece, Rule.BLUE_TRAPS)
    elif piece.stun:
        free(table, piece, Rule.YELLOW_STUN_ENDS)


def free(table: Race, piece: Piece, rule: Rule) -> None:
    piece.stun = None
    table.tell(Freed(rule=rule, player=piece.player, piece=piece.id, at=piece.at))


def send_back(table: Race, piece: Piece, rule: Rule) -> None:
    from_, start = piece.at, table.board.start
    piece.at, piece.stun = start, None
    table.tell(SentBack(rule=rule, player=piece.player, piece=piece.id, from_=from_, to=start))
