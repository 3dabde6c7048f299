"""The bot `search`."""

import os
import subprocess
import sys
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from tabletop_referee import load_game
from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.rollouts import Luck, Playout
from tabletop_referee.analysis.simulation import Plan, play_games
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.secrecy import sight_for, view_for
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.playouts import variations
from tabletop_schemas.game import Resign, type_of
from tabletop_schemas.requests import NewRequest
from tests.boards import SMALL
from tests.kit.examples import LIARS_DICE, PIG, declared_in, edited
from tests.playing import as_data, playout, started
from tests.servers import ROOT

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
CONNECT_FOUR = ROOT / "examples/games/connect-four/connect_four.py"
LEDUC, GOOFSPIEL = (ROOT / f"tests/kit/games/{name}.py" for name in ("leduc", "goofspiel"))
WITH_SECRETS = {name: game for name, game in GAMES.items() if game.has_secrets}


@pytest.fixture(scope="module")
def pig():
    return declared_in(edited(PIG))


@pytest.fixture(scope="module")
def liars_dice():
    return declared_in(edited(LIARS_DICE))


def unfinished(game, body=None, steps=60, every=7):
    positions = [step.position for step in playout(game, body, steps=steps, skill=0.7)]
    return [position for position in positions[::every] if position.to_act]


def pig_with(pig, red, blue, at_stake):
    position = started(pig).position
    position.state.scores, position.state.at_stake = {"red": red, "blue": blue}, at_stake
    return position


def picks(game, position, budget, seeds=3):
    actions = (suggest(game, position, position.to_act[0], "search", str(seed), budget) for seed in range(seeds))
    return {type_of(type(action)) for action in actions}


@every_game
def test_its_move_is_legal_is_not_to_resign_and_changes_nothing(game):
    for position in unfinished(game, {"players": list("abcdef"[: game.players[-1]])}):
        before, player = as_data(position.state), position.to_act[-1]
        action = suggest(game, position, player, "search", "s", 30)
        assert (action.player, isinstance(action, Resign)) == (player, False)
        referee.check(game, position, action)
        assert as_data(position.state) == before


ODD_TABLES = {f"{game.id}-{name}": (game, body) for game in GAMES.values() for name, body in variations(game).items()}
ODD_TABLES |= {name: (GAMES[game], {"components": board(*size)}) for name, (game, board, size) in SMALL.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "body"), ODD_TABLES.values(), ids=ODD_TABLES)
def test_it_has_a_legal_move_under_every_option_and_on_cramped_boards(game, body):
    for position in unfinished(game, body, steps=120, every=5):
        referee.check(game, position, suggest(game, position, position.to_act[-1], "search", "s", 12))


def moves_of_every_game():
    return [
        as_data(suggest(game, position, position.to_act[0], "search", "s", 120))
        for game in GAMES.values()
        for position in unfinished(game, every=11)
    ]


