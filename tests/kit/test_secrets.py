"""What follows from `Hidden` and `Private`: views, who sees each roll, and samples. A slip never leaks."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from tabletop_referee import Card, Match, load_game
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.engine.secrecy import rolls_for
from tests.kit.examples import GO_FISH, GOOFSPIEL, HEARTS, HIGH_CARD, LIARS_DICE, PIG, declared_in, edited, written
from tests.playing import as_data

FORGETTING = ", seen_by=[player]) for", ") for"


def played(path, steps, *changes):
    match, rng = declared_in(edited(path, *changes)).new(seed="secrets"), Random(1)
    for _ in range(steps):
        match.apply(rng.choice(match.legal()))
    return match


def seen(match, player):
    return [roll.result for roll in rolls_for(match.rolls, player)]


def test_a_view_has_ones_own_hand_and_the_length_of_other_secret_lists():
    match = load_game(GO_FISH).new(rolls=["ant", "bee", "cat", "bee", "ant", "eel"])
    assert (match.view("blue").stock, match.view("blue").hands) == (14, {"red": 3, "blue": ["bee", "bee", "eel"]})
    assert match.view().hands == {"red": 3, "blue": 3}


def test_a_secret_that_is_no_list_is_left_out_and_is_guessed():
    fields = "    books: dict", "    code: Hidden[int]\n    roles: Private[bool]\n    books: dict"
    rolls = "state.code, state.roles = table.die(Rule.ASK), {each: table.coin(Rule.ASK) for each in state.players}"
    match = played(GO_FISH, 0, fields, ("    table.deal", f"    {rolls}\n    table.deal"))
    view = as_data(match.view("red"))
    assert ("code" in view, view["roles"]) == (False, {"red": match.state.roles["red"]})
    assert [roll.seen_by for roll in match.rolls[:3]] == [[], ["red"], ["blue"]]
    guesses = [Match.from_sight(match.game, match.sight("red"), Random(seed)).state for seed in range(30)]
    assert {guess.roles["blue"] for guess in guesses} == {True, False}
    assert {guess.roles["red"] for guess in guesses} == {view["roles"]["red"]}
    assert len({guess.code for guess in guesses}) > 2


def test_a_dealt_card_is_seen_by_its_holder_alone():
    match = played(HEARTS, 0)
    assert (seen(match, "green"), seen(match, None)) == (match.state.hands["green"], [])


def test_dice_that_name_no_audience_are_seen_by_whoever_has_them():
    match = played(LIARS_DICE, 0, FORGETTING)
    assert (sorted(map(int, seen(match, "blue"))), seen(match, None)) == (match.state.cups["blue"], [])


def test_so_are_the_cards_of_a_game_with_a_view_of_its_own():
    match = played(HIGH_CARD, 0, FORGETTING)
    assert (seen(match, "blue"), seen(match, None)) == ([match.state.cards["blue"]], [])


def test_a_whole_pack_that_is_drawn_with_no_audience_shows_nobody_a_rivals_card():
    draws = "for player in table.playing * 13: hand(table, player).append(table.draw(Rule.DEAL, deck))"
    by_hand = f"deck = list(Card)\n    {draws}"
    match = played(HEARTS, 0, ("table.deal(Rule.DEAL, list(Card), table.state.hands, 13)", by_hand))
    assert [seen(match, player) for player in (None, "red")] == [[], match.state.hands["red"]]


def test_a_card_is_seen_by_all_if_it_is_turned_up_and_by_nobody_if_it_is_burnt():
    draws = "table.draw(Rule.ASK, state.stock)\n    state.laid_down.append(table.draw(Rule.ASK, state.stock))"
    match = played(GO_FISH, 0, ("    table.deal", f"    {draws}\n    table.deal"))
    assert [roll.seen_by for roll in match.rolls[:2]] == [[], None]


def test_a_draw_in_play_is_seen_by_the_player_who_draws():
    match = load_game(GO_FISH).new(rolls=["ant", "bee"] * 3)
    match.apply({"type": "ask", "player": "red", "card": "ant"}, rolls=["dog"])
    assert [seen(match, player) for player in ("red", "blue", None)] == [["dog"], [], []]


@pytest.mark.parametrize(
    ("path", "changes", "words"),
    [
        (LIARS_DICE, [("Private[list[int]]", "dict[str, list[int]]")], "hides nothing"),
        (HIGH_CARD, [(", view=view", "")], "hides nothing"),
        (GO_FISH, [("Hidden[list[str]]", "list[str]")], "`stock` gives it away"),
        (GO_FISH, [("Hidden[list[str]]", "Hidden[list[str]] | None")], "GoFish.stock has Hidden inside it"),
        (GO_FISH, [("Private[list[str]]", "dict[str, Hidden[list[str]]]")], "GoFish.hands has Hidden inside it"),
        (GO_FISH, [("card: str", "card: Hidden[str]")], "Ask.card has Hidden inside it"),
        (GO_FISH, [("set_up=set_up", "set_up=set_up, view=lambda table, player: table.state")], "would not hide"),
    ],
)
def test_a_game_that_would_show_its_secrets_does_not_load(path, changes, words, tmp_path):
    with pytest.raises(BadGame, match=words):
        load_game(written(tmp_path, path, *changes))


def test_a_later_secret_roll_in_a_game_that_hides_nothing_is_stopped():
    with pytest.raises(BadGame, match=r"In Pig, declare the field that keeps it `Private\[...\]`"):
        played(PIG, 1, ("die(Rule.ROLL)", "die(Rule.ROLL, seen_by=[action.player])"))


@pytest.mark.parametrize("path", [HEARTS, GO_FISH, GOOFSPIEL, LIARS_DICE], ids=lambda path: path.stem)
@pytest.mark.parametrize("steps", [0, 1, 3])
def test_a_sample_gives_the_same_view_and_legal_actions(path, steps):
    match = played(path, steps)
    player = match.to_act[0]
    guess = Match.from_sight(match.game, match.sight(player), Random(1))
    assert (guess.view(player), guess.to_act, guess.legal(player)) == (match.view(player), match.to_act, match.legal())


def test_a_sample_deals_each_unseen_card_once():
    match = played(HEARTS, 4 + 10)
    state = Match.from_sight(match.game, match.sight("red"), Random(1)).state
    assert Counter([*chain(*state.hands.values()), *state.trick.values(), *state.played]) == Counter(Card)
    assert state.hands != match.state.hands


def test_a_sample_keeps_the_number_of_each_of_several_equal_cards():
    match = played(GO_FISH, 3)
    state = Match.from_sight(match.game, match.sight("red"), Random(1)).state
    assert set(Counter([*chain(*state.hands.values()), *state.stock, *state.laid_down]).values()) == {4}


def test_a_sample_rolls_each_hidden_die_afresh():
    match = played(LIARS_DICE, 0)
    cups = [Match.from_sight(match.game, match.sight("red"), Random(seed)).state.cups["blue"] for seed in range(40)]
    assert set(chain(*cups)) == {1, 2, 3, 4, 5, 6}
