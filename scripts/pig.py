"""How often a bot would beat optimal play at Pig. Run it as `python -m scripts.pig`."""

import time
from itertools import product
from pathlib import Path
from statistics import NormalDist, fmean, stdev

import click

from tabletop_referee import load_game
from tabletop_referee.analysis.bots import suggest
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_schemas.requests import NewRequest

PIG = Path(__file__).parents[1] / "examples" / "games" / "pig" / "pig.py"
GOAL = 100


class OptimalPlay:
    """Each position's chance of a win for the player to act, by value iteration."""

    def __init__(self) -> None:
        self.at_start = dict.fromkeys(product(range(GOAL), repeat=2), 0.5)
        # Scores only grow, so a pair depends on itself, its mirror image, and pairs with a greater sum.
        for own, other in sorted(self.at_start, key=sum, reverse=True):
            change = 1.0 * (own <= other)
            while change > 1e-7:
                before = self.at_start[own, other]
                for pair in (other, own), (own, other):
                    self.at_start[pair] = self.chances(*pair, 0)["roll"]
                change = abs(self.at_start[own, other] - before)

    def chances(self, own: int, other: int, at_stake: int) -> dict[str, float]:
        """After each type of action, with optimal play from then on."""
        bust, ahead = 1 - self.at_start[other, own], [1.0] * 6
        hold, roll = 1.0, (bust + 5) / 6
        for total in reversed(range(own + at_stake, GOAL)):
            hold, roll = 1 - self.at_start[other, total], (bust + sum(ahead[1:])) / 6
            ahead = [max(hold, roll), *ahead[:5]]
        return {"roll": roll, "hold": hold} if at_stake else {"roll": roll}


@click.command()
@click.option("--games", default=40)
@click.option("--bot", default="search", help="A bot, or a number at which to hold.")
def main(games: int, bot: str) -> None:
    """Takes turns to start. A game counts as one half, less the chance of a win that each of the bot's moves gave up.

    That has the same mean as counting wins, and far less variance.
    """
    pig, optimal, results, seconds = load_game(PIG), OptimalPlay(), [], []
    for number in range(games):
        dice, result = Seeded(f"pig:{number}"), 0.5
        position = referee.start(pig, NewRequest(), dice).position
        state = position.state
        while not position.finished:
            player, own = state.turn, state.scores[state.turn]
            chances = optimal.chances(own, state.scores[position.player_after(player)], state.at_stake)
            choice = best = max(chances, key=chances.__getitem__)
            if player == state.players[number % 2] and state.at_stake:
                started = time.process_time()
                if bot.isdigit():
                    choice = "hold" if state.at_stake >= min(int(bot), GOAL - own) else "roll"
                else:
                    choice = pig.rule_for[type(suggest(pig, position, player, bot, str(number)))].type
                seconds.append(time.process_time() - started)
            result -= chances[best] - chances[choice]
            referee.check_and_apply(pig, position, pig.action_rules[choice].model(player=player), dice)
        results.append(result)
    margin = NormalDist().inv_cdf(0.975) * stdev(results) / games**0.5
    print(f"Optimal play wins {optimal.at_start[0, 0]:.2%} when it starts.")
    print(f"{bot} wins {fmean(results):.1%} ± {margin:.1%} against it, at {fmean(seconds):.2f} CPU-seconds a move.")


if __name__ == "__main__":
    main()
