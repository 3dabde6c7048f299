"""The cheap strategies play legally, and do not pay where a rule or a plan is meant to stop them."""

import pytest
from click.testing import CliRunner

from scripts.balance import lose_the_third, play
from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES


@pytest.mark.slow
@pytest.mark.parametrize(("name", "bot"), [(game.id, bot) for game in GAMES.values() for bot in game.strategies])
def test_a_strategy_plays_every_seat_to_the_end(name, bot):
    (game,) = play(name, f"{bot} " * GAMES[name].players[0], 1)
    assert game.ending in ("rules", "round-limit")


def test_one_of_the_last_two_racers_cannot_stall_the_other():
    for game in play("hirogen", "runner staller runner", 2, arrange=lose_the_third):
        assert (game.winners, game.ending) == (["red"], "rules")


def test_the_predator_of_search_runs_down_soldiers_who_hide():
    assert [game.winners for game in play("chopper", "search staller", 2, "large")] == [["red"]] * 2


def test_simulate_seats_a_strategy_by_name():
    result = CliRunner().invoke(
        main, ["simulate", "chopper", "--bot", "Runner", "--games", "1", "--jobs", "1", "--json"]
    )
    assert (result.exit_code, result.output.count('"bot": "runner"')) == (0, 2)


def test_simulate_names_the_bots_that_a_game_has():
    result = CliRunner().invoke(main, ["simulate", "chopper", "--bot", "rush"])
    assert (result.exit_code, "runner" in result.output) == (2, True)
