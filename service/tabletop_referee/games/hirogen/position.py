"""A holodeck race in play, and each of its quadrants."""

from tabletop_referee import BySeat, Event, Illegal, Table
from tabletop_referee.toolkit import CoreRules, Decision, Ending, explore
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Drawn, TurnBegan, Won
from tabletop_schemas.hirogen.state import Obstacle, Piece, State

from .board import WALLS, Board
from .rules import Rule

_NOUNS = {Kind.HIROGEN: "Hirogen", Kind.VERTICAL_WALL: "vertical wall", Kind.HORIZONTAL_WALL: "horizontal wall"}


def noun(kind: Kind) -> str:
    return _NOUNS.get(kind) or f"{kind} block"


class Quadrant:
    """An index of where the objects stand now. Take a new one after placing, moving or removing any."""

    def __init__(self, state: State, board: Board, number: int) -> None:
        self.board, self.number = board, number
        self.owner = state.players[number - 1]
        self.pieces = [piece for piece in state.pieces if piece.player == self.owner and piece.at != board.green]
        self.pieces.sort(key=lambda piece: piece.id)
        self.objects = [obstacle for obstacle in state.objects if obstacle.quadrant == number]
        self.blocks: dict[str, Kind] = {}
        self.hunters: dict[str, Obstacle] = {}
        self.walls: set[str] = set()
        for obstacle in self.objects:
            if obstacle.kind in WALLS:
                self.walls.add(board.edge_names[obstacle.at])
            elif obstacle.kind == Kind.HIROGEN:
                self.hunters[obstacle.at] = obstacle
            else:
                self.blocks[obstacle.at] = obstacle.kind
        self._beside_walls = {square for wall in self.walls for square in wall.split("/")}
        self._routes_needed = any if state.options.wall_corners == "both-routes" else all
        self._regions: dict[str, tuple[str, ...]] = {}

    def pieces_on(self, square: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.at == square]

    def is_walled(self, square: str, neighbour: str) -> bool:
        if square not in self._beside_walls and neighbour not in self._beside_walls:
            return False
        return not self._routes_needed(map(self.walls.isdisjoint, self.board.around[square][neighbour]))

    def is_diagonal(self, square: str, neighbour: str) -> bool:
        return neighbour not in self.board.beside[square]

    def plain_around(self, square: str) -> list[str]:
        """The plain neighbours that no wall parts from the square."""
        plain = self.board.plain_around[square]
        if square not in self._beside_walls and self._beside_walls.isdisjoint(plain):
            return plain
        return [to for to in plain if not self.is_walled(square, to)]

    def region_of(self, square: str) -> tuple[str, ...]:
        """The plain squares that walls do not cut off from this one, in square order. One search serves them all."""
        if square not in self._regions:
            reached = explore(square, self.plain_around)
            region = tuple(plain for plain in self.board.plain if plain in reached)
            self._regions |= dict.fromkeys(region, region)
        return self._regions[square]


MOVES_A_TURN = 2


class Race(Table[State, Board]):
    core_rules = CoreRules(
        Rule.SETUP_PLAYERS,
        Rule.TURN_ORDER,
        Rule.WIN_IMMEDIATE,
        Rule.WIN_RESIGN,
        Rule.TURN_PENDING,
        Rule.WIN_ROUND_LIMIT,
    )
    turns = BySeat()

    def begin_turn(self) -> None:
        self.state.moves_left, self.state.transfer = MOVES_A_TURN, None

    def turn_began(self) -> Event:
        return TurnBegan(rule=Rule.TURN_END, player=self.state.turn, round=self.state.round)

    @property
    def decision(self) -> Decision | None:
        return Decision([self.state.pending.player], "decide", "decide on a teleport") if self.state.pending else None

    @property
    def result(self) -> Ending | None:
        racing = {piece.player for piece in self.state.pieces if piece.at != self.board.green}
        out = [piece.player for piece in self.state.pieces if piece.player not in racing]
        if out:
            return Ending(Rule.WIN_ALL_HOME, out, "Every piece is out.")
        if self.is_out_of_rounds and self.rules_version >= 2:
            steps = {player: self.steps_left(player) for player in self.playing}
            nearest = [player for player, left in steps.items() if left == min(steps.values())]
            reason = f"Round {self.last_round} was the last, and one who has the fewest steps left alone wins."
            ranks = {player: (left,) for player, left in steps.items()}
            return Ending(Rule.WIN_ROUND_LIMIT, nearest if len(nearest) == 1 else [], reason, ranks)
        return None

    def steps_left(self, player: str) -> int:
        """How far the player's pieces are from green, in an empty quadrant."""
        return sum(self.board.steps_to_green[piece.at] for piece in self.state.pieces if piece.player == player)

    @property
    def is_duel(self) -> bool:
        """Whether only two are left, who may hinder each other with just the first move of a turn."""
        return self.rules_version >= 2 and len(self.playing) == 2

    @property
    def may_hinder(self) -> bool:
        """Whether the next move may be made in an opponent's quadrant."""
        return self.state.moves_left == MOVES_A_TURN or not self.is_duel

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
