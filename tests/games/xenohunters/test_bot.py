"""The bot makes the plain choices, and the supplied parts give both sides a game."""

from random import Random

import pytest

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.simulation import Plan, play_games
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted, Seeded
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_schemas.bridge import load
from tabletop_schemas.requests import NewRequest
from tests.games.xenohunters.scenes import DEAD, hidden, order, position_of, scene, visible
from tests.games.xenohunters.test_first_phase import RUSHES, opening
from tests.playing import as_data

MELTDOWN = {"destroyed": ["reactor-hall"], "burning": ["reactor-hall"]}


def suggestion(player, **given):
    position = position_of(scene(**given))
    return as_data(GAME.bot(sight_for(GAME, position, player), LegalActions(GAME, position, player), Random(0)))


def wins(board, games, red="heuristic", blue="heuristic"):
    """Of the Xenos and of the hunters."""
    plan = Plan(
        table=NewRequest(board=board), bots={"red": red, "blue": blue}, games=games, seed="balance", action_limit=5000
    )
    winners = play_games(GAME, plan, range(games))[0].winners
    return winners[("red",)], winners[("blue",)]


def test_a_hunter_beside_the_reactor_mines_it():
    assert suggestion("blue", round=9, warlord=visible("J4", "bomb")) == order("warlord", "use", card="bomb", at="J3")


@pytest.mark.parametrize(("at", "expected"), [("J8", "use"), ("J4", "sprint")])
def test_a_hunter_leaves_the_room_before_it_detonates(at, expected):
    assert suggestion("blue", bombs=["J3"], warlord=DEAD, ironclad=visible(at, "detonator"))["type"] == expected


@pytest.mark.parametrize(("rules_version", "detonates"), [(1, True), (2, False)])
def test_the_last_hunter_blows_herself_up_on_the_final_mission_only_where_that_wins(rules_version, detonates):
    new = {"board": "004", "setup": {"eggs": ["DUCTS"] * 4}, "rules_version": rules_version}
    dead = dict.fromkeys(("warlord", "ironclad", "caduceus"), DEAD)
    action = suggestion("green", new=new, bombs=["C12"], **dead, armature=visible("C11", "detonator", actions=1))
    assert (action.get("card") == "detonator") == detonates


def test_hunters_warp_from_a_meltdown_but_never_with_a_stowaway():
    assert suggestion("blue", **MELTDOWN, warlord=visible("B18"))["type"] == "warp"
    assert suggestion("blue", **MELTDOWN, warlord=visible("B18"), purple_1=visible("B17"))["type"] == "strike"


def test_the_alien_claws_the_hunter_that_it_can_kill():
    given = {"alien": hidden("B2"), "warlord": visible("B1"), "armature": visible("B3", damage=2)}
    assert suggestion("red", phase="xenos", **given)["target"] == "armature"


@pytest.mark.parametrize("bot", ["heuristic", "search"])
@pytest.mark.parametrize(("option", "claws"), [("hunters-win", False), ("xenos-win", True)])
def test_the_alien_kills_the_last_hunter_in_a_meltdown_only_where_that_wins(bot, option, claws):
    given = dict.fromkeys(("warlord", "ironclad", "caduceus", "purple_1", "purple_2", "purple_3"), DEAD)
    given |= {"armature": visible("B17", damage=2), "alien": visible("B18"), "eggs": []}
    position = position_of(scene({"last_hunter_dies_in_meltdown": option}, phase="xenos", **MELTDOWN, **given))
    assert (as_data(suggest(GAME, position, "red", bot, "s", 20))["type"] == "claw") == claws


def test_the_alien_senses_when_nobody_is_in_sight():
    hunters = dict.fromkeys(("warlord", "armature", "ironclad", "caduceus"), hidden("A1"))
    assert suggestion("red", phase="xenos", **hunters)["type"] == "sense"


def test_a_dead_alien_hatches_with_all_its_spawn():
    assert len(suggestion("red", phase="xenos", alien=DEAD, purple_1=DEAD, purple_2=DEAD)["brood"]) == 3


