"""A new game."""

from tabletop_referee.engine.chance import Chance
from tabletop_referee.games.hirogen.actions.supply import put
from tabletop_referee.games.hirogen.board import HAZARDS, Board
from tabletop_referee.games.hirogen.position import MOVES_A_TURN, Race
from tabletop_referee.games.hirogen.quadrant import noun
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_schemas.game import BaseTable, table_fields
from tabletop_schemas.hirogen.state import Piece, Setup, State


def set_up(table: BaseTable, board: Board, setup: Setup, chance: Chance) -> Race:
    state = State(**table_fields(table), round=1, turn=table.players[0], moves_left=MOVES_A_TURN, pieces=[], objects=[])
    owners = [player for player in state.players for _ in range(state.options.pieces_per_player)]
    state.pieces = [Piece(id=number, player=player, at=board.start) for number, player in enumerate(owners, 1)]
    game = Race(state, board, chance)
    for quadrant, player in enumerate(state.players, 1):
        squares = list(board.plain)
        for kind in HAZARDS:
            purpose = f"Where the {noun(kind)} starts in {player}'s quadrant"
            square = chance.pick(squares, Rule.SETUP_HAZARD_SQUARES, purpose, kind="square")
            squares.remove(square)
            put(game, kind, quadrant, square, Rule.SETUP_HAZARDS)
    return game
