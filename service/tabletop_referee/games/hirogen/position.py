"""A holodeck race in play."""

from tabletop_referee.engine.position import Position
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.hirogen.board import Board
from tabletop_referee.games.hirogen.quadrant import Quadrant, noun
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle, Piece, State

MOVES_A_TURN = 2


class Race(Position[State, Board]):
    @property
    def finished(self) -> bool:
        return self.is_out_of_rounds or bool(self.winners)

    @property
    def to_act(self) -> list[str]:
        if self.finished:
            return []
        return [self.state.pending.player if self.state.pending else self.state.turn]

    @property
    def winners(self) -> list[str]:
        racing = {piece.player for piece in self.state.pieces if piece.at != self.board.green}
        return [player for player in self.state.players if player not in racing]

    @property
    def is_out_of_rounds(self) -> bool:
        return 0 < self.state.options.round_limit < self.state.round

    @property
    def is_free_to_move(self) -> bool:
        """The player in turn is held neither by a pending decision nor by half a transfer."""
        return not (self.state.pending or self.state.transfer)

    def number_of(self, player: str) -> int:
        return self.state.players.index(player) + 1

    def quadrant(self, number: int) -> Quadrant:
        return Quadrant(self.state, self.board, number)

    def quadrant_of(self, player: str) -> Quadrant:
        return self.quadrant(self.number_of(player))

    def players_from(self, player: str) -> list[str]:
        """Everyone, in turn order."""
        seat = self.state.players.index(player)
        return self.state.players[seat:] + self.state.players[:seat]

    def in_supply(self, kind: Kind) -> int:
        in_play = sum(obstacle.kind == kind for obstacle in self.state.objects)
        return self.board.stock(kind, len(self.state.players)) - in_play

    def piece(self, piece_id: int) -> Piece:
        for piece in self.state.pieces:
            if piece.id == piece_id:
                return piece
        raise Illegal(Rule.PIECE_OWN_ONLY, f"There is no piece {piece_id}.")

    def obstacle(self, object_id: str) -> Obstacle:
        for obstacle in self.state.objects:
            if obstacle.id == object_id:
                return obstacle
        raise Illegal(Rule.OBJECT_OWN_QUADRANT, f"No object on the board has the id {object_id}.")

    def described(self, obstacle: Obstacle) -> str:
        return f"the {noun(obstacle.kind)} on {obstacle.at} in {self.state.players[obstacle.quadrant - 1]}'s quadrant"


def name_of(piece: Piece) -> str:
    return f"{piece.player}'s piece {piece.id}"
