"""Whatever passes validation can be adjudicated, viewed, listed and drawn."""

import pytest

from tabletop_referee.registry import GAMES
from tests.fuzz.games import OpeningFuzzer, StateFuzzer

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_mutated_states(game, rng, scale):
    fuzzer = StateFuzzer(game, rng, games=2 * scale)
    assert sum(fuzzer.try_one() for _ in range(250 * scale)) >= 10 * scale


def test_mutated_components_and_set_ups(game, rng, scale):
    fuzzer = OpeningFuzzer(game, rng)
    assert sum(fuzzer.try_one() for _ in range(40 * scale)) >= 3 * scale
