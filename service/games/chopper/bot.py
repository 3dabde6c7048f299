"""A player for either side, and the figures that a simulation keeps."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from schemas.chopper.actions import BoardChopper, EndTurn, Heal, Melee, Move, Shoot
from schemas.chopper.events import Died, Wounded
from schemas.chopper.state import State
from schemas.game import Action, Event
from service.engine.game import Choices, Sight
from service.games.chopper.board import Board
from service.games.chopper.position import Chopper


def choose(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    game = Chopper(sight.view, sight.board)
    for model in (BoardChopper, Heal, Shoot, Melee):
        if action := next(choices.of(model), None):
            return action
    moves = list(choices.of(Move))
    if not moves:
        return next(choices.of(EndTurn))
    rng.shuffle(moves)
    if game.actor is game.predator:
        prey = [str(soldier.at) for soldier in game.enemies_of(game.predator)]
        return min(moves, key=lambda move: min(game.board.distance(str(move.to), cell) for cell in prey))
    return min(moves, key=lambda move: game.board.to_evac.get(str(move.to), 0))


def tally(game: Chopper, events: Sequence[Event]) -> dict[str, int | str]:
    """A Soldier has escaped if it wins: by boarding, or by outliving the Predator where that ends the game."""
    ending = str(game.ending).rpartition(".")[2]
    safe = ("aboard", "active") if ending == "predator-dead" else ("aboard",)
    last_wounds = {event.target: event.cause for event in events if isinstance(event, Wounded)}
    dead = (event.figure for event in events if isinstance(event, Died) and event.figure != game.predator.id)
    deaths = Counter(last_wounds[figure] for figure in dead)
    return {
        "soldiers_escaped": sum(soldier.status in safe for soldier in game.soldiers),
        "ending": ending,
        "rounds": min(game.state.round, game.last_round),
        "killed_in_melee": deaths["melee"] + deaths["counter"],
        "killed_by_shots": deaths["ranged"],
        "killed_by_friendly_fire": deaths["friendly-fire"],
    }
