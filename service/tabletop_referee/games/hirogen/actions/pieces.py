"""Moving a piece: the step and the free hop."""

from collections.abc import Iterator

from tabletop_referee import Illegal, action
from tabletop_schemas.hirogen.actions import Hop, Step
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Escaped, Hopped, Stepped
from tabletop_schemas.hirogen.state import Piece

from ..position import MOVES_A_TURN, Quadrant, Race, name_of
from ..rules import Rule
from .ground import meet, wall_between
from .turn import require_free_move, spend


def check_step(table: Race, step: Step) -> None:
    piece, quadrant = _own_piece(table, step), table.quadrant_of(step.player)
    if step.to not in table.board.around[piece.at]:
        raise Illegal(Rule.PIECE_STEP, f"{name_of(piece)} is on {piece.at}, and {step.to} is not next to that.")
    if refusal := held(quadrant, piece) or barred(quadrant, piece.at, step.to, table.state.moves_left):
        raise refusal


def steps(table: Race, player: str) -> Iterator[Step]:
    pieces = table.quadrant_of(player).pieces
    return (Step(player=player, piece=piece.id, to=to) for piece in pieces for to in table.board.around[piece.at])


@action(Step, check=check_step, candidates=steps)
def take_step(table: Race, step: Step) -> None:
    player, piece, quadrant = step.player, table.piece(step.piece), table.quadrant_of(step.player)
    from_, to = piece.at, step.to
    cost = step_cost(quadrant, from_, to)
    piece.at = to
    rule = Rule.PIECE_STEP if cost == 1 else Rule.BROWN_WHOLE_TURN
    table.tell(Stepped(rule=rule, player=player, piece=piece.id, from_=from_, to=to, cost=cost))
    if to == table.board.green:
        table.tell(Escaped(rule=Rule.WIN_EXIT, player=player, piece=piece.id))
    meet(table, piece, quadrant.blocks.get(to))
    spend(table, cost)


def held(quadrant: Quadrant, piece: Piece) -> Illegal | None:
    """Why the piece cannot step at all."""
    if quadrant.blocks.get(piece.at) == Kind.BLUE:
        return Illegal(Rule.BLUE_TRAPS, f"{name_of(piece)} is trapped until the blue block on {piece.at} is removed.")
    if piece.stun:
        when = "this turn" if piece.stun == 1 else f"{piece.player}'s next turn"
        return Illegal(Rule.YELLOW_STUNS, f"{name_of(piece)} is stunned on {piece.at} until the end of {when}.")
    return None


def barred(quadrant: Quadrant, square: str, to: str, moves_left: int) -> Illegal | None:
    """Why no piece can step from a square to its neighbour."""
    if refusal := wall_between(quadrant, square, to):
        return refusal
    if quadrant.blocks.get(to) == Kind.BLACK:
        return Illegal(Rule.BLACK_IMPASSABLE, f"A black block fills {to}.")
    if to in quadrant.hunters:
        return Illegal(Rule.HUNTER_EXCLUSIVE, f"A Hirogen stands on {to}.")
    if step_cost(quadrant, square, to) > moves_left:
        return Illegal(Rule.BROWN_WHOLE_TURN, "A step onto or off a brown block takes 2 moves, and only 1 is left.")
    return None


def step_cost(quadrant: Quadrant, square: str, to: str) -> int:
    return MOVES_A_TURN if Kind.BROWN in (quadrant.blocks.get(square), quadrant.blocks.get(to)) else 1


def check_hop(table: Race, hop: Hop) -> None:
    piece = _own_piece(table, hop)
    for square in (piece.at, hop.to):
        if square not in table.board.whites:
            raise Illegal(Rule.PIECE_WHITE_HOP, f"A hop goes from white to white, and {square} is not white.")
    if hop.to == piece.at:
        raise Illegal(Rule.PIECE_WHITE_HOP, f"{name_of(piece)} is already on {hop.to}.")
    if piece.hopped:
        raise Illegal(Rule.PIECE_HOP_LIMIT, f"{name_of(piece)} has hopped, and cannot again until a move is spent.")


def hops(table: Race, player: str) -> Iterator[Hop]:
    on_white = (piece for piece in table.quadrant_of(player).pieces if piece.at in table.board.whites)
    return (Hop(player=player, piece=piece.id, to=to) for piece in on_white for to in table.board.whites)


@action(Hop, check=check_hop, candidates=hops)
def hop_over(table: Race, hop: Hop) -> None:
    piece = table.piece(hop.piece)
    from_, piece.at, piece.hopped = piece.at, hop.to, True
    table.tell(Hopped(rule=Rule.PIECE_WHITE_HOP, player=hop.player, piece=piece.id, from_=from_, to=hop.to))


def _own_piece(table: Race, action: Step | Hop) -> Piece:
    require_free_move(table, action)
    piece = table.piece(action.piece)
    if piece.player != action.player:
        raise Illegal(Rule.PIECE_OWN_ONLY, f"Piece {piece.id} is {piece.player}'s, not {action.player}'s.")
    if piece.at == table.board.green:
        raise Illegal(Rule.WIN_EXIT, f"{name_of(piece)} has left the holodeck.")
    if action.to not in table.board.around:
        raise Illegal(Rule.PIECE_STAYS_IN_QUADRANT, f"{action.to} is outside {action.player}'s quadrant.")
    return piece
