"""A holodeck race in play."""

from tabletop_referee import Event, Illegal
from tabletop_referee.toolkit import CoreRules, Decision, Ending, Position
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Drawn, Won
from tabletop_schemas.hirogen.state import Obstacle, Piece, State

from .board import Board
from .quadrant import Quadrant, noun
from .rules import Rule

MOVES_A_TURN = 2


class Race(Position[State, Board]):
    core_rules = CoreRules(
        Rule.SETUP_PLAYERS,
        Rule.TURN_ORDER,
        Rule.WIN_IMMEDIATE,
        Rule.WIN_RESIGN,
        Rule.TURN_PENDING,
        Rule.WIN_ROUND_LIMIT,
    )

    @property
    def in_turn(self) -> list[str]:
        return [self.state.turn]

    @property
    def decision(self) -> Decision | None:
        return Decision([self.state.pending.player], "decide", "decide on a teleport") if self.state.pending else None

    @property
    def result(self) -> Ending | None:
        racing = {piece.player for piece in self.state.pieces if piece.at != self.board.green}
        out = [piece.player for piece in self.state.pieces if piece.player not in racing]
        return Ending(Rule.WIN_ALL_HOME, out, "Every piece is out.") if out else None

    def announcement(self, ending: Ending, text: str) -> Event:
        if not self.winners:
            return Drawn(rule=ending.rule, text=text, round=self.last_round)
        return Won(rule=ending.rule, text=text, player=self.winners[0])

    def number_of(self, player: str) -> int:
        return self.state.players.index(player) + 1

    def quadrant(self, number: int) -> Quadrant:
        return Quadrant(self.state, self.board, number)

    def quadrant_of(self, player: str) -> Quadrant:
        return self.quadrant(self.number_of(player))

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
