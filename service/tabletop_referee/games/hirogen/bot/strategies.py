"""Cheap strategies, kept to show what they are worth."""

from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.hirogen.actions import Move, Pass, Place
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import State

from ..board import Board
from ..position import Race
from .outlook import Outlook
from .plans import advances, barriers, setbacks


def runner(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action | None:
    """Brings its own pieces on, and leaves all the hindering to others."""
    table = Race(sight.view, sight.board)
    if table.state.pending:
        return None
    plans = list(advances(Outlook(table, table.quadrant_of(table.state.turn))))
    rng.shuffle(plans)
    return max(plans, key=lambda plan: plan.worth / plan.moves).action if plans else Pass(player=table.state.turn)


def spoiler(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action | None:
    """Hinders the leader whenever it can, and runs with the moves that are left."""
    table = Race(sight.view, sight.board)
    if table.state.pending or not table.may_hinder:
        return runner(sight, choices, rng)
    leader, player = Outlook(table, table.quadrant_of(_leader(table))), table.state.turn
    plans = [plan for plan in (*setbacks(leader, player), *barriers(leader, player)) if plan.worth > 0]
    return max(plans, key=lambda plan: plan.worth / plan.moves).action if plans else runner(sight, choices, rng)


def staller(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action | None:
    """Puts blue on the leader's foremost piece and slides it back. It never moves a piece of its own."""
    table = Race(sight.view, sight.board)
    if table.state.pending:
        return None
    quadrant, to_go = table.quadrant_of(_leader(table)), table.board.steps_to_green
    at = min((piece.at for piece in quadrant.pieces), key=to_go.__getitem__)
    under = [each.id for each in quadrant.objects if (each.kind, each.at) == (Kind.BLUE, at)]
    slides = [move for move in choices.of(Move) if move.object in under] if under else []
    trap = Place(player=table.state.turn, kind=Kind.BLUE, quadrant=quadrant.number, where=at)
    slide = max(slides, key=lambda move: to_go[str(move.to)], default=None)
    return slide or (trap if trap in choices.of(Place) else Pass(player=table.state.turn))


def _leader(table: Race) -> str:
    return min((player for player in table.playing if player != table.state.turn), key=table.steps_left)


STRATEGIES = {"runner": runner, "spoiler": spoiler, "staller": staller}
