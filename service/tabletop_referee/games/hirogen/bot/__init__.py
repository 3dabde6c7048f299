"""A player of the holodeck race."""

from collections.abc import Iterator
from itertools import chain
from math import exp, log
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.hirogen.actions import STAY, Decide, Pass, Place
from tabletop_schemas.hirogen.state import State

from ..board import Board
from ..position import MOVES_A_TURN, Race
from .outlook import Outlook
from .plans import advances, barriers, setbacks

# A rival who needs this many moves fewer than another is taken to be e times as likely to finish first.
_SPREAD = 2.0
# Stopping a win that is one turn away comes before any move but one's own win.
_EMERGENCY = 10


def choose(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    table = Race(sight.view, sight.board)
    player = table.to_act[0]
    if table.state.transfer:
        return rng.choice(list(choices.of(Place)))
    own = Outlook(table, table.quadrant_of(player))
    if table.state.pending:
        return max(choices.of(Decide), key=lambda decide: _teleport_gain(own, decide))

    rated = [(plan.worth / plan.moves, plan.action) for plan in advances(own)]
    if own.total > table.state.moves_left and table.may_hinder:
        rated += _rate_setbacks(table, player)
    best = max((rate for rate, _ in rated), default=0)
    return rng.choice([action for rate, action in rated if rate > best - 1e-9] or [Pass(player=player)])


def _teleport_gain(own: Outlook, decide: Decide) -> float:
    at = own.table.piece(decide.piece or 0).at
    to = at if decide.answer == STAY else decide.answer
    return own.moves_from[at] + own.hunter_risk(at) - own.moves_from[to] - own.hunter_risk(to)


def _rate_setbacks(table: Race, player: str) -> Iterator[tuple[float, Action]]:
    """A setback is worth what it adds to the time until the first rival is out, so it counts most on the leader."""
    rivals = [
        Outlook(table, table.quadrant_of(rival)) for rival in table.players_from(player)[1:] if rival in table.playing
    ]
    times = [rival.total + MOVES_A_TURN * wait / len(table.state.players) for wait, rival in enumerate(rivals)]
    odds = [exp((min(times) - time) / _SPREAD) for time in times]
    for rival, own_odds in zip(rivals, odds, strict=True):
        share = own_odds / sum(odds)
        is_emergency = rival is rivals[0] and rival.total <= MOVES_A_TURN
        for plan in chain(setbacks(rival, player), barriers(rival, player) if is_emergency else ()):
            if plan.worth <= 0:
                continue
            delay = -_SPREAD * log(1 - share + share * exp(-plan.worth / _SPREAD))
            yield delay / plan.moves + _EMERGENCY * is_emergency, plan.action
