"""What a report flags, and what it leaves alone."""

from collections import Counter
from itertools import chain

import pytest
from msgspec.structs import replace

from tabletop_referee.analysis.report import report_of
from tabletop_referee.analysis.simulation import Census, Plan, play_games
from tabletop_referee.analysis.smells import smells_in
from tabletop_referee.registry import GAMES
from tabletop_schemas.bridge import load
from tabletop_schemas.requests import NewRequest
from tabletop_schemas.xenohunters.actions import PlaceEgg, Use, Warp
from tabletop_schemas.xenohunters.components import Marked
from tests.kit.examples import declared_in

# Each player draws a card and plays it or passes. Then a coin picks the winner.
CARDS = """
from tabletop_referee import *

class Rule(Catalogue):
    ANY = printed("cards.turn.any", "Play your card or pass.")

class Cards(State):
    hands: list[str]

class Play(Action):
    card: str

class Pass(Action):
    pass

def set_up(table):
    deck = ["ace", "king", "queen"]
    table.state.hands = [table.draw(Rule.ANY, deck) for _ in table.state.players]

def plays(table, player):
    return [Play(player=player, card=card) for card in [table.state.hands[table.state.step]] if PLAYABLE]

def end_turn(table, action):
    if table.state.step == LAST_STEP:
        table.finish(Rule.ANY, [table.state.players[WINNER]])
    else:
        table.end_turn()

game = Game("cards", "Cards", players=range(2, 3), state=Cards, rules=Rule, set_up=set_up)
game.action(Play, candidates=plays)(end_turn)
game.action(Pass)(end_turn)
"""


def cards(playable="True", last_step="2", winner="table.coin(Rule.ANY)"):
    return declared_in(CARDS.replace("PLAYABLE", playable).replace("LAST_STEP", last_step).replace("WINNER", winner))


def simulated(game, games, bots=("random", "random"), limit=500, budget=None, **table):
    seats = dict(zip(("red", "blue", "green", "yellow"), bots, strict=False))
    request = NewRequest(players=list(seats), **table)
    plan = Plan(table=request, bots=seats, games=games, seed="smells", action_limit=limit, budget=budget)
    return report_of(game, plan, play_games(game, plan, range(1, games + 1)))


def smells(report, *kinds):
    return [(smell.kind, smell.subject) for smell in report.smells if not kinds or smell.kind in kinds]


@pytest.mark.parametrize(
    ("planted", "found"),
    [
        ({}, []),
        ({"last_step": "1"}, [("early-win", "blue")]),
        ({"winner": "table.die(Rule.ANY) > 1"}, [("uneven-seat", "blue")]),
        ({"playable": "card != 'king'"}, [("unused-card", "king")]),
        ({"playable": "False"}, [("unused-action", "play")]),
    ],
)
def test_each_smell_planted_in_a_small_game_is_flagged_and_no_other(planted, found):
    assert smells(simulated(cards(**planted), 100)) == found


def test_an_action_that_bots_pass_over_is_told_from_one_that_is_never_legal():
    shy = cards()
    shy.bot = lambda sight, choices, rng: list(choices)[-1]
    assert simulated(shy, 10, ["heuristic"] * 2).smells[0].text == "The action play was legal, but no bot ever took it."
    assert simulated(cards("False"), 10).smells[0].text == "The action play was never legal."


def test_a_few_games_are_no_evidence_but_for_an_early_win():
    report = simulated(cards("False", last_step="1", winner="0"), 3)
    assert [smell.text for smell in report.smells] == ["3 of 3 games were won before blue had acted, first in game 1."]


@pytest.mark.parametrize(
    ("wins", "flagged"),
    [
        # 70 of 100 reaches down to 60.4%, and 69 to 59.4%. The bound is 60%.
        ((70, 30), ["a"]),
        ((31, 69), []),
        ((55_000, 45_000), []),
        ((9, 0), []),
        ((300, 300, 300, 100), ["d"]),
        ((8, 4, 4, 4), []),
    ],
)
def test_a_seat_is_uneven_only_when_its_whole_interval_is_far_from_even(wins, flagged):
    census = Census(winners=Counter({(seat,): count for seat, count in zip("abcd", wins, strict=False)}))
    plan = Plan(table=NewRequest(), bots=dict.fromkeys("abcd"[: len(wins)], "random"), games=1, seed="", action_limit=1)
    assert [smell.subject for smell in smells_in(cards(), plan, census, {})] == flagged


