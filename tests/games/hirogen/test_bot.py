"""The bot makes the moves that any player would."""

from random import Random

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted
from tabletop_referee.games.hirogen.bot.outlook import Outlook
from tabletop_referee.games.hirogen.game import GAME
from tabletop_schemas.hirogen.actions import Decide, Move, Remove, Step
from tests.games.hirogen.tables import opening
from tests.playing import bot_action


def choice(position):
    return bot_action(GAME, position, Random(1))


def moves_needed(position, player):
    return Outlook(position, position.quadrant_of(player)).total


def play_turn(position):
    player = position.state.turn
    while position.to_act == [player]:
        referee.check_and_apply(GAME, position, choice(position), Scripted([]))


def test_two_pieces_start_six_steps_from_green():
    assert moves_needed(opening(3), "red") == 12


def test_a_wall_across_the_quadrant_costs_one_removal():
    walls = [("horizontal-wall", 1, f"{column}3/{column}4") for column in "ABCDEFG"]
    assert moves_needed(opening(5, {1: "D7", 2: "D2"}, walls), "red") == 5 + 1


def test_it_wins_rather_than_hinder():
    position = opening(3, {1: "D7", 2: "D6", 3: "D7", 4: "F6"})
    assert choice(position) == Step(player="red", piece=2, to="D7")


def test_it_digs_out_to_win():
    position = opening(3, {1: "D7", 2: "D6"}, [("blue", 1, "D6")])
    assert choice(position) == Remove(player="red", object="blue-11")
    play_turn(position)
    assert position.winners == ["red"]


def test_it_stops_the_next_player_from_winning():
    position = opening(3, {3: "D7", 4: "C6"})
    play_turn(position)
    play_turn(position)
    assert position.to_act == ["green"]


def test_it_sends_the_leader_back_with_red():
    assert choice(opening(3, {5: "F6", 6: "F6"})) == Move(player="red", object="red-3", to="F6")


def test_it_rides_blue_toward_green():
    move = choice(opening(3, {1: "D3", 2: "D3"}, [("blue", 1, "D3")]))
    assert move == Move(player="red", object="blue-11", to="D6")


def test_it_takes_the_best_jump():
    yellows = [("yellow", 1, square) for square in ("D2", "C4", "D6")]
    position = opening(3, {1: "D2"}, yellows, moves_left=0, pending={"player": "red", "coin": "heads"})
    assert choice(position) == Decide(player="red", piece=1, answer="D6")
