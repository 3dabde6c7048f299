"""Moving an object within its quadrant: red's one step, blue's slide, and the free move of yellow and Hirogen."""

from collections.abc import Iterator
from itertools import pairwise

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import Listing, counted, explore, path_to
from tabletop_schemas.hirogen.actions import Move
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Carried, Moved
from tabletop_schemas.hirogen.state import Obstacle, Piece

from ..position import Quadrant, Race, name_of, noun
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


def check_move(game: Race, move: Move) -> Move:
    require_free_move(game, move)
    obstacle = game.obstacle(move.object)
    kind, quadrant = obstacle.kind, game.quadrant(obstacle.quadrant)
    if refusal := out_of_reach(game, obstacle.quadrant):
        raise refusal
    if kind in _FIXED_BY:
        raise Illegal(_FIXED_BY[kind], f"A {noun(kind)} can be placed and removed, but never moved.")
    to = move.path[-1] if move.path else move.to
    if to is None:
        raise Illegal(_MOVED_BY[kind], f"Say where the {noun(kind)} goes, with `to` or `path`.")
    if move.to not in (None, to):
        raise Illegal(_MOVED_BY[kind], f"The path ends on {to}, not on {move.to}.")
    if to == obstacle.at:
        rule = Rule.BLUE_PATH if kind == Kind.BLUE else _MOVED_BY[kind]
        raise Illegal(rule, f"The {noun(kind)} starts on {to}, and must end on another square.")
    if refusal := off_plain(quadrant, kind, to, Rule.OBJECT_PLAIN_ONLY_MOVES) or occupied(quadrant, kind, to):
        raise refusal
    if move.path:
        _check_path(game, quadrant, obstacle, move.path)
    path = move.path or _find_path(game, quadrant, obstacle, to)
    return Move(player=move.player, object=obstacle.id, to=to, path=path)


def apply_move(game: Race, move: Move) -> None:
    obstacle = game.obstacle(move.object)
    kind, from_, to = obstacle.kind, obstacle.at, move.path[-1]
    quadrant = game.quadrant(obstacle.quadrant)
    left_behind, reached = quadrant.pieces_on(from_), quadrant.pieces_on(to)
    if game.is_watched:
        game.tell(
            Moved(
                rule=_MOVED_BY[kind],
                text=f"{move.player} moves {game.described(obstacle)} to {to}.",
                player=move.player,
                object=obstacle.id,
                kind=kind,
                quadrant=obstacle.quadrant,
                from_=from_,
                to=to,
                path=list(move.path),
            )
        )
    obstacle.at = to
    for piece in left_behind:
        if kind == Kind.BLUE:
            _carry(game, piece, to)
        else:
            part(game, piece, kind)
    for piece in reached:
        if kind == Kind.RED:
            send_back(game, piece, Rule.RED_SENDS_TO_START)
        else:
            meet(game, piece, kind)
    spend(game)


def legal_moves(game: Race, player: str) -> Listing[Move]:
    def of_object(quadrant: Quadrant, obstacle: Obstacle) -> Iterator[Move]:
        for to in destinations(game, quadrant, obstacle):
            yield Move(player=player, object=obstacle.id, to=to)

    def in_quadrant(owner: str) -> Listing[Move]:
        quadrant = game.quadrant_of(owner)
        if not out_of_reach(game, quadrant.number):
            yield from (of_object(quadrant, each) for each in quadrant.objects if each.kind in _MOVED_BY)

    return map(in_quadrant, () if game.state.transfer else game.state.players)


def destinations(game: Race, quadrant: Quadrant, obstacle: Obstacle) -> list[str]:
    """Where a movable object can stop."""
    limit = _range(game, obstacle.kind)
    within_reach = _explore(quadrant, obstacle, limit) if limit else quadrant.region_of(obstacle.at)
    return [to for to in within_reach if to != obstacle.at and not occupied(quadrant, obstacle.kind, to)]


MOVE = ActionRule(Move, apply_move, check=check_move, legal=legal_moves)


def _range(game: Race, kind: Kind) -> int | None:
    if kind == Kind.BLUE:
        return _SLIDE
    return 1 if kind == Kind.RED or game.state.options.free_move_range == "one-step" else None


def _explore(quadrant: Quadrant, obstacle: Obstacle, limit: int | None) -> dict[str, str]:
    def slides(square: str) -> list[str]:
        return [to for to in quadrant.board.beside[square] if not _stopped(quadrant, Kind.BLUE, square, to)]

    return explore(obstacle.at, slides if obstacle.kind == Kind.BLUE else quadrant.plain_around, limit)


def _stopped(quadrant: Quadrant, kind: Kind, square: str, to: str) -> Illegal | None:
    """Why an object on its way cannot go on from a square to its neighbour. Only blue cannot pass over things."""
    refusal = off_plain(quadrant, kind, to, Rule.OBJECT_PLAIN_ONLY_MOVES) or wall_between(quadrant, square, to)
    if refusal or kind != Kind.BLUE:
        return refusal
    if block := quadrant.blocks.get(to):
        return Illegal(Rule.BLUE_SLIDE, f"A blue block cannot slide through the {noun(block)} on {to}.")
    return occupied(quadrant, kind, to)


def _check_path(game: Race, quadrant: Quadrant, obstacle: Obstacle, path: list[str]) -> None:
    kind, squares = obstacle.kind, [obstacle.at, *path]
    if (limit := _range(game, kind)) and len(path) > limit:
        raise Illegal(_MOVED_BY[kind], f"A {noun(kind)} moves at most {counted(limit, 'square')}, not {len(path)}.")
    if kind == Kind.BLUE and len(set(squares)) < len(squares):
        raise Illegal(Rule.BLUE_PATH, "A blue block cannot slide back onto a square that it has just left.")
    for square, to in pairwise(squares):
        if to not in game.board.around[square]:
            raise Illegal(_MOVED_BY[kind], f"The path jumps from {square} to {to}, which is not next to it.")
        if kind == Kind.BLUE and quadrant.is_diagonal(square, to):
            raise Illegal(Rule.BLUE_SLIDE, f"A blue block cannot slide diagonally from {square} to {to}.")
        if refusal := _stopped(quadrant, kind, square, to):
            raise refusal


def _find_path(game: Race, quadrant: Quadrant, obstacle: Obstacle, to: str) -> list[str]:
    limit = _range(game, obstacle.kind)
    came_from = _explore(quadrant, obstacle, limit)
    if to in came_from:
        return path_to(to, came_from)

    # Whatever stops the most direct way is the reason that a player would look for.
    neighbours = game.board.beside if obstacle.kind == Kind.BLUE else game.board.around
    on_plain = explore(obstacle.at, lambda square: filter(game.board.plain.__contains__, neighbours[square]))
    direct = on_plain if to in on_plain else explore(obstacle.at, game.board.around.__getitem__)
    if limit is None and to in on_plain:
        raise Illegal(Rule.WALL_STOPS_MOVEMENT, f"Walls close every way over plain squares from {obstacle.at} to {to}.")
    path = path_to(to, direct)
    _check_path(game, quadrant, obstacle, path)
    return path


def _carry(game: Race, piece: Piece, to: str) -> None:
    from_, piece.at = piece.at, to
    text = f"{name_of(piece)} is carried from {from_} to {to}."
    game.tell(
        Carried(rule=Rule.BLUE_CARRIES_PIECES, text=text, player=piece.player, piece=piece.id, from_=from_, to=to)
    )
