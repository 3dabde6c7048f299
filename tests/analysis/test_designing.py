"""`referee simulate` with a designer's own bots, rotated seats and several values of an option."""

import json
from collections import Counter

import pytest

from tabletop_referee import load_game
from tabletop_referee.analysis.head_to_head import bot_results
from tabletop_referee.analysis.own_bots import load_bot, own_move
from tabletop_referee.analysis.simulation import Census, Placing
from tabletop_referee.registry import GAMES
from tests.analysis.test_simulate import SPRINT, report, run
from tests.kit.examples import LIARS_DICE
from tests.playing import as_data, started

BOTS = """
def Farthest(sight, choices, rng):
    return max(choices, key=lambda action: getattr(action, "to", 0))

def nearest(sight, choices, rng):
    if "draw" in choices.types:
        return {"type": "draw"}
    return min(choices.named("move"), key=lambda move: move.to)

def vandal(sight, choices, rng):
    sight.view.players.clear()
    return rng.choice(choices)

def spy(sight, choices, rng):
    spy.given = sight, choices
    return choices[0]

def forgetful(sight, choices, rng): pass
def clumsy(sight, choices, rng): return sight.view.nothing
def misspelt(sight, choices, rng): return {"type": "drew"}
def illegal(sight, choices, rng): return {"type": "move", "unit": 1, "to": 1}
def impostor(sight, choices, rng): return {"type": "resign", "player": "blue"}
def short(sight): pass
"""
# Home is two double cards away. One who plays only half of each needs four.
RACE = SPRINT | {"track": [{"terrain": "red"}] * 4}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    load_bot.cache_clear()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "My.py").write_bytes(BOTS.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "broken.py").write_text("\nimport absent_module")
    (tmp_path / "race.json").write_text(json.dumps(RACE))


def test_rotation_tells_a_bot_from_its_seat():
    flags = "candyland --games 9 --seed a --components race.json --option direction=any --rotate"
    found = report(f"{flags} --bot My.py:Farthest --bot My.py:nearest --jobs 2")
    assert found == report(f"{flags} --bot My.py:Farthest --bot My.py:nearest --jobs 1")
    assert [(seat["bot"], seat["games"]) for seat in found["wins"]] == [
        ("My.py:Farthest / My.py:nearest", 5),
        ("My.py:nearest / My.py:Farthest", 5),
    ]
    farthest, nearest = found["bots"]
    # Wilson's interval for 10 of 10 starts at 10 / (10 + 1.96²).
    assert farthest["ahead_of"] == {"My.py:nearest": {"mean": 1, "low": pytest.approx(0.7225, abs=1e-4), "high": 1}}
    assert (farthest["wins"]["mean"], nearest["wins"]["mean"]) == (1, 0)
    text = run(f"{flags} --bot My.py:Farthest --bot My.py:nearest --jobs 1").stdout
    assert "My.py:nearest 0.0% (0.0% to 27.8%)" in [" ".join(line.split()) for line in text.splitlines()]


def test_a_bots_seats_in_one_game_count_once():
    games = Counter(
        {
            (Placing("a", 1, True), Placing("b", 2, False), Placing("b", 3, False)): 3,
            (Placing("b", 1, True), Placing("a", 2, False), Placing("b", 2, False)): 2,
        }
    )
    a, b = bot_results(["a", "b"], Census(placings=games, scores={"a": Counter([1, 2, 3, 4, 5])}))
    # In the last two games a is behind one b and level with the other, which is a quarter.
    assert (a.games, a.wins.mean, b.wins.mean, a.ahead_of["b"].mean, b.ahead_of["a"].mean) == (5, 0.6, 0.2, 0.7, 0.3)
    assert ((a.score.mean, a.score.low), b.score) == (pytest.approx((3, 1.037), abs=6e-3), None)


def test_an_own_bot_is_given_a_view_and_plain_actions():
    game = load_game(LIARS_DICE)
    position = started(game).position
    own_move(game, position, "red", "My.py:spy", "s")
    sight, choices = load_bot("My.py:spy").given
    assert sight.view.cups == {"red": position.state.cups["red"], "blue": 5}
    assert (len(choices), choices.types, vars(choices)) == (10 * 6, ["bid"], {})


def test_an_own_bot_cannot_change_the_game():
    position = started(GAMES["candyland"]).position
    before = as_data(position.state)
    own_move(GAMES["candyland"], position, "red", "My.py:vandal", "s")
    assert as_data(position.state) == before


@pytest.mark.parametrize(
    ("bot", "status", "message"),
    [
        ("absent.py:x", 2, "No such file"),
        ("broken.py:x", 2, "line 2: ModuleNotFoundError"),
        ("My.py", 2, "Name a function, as My.py:NAME. It defines Farthest, nearest"),
        ("My.py:farthest", 2, 'has no function "farthest"'),
        ("My.py:short", 2, "must take three arguments"),
        ("My.py:forgetful", 1, "Game 1 of seed a: The bot My.py:forgetful returned None"),
        ("My.py:clumsy", 1, "failed: line 19: AttributeError"),
        ("My.py:misspelt", 1, 'Did you mean "draw"?'),
        ("My.py:illegal", 1, "which is refused"),
        ("My.py:impostor", 1, "sits in red's seat, and moved for blue"),
    ],
)
def test_a_faulty_bot_is_told_why(bot, status, message):
    result = run(f"candyland --games 2 --seed a --jobs 2 --bot {bot}")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_each_value_of_an_option_is_the_run_that_it_would_be_alone():
    flags = "candyland --games 6 --seed a --components race.json"
    sweep = report(f"{flags} --option Units-per-player=1,2,3 --jobs 2")
    assert (sweep["option"], [each.pop("value") for each in sweep["variants"]]) == ("units_per_player", [1, 2, 3])
    # With one unit, red wins with the third card of the game.
    lengths = [
        [(each["here"], each["against"]) for each in variant.pop("differences") if each["figure"] == "mean_actions"]
        for variant in sweep["variants"]
    ]
    means = [variant["mean_actions"] for variant in sweep["variants"]]
    assert lengths == [[], [(means[1], 3)], [(means[2], 3)]]
    assert sweep["variants"] == [report(f"{flags} --option units_per_player={n} --jobs 1") for n in (1, 2, 3)]
    assert "units_per_player=3 against units_per_player=1" in run(f"{flags} --option units_per_player=1,2,3").stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--rotate", "heuristic plays in every seat"),
        ("--option units_per_player=1,9", "a number from 1 to 4"),
        ("--option units_per_player=1,", "units_per_player"),
        ("--option units_per_player=1,2 --option finish=exact,overshoot", "Only one option"),
        ("--option units_per_player=1,2 --option units_per_player=3", "given twice"),
        ("--option units_per_player=1,2 --against 1984", "not both"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(flags, message):
    result = run(f"candyland {flags}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "title"), [("", b"Placed ahead"), ("--option finish=exact,overshoot", b"overshoot")])
def test_a_plot_shows_the_bots_and_the_values(tmp_path, flags, title):
    report(f"candyland --games 4 --jobs 1 --bot heuristic --bot random --rotate --plot out.svg {flags}")
    svg = (tmp_path / "out.svg").read_bytes()
    assert all(words in svg for words in (b"Wins by bot", b"heuristic", title))