@pytest.mark.slow
def test_a_seed_gives_the_same_move_whatever_the_order_of_sets():
    script = "from tests.analysis.test_search import moves_of_every_game; print(moves_of_every_game())"
    one, other = (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert one == other
    assert one.count(b"'player'") >= 15


@pytest.mark.parametrize("budget", [1, 50, 700])
def test_it_simulates_its_budget_and_at_most_a_quarter_more(pig, budget):
    applied = []
    suggest(replace(pig, aftermath=applied.append), pig_with(pig, 0, 0, 9), "red", "search", "s", budget)
    assert budget <= len(applied) <= budget * 1.25 + 1


def test_it_plays_its_best_so_far_when_time_is_short(pig):
    """Each simulated action takes a thousandth of the time."""
    applied = []
    game, position = replace(pig, aftermath=applied.append), pig_with(pig, 80, 99, 19)
    action = suggest(game, position, "red", "search", "s", time_used=lambda: len(applied) / 1000)
    assert (type_of(type(action)), 500 < len(applied) < 1000) == ("roll", True)


def test_it_spends_nothing_on_a_forced_move(pig):
    applied = []
    assert picks(replace(pig, aftermath=applied.append), pig_with(pig, 0, 0, 0), 500) == {"roll"}
    assert not applied


@pytest.mark.parametrize("rival", [0, 20, 98])
def test_it_takes_a_certain_win_however_far_ahead_it_is(pig, rival):
    assert picks(pig, pig_with(pig, 90, rival, 12), 100, seeds=10) == {"hold"}


def test_it_takes_a_certain_win_that_a_shortlist_leaves_out(pig):
    game = replace(pig, shortlist=lambda sight, choices, rng: choices.named("roll"))
    assert picks(game, pig_with(pig, 90, 20, 12), 100) == {"hold"}


def with_bids_that_win(liars_dice, wins):
    """The first bid ends the game. There are 60 to choose from, and the shortlist has only one 1."""

    def settle(table, bid):
        table.finish(liars_dice.rules.OUT, winners=["red" if wins(bid, table.state.cups["blue"]) else "blue"])

    def one_one(sight, choices, rng):
        return [next(choices.named("bid"))]

    game = replace(liars_dice, actions=[replace(liars_dice.action_rules["bid"], apply=settle)], shortlist=one_one)
    bid = suggest(game, started(game).position, "red", "search", "s", 400)
    return bid.count, bid.face


def test_with_secrets_it_takes_the_one_win_that_does_not_depend_on_them(liars_dice):
    """A bid of two wins if the rival has no such die: 40% of the time."""
    chosen = with_bids_that_win(liars_dice, lambda bid, cup: bid.face not in cup if bid.count == 2 else bid.count == 9)
    assert chosen == (9, 1)


def test_with_secrets_a_likely_win_is_not_taken_for_a_certain_one(liars_dice):
    """A bid of two wins if the rival has such a die: 60% of the time. So the shortlist decides."""
    assert with_bids_that_win(liars_dice, lambda bid, cup: bid.count == 2 and bid.face in cup) == (1, 1)


@pytest.mark.parametrize(("face", "best"), [(7, 2), (6, 1)])
def test_with_secrets_it_plays_for_a_greater_win_only_where_it_cannot_lose(liars_dice, face, best):
    """A bid of one die wins by 1. A bid of two wins by 50, unless the rival has a die that shows `face`."""

    def settle(table, bid):
        lead = 1 if bid.count != 2 else -1 if face in table.state.cups["blue"] else 50
        table.finish(liars_dice.rules.OUT, scores={"red": lead, "blue": 0})

    game = replace(liars_dice, actions=[replace(liars_dice.action_rules["bid"], apply=settle)])
    assert suggest(game, started(game).position, "red", "search", "s", 1000).count == best


def test_it_goes_for_a_near_goal_rather_than_sit_on_a_lead(pig):
    """From 96, rolling on wins this turn 7 times in 9. Against best play a hold wins 70%, by value iteration."""
    assert picks(pig, pig_with(pig, 75, 70, 21), None, seeds=2) == {"roll"}


@pytest.mark.parametrize(("at_stake", "best"), [(12, "roll"), (30, "hold")])
def test_it_weighs_a_risk_by_the_exact_odds(pig, at_stake, best):
    """A roll gains 20/6 on average, and loses a sixth of the stake, so between equals it pays up to about 20."""
    assert picks(pig, pig_with(pig, 30, 40, at_stake), 5000) == {best}


def played(path, *actions, rolls=None):
    """A game from a file, after these actions of whoever is to act. Each is listed with the cards that it draws."""
    game = load_game(path)
    match = game.new(seed="s", rolls=rolls)
    for action, *cards in actions:
        match.apply({"player": match.to_act[0], **action}, rolls=cards or None)
    return game, referee.load_position(game, match.state)


@pytest.mark.parametrize(
    ("columns", "best"),
    [
        ("AGAGAG", {"A"}),  # Winning comes before blocking.
        ("AGBGAG", {"G"}),
        ("CCDD", {"B", "E"}),  # Three in a row with both ends open.
    ],
)
def test_it_finds_wins_and_blocks_at_connect_four(columns, best):
    game, position = played(CONNECT_FOUR, *([{"type": "drop", "column": column}] for column in columns))
    assert {suggest(game, position, "red", "search", seed, 4000).column for seed in "ab"} <= best


@pytest.mark.parametrize(("hand", "best"), [("J", "fold"), ("K", "raise")])
def test_at_poker_it_plays_for_chips(hand, best):
    """With a king shared, a jack ties one hand in four and loses to the rest, so a call costs 3.75 and a fold 1."""
    check, bet = {"type": "call"}, {"type": "raise"}
    game, position = played(LEDUC, [check], [check, "K"], [bet], rolls=["Q", hand])
    assert picks(game, position, 600) == {best}


@pytest.mark.parametrize(("lowest_wins", "best"), [(False, "roll"), (True, "hold")])
@pytest.mark.parametrize("team", [["red"], ["red", "blue"]])
def test_players_who_all_win_play_for_their_score(pig, team, lowest_wins, best):
    def ending(score):
        return lambda table, _: table.finish(pig.rules.WIN, scores=dict.fromkeys(team, score), lowest_wins=lowest_wins)

    roll, hold = pig.action_rules.values()
    actions = [replace(roll, apply=ending(9)), replace(hold, apply=ending(5), check=None)]
    game = replace(pig, players=range(1, 3), actions=actions)
    assert picks(game, started(game, {"players": team}).position, 40) == {best}


def test_one_who_cannot_win_plays_for_second_place(pig):
    def ending(*order):
        return lambda table, _: table.finish(pig.rules.WIN, order=order)

    roll, hold = pig.action_rules.values()
    actions = [replace(roll, apply=ending("b", "c", "a")), replace(hold, apply=ending("b", "a", "c"), check=None)]
    game = replace(pig, actions=actions)
    assert picks(game, started(game, {"players": list("abc")}).position, 40) == {"hold"}


def test_it_searches_a_game_of_secret_bids():
    """The last two prizes are 6 and then 1, and the hands alike. The high card never does worse on the 6."""
    game, position = played(GOOFSPIEL, *([{"type": "bid", "card": card}] for card in (2, 2, 3, 3, 4, 4, 5, 5)))
    position.state.prize, position.state.prizes = 6, [1]
    assert {suggest(game, position, "red", "search", seed, 300).card for seed in "abc"} == {6}


def test_with_no_help_it_rolls_on_where_holding_would_hand_over_the_game(pig):
    """Any roll but a 1 reaches 100, which is 5 chances in 6. Holding leaves blue to roll first for the same."""
    assert picks(pig, pig_with(pig, 80, 99, 19), 1500) == {"roll"}


def test_with_only_a_sampler_it_challenges_a_bid_that_its_own_cup_disproves(liars_dice):
    position = started(liars_dice).position
    position.state.dice, position.state.cups = {"red": 2, "blue": 2}, {"red": [6, 6], "blue": [1, 2]}
    bid = liars_dice.action_rules["bid"].model(player="red", count=3, face=6)
    referee.check_and_apply(liars_dice, position, bid, Seeded("s"))
    assert picks(liars_dice, position, 1500, seeds=2) == {"challenge"}


def test_an_evaluation_stops_the_playouts_and_decides(pig):
    def by_score(sign):
        return replace(pig, evaluate=lambda table, sight: {"red": 0.5 + sign * table.state.scores["red"] / 200})

    assert picks(by_score(1), pig_with(pig, 0, 0, 2), 20) == {"hold"}
    assert picks(by_score(-1), pig_with(pig, 0, 0, 90), 20) == {"roll"}


@pytest.mark.parametrize(("order", "first"), [(list, "roll"), (lambda choices: list(choices)[::-1], "hold")])
def test_a_tie_goes_to_the_first_of_a_shortlist(pig, order, first):
    game = replace(pig, shortlist=lambda sight, choices, rng: order(choices), evaluate=lambda *_: {"red": 0.5})
    assert picks(game, pig_with(pig, 0, 0, 9), 20) == {first}


def test_the_first_of_a_shortlist_gives_way_to_a_better_action(pig):
    game = replace(pig, shortlist=lambda sight, choices, rng: choices, evaluate=lambda *_: {"red": 0.5})
    assert picks(game, pig_with(pig, 90, 98, 10), 20) == {"hold"}


@pytest.mark.parametrize("game", WITH_SECRETS.values(), ids=WITH_SECRETS)
def test_a_sample_is_a_possible_state_with_the_same_view_and_other_secrets(game):
    rng, differed = Stream(1), 0
    for position in unfinished(game, {"players": list("abcd")}, steps=150, every=3):
        for player in position.to_act:
            sight = sight_for(game, position, player)
            guess = referee.load_position(game, referee.copy_of(game.sample(sight, rng)))
            assert view_for(game, guess, player) == sight.view
            differed += guess.state != position.state
    assert differed >= 5


@pytest.mark.parametrize(("game", "body"), ODD_TABLES.values(), ids=ODD_TABLES)
def test_a_playout_follows_the_rules(game, body):
    """The referee accepts each action unchanged, and on the same numbers comes to the same state."""

    class Recorded(Seeded):
        def number_for(self, ask):
            return int(numbers.random() * len(ask.faces)) + 1

    careful, whims = started(game, body).position, Random(1)
    quick = Playout(game, careful, whims.random)
    while quick.to_act and careful.state.step < 200:
        action, numbers = quick.random_action(), copy(whims)
        assert referee.check_and_apply(game, careful, action, Recorded("")) == action
        quick.apply(action)
        assert (quick.position.state, quick.to_act) == (careful.state, careful.to_act)


def test_a_playout_words_nothing_of_a_table(pig):
    playout = Playout(pig, started(pig).position, Random(1).random)
    while playout.to_act:
        playout.apply(playout.random_action())
    assert playout.position.winners
    assert playout.position.events == playout.dice.rolls == []


def test_a_playout_runs_one_group_of_a_listing_and_the_referee_all(pig):
    roll, opened = pig.action_rules["roll"], []

    def group(name, player):
        opened.append(name)
        yield from [roll.model(player=player)] * (name != "empty")

    def groups(table, player):
        return [group("empty", player), [group("a", player), group("b", player)]]

    game = replace(pig, actions=[replace(roll, legal=groups)])
    position = started(game).position
    assert len(list(LegalActions(game, position, "red"))) == 2
    assert opened == ["empty", "a", "b"]
    picked = set()
    for seed in range(20):
        opened.clear()
        assert Playout(game, position, Random(seed).random).random_action() == roll.model(player="red")
        [name] = set(opened) - {"empty"}
        picked.add(name)
    assert picked == {"a", "b"}


def test_lines_of_play_meet_the_same_luck_in_the_same_turn():
    luck = Luck(Random(1))
    short, long = luck.of_turn("red", 0), luck.of_turn("red", 0)
    first, following = short(), luck.of_turn("red", 1)()
    assert long() == first
    assert long() not in (first, following)
    assert luck.of_turn("red", 1)() == following


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seats", "budget", "games", "share"),
    [
        ("chopper", ["red"], 1, 150, 0.15),
        ("hamsters", ["red", "blue"], 100, 5, 0.6),
        ("hirogen", ["red", "blue", "green", "yellow"], 150, 10, 0.35),
        ("xenohunters", ["red", "blue"], 1, 15, 0.6),
    ],
)
def test_it_beats_heuristic(name, seats, budget, games, share):
    game, won = GAMES[name], 0
    players = list(referee.DEFAULT_PLAYERS[: game.usual_players])
    for seat in seats:
        bots = dict.fromkeys(players, "heuristic") | {seat: "search"}
        plan = Plan(
            table=NewRequest(players=players), bots=bots, games=games, seed=seat, action_limit=2000, budget=budget
        )
        won += play_games(game, plan, range(games))[0].winners[(seat,)]
    assert won >= share * games * len(seats)
