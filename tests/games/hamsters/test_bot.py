from collections import Counter
from random import Random

import pytest

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.games.hamsters.game import GAME
from tabletop_referee.testing.merging import merged
from tabletop_schemas.bridge import load
from tabletop_schemas.hamsters.actions import Program
from tabletop_schemas.hamsters.state import State
from tests.playing import new_state, random_action, started


def position(red, blue=None, **fields):
    state = new_state(GAME.id)
    hamsters = [{"player": "red", **red}, {"player": "blue", **(blue or {})}]
    return referee.load_position(GAME, load(State, merged(state, {"tokens": [], "hamsters": hamsters, **fields})))


def choice(game, player, rng):
    return GAME.bot(sight_for(GAME, game, player), LegalActions(GAME, game, player), rng)


def coast(game, *players):
    for player in players:
        referee.check_and_apply(GAME, game, Program(player=player), Scripted([]))


@pytest.mark.parametrize("seed", range(3))
def test_it_steers_away_from_the_pit_ahead(seed):
    game = position({"at": "J7", "velocity": {"q": 2, "r": 0}})
    referee.check_and_apply(GAME, game, choice(game, "red", Random(seed)), Scripted([]))
    coast(game, "blue")
    assert game.hamster("red").status == "alive"


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_it_does_not_stand_and_trade_one_damage_for_two(bot):
    blue = {"at": "G2", "facing": "west", "powerups": ["double-lasers"]}
    game = position({"at": "F2", "facing": "east"}, blue)
    referee.check_and_apply(GAME, game, suggest(GAME, game, "red", bot, "s", 200), Scripted([]))
    coast(game, "blue")
    assert game.targets(game.hamster("blue")) == []


def test_it_brakes_when_nothing_else_can_save_it():
    game = position({"at": "K7", "velocity": {"q": 3, "r": 0}, "cooldown": 2, "powerups": ["brakes"]})
    assert choice(game, "red", Random(0)).brakes


def test_it_closes_on_a_rival_that_cannot_get_away():
    game = position({"at": "I1"}, {"at": "F1", "facing": "west", "cooldown": 2})
    referee.check_and_apply(GAME, game, choice(game, "red", Random(0)), Scripted([]))
    coast(game, "blue")
    assert choice(game, "red", Random(0)).target == "blue"


@pytest.mark.parametrize(("rival", "quad"), [("F1", True), ("F2", False)])
def test_it_spends_quad_lasers_only_on_a_rival_straight_ahead(rival, quad):
    game = position({"at": "G1", "powerups": ["quad-lasers"]}, {"at": rival}, phase="fire")
    assert choice(game, "red", Random(0)).quad == quad


def test_the_tally_tells_a_shove_from_a_fall():
    game = position({"at": "J7", "velocity": {"q": 1, "r": 0}}, {"at": "K7"})
    coast(game, "red", "blue")
    counted = {name: value for name, value in GAME.tally(game, game.events).items() if value}
    assert counted == {"ending": "last-alive", "turns": 1, "collisions": 1, "deaths_by_shove": 1}


def played(count, seed, heuristic):
    players, rng = list(referee.DEFAULT_PLAYERS[:count]), Random(seed)
    game = started(GAME, {"players": players}, seed=str(seed)).position
    while not game.finished:
        action = random_action(GAME, game, rng)
        if players.index(action.player) in heuristic:
            action = choice(game, action.player, rng)
        referee.check_and_apply(GAME, game, action, Scripted([]))
    return game


@pytest.mark.slow
@pytest.mark.parametrize("count", GAME.players)
def test_bot_games_end_before_the_limit_and_favour_no_seat(count):
    games = [played(count, seed, heuristic=range(count)) for seed in range(150)]
    assert sum(game.state.turn < 60 for game in games) >= 0.8 * len(games)
    shares = Counter()
    for game in games:
        shares.update({winner: 1 / len(game.winners) / len(games) for winner in game.winners})
    three_standard_errors = 3 * ((1 / count) * (1 - 1 / count) / len(games)) ** 0.5
    assert all(abs(shares[player] - 1 / count) <= three_standard_errors for player in games[0].state.players), shares


@pytest.mark.slow
@pytest.mark.parametrize("count", GAME.players)
def test_one_heuristic_bot_beats_random_ones_from_every_seat(count):
    games = {seed: played(count, seed, heuristic=[seed % count]) for seed in range(100)}
    assert sum(game.winners == [game.state.players[seed % count]] for seed, game in games.items()) >= 80
