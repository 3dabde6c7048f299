"""Dave Rusin's analysis of Candy Land: alone on the 1984 board, a mean of 39.2 turns, a median of 32, at least 4."""

import json
from collections import Counter
from fractions import Fraction
from itertools import count, islice
from math import sqrt

import pytest
from click.testing import CliRunner

from tabletop_referee.analysis.odds import odds_of
from tabletop_referee.cli.main import main
from tabletop_referee.engine import referee
from tabletop_referee.registry import GAMES
from tabletop_schemas.candyland.actions import Draw
from tests.playing import started

GAME = GAMES["candyland"]
START, HOME = 0, 134


@pytest.fixture(scope="module")
def chain():
    """From each space short of home, the chance of each next space. Nothing else in the state changes."""
    body = {"players": ["red"], "board": "1984", "options": {"reshuffle": "every-draw"}}
    waiting, rows = {START: started(GAME, body).position.state}, {}
    while waiting:
        space, state = waiting.popitem()
        rows[space] = {}
        for outcome in odds_of(GAME, referee.load_position(GAME, state), Draw(player="red")).outcomes:
            to = outcome.state.units[0].space
            assert to not in rows[space]
            rows[space][to] = Fraction(outcome.probability)
            if not outcome.finished and to not in rows:
                waiting[to] = outcome.state
    return rows


def mean_turns(chain):
    """Solves turns[s] = 1 + sum(p * turns[next]) by elimination, from home back to the start."""
    rows = {space: Counter(row) for space, row in chain.items()}
    turns = dict.fromkeys(rows, Fraction(1))
    for space in sorted(rows, reverse=True):
        row = rows.pop(space)
        leaving = 1 - row.pop(space, 0)
        turns[space] /= leaving
        for other, other_row in rows.items():
            if reaching := other_row.pop(space, 0):
                turns[other] += reaching * turns[space]
                other_row.update({to: reaching * chance / leaving for to, chance in row.items()})
    return turns[START]


def chances_home(chain):
    """Yields each number of turns with the chance of being home by then."""
    spread = Counter({START: Fraction(1)})
    for turn in count(1):
        before, spread = spread, Counter()
        for space, chance in before.items():
            spread.update({to: chance * step for to, step in chain.get(space, {HOME: 1}).items()})
        yield turn, spread[HOME]


def test_the_exact_chain_has_the_published_figures(chain):
    assert round(float(mean_turns(chain)), 1) == 39.2
    assert next(turn for turn, home in chances_home(chain) if home >= Fraction(1, 2)) == 32
    assert next(turn for turn, home in chances_home(chain) if home > 0) == 4


@pytest.mark.parametrize("games", [400, pytest.param(5000, marks=pytest.mark.slow)])
def test_simulate_agrees_with_the_exact_chain(chain, games):
    flags = f"--games {games} --players 1 --board 1984 --option reshuffle=every-draw --seed rusin --json"
    report = json.loads(CliRunner().invoke(main, ["simulate", "candyland", *flags.split()]).stdout)
    lengths = {length["actions"]: length["games"] for length in report["lengths"]}
    variance = sum(times * (length - report["mean_actions"]) ** 2 for length, times in lengths.items()) / games
    assert abs(report["mean_actions"] - mean_turns(chain)) < 3 * sqrt(variance / games)
    assert report["min_actions"] >= 4
    for turn, home in islice(chances_home(chain), 40):
        share = sum(times for length, times in lengths.items() if length <= turn) / games
        # Kolmogorov and Smirnov's bound, which a true sample passes 999 times in 1,000.
        assert abs(share - home) < 1.95 / sqrt(games)
