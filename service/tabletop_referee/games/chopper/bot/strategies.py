"""Cheap strategies, kept to show what they are worth."""

from collections.abc import Callable
from itertools import islice
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.chopper.actions import BoardChopper, EndTurn, Heal, Melee, Move, Shoot
from tabletop_schemas.chopper.state import State

from ..board import Board
from ..position import Chopper, hex_of
from . import MOVES_CONSIDERED


def runner(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action | None:
    """Soldiers make straight for Evac, and never attack."""
    table = Chopper(sight.view, sight.board)
    if table.actor is table.predator:
        return None
    move = _move(table, choices, rng, lambda cell: table.board.to_evac.get(cell, 0))
    return next(choices.of(BoardChopper), None) or move or next(choices.of(EndTurn))


def camper(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    """The Predator waits on Evac, and Soldiers in the nearest fort. Each attacks whoever comes within reach."""
    table = Chopper(sight.view, sight.board)
    wanted = "evac" if table.actor is table.predator else "fortified"
    camps = [cell for cell, terrain in table.board.terrain.items() if terrain == wanted]
    move = _move(table, choices, rng, lambda cell: min((table.board.distance(cell, camp) for camp in camps), default=0))
    return move or next(action for model in (Heal, Melee, Shoot, EndTurn) for action in choices.of(model))


def staller(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    """Either side keeps as far from the other as it can, and waits for the round limit."""
    table = Chopper(sight.view, sight.board)
    enemies = list(map(hex_of, table.enemies_of(table.actor)))
    move = _move(table, choices, rng, lambda cell: -min((table.board.distance(cell, at) for at in enemies), default=0))
    return move or next(choices.of(EndTurn))


def _move(table: Chopper, choices: Choices, rng: Random, cost: Callable[[str], int]) -> Move | None:
    """The move to the cheapest hex, less the wounds healed on the way. None if staying is as good."""
    costed = [(cost(str(move.to)) - len(move.heal_at), move) for move in islice(choices.of(Move), MOVES_CONSIDERED)]
    least = min((price for price, _ in costed), default=None)
    if least is None or least >= cost(hex_of(table.actor)):
        return None
    return rng.choice([move for price, move in costed if price == least])


STRATEGIES = {"runner": runner, "camper": camper, "staller": staller}
