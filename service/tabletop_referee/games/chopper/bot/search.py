"""What Get to the Chopper!!! tells the bot `search`."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.chopper.actions import EndTurn, Heal, Melee, Move, Shoot
from tabletop_schemas.chopper.state import Figure, State

from ..actions.specials import CLIMBS_ON
from ..board import Board
from ..position import Chopper, hex_of, in_play
from . import MOVES_CONSIDERED, choose
from .predator import Hunt, hunt

_BUDGET = 1000
_USUAL_MOVE, _USUAL_TOKENS = 6, 5
_ROUNDS_AHEAD = 3
# With more Soldiers in play, playouts are too long and too few to better the plan.
_MOST_SOLDIERS = 2
_ATTACKS_A_TURN = 2
_HIT = 0.72
_FALL = (CLIMBS_ON - 1) / 6
_TURNS_FORESEEN = 7
# What a wound is worth to the Predator on the Soldier that would board first, and on each that would come later.
_URGENCY = (40.0, 26.0, 20.0, 16.0)
# Each Soldier that is left alive may yet shoot the Predator dead, or heal.
_RISK_FROM_EACH = 0.25
_PER_HEX_FROM_LEADER = 0.02
_RISK_AT_DEATHS_DOOR = 0.6


class Runner(NamedTuple):
    """A Soldier, with the map left out."""

    turns: int
    """Until it tries the rope, if it is not hit again."""
    wounds_left: int
    to_go: int
    move: int
    tough: bool

    @classmethod
    def at(cls, to_go: int, wounds_left: int, move: int, tough: bool) -> "Runner":
        return cls(-(-to_go // max(move, 1)), wounds_left, to_go, move, tough)


def budget(sight: Sight[State, Board]) -> int:
    """The cost of listing a figure's moves grows with the square of its allowance, and with the tokens on the way."""
    view, sheets = sight.view, sight.board.sheets.values()
    if sum(map(in_play, view.figures[:-1])) > _MOST_SOLDIERS:
        return 0
    move = max(_USUAL_MOVE, *(sheet.move for sheet in sheets))
    healings = min(len(view.drops), max(soldier.wounds for soldier in view.figures[:-1]))
    ways = (1 + max(0, len(view.drops) + len(view.claymores) - _USUAL_TOKENS)) << max(0, healings - 1)
    return _BUDGET * _USUAL_MOVE * _USUAL_MOVE // (move * move * ways * ways)


def shortlist(sight: Sight[State, Board], choices: Choices, rng: Random) -> Iterator[Action]:
    game = Chopper(sight.view, sight.board)
    moves = _Moves(choices)
    if game.actor is not game.predator:
        yield choose(sight, choices, rng)
        yield from (*choices.of(Melee), *choices.of(Shoot))
        yield from sorted(moves.all, key=lambda move: game.board.to_evac.get(str(move.to), 0))[:2]
        return
    prey = sorted(game.enemies_of(game.predator), key=lambda soldier: _runner(game, soldier))
    plan = Hunt(game, {soldier.id: worth for soldier, worth in zip(prey, _URGENCY, strict=False)})
    yield hunt(plan, moves.best) or next(choices.of(Heal), None) or next(choices.of(EndTurn))
    yield from (*choices.of(Melee), *choices.of(Shoot))
    for soldier in prey:
        if pounces := [move for move in moves.all if move.to == soldier.at]:
            yield max(pounces, key=plan.score)


class _Moves:
    """A figure's moves, listed once and only if they are wanted."""

    def __init__(self, choices: Choices) -> None:
        self._unread, self._read = islice(choices.of(Move), MOVES_CONSIDERED), list[Move]()

    @property
    def all(self) -> list[Move]:
        self._read += self._unread
        return self._read

    def best(self, score: Callable[[Move], float]) -> Move | None:
        return max(self.all, key=score, default=None)


def evaluate(game: Chopper, sight: Sight[State, Board]) -> dict[str, float] | None:
    """The Predator's chance of stopping every Soldier, once that is lost or three rounds have been played."""
    is_lost = not in_play(game.predator) or any(soldier.status == "aboard" for soldier in game.soldiers)
    if not is_lost and game.state.round < sight.view.round + _ROUNDS_AHEAD:
        return None
    predator, prey = game.predator, game.enemies_of(game.predator)
    stopped = 0.0
    if not is_lost:
        leader = min(prey, key=lambda soldier: _runner(game, soldier))
        hurt = predator.wounds / game.fatal_wound(predator)
        stopped = _after_running(tuple(sorted(_runner(game, soldier) for soldier in prey)), _TURNS_FORESEEN)
        stopped *= 1 - _RISK_AT_DEATHS_DOOR * hurt * hurt
        stopped /= 1 + _PER_HEX_FROM_LEADER * game.distance(predator, leader) + _RISK_FROM_EACH * (len(prey) - 1)
    prospects = dict.fromkeys(game.state.players, 0.0) | {predator.player: stopped}
    for soldier in game.soldiers:
        own = 1.0 if soldier.status == "aboard" else (1 - stopped) * in_play(soldier)
        prospects[soldier.player] = max(prospects[soldier.player], own)
    return prospects


def _runner(game: Chopper, soldier: Figure) -> Runner:
    to_go, wounds_left = game.board.to_evac.get(hex_of(soldier), 0), game.fatal_wound(soldier) - soldier.wounds
    return Runner.at(to_go, wounds_left, game.allowance(soldier), game.sheet(soldier).tough)


def _after_running(runners: tuple[Runner, ...], turns: int) -> float:
    """The chance that none gets away, when it is the Soldiers' turn and the Predator always attacks the foremost."""
    if not runners or not turns:
        return not runners
    all_fall, moved = 1.0, []
    for _, wounds_left, to_go, move, tough in runners:
        all_fall *= 1 if to_go else _FALL
        moved.append(Runner.at(max(0, to_go - move), wounds_left, move, tough))
    return all_fall * _after_attacks(tuple(sorted(moved)), _ATTACKS_A_TURN, turns - 1)


@lru_cache(20_000)
def _after_attacks(runners: tuple[Runner, ...], attacks: int, turns: int) -> float:
    if not runners or not attacks:
        return _after_running(runners, turns)
    wounds = sum(runner.wounds_left for runner in runners)
    if wounds > attacks + _ATTACKS_A_TURN * turns:
        return 0
    (_, wounds_left, to_go, move, tough), *others = runners
    if wounds_left > 1:
        others.append(Runner.at(to_go, wounds_left - 1, max(0, move - (not tough)), tough))
    hit, missed = (_after_attacks(each, attacks - 1, turns) for each in (tuple(sorted(others)), runners))
    return _HIT * hit + (1 - _HIT) * missed
