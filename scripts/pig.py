"""Plays `search`, with no help from the game, against "hold at 20". Run it as `python -m scripts.pig`."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.intervals import wilson_interval
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyPosition
from tabletop_referee.registry import add_file
from tabletop_schemas.requests import NewRequest

PIG = Path(__file__).parents[1] / "examples" / "games" / "pig" / "pig.py"
GOAL, ENOUGH = 100, 20


@click.command()
@click.option("--games", default=100)
@click.option("--budget", default=36_000, help="How many actions `search` simulates for a move.")
def main(games: int, budget: int) -> None:
    counts = Counter[str]()

    def count_playout(table: AnyPosition) -> None:
        if table.state.outcome:
            counts["playouts"] += 1

    [pig] = add_file(PIG)
    counted_pig = replace(pig, aftermath=count_playout)
    for number in range(1, games + 1):
        dice = Seeded(f"pig:{number}")
        position = referee.start(pig, NewRequest(), dice).position
        state = position.state
        searcher = state.players[number % 2]
        while not position.finished:
            if state.turn == searcher:
                action = suggest(counted_pig, position, searcher, "search", str(number), budget)
                counts["choices"] += state.at_stake > 0
            else:
                holds = state.at_stake >= min(ENOUGH, GOAL - state.scores[state.turn])
                action = pig.action_rules["hold" if holds else "roll"].model(player=state.turn)
            referee.play(pig, position, action, dice)
        counts["won"] += position.winners == [searcher]
        low, high = wilson_interval(counts["won"], number)
        playouts = counts["playouts"] / counts["choices"]
        print(
            f"Won {counts['won']} of {number} ({low:.1%} to {high:.1%}), on {playouts:,.0f} playouts a move", flush=True
        )


if __name__ == "__main__":
    main()
