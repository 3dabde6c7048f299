"""What the holodeck race tells the bot `search`."""

from collections.abc import Iterator
from itertools import chain
from math import fsum
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.hirogen.actions import Move, Pass, Place
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import State

from ..actions.movement import destinations
from ..actions.supply import misplaced
from ..board import Board
from ..position import MOVES_A_TURN, Race
from . import choose
from .outlook import Outlook
from .plans import Plan, advances, barriers, setbacks

_BUDGET = 1800
_USUAL_SIZE = 49 * 4
_WIDTH = 3
# A player who needs one move more than another is taken to be this much less likely to finish first.
_PER_MOVE = 0.75
_SPITE = 1.0
_EMERGENCY = 10
_ROUNDS = 1


def budget(sight: Sight[State, Board]) -> int:
    """Judging a position takes a search of every quadrant, and more for each object."""
    view = sight.view
    size = len(sight.board.around) * max(len(view.players), len(view.objects) // 8, len(view.pieces) // 3)
    return _BUDGET * _USUAL_SIZE // max(size, _USUAL_SIZE)


def shortlist(sight: Sight[State, Board], choices: Choices, rng: Random) -> Iterator[Action]:
    """The best few advances and the best few setbacks, led by the best of all."""
    table = Race(sight.view, sight.board)
    if table.state.transfer or table.state.pending:
        yield choose(sight, choices, rng)
        return
    own, *rivals = _outlooks(table)
    player = own.quadrant.owner
    onward = _best_first([(plan.worth / plan.moves, plan.action) for plan in advances(own)], rng)
    must_hinder = own.total > table.state.moves_left and table.may_hinder
    hostile = _best_first(list(_rated_setbacks(table, player, rivals)), rng) if must_hinder else []
    rated = sorted([*onward[:_WIDTH], *hostile[:_WIDTH]], key=lambda each: -each[0])
    yield from [action for _, action in rated] or [Pass(player=player)]
    leader = min(rivals, key=lambda rival: rival.total)
    if table.may_hinder:
        yield from [plan.action for plan in sorted(_ambushes(leader, player), key=lambda plan: -plan.worth)[:1]]


def evaluate(table: Race, sight: Sight[State, Board]) -> dict[str, float] | None:
    """Each player's odds, by the moves that they still need, once the turn has come round again."""
    state, view = table.state, sight.view
    if state.pending or (state.round, table.number_of(state.turn)) < (view.round + _ROUNDS, table.number_of(view.turn)):
        return None
    outlooks = _outlooks(table)
    odds = dict(zip((each.quadrant.owner for each in outlooks), _shares(outlooks), strict=True))
    return {player: odds.get(player, 0) for player in state.players}


def _outlooks(table: Race) -> list[Outlook]:
    """From the player in turn, round the table."""
    playing = table.playing
    return [Outlook(table, table.quadrant_of(each)) for each in table.players_from(table.state.turn) if each in playing]


def _shares(outlooks: list[Outlook]) -> list[float]:
    """Each one's chance of being the first of them out, if they move in this order."""
    times = [each.total + MOVES_A_TURN * wait / len(outlooks) for wait, each in enumerate(outlooks)]
    odds = [_fading(time - min(times)) for time in times]
    return [each / fsum(odds) for each in odds]


def _fading(moves: float) -> float:
    """Close to `_PER_MOVE ** moves`, by arithmetic that every machine rounds alike."""
    root = 1 / (1 + moves * (1 / _PER_MOVE - 1) / 8)
    for _ in range(3):
        root *= root
    return root


def _rated_setbacks(table: Race, player: str, rivals: list[Outlook]) -> Iterator[tuple[float, Action]]:
    for rival, share in zip(rivals, _shares(rivals), strict=True):
        is_emergency = rival is rivals[0] and rival.total <= MOVES_A_TURN
        for plan in chain(setbacks(rival, player), barriers(rival, player) if is_emergency else ()):
            if plan.worth > 0:
                yield _SPITE * share * plan.worth / plan.moves + _EMERGENCY * is_emergency, plan.action


def _ambushes(rival: Outlook, player: str) -> Iterator[Plan]:
    """A Hirogen put beside a piece, which must then get away or risk all the ground that it has gained."""
    table, quadrant = rival.table, rival.quadrant
    spots = {
        spot: rival.at_stake(piece.at) * (1 + rival.holds(piece.at)) - rival.moves_from[spot] / 10
        for piece in quadrant.pieces
        for spot in table.board.beside[piece.at]
        if rival.at_stake(piece.at) and not misplaced(quadrant, Kind.HIROGEN, spot)
    }
    if table.in_supply(Kind.HIROGEN):
        for spot, worth in spots.items():
            yield Plan(Place(player=player, kind=Kind.HIROGEN, quadrant=quadrant.number, where=spot), worth)
    for hunter in rival.objects_of(Kind.HIROGEN)[:1]:
        for to in filter(spots.__contains__, destinations(table, quadrant, hunter)):
            yield Plan(Move(player=player, object=hunter.id, to=to), spots[to])


def _best_first(rated: list[tuple[float, Action]], rng: Random) -> list[tuple[float, Action]]:
    """Each action once, with ties broken by lot."""
    rng.shuffle(rated)
    distinct: list[tuple[float, Action]] = []
    for rate, action in sorted(rated, key=lambda each: -round(each[0] * 1e6)):
        if len(distinct) < _WIDTH and all(action != other for _, other in distinct):
            distinct.append((rate, action))
    return distinct
