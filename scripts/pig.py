"""Plays `search`, with no help from the game, against "hold at 20". Run it as `python -m scripts.pig`."""

from pathlib import Path

import click

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.registry import add_file
from tabletop_schemas.requests import NewRequest

PIG = Path(__file__).parents[1] / "examples" / "games" / "pig" / "pig.py"
GOAL, ENOUGH = 100, 20


@click.command()
@click.option("--games", default=200)
@click.option("--budget", default=135_000, help="How many actions `search` simulates for a move.")
def main(games: int, budget: int) -> None:
    [pig], won = add_file(PIG), 0
    for number in range(games):
        dice = Seeded(f"pig:{number}")
        position = referee.start(pig, NewRequest(), dice).position
        state = position.state
        searcher = state.players[number % 2]
        while not position.finished:
            if state.turn == searcher:
                action = suggest(pig, position, searcher, "search", str(number), budget)
            else:
                holds = state.at_stake >= min(ENOUGH, GOAL - state.scores[state.turn])
                action = pig.action_rules["hold" if holds else "roll"].model(player=state.turn)
            referee.play(pig, position, action, dice)
        won += position.winners == [searcher]
        print(f"search has won {won} of {number + 1}", flush=True)


if __name__ == "__main__":
    main()
