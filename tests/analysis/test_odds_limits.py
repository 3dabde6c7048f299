"""How much work odds takes on, shown with made-up rules whose rolls are easy to count."""

from dataclasses import replace

import pytest

from tabletop_referee.analysis import odds
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_schemas.candyland.actions import Draw
from tests.playing import started

CANDY_LAND = GAMES["candyland"]


class Dice:
    """A game whose one action puts the first unit on the space that `throw` returns."""

    def __init__(self, throw):
        self.throw, self.runs = throw, 0

    def apply(self, position, action):
        self.runs += 1
        position.state.units[0].space = self.throw(lambda sides=6: position.chance.die("rule", "test", sides=sides))

    def odds(self):
        game = replace(CANDY_LAND, actions=[replace(CANDY_LAND.action_rules["draw"], apply=self.apply)])
        outcomes = odds.odds_of(game, started(game).position, Draw(player="red")).outcomes
        return {outcome.state.units[0].space: outcome.probability for outcome in outcomes}

    def refusal(self):
        with pytest.raises(Refusal) as refused:
            self.odds()
        assert refused.value.code == "too-complex"
        return refused.value.detail


def test_three_dice_have_their_known_sums():
    found = Dice(lambda die: die() + die() + die()).odds()
    assert len(found) == 16
    assert (found[3], found[4], found[7], found[10], found[18]) == ("1/216", "1/72", "5/72", "1/8", "1/216")


def test_the_limit_itself_is_allowed(monkeypatch):
    monkeypatch.setattr(odds, "MAX_SEQUENCES", 400)
    assert Dice(lambda die: int(die(20) == die(20))).odds() == {0: "19/20", 1: "1/20"}
    Dice(lambda die: die(401)).refusal()


def test_six_dice_are_refused_after_a_hundred_runs():
    dice = Dice(lambda die: sum(die() for _ in range(6)))
    assert "10000" in dice.refusal()
    assert dice.runs <= 100


def test_a_wide_tree_behind_a_narrow_start_is_refused_as_quickly():
    dice = Dice(lambda die: die(60) if die(2) == 1 else sum(die() for _ in range(8)))
    dice.refusal()
    assert dice.runs <= 100


def test_a_deep_but_thin_tree_is_not_mistaken_for_a_wide_one():
    found = Dice(lambda die: next((ones for ones in range(12) if die() != 1), 12)).odds()
    assert (found[0], found[1], found[12]) == ("5/6", "5/36", f"1/{6**12}")


def test_a_wide_corner_that_the_estimate_misses_still_meets_the_limit(monkeypatch):
    monkeypatch.setattr(odds, "MAX_SEQUENCES", 500)
    dice = Dice(lambda die: sum(die() for _ in range(6)) if all(die(20) == 20 for _ in range(4)) else 0)
    dice.refusal()
    assert dice.runs == 500 + 50


def test_rolling_again_without_end_is_refused():
    def throw(die):
        while die() == 1:
            pass
        return 0

    assert "in a row" in Dice(throw).refusal()


def test_a_large_state_gets_fewer_sequences(monkeypatch):
    # A deck of 64 cards alone takes more than 100 bytes.
    monkeypatch.setattr(odds, "MAX_COPIED_BYTES", 36 * 100)
    Dice(lambda die: die() + die()).refusal()
