"""Moving a piece: the step and the free hop."""

from collections.abc import Iterator

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.hirogen.actions import Hop, Step
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Escaped, Hopped, Stepped
from tabletop_schemas.hirogen.state import Piece

from ..position import MOVES_A_TURN, Quadrant, Race, name_of
from ..rules import Rule
from .ground import meet, wall_between
from .turn import require_free_move, spend


def check_step(game: Race, step: Step) -> None:
    piece, quadrant = _own_piece(game, step), game.quadrant_of(step.player)
    if step.to not in game.board.around[piece.at]:
        raise Illegal(Rule.PIECE_STEP, f"{name_of(piece)} is on {piece.at}, and {step.to} is not next to that.")
    if refusal := held(quadrant, piece) or barred(quadrant, piece.at, step.to, game.state.moves_left):
        raise refusal


def apply_step(game: Race, step: Step) -> None:
    player, piece, quadrant = step.player, game.piece(step.piece), game.quadrant_of(step.player)
    from_, to, name = piece.at, step.to, name_of(piece)
    cost = step_cost(quadrant, from_, to)
    piece.at = to
    if game.is_watched:
        rule, note = (Rule.PIECE_STEP, "") if cost == 1 else (Rule.BROWN_WHOLE_TURN, ", which takes the whole turn")
        text = f"{name} steps from {from_} to {to}{note}."
        game.tell(Stepped(rule=rule, text=text, player=player, piece=piece.id, from_=from_, to=to, cost=cost))
    if to == game.board.green:
        game.tell(Escaped(rule=Rule.WIN_EXIT, text=f"{name} leaves the holodeck.", player=player, piece=piece.id))
    meet(game, piece, quadrant.blocks.get(to))
    spend(game, cost)


def steps(game: Race, player: str) -> Iterator[Step]:
    pieces = game.quadrant_of(player).pieces
    return (Step(player=player, piece=piece.id, to=to) for piece in pieces for to in game.board.around[piece.at])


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


def check_hop(game: Race, hop: Hop) -> None:
    piece = _own_piece(game, hop)
    for square in (piece.at, hop.to):
        if square not in game.board.whites:
            raise Illegal(Rule.PIECE_WHITE_HOP, f"A hop goes from white to white, and {square} is not white.")
    if hop.to == piece.at:
        raise Illegal(Rule.PIECE_WHITE_HOP, f"{name_of(piece)} is already on {hop.to}.")
    if piece.hopped:
        raise Illegal(Rule.PIECE_HOP_LIMIT, f"{name_of(piece)} has hopped, and cannot again until a move is spent.")


def apply_hop(game: Race, hop: Hop) -> None:
    piece = game.piece(hop.piece)
    from_, piece.at, piece.hopped = piece.at, hop.to, True
    if game.is_watched:
        text = f"{name_of(piece)} hops from {from_} to {hop.to}."
        game.tell(
            Hopped(rule=Rule.PIECE_WHITE_HOP, text=text, player=hop.player, piece=piece.id, from_=from_, to=hop.to)
        )


def hops(game: Race, player: str) -> Iterator[Hop]:
    on_white = (piece for piece in game.quadrant_of(player).pieces if piece.at in game.board.whites)
    return (Hop(player=player, piece=piece.id, to=to) for piece in on_white for to in game.board.whites)


STEP = ActionRule(Step, apply_step, check=check_step, candidates=steps)
HOP = ActionRule(Hop, apply_hop, check=check_hop, candidates=hops)


def _own_piece(game: Race, action: Step | Hop) -> Piece:
    require_free_move(game, action)
    piece = game.piece(action.piece)
    if piece.player != action.player:
        raise Illegal(Rule.PIECE_OWN_ONLY, f"Piece {piece.id} is {piece.player}'s, not {action.player}'s.")
    if piece.at == game.board.green:
        raise Illegal(Rule.WIN_EXIT, f"{name_of(piece)} has left the holodeck.")
    if action.to not in game.board.around:
        raise Illegal(Rule.PIECE_STAYS_IN_QUADRANT, f"{action.to} is outside {action.player}'s quadrant.")
    return piece
