"""What Get to the Chopper!!! tells the bot `search`."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.chopper.actions import Heal, Melee, Move, Shoot
from tabletop_schemas.chopper.state import State

from ..board import Board
from ..position import Chopper, in_play
from . import MOVES_CONSIDERED, choose
from .chase import Chase
from .runners import Runner, none_gets_away

_BUDGET = 1000
_USUAL_MOVE, _USUAL_TOKENS, _USUAL_HEXES = 6, 5, 120
_WIDTH = 3
_ROUNDS_IN_AN_ENDING = 3
# Soldiers who are still about after this round are hiding. The plan would wait for them to run, until time ran out.
_LONGEST_RUN = 8
# With more Soldiers in play, playouts to the end are too long and too few to better the Predator's plan.
_MOST_SOLDIERS = 2
# Each Soldier that is left alive may yet shoot the Predator dead, or heal.
_RISK_FROM_EACH = 0.25
_PER_HEX_FROM_LEADER = 0.02
_RISK_AT_DEATHS_DOOR = 0.6


def budget(sight: Sight[State, Board]) -> int:
    """The cost of listing a figure's moves grows with the square of its allowance, and with the tokens on the way."""
    view, sheets = sight.view, sight.board.sheets.values()
    move = max(_USUAL_MOVE, *(sheet.move for sheet in sheets))
    healings = min(len(view.drops), max(soldier.wounds for soldier in view.figures[:-1]))
    ways = (1 + max(0, len(view.drops) + len(view.claymores) - _USUAL_TOKENS)) << max(0, healings - 1)
    # On a small board many routes run off the edge. Past three times its size, few do.
    room = min(max(len(sight.board.hexes), _USUAL_HEXES), 3 * _USUAL_HEXES)
    return _BUDGET * _USUAL_MOVE * _USUAL_MOVE * _USUAL_HEXES // (move * move * ways * ways * room)


def shortlist(sight: Sight[State, Board], choices: Choices, rng: Random) -> Iterator[Action]:
    table = Chopper(sight.view, sight.board)
    moves = islice(choices.of(Move), MOVES_CONSIDERED)
    if table.actor is not table.predator:
        yield choose(sight, choices, rng)
        yield from (*choices.of(Melee), *choices.of(Shoot))
        yield from sorted(moves, key=lambda move: table.board.to_evac.get(str(move.to), 0))[: _WIDTH - 1]
    elif heal := next(choices.of(Heal), None):
        # It costs nothing, and may win back a hex of this turn's move.
        yield heal
    elif table.state.round > _LONGEST_RUN:
        yield choose(sight, choices, rng)
    else:
        yield from Chase(table, moves).ranked()[: _WIDTH if _is_ending(table.state) else 1]


def evaluate(table: Chopper, sight: Sight[State, Board]) -> dict[str, float] | None:
    """The Predator's chance of stopping them all, once that is lost or the round is over: three, in an ending."""
    is_lost = not in_play(table.predator) or any(soldier.status == "aboard" for soldier in table.soldiers)
    if not is_lost and table.state.round < sight.view.round + (_ROUNDS_IN_AN_ENDING if _is_ending(sight.view) else 1):
        return None
    predator, prey = table.predator, table.enemies_of(table.predator)
    stopped = 0.0
    if not is_lost:
        leader = min(prey, key=lambda soldier: Runner.of(table, soldier))
        hurt = predator.wounds / table.fatal_wound(predator)
        stopped = none_gets_away(Runner.of(table, soldier) for soldier in prey)
        stopped *= 1 - _RISK_AT_DEATHS_DOOR * hurt * hurt
        stopped /= 1 + _PER_HEX_FROM_LEADER * table.distance(predator, leader) + _RISK_FROM_EACH * (len(prey) - 1)
    prospects = dict.fromkeys(table.state.players, 0.0) | {predator.player: stopped}
    for soldier in table.soldiers:
        own = 1.0 if soldier.status == "aboard" else (1 - stopped) * in_play(soldier)
        prospects[soldier.player] = max(prospects[soldier.player], own)
    return prospects


def _is_ending(state: State) -> bool:
    return sum(map(in_play, state.figures[:-1])) <= _MOST_SOLDIERS