def test_a_lead_between_different_bots_is_not_blamed_on_the_seat():
    assert smells(simulated(cards(winner="0"), 30, ["search", "random"], budget=4), "uneven-seat") == []


def test_a_race_that_the_first_card_wins():
    game = GAMES["candyland"]
    sprint = {"track": [{"terrain": "red"}] * 2, "deck": [{"terrain": "red", "count": 2, "copies": 1}]}
    report = simulated(game, 20, components=load(game.models.components, sprint))
    assert smells(report) == [("early-win", "blue"), ("uneven-seat", "red")]


def test_sides_come_from_the_guide_and_allies_are_not_judged_against_their_enemy():
    game = GAMES["chopper"]
    own = game.boards.components("small")
    # Every Soldier starts beside the chopper, and the Predator far off.
    rows = ["1 2 3 4 C C C C C C C C C C", "E E E E C C C C C C C C C P"]
    report = simulated(game, 20, ["heuristic"] * 3, components=replace(own, rows=rows))
    assert [side.side for side in report.sides] == ["Predator", "Soldiers"]
    assert smells(report, "uneven-side", "uneven-seat") == [("uneven-side", "Soldiers")]


@pytest.mark.slow
def test_a_card_that_is_only_dropped_or_given_is_unused():
    game = GAMES["xenohunters"]
    own = game.boards.components("001")
    # A detonator needs a bomb, and there is none.
    kept = [card for card in own.cards if card.effect in ("detonator", "armour", "heal", "boost")]
    found = smells(simulated(game, 10, limit=120, components=replace(own, cards=kept)), "unused-card")
    assert {("unused-card", card.id) for card in kept if card.effect == "detonator"} & set(found)
    assert not {("unused-card", card.id) for card in kept if card.effect == "armour"} & set(found)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "board"), [(name, board) for name in GAMES for board in GAMES[name].boards.names[:4]])
@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_no_built_in_board_is_won_before_a_side_has_acted(name, board, bot):
    game = GAMES[name]
    report = simulated(game, 10, [bot] * game.usual_players, budget=1, board=board)
    assert (smells(report, "early-win"), report.unfinished.games) == ([], 0)


@pytest.mark.slow
def test_the_first_round_meltdown_of_rules_version_1_is_flagged():
    report = simulated(GAMES["xenohunters"], 8, ["heuristic", "rush"], board="001", rules_version=1)
    assert smells(report, "early-win") == [("early-win", "Xenos")]


@pytest.mark.parametrize(("winner", "found"), [("0", [("early-win", "blue")]), ("1", [])])
def test_a_seat_that_first_acts_in_a_decided_game_was_too_late_unless_it_wins(winner, found):
    game = cards(winner=winner)
    game.is_decided = lambda table: table.state.step > 0
    assert smells(simulated(game, 2), "early-win") == found


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_bots_find_the_early_win_against_a_predator_who_starts_surrounded(bot):
    game = GAMES["chopper"]
    own = game.boards.components("small")
    sheets = [replace(sheet, wound_limit=1) if sheet.side == "predator" else sheet for sheet in own.sheets]
    rows = [f"{start} {'C ' * 12}E" for start in ("1 2", "P C", "3 4")]
    report = simulated(game, 2, [bot] * 2, limit=12, budget=100, components=replace(own, sheets=sheets, rows=rows))
    assert smells(report) == [("early-win", "Predator")]


def test_placing_eggs_is_not_acting(monkeypatch):
    def rush(sight, choices, rng):
        at_reactor = (use for use in choices.of(Use) if use.at == "J2")
        return next(chain(choices.of(PlaceEgg), at_reactor, choices.of(Warp)))

    game = GAMES["xenohunters"]
    monkeypatch.setattr(game, "bot", rush)
    own = game.boards.components("001")
    # One hunter stands by a Reactor with a bomb, one has the detonator, and one is at the Warp Console.
    decks = {"bomb": "military", "detonator": "engineering"}
    kept = [replace(card, deck=decks[card.effect], copies=1) for card in own.cards if card.effect in decks]
    starts = [Marked(id="warlord", at="I2"), Marked(id="caduceus", at="B18")]
    report = simulated(game, 1, ["heuristic"] * 2, components=replace(own, cards=kept, starts=starts))
    assert smells(report) == [("early-win", "Xenos")]
