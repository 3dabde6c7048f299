"""The moves that a bot thinks worth weighing: those that bring its own pieces on, and those that set a rival back."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_referee import Action
from tabletop_referee.toolkit import distances
from tabletop_schemas.hirogen.actions import Hop, Move, Place, Remove, Step
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle, Piece

from ..actions.effects import hunters_beside
from ..actions.ground import occupied
from ..actions.movement import destinations
from ..actions.pieces import barred, held, step_cost
from ..actions.supply import misplaced
from .outlook import Outlook

_SLOWING = (Kind.BLUE, Kind.YELLOW)
# Weighing a removal takes a search of the quadrant, and a custom supply can put hundreds of objects there.
_REMOVALS_WEIGHED = 12


class Plan(NamedTuple):
    """An action, with the moves that it gains or takes from a rival, and the moves that it needs to do so."""

    action: Action
    worth: float
    moves: int = 1


def advances(own: Outlook) -> Iterator[Plan]:
    quadrant, player = own.quadrant, own.quadrant.owner
    for piece in quadrant.pieces:
        if not held(quadrant, piece):
            yield from _steps(own, piece)
    for obstacle in _nearest_removable(own):
        gain: float = own.holds(obstacle.at) + own.detour(obstacle.at)
        if obstacle.kind == Kind.HIROGEN:
            hunted = (piece.at for piece in quadrant.pieces if obstacle in hunters_beside(quadrant, piece.at))
            gain += sum(map(own.hunter_risk, hunted))
        yield Plan(Remove(player=player, object=obstacle.id), gain)
        if obstacle.kind == Kind.BLUE and (riders := len(quadrant.pieces_on(obstacle.at))):
            for to in destinations(own.table, quadrant, obstacle):
                gain = _burden(own, obstacle.at) - _burden(own, to)
                yield Plan(Move(player=player, object=obstacle.id, to=to), riders * gain)


def setbacks(rival: Outlook, player: str) -> Iterator[Plan]:
    table, quadrant = rival.table, rival.quadrant
    for red in rival.reds:
        yield from _red_raids(rival, red, player)
    for square in dict.fromkeys(piece.at for piece in quadrant.pieces):
        if square in table.board.plain and square not in quadrant.blocks:
            for kind in _SLOWING:
                if table.in_supply(kind):
                    yield Plan(Place(player=player, kind=kind, quadrant=quadrant.number, where=square), 1)
    for blue in rival.objects_of(Kind.BLUE):
        if riders := quadrant.pieces_on(blue.at):
            for to in destinations(table, quadrant, blue):
                # The owner can slide it back for one move, so only the first square of lost ground is sure.
                lost = min(1, rival.moves_from[to] + 1 - rival.needs(riders[0]))
                yield Plan(Move(player=player, object=blue.id, to=to), lost)


def barriers(rival: Outlook, player: str) -> Iterator[Plan]:
    """Objects put in the way of a rival's next step. Each needs a search, so they are kept for emergencies."""
    table, quadrant, board = rival.table, rival.quadrant, rival.board
    spots: dict[str, None] = {}
    for piece in quadrant.pieces:
        for to, routes in board.around[piece.at].items():
            if rival.moves_from[to] < rival.moves_from[piece.at]:
                spots |= dict.fromkeys([to, *(edge for route in routes for edge in route)])
    kinds = [kind for kind in Kind if kind != Kind.RED and table.in_supply(kind)]
    for spot in spots:
        for kind in kinds:
            if not misplaced(quadrant, kind, spot) and spot not in quadrant.blocks:
                yield Plan(Place(player=player, kind=kind, quadrant=quadrant.number, where=spot), rival.detour(spot))


def _nearest_removable(own: Outlook) -> list[Obstacle]:
    removable = [obstacle for obstacle in own.quadrant.objects if obstacle.kind != Kind.RED]
    if len(removable) > _REMOVALS_WEIGHED:
        steps = distances((piece.at for piece in own.quadrant.pieces), own.board.around.__getitem__)
        removable.sort(key=lambda obstacle: min(steps[square] for square in obstacle.at.split("/")))
    return removable[:_REMOVALS_WEIGHED]


def _burden(own: Outlook, square: str) -> float:
    """The moves that a piece which ends the turn on this square can expect still to need."""
    return own.moves_from[square] + own.hunter_risk(square) + own.red_risk(square)


def _steps(own: Outlook, piece: Piece) -> Iterator[Plan]:
    board, quadrant, moves_left = own.board, own.quadrant, own.table.state.moves_left
    now = own.needs(piece) + own.hunter_risk(piece.at) + own.red_risk(piece.at)
    can_hop = piece.at not in board.plain and not piece.hopped
    for square in board.whites if can_hop else [piece.at]:
        hop = Hop(player=piece.player, piece=piece.id, to=square) if square != piece.at else None
        for to in _steps_on(own, square, moves_left):
            action = hop or Step(player=piece.player, piece=piece.id, to=to)
            cost, slowed = step_cost(quadrant, square, to), quadrant.blocks.get(to) in _SLOWING
            # A hop must offer something that staying does not.
            worth = now - (0.01 if hop else 0)
            yield Plan(action, worth - _burden(own, to) - _toll(own, to), cost)
            if cost < moves_left and not slowed and to != board.green:
                for onward in _steps_on(own, to, 1):
                    yield Plan(action, worth - _burden(own, onward) - _toll(own, onward), 2)


def _toll(own: Outlook, square: str) -> bool:
    return own.quadrant.blocks.get(square, Kind.RED) != Kind.RED


def _steps_on(own: Outlook, square: str, moves_left: int) -> list[str]:
    """The legal steps from a square that give up no ground."""
    moves_from = own.moves_from
    ahead = (to for to in own.board.around[square] if moves_from[to] <= moves_from[square])
    return [to for to in ahead if not barred(own.quadrant, square, to, moves_left)]


def _red_raids(rival: Outlook, red: Obstacle, player: str) -> Iterator[Plan]:
    table, quadrant = rival.table, rival.quadrant
    for to in destinations(table, quadrant, red):
        move = Move(player=player, object=red.id, to=to)
        if victims := quadrant.pieces_on(to):
            yield Plan(move, len(victims) * rival.at_stake(to))
        elif table.state.moves_left > 1 and not table.is_duel:
            for piece in quadrant.pieces:
                at = piece.at
                is_open = at == red.at or (at in table.board.plain and not occupied(quadrant, Kind.RED, at))
                if is_open and at in table.board.around[to] and not quadrant.is_walled(to, at):
                    yield Plan(move, len(quadrant.pieces_on(at)) * rival.at_stake(at), 2)
