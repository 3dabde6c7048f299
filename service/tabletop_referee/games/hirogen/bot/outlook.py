"""How a bot judges a quadrant: the moves that its pieces still need, and what they stand to lose."""

from collections.abc import Iterable
from heapq import heappop, heappush

from tabletop_referee.toolkit import per_board
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle, Piece

from ..actions.effects import FLIPS_ON_BLUE, hunters_beside, shelter
from ..actions.movement import destinations
from ..board import Board
from ..position import Quadrant, Race

# How often an opponent takes the chance to move a red block onto a piece that is one, or two, squares from it.
_RED_NEXT_DOOR, _RED_NEARBY = 0.2, 0.08


class Outlook:
    def __init__(self, table: Race, quadrant: Quadrant) -> None:
        self.table, self.quadrant, self.board = table, quadrant, table.board
        self._clutter = frozenset(
            table.board.edge_names.get(obstacle.at, obstacle.at)
            for obstacle in quadrant.objects
            if obstacle.kind != Kind.RED
        )
        self.reds = self.objects_of(Kind.RED)
        self.moves_from = self._moves_with(self._clutter)
        self.from_start = self.moves_from[self.board.start]
        self.total = sum(map(self.needs, quadrant.pieces))

    def objects_of(self, kind: Kind) -> list[Obstacle]:
        return [obstacle for obstacle in self.quadrant.objects if obstacle.kind == kind]

    def needs(self, piece: Piece) -> int:
        """The moves that would get the piece out, if nobody interfered."""
        block = self.quadrant.blocks.get(piece.at)
        if block == Kind.BLUE:
            blue = next(blue for blue in self.objects_of(Kind.BLUE) if blue.at == piece.at)
            rides = (1 + self.moves_from[to] for to in destinations(self.table, self.quadrant, blue))
            return 1 + min([self.moves_from[piece.at], *rides])
        return self.moves_from[piece.at] + bool(piece.stun or block == Kind.BROWN)

    def holds(self, square: str) -> int:
        """How many pieces the block on a square keeps from stepping freely."""
        slowed = self.quadrant.blocks.get(square) in (Kind.BLUE, Kind.BROWN)
        return sum(bool(slowed or piece.stun) for piece in self.quadrant.pieces_on(square))

    def detour(self, spot: str) -> int:
        """The moves that an object on this square or edge adds to the pieces' ways, or would add."""
        moves_from = self._moves_with(self._clutter ^ {self.board.edge_names.get(spot, spot)})
        return abs(sum(moves_from[piece.at] - self.moves_from[piece.at] for piece in self.quadrant.pieces))

    def at_stake(self, square: str) -> int:
        """The moves that a piece on this square loses if it is sent back."""
        return max(0, self.from_start - self.moves_from[square])

    def hunter_risk(self, square: str) -> float:
        """The moves that a piece can expect to lose to Hirogen by ending the turn here."""
        quadrant = self.quadrant
        attacks = sum(not shelter(quadrant, square, hunter) for hunter in hunters_beside(quadrant, square))
        flips = attacks * (FLIPS_ON_BLUE if quadrant.blocks.get(square) == Kind.BLUE else 1)
        return (1 - 0.5**flips) * self.at_stake(square)

    def red_risk(self, square: str) -> float:
        if square not in self.board.plain or self.quadrant.blocks.get(square, Kind.RED) != Kind.RED:
            return 0
        around = self.board.around
        if any(red.at in around[square] for red in self.reds):
            return _RED_NEXT_DOOR * self.at_stake(square)
        in_reach = any(not around[red.at].keys().isdisjoint(around[square]) for red in self.reds)
        return _RED_NEARBY * self.at_stake(square) * in_reach

    def _moves_with(self, clutter: frozenset[str]) -> dict[str, int]:
        return _moves_to_green(self.board, clutter, self.table.state.options.wall_corners == "both-routes")


@per_board(128)
def _moves_to_green(board: Board, clutter: frozenset[str], one_route_will_do: bool) -> dict[str, int]:
    """The fewest moves from each square. Whatever is in the way costs one move more, to remove it."""
    walls_to_remove = min if one_route_will_do else sum
    walled = {square for spot in clutter if spot in board.edges for square in spot.split("/")}
    moves: dict[str, int] = {}
    queue = [(0, board.green)]
    while queue:
        cost, square = heappop(queue)
        if square in moves:
            continue
        moves[square] = cost
        for white in _hops_to(board, square, moves):
            heappush(queue, (cost, white))
        entering = cost + 1 + (square in clutter)
        for near, routes in board.around[square].items():
            if near not in moves:
                by_a_wall = square in walled or near in walled
                walls = walls_to_remove(len(clutter.intersection(route)) for route in routes) if by_a_wall else 0
                heappush(queue, (entering + walls, near))
    return moves


def _hops_to(board: Board, square: str, settled: dict[str, int]) -> Iterable[str]:
    if square in board.plain or square == board.green or (square != board.start and board.start in settled):
        return ()
    # Going by way of the first white square keeps this linear in the number of white squares.
    return board.whites if square == board.start else (board.start,)
