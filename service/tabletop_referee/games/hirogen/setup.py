"""A new game."""

from tabletop_schemas.hirogen.state import Piece, Setup

from .actions.supply import put
from .board import HAZARDS
from .position import MOVES_A_TURN, Race, noun
from .rules import Rule


def set_up(table: Race, setup: Setup) -> None:
    state, board = table.state, table.board
    state.moves_left = MOVES_A_TURN
    owners = [player for player in state.players for _ in range(state.options.pieces_per_player)]
    state.pieces = [Piece(id=number, player=player, at=board.start) for number, player in enumerate(owners, 1)]
    for quadrant, player in enumerate(state.players, 1):
        squares = list(board.plain)
        for kind in HAZARDS:
            purpose = f"Where the {noun(kind)} starts in {player}'s quadrant"
            square = table.chance.pick(squares, Rule.SETUP_HAZARD_SQUARES, purpose, kind="square", by=player)
            squares.remove(square)
            put(table, kind, quadrant, square, Rule.SETUP_HAZARDS)
