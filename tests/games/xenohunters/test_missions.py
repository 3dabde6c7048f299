"""No deal starts a meltdown before the round that a mission's bound gives, and the Xenos have an answer by then."""

import pytest

from scripts.balance import bound_of, deal_the_best
from tabletop_referee.analysis.bots import suggest
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.xenohunters.board import UNSHIELDED
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import DUCTS
from tests.playing import started

each_mission = pytest.mark.parametrize("mission", UNSHIELDED)


def opening(mission, **setup):
    return started(GAME, {"players": ["red", "blue"], "board": mission, "setup": setup}).position


def with_no_egg_in_the_way(mission):
    return opening(mission, eggs=[DUCTS] * GAME.boards.board(mission).mission)


def play_until(is_over, game, **bots):
    while not (game.finished or is_over()):
        player = game.to_act[0]
        referee.check_and_apply(GAME, game, suggest(GAME, game, player, bots[player], "s", 1), Seeded("s"))


def test_the_bound_of_the_first_mission():
    """Four phases of 3 + 3 x 2 actions. Of the posts I2, I3 and J4, I3 is five steps from a Vent: three actions."""
    assert bound_of("distress-call") == (5, 36, 3, 4, 2)


@each_mission
def test_no_reactor_takes_a_bomb_before_the_earliest_round(mission):
    game = with_no_egg_in_the_way(mission)
    bomber, layout = game.character("ironclad"), game.layout
    bomber.hand = ["bomb"]
    for game.state.round in range(1, bound_of(mission).earliest_meltdown):
        for reactor in layout.reactors:
            for bomber.at in layout.floor.intersection(layout.beside[reactor]):
                with pytest.raises(Illegal, match="shielded"):
                    referee.check(GAME, game, Use(player="blue", character="ironclad", card="bomb", at=reactor))


@each_mission
def test_the_rush_meets_the_bound_with_the_best_deal_against_xenos_who_do_nothing(mission):
    game = with_no_egg_in_the_way(mission)
    deal_the_best(game)
    # Armature's Search AI then finds the Detonator, and the bomber needs no third action.
    game.character("ironclad").hand = ["bomb"]
    play_until(lambda: game.meltdown, game, red="staller", blue="rush")
    assert (game.meltdown, game.state.round) == (True, bound_of(mission).earliest_meltdown)


@each_mission
def test_the_xenos_can_block_every_post_with_a_round_to_spare(mission):
    bound = bound_of(mission)
    assert bound.posts <= bound.guards
    assert bound.held_by < bound.earliest_meltdown - 1


@each_mission
def test_search_does_block_them_by_then(mission):
    game = opening(mission)
    play_until(lambda: game.state.round > bound_of(mission).held_by, game, red="search", blue="camper")
    posts = {near for at in game.layout.reactors for near in game.layout.beside[at]}
    assert (game.finished, posts & game.free) == (False, set())
