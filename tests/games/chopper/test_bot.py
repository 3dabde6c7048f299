"""The bot makes the plain choices, and the supplied parts give the game that the designer describes."""

from random import Random

import pytest

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.simulation import Plan, play_games
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted
from tabletop_referee.games.chopper.bot.runners import Runner, none_gets_away
from tabletop_referee.games.chopper.game import GAME
from tabletop_referee.testing.merging import merged
from tabletop_schemas.bridge import load
from tabletop_schemas.requests import NewRequest
from tests.playing import as_data, bot_action, new_state


def position(**given):
    return referee.load_position(GAME, load(GAME.models.state, merged(new_state(GAME.id), given)))


def suggestion(**given):
    return as_data(bot_action(GAME, position(**given), Random(0)))


def census(board, games, red="heuristic", blue="heuristic"):
    bots = {"red": red, "blue": blue}
    plan = Plan(table=NewRequest(board=board), bots=bots, games=games, seed="balance", action_limit=2000)
    return play_games(GAME, plan, range(games))[0]


def test_a_soldier_on_evac_boards_rather_than_shoots():
    assert suggestion(figures=[{"id": "dutch", "at": "B2"}, {"id": "predator", "at": "D2"}])["type"] == "board"


def test_a_wounded_soldier_takes_a_drop_on_its_way():
    figures = [{"id": "dutch", "at": "C9", "wounds": 1}, {"id": "predator", "at": "K1"}]
    assert suggestion(figures=figures)["heal_at"] == ["C8"]


@pytest.mark.parametrize(("wounds", "expected"), [(3, "move"), (4, "melee")])
def test_a_soldier_risks_melee_only_for_the_kill(wounds, expected):
    assert suggestion(figures=[{"id": "dutch", "at": "G6"}, {"id": "predator", "wounds": wounds}])["type"] == expected


def test_the_predator_heals_before_it_moves():
    assert suggestion(turn="predator", figures=[{"id": "predator", "wounds": 1}])["type"] == "heal"


def test_the_predator_shoots_the_soldier_that_it_can_kill():
    figures = [{"id": "billy", "at": "H6"}, {"id": "blain", "at": "I6", "wounds": 1}]
    assert suggestion(turn="predator", spent=["move"], figures=figures)["target"] == "blain"


def searched(**given):
    game = position(**given)
    return as_data(suggest(GAME, game, game.to_act[0], "search", "s", 1))


def test_search_shoots_the_soldier_that_is_about_to_board_before_an_easier_one():
    figures = [{"id": "dutch", "at": "C3", "wounds": 1}, {"id": "billy", "at": "H6", "wounds": 1}]
    figures += [
        {"id": "predator", "at": "F5"},
        *({"id": name, "status": "dead", "at": None} for name in ("blain", "mac")),
    ]
    given = {"turn": "predator", "spent": ["move", "melee"], "figures": figures}
    assert (suggestion(**given)["target"], searched(**given)["target"]) == ("billy", "dutch")


def test_the_chance_of_stopping_a_wounded_soldier_on_evac():
    """It must fall, 1 in 6. Then two attacks at 3 in 4 kill it 15 times in 16, and otherwise all that repeats."""
    assert none_gets_away([Runner.at(0, 1, 3, False, 0)]) == pytest.approx(15 / 96 / (1 - 1 / 96))


def test_the_tally_counts_those_who_outlive_the_predator_and_how_the_rest_died():
    figures = [{"id": "dutch", "at": "G6", "wounds": 1}, {"id": "predator", "wounds": 4}]
    game = position(round=3, figures=[*figures, {"id": "mac", "status": "aboard"}])
    referee.check_and_apply(GAME, game, load(GAME.models.action, {"player": "blue", "type": "melee"}), Scripted([6, 6]))
    assert GAME.tally(game, game.events) == {
        "soldiers_escaped": 3,
        "ending": "predator-dead",
        "rounds": 3,
        "killed_in_melee": 1,
        "killed_by_shots": 0,
        "killed_by_friendly_fire": 0,
    }


@pytest.mark.slow
@pytest.mark.parametrize("board", ["small", "large"])
def test_in_most_games_exactly_one_soldier_escapes(board):
    assert census(board, 400).tallies["soldiers_escaped"][1] > 200


@pytest.mark.slow
@pytest.mark.parametrize("board", GAME.boards.names)
@pytest.mark.parametrize(("winner", "loser"), [("red", "blue"), ("blue", "red")])
def test_either_side_beats_random_play(board, winner, loser):
    assert census(board, 50, **{loser: "random"}).winners[(winner,)] >= 40
