"""Moving an object within its quadrant: red's one step, blue's slide, and the free move of yellow and Hirogen."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import Listing, counted, explore, route_of, shortest_path
from tabletop_schemas.hirogen.actions import Move
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Carried, Moved
from tabletop_schemas.hirogen.state import Obstacle, Piece

from ..position import Quadrant, Race, noun
from ..rules import Rule
from .ground import meet, occupied, off_plain, part, send_back, wall_between
from .turn import out_of_reach, require_free_move, spend

_SLIDE = 3
_MOVED_BY = {
    Kind.RED: Rule.RED_ONE_STEP,
    Kind.BLUE: Rule.BLUE_SLIDE,
    Kind.YELLOW: Rule.OBJECT_FREE_MOVE,
    Kind.HIROGEN: Rule.OBJECT_FREE_MOVE,
}
_FIXED_BY = {
    Kind.BLACK: Rule.BLACK_FIXED,
    Kind.BROWN: Rule.BROWN_FIXED,
    Kind.VERTICAL_WALL: Rule.WALL_FIXED,
    Kind.HORIZONTAL_WALL: Rule.WALL_FIXED,
}


def check_move(table: Race, move: Move) -> Move:
    require_free_move(table, move)
    obstacle = table.obstacle(move.object)
    kind, quadrant = obstacle.kind, table.quadrant(obstacle.quadrant)
    if refusal := out_of_reach(table, obstacle.quadrant):
        raise refusal
    if kind in _FIXED_BY:
        raise Illegal(_FIXED_BY[kind], f"A {noun(kind)} can be placed and removed, but never moved.")
    _check_goal(quadrant, obstacle, move.path[-1] if move.path else move.to)
    check, find = partial(_check_path, table, quadrant, obstacle), partial(_find_path, table, quadrant, obstacle)
    to, path = route_of(move, obstacle.at, _MOVED_BY[kind], check=check, find=find)
    return Move(player=move.player, object=obstacle.id, to=to, path=path)


def legal_moves(table: Race, player: str) -> Listing[Move]:
    def of_object(quadrant: Quadrant, obstacle: Obstacle) -> Iterator[Move]:
        for to in destinations(table, quadrant, obstacle):
            yield Move(player=player, object=obstacle.id, to=to)

    def in_quadrant(owner: str) -> Listing[Move]:
        quadrant = table.quadrant_of(owner)
        if not out_of_reach(table, quadrant.number):
            yield from (of_object(quadrant, each) for each in quadrant.objects if each.kind in _MOVED_BY)

    return map(in_quadrant, () if table.state.transfer else table.state.players)


@action(Move, check=check_move, legal=legal_moves)
def move_object(table: Race, move: Move) -> None:
    obstacle = table.obstacle(move.object)
    kind, from_, to = obstacle.kind, obstacle.at, move.path[-1]
    quadrant = table.quadrant(obstacle.quadrant)
    left_behind, reached = quadrant.pieces_on(from_), quadrant.pieces_on(to)
    moved = partial(Moved, rule=_MOVED_BY[kind], player=move.player, object=obstacle.id, kind=kind)
    table.tell(moved(quadrant=obstacle.quadrant, from_=from_, to=to, path=list(move.path)))
    obstacle.at = to
    for piece in left_behind:
        if kind == Kind.BLUE:
            _carry(table, piece, to)
        else:
            part(table, piece, kind)
    for piece in reached:
        if kind == Kind.RED:
            send_back(table, piece, Rule.RED_SENDS_TO_START)
        else:
            meet(table, piece, kind)
    spend(table)


def destinations(table: Race, quadrant: Quadrant, obstacle: Obstacle) -> list[str]:
    """Where a movable object can stop."""
    kind, at, limit = obstacle.kind, obstacle.at, _range(table, obstacle.kind)
    within_reach = explore(at, _steps(quadrant, kind), limit) if limit else quadrant.region_of(at)
    return [to for to in within_reach if to != at and not occupied(quadrant, kind, to)]


def _range(table: Race, kind: Kind) -> int | None:
    if kind == Kind.BLUE:
        return _SLIDE
    return 1 if kind == Kind.RED or table.state.options.free_move_range == "one-step" else None


def _steps(quadrant: Quadrant, kind: Kind) -> Callable[[str], list[str]]:
    def slides(square: str) -> list[str]:
        return [to for to in quadrant.board.beside[square] if not _stopped(quadrant, Kind.BLUE, square, to)]

    return slides if kind == Kind.BLUE else quadrant.plain_around


def _check_goal(quadrant: Quadrant, obstacle: Obstacle, to: str | None) -> None:
    kind = obstacle.kind
    if to is None:
        raise Illegal(_MOVED_BY[kind], f"Say where the {noun(kind)} goes, with `to` or `path`.")
    if to == obstacle.at:
        rule = Rule.BLUE_PATH if kind == Kind.BLUE else _MOVED_BY[kind]
        raise Illegal(rule, f"The {noun(kind)} starts on {to}, and must end on another square.")
    if refusal := off_plain(quadrant, kind, to, Rule.OBJECT_PLAIN_ONLY_MOVES) or occupied(quadrant, kind, to):
        raise refusal


def _stopped(quadrant: Quadrant, kind: Kind, square: str, to: str) -> Illegal | None:
    """Why an object on its way cannot go on from a square to its neighbour. Only blue cannot pass over things."""
    refusal = off_plain(quadrant, kind, to, Rule.OBJECT_PLAIN_ONLY_MOVES) or wall_between(quadrant, square, to)
    if refusal or kind != Kind.BLUE:
        return refusal
    if block := quadrant.blocks.get(to):
        return Illegal(Rule.BLUE_SLIDE, f"A blue block cannot slide through the {noun(block)} on {to}.")
    return occupied(quadrant, kind, to)


def _check_path(table: Race, quadrant: Quadrant, obstacle: Obstacle, path: list[str]) -> None:
    kind, squares = obstacle.kind, [obstacle.at, *path]
    if (limit := _range(table, kind)) and len(path) > limit:
        raise Illegal(_MOVED_BY[kind], f"A {noun(kind)} moves at most {counted(limit, 'square')}, not {len(path)}.")
    if kind == Kind.BLUE and len(set(squares)) < len(squares):
        raise Illegal(Rule.BLUE_PATH, "A blue block cannot slide back onto a square that it has just left.")
    for square, to in pairwise(squares):
        if to not in table.board.around[square]:
            raise Illegal(_MOVED_BY[kind], f"The path jumps from {square} to {to}, which is not next to it.")
        if kind == Kind.BLUE and quadrant.is_diagonal(square, to):
            raise Illegal(Rule.BLUE_SLIDE, f"A blue block cannot slide diagonally from {square} to {to}.")
        if refusal := _stopped(quadrant, kind, square, to):
            raise refusal


def _find_path(table: Race, quadrant: Quadrant, obstacle: Obstacle, to: str) -> list[str]:
    board, start, limit = table.board, obstacle.at, _range(table, obstacle.kind)
    if path := shortest_path(start, to, _steps(quadrant, obstacle.kind), limit):
        return path

    # Whatever stops the most direct way is the reason that a player would look for.
    neighbours = board.beside if obstacle.kind == Kind.BLUE else board.around
    on_plain = shortest_path(start, to, lambda square: filter(board.plain.__contains__, neighbours[square]))
    if on_plain and limit is None:
        raise Illegal(Rule.WALL_STOPS_MOVEMENT, f"Walls close every way over plain squares from {start} to {to}.")
    direct = on_plain or shortest_path(start, to, board.around.__getitem__) or []
    _check_path(table, quadrant, obstacle, direct)
    return direct


def _carry(table: Race, piece: Piece, to: str) -> None:
    from_, piece.at = piece.at, to
    table.tell(Carried(rule=Rule.BLUE_CARRIES_PIECES, player=piece.player, piece=piece.id, from_=from_, to=to))
