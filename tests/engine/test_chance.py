"""The roll derivation, against values from `openssl dgst -sha256 -hmac`."""

import pytest

from tabletop_referee.engine.chance import Scripted, Seeded, derive
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import rolls_for
from tabletop_referee.games.candyland.rules import Rule

RULE = Rule.CARD_REVEAL
# The first four bytes of the HMAC of each message under the key "seed".
HMAC = {
    "me:3:0:0": 0x946A0A3B,
    "me:3:1:0": 0xE1971A4B,
    "me:4:0:0": 0xEF0C38A9,
    "me:13:0:0": 0xD1F4C8FF,
    "me:13:0:1": 0x77763AB3,
}


def test_rolls_count_from_zero_within_each_step():
    chance = Seeded("seed", "me")
    chance.begin(3)
    assert chance.die(RULE, "first") == HMAC["me:3:0:0"] % 6 + 1
    assert chance.coin(RULE, "second") == (HMAC["me:3:1:0"] % 2 == 0)
    chance.begin(4)
    assert chance.pick("abcde", RULE, "third") == "abcde"[HMAC["me:4:0:0"] % 5]


def test_a_value_that_would_bias_the_roll_is_passed_over():
    # With this many sides only one whole multiple fits in 32 bits, and the first attempt falls just outside it.
    sides = HMAC["me:13:0:0"]
    assert sides > 2**31 and HMAC["me:13:0:1"] < sides
    assert derive("seed", "me", 13, 0, sides) == HMAC["me:13:0:1"] + 1


def test_scripted_results_of_each_kind():
    chance = Scripted([5, "HEADS", "b", "6"])
    assert (chance.die(RULE, ""), chance.coin(RULE, ""), chance.pick("abb", RULE, "")) == (5, True, "b")
    assert [(roll.kind, roll.number) for roll in chance.rolls] == [("d6", 5), ("coin", 1), ("card", 2)]
    with pytest.raises(Refusal, match="only 1, 2, 3 or 4"):
        chance.die(RULE, "", sides=4)


def test_a_seat_learns_its_secret_card_but_not_its_place_in_the_deck():
    chance = Scripted(["b"])
    chance.pick("abc", RULE, "", seen_by=["red"], secret=True)
    [roll] = rolls_for(chance.rolls, "red")
    assert (roll.result, roll.number, roll.sides) == ("b", None, None)
    assert rolls_for(chance.rolls, "blue") == rolls_for(chance.rolls, None) == []
