"""Why a game ended, and where each player finished."""

from random import Random

import pytest

from tabletop_referee import Action, Catalogue, Game, State, load_game, printed
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.endings import Ending
from tabletop_referee.engine.refusals import BadGame
from tests.playing import started


class Rule(Catalogue):
    WIN = printed("tally.win.best", "The best wins.")


class Pass(Action):
    """Do nothing."""


GAME = Game("tally", "Tally", players=range(2, 5), state=State, rules=Rule)
GAME.action(Pass)(lambda table, action: table.end_turn())


def table_of(resigned="", out=""):
    table = started(GAME, {"players": list("abcd")}).position
    table.state.resigned, table.state.out = list(resigned), list(out)
    return table


def places(table):
    stored = referee.load_position(GAME, referee.copy_of(table.state))
    return " ".join(f"{each.place}{each.player}" for each in stored.standings)


SCORES = {"a": 3, "b": 9, "c": 3, "d": -1}


@pytest.mark.parametrize(
    ("gone", "given", "winners", "expected"),
    [
        ({}, {"winners": ["c"]}, "c", "1c 2a 2b 2d"),
        ({}, {"winners": []}, "", "1a 1b 1c 1d"),
        ({}, {"scores": SCORES}, "b", "1b 2a 2c 4d"),
        ({}, {"scores": SCORES, "lowest_wins": True}, "d", "1d 2a 2c 4b"),
        ({}, {"winners": ["d"], "scores": SCORES}, "d", "1d 2b 3a 3c"),
        ({}, {"order": ["d", ["a", "c"]]}, "d", "1d 2a 2c 4b"),
        ({}, {"order": [["a", "b"]], "scores": SCORES}, "b", "1b 2a 3c 4d"),
        ({"resigned": "b"}, {"scores": SCORES}, "ac", "1a 1c 3d 4b"),
        ({"out": "b"}, {"scores": SCORES}, "ac", "1a 1c 3d 4b"),
        ({"out": "cab"}, {"order": list("cabd")}, "c", "1c 2a 3b 4d"),
        ({"resigned": "a", "out": "bc"}, {"winners": ["d"]}, "d", "1d 2c 3b 4a"),
    ],
)
def test_standings_follow_from_how_the_game_was_finished(gone, given, winners, expected):
    table = table_of(**gone)
    table.finish(Rule.WIN, **given)
    assert (table.ending, table.winners, places(table)) == ("rules", list(winners), expected)


def test_scores_are_reported():
    table = table_of()
    table.finish(Rule.WIN, scores=SCORES)
    assert [each.score for each in table.standings] == [9, 3, 3, -1]


def test_those_who_resigned_share_the_last_place():
    table = table_of(resigned="dab")
    assert (table.ending, places(table)) == ("resignation", "1c 2a 2b 2d")


@pytest.mark.parametrize(("kind", "expected"), [("draw", [1, 1, 1, 4]), ("abort", [])])
def test_an_ending_from_outside_the_rules_stops_the_game(kind, expected):
    table = table_of(resigned="a")
    table.imposed = Ending("session.agreed", [], kind=kind)
    table = referee.fork(table)
    assert (table.ending, table.to_act, [each.place for each in table.standings]) == (kind, [], expected)


def test_an_unfinished_game_has_no_ending():
    assert (table_of().ending, table_of().standings) == (None, [])


@pytest.mark.parametrize("scores", [{"nobody": 1}, {"a": 0.5}])
def test_scores_that_cannot_be_stored_are_the_games_fault(scores):
    with pytest.raises(BadGame):
        table_of().finish(Rule.WIN, scores=scores)


@pytest.mark.parametrize("seed", "abcdef")
@pytest.mark.parametrize("game", ["candyland", "chopper", "hamsters", "hirogen", "xenohunters"])
def test_those_who_resign_together_share_the_last_place_in_a_state_that_loads(game, seed):
    rng, match = Random(seed), load_game(game).new(4, seed=seed)
    for _ in range(rng.randrange(6)):
        match.apply(match.legal(match.to_act[0])[0])
    gone, position = rng.sample(match.state.players, 3), referee.load_position(match.game, match.state)
    step = referee.resign_together(match.game, position, gone, Seeded(seed))
    table = referee.load_position(match.game, step.position.state)
    assert table.ending == "resignation"
    assert {each.player: each.place for each in table.standings[1:]} == dict.fromkeys(gone, 2)
