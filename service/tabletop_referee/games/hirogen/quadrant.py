"""One quadrant, square by square."""

from tabletop_referee.toolkit import explore
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle, Piece, State

from .board import WALLS, Board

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
        self._routes_needed = any if state.options.wall_corners == "both-routes" else all
        self._regions: dict[str, tuple[str, ...]] = {}

    def pieces_on(self, square: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.at == square]

    def is_walled(self, square: str, neighbour: str) -> bool:
        if not self.walls:
            return False
        return not self._routes_needed(map(self.walls.isdisjoint, self.board.around[square][neighbour]))

    def is_diagonal(self, square: str, neighbour: str) -> bool:
        return neighbour not in self.board.beside[square]

    def plain_around(self, square: str) -> list[str]:
        """The plain neighbours that no wall parts from the square."""
        return [to for to in self.board.around[square] if to in self.board.plain and not self.is_walled(square, to)]

    def region_of(self, square: str) -> tuple[str, ...]:
        """The plain squares that walls do not cut off from this one, in square order. One search serves them all."""
        if square not in self._regions:
            reached = explore(square, self.plain_around)
            region = tuple(plain for plain in self.board.plain if plain in reached)
            self._regions |= dict.fromkeys(region, region)
        return self._regions[square]