def phase_of_search(position, budget=1):
    """Lets `search` play until the phase is over or the Reactor blows."""
    phase = position.state.phase
    while position.state.phase == phase and not position.meltdown:
        referee.check_and_apply(
            GAME, position, suggest(GAME, position, position.to_act[0], "search", "s", budget), Seeded("s")
        )


@pytest.mark.parametrize("mission", ["001", "002", "004"])
@pytest.mark.parametrize(("rules_version", "blows"), [(1, True), (2, False)])
def test_search_finds_the_first_round_rush_where_the_rules_allow_it(mission, rules_version, blows):
    position, (hands, _) = opening(mission, rules_version), RUSHES[mission]
    for hunter in position.hunters:
        hunter.hand = list(hands.get(hunter.id, []))
    phase_of_search(position)
    assert position.meltdown == blows


def test_the_spawn_of_search_stand_on_all_three_squares_beside_a_reactor():
    new = {"board": "002", "setup": {"eggs": ["DUCTS"] * 2}}
    spawn = {"purple_1": visible("D9"), "purple_2": visible("H10"), "purple_3": visible("F13")}
    position = position_of(scene(new=new, phase="xenos", **spawn))
    phase_of_search(position)
    assert {xeno.at for xeno in position.xenos if xeno.id != "alien"} == {"E9", "F10", "G9"}


def test_the_spawn_of_search_do_not_leave_those_squares_for_an_easy_kill():
    new = {"board": "002", "setup": {"eggs": ["DUCTS"] * 2}}
    spawn = {"purple_1": visible("E9"), "purple_2": visible("F10"), "purple_3": visible("G9")}
    position = position_of(
        scene(new=new, phase="xenos", alien=DEAD, caduceus=visible("F13", damage=3), eggs=[], **spawn)
    )
    phase_of_search(position, budget=200)
    assert {xeno.at for xeno in position.xenos} == {"E9", "F10", "G9"}


def test_where_six_squares_touch_the_reactor_even_six_spawn_hold_its_two_doors():
    spawn = {"purple_1": visible("I2"), "purple_2": visible("J6"), "purple_3": visible("A2")}
    state = scene(new={"board": "001"}, phase="xenos", alien=DEAD, caduceus=DEAD, eggs=[], **spawn)
    purple = next(each for each in state["characters"] if each["id"] == "purple-1")
    state["characters"] += [purple | {"id": f"green-{number}", "at": f"B{number}"} for number in (1, 2, 3)]
    phase_of_search(position := position_of(state))
    assert {"H2", "J7"} <= {xeno.at for xeno in position.xenos}


def test_the_tally_gives_the_medal_and_counts_nobody_left_behind_as_killed():
    game = position_of(
        scene(
            round=3, bombs=["J3"], warlord=visible("B18", "detonator"), ironclad=visible("J4"), armature=visible("A1")
        )
    )
    for action in (order("warlord", "use", card="detonator", at="J3"), order("warlord", "warp")):
        referee.check_and_apply(GAME, game, load(GAME.models.action, action), Scripted([]))
    assert GAME.tally(game, game.events) == {
        "side": "hunters",
        "ending": "escape",
        "medal": "silver",
        "rounds": 3,
        "hunters_escaped": 2,
        "hunters_clawed": 0,
        "hunters_bitten": 0,
        "hunters_burnt": 1,
        "alien_deaths": 0,
        "hatched": 0,
    }


@pytest.mark.slow
def test_each_side_wins_a_quarter_of_the_first_mission():
    assert min(wins("distress-call", 100)) >= 25


@pytest.mark.slow
@pytest.mark.parametrize("board", GAME.boards.names[1:4])
def test_either_side_can_win_a_later_mission(board):
    assert min(wins(board, 30)) > 0


@pytest.mark.slow
def test_either_side_beats_random_play():
    assert wins("distress-call", 30, blue="random")[0] >= 24
    assert wins("distress-call", 30, red="random")[1] >= 24
