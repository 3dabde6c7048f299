"""A player for either side, and the figures that a simulation keeps."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

from tabletop_referee.engine.game import Choices, Sight
from tabletop_referee.games.chopper.board import Board
from tabletop_referee.games.chopper.bot.predator import hunt
from tabletop_referee.games.chopper.bot.soldier import flee
from tabletop_referee.games.chopper.position import Chopper
from tabletop_referee.games.chopper.rules import Rule
from tabletop_schemas.chopper.actions import BoardChopper, EndTurn, Heal, Move, PlaceClaymore
from tabletop_schemas.chopper.events import Died, Wounded
from tabletop_schemas.chopper.state import State
from tabletop_schemas.game import Action, Event

# Custom sheets can open tens of thousands of moves. The built-in ones open a few hundred.
_MOVES_CONSIDERED = 2000


def choose(sight: Sight[State, Board], choices: Choices, rng: Random) -> Action:
    game = Chopper(sight.view, sight.board)

    def best_move(score: Callable[[Move], float]) -> Move | None:
        scored = [(score(move), move) for move in islice(choices.of(Move), _MOVES_CONSIDERED)]
        best = max((worth for worth, _ in scored), default=0)
        return rng.choice([move for worth, move in scored if worth == best]) if scored else None

    play = hunt if game.actor is game.predator else flee
    return (
        next(choices.of(BoardChopper), None)
        or next(choices.of(Heal), None)
        or play(game, best_move)
        # Left until after the move, a claymore guards the hex that the Predator must enter for a melee.
        or next(choices.of(PlaceClaymore), None)
        or next(choices.of(EndTurn))
    )


def tally(game: Chopper, events: Sequence[Event]) -> dict[str, int | str]:
    """A Soldier has escaped if it wins: by boarding, or by outliving the Predator where that ends the game."""
    rule = game.ending.rule if game.ending else ""
    ending = rule.rpartition(".")[2]
    safe = ("aboard", "active") if rule == Rule.WIN_PREDATOR_DEAD else ("aboard",)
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
