"""The orders of play, phases, decks and events, as a game of one file declares them."""

from typing import Literal

import pytest

from tabletop_referee import (
    Action,
    AllAtOnce,
    ByPiece,
    Catalogue,
    Event,
    Game,
    Illegal,
    InPhases,
    Model,
    Options,
    Private,
    State,
    printed,
)
from tabletop_referee.engine.refusals import BadGame


class Rule(Catalogue):
    PLAY = printed("toy.turn.play", "Play.")


class Go(Action):
    """Take the turn."""


class Rest(Action):
    """Rest."""


class Limits(Options):
    round_limit: int = 3


class Toy(State):
    options: Limits
    phase: Literal["go", "rest"]
    done: list[str]
    answers: list[Go | Rest] = []


def toy(state=Toy, **declared):
    return Game("toy", "Toy", players=range(2, 5), state=state, rules=Rule, **declared)


def played(game, moves, players="abc", **opening):
    """A move is a player, in lower case to go and in upper case to rest."""
    match = game.new(list(players), **opening)
    for move in moves:
        match.apply({"player": move.lower(), "type": "go" if move.islower() else "rest"})
    return match


def nothing(table, action):
    pass


def test_all_at_once_asks_everyone_in_each_round_until_the_limit():
    game = toy(turns=AllAtOnce(Go))
    game.simultaneous(Go)(nothing)
    match = played(game, "cab" + "b")
    assert (match.state.round, match.to_act) == (2, ["a", "c"])
    assert played(game, "abc" * 3).ending == "round-limit"


def test_all_at_once_goes_through_its_phases_before_the_round_grows():
    game = toy(turns=AllAtOnce(Rest, Go))
    game.simultaneous(Go)(nothing)
    game.simultaneous(Rest)(lambda table, answers: table.end_turn())
    states = [played(game, moves).state for moves in ("ABC", "ABCabc")]
    assert [(state.round, state.phase) for state in states] == [(1, "go"), (2, "rest")]


def test_in_phases_a_phase_ends_when_its_seats_are_done():
    def seats(table):
        return table.playing if table.state.phase == "go" else ["b"]

    game = toy(turns=InPhases(["go", "rest"], seats))
    game.action(Go)(lambda table, go: table.state.done.append(go.player))
    matches = [played(game, moves) for moves in ("c", "cab", "cabb")]
    assert [(each.state.round, each.to_act) for each in matches] == [(1, ["a", "b"]), (1, ["b"]), (2, list("abc"))]


class Pawn(Model):
    id: str
    player: str
    fallen: bool = False


class Pawns(State):
    pawns: list[Pawn]


def test_by_piece_passes_over_pieces_that_are_out_of_play_or_whose_player_is():
    def set_up(table):
        table.state.pawns = [
            Pawn(id=name, player=name[0], fallen=name == "b1") for name in ("a1", "a2", "b1", "c1", "b2")
        ]

    game = toy(Pawns, turns=ByPiece("pawns", lambda pawn: not pawn.fallen), set_up=set_up)
    game.action(Go)(lambda table, go: table.end_turn())
    match = played(game, "aa")
    assert (match.state.turn, match.to_act) == ("c1", ["c"])
    match.apply({"player": "c", "type": "resign"})
    match.apply(Go(player="b"))
    assert (match.state.turn, match.state.round) == ("a1", 2)


def test_an_action_is_listed_and_taken_only_in_its_phase():
    game = toy()
    game.action(Go, phase="go")(lambda table, go: setattr(table.state, "phase", "rest"))
    game.action(Rest, phase="rest")(nothing)
    assert [list(played(game, moves).legal("a")) for moves in ("", "a")] == [[Go(player="a")], [Rest(player="a")]]
    with pytest.raises(Illegal, match="It is the go phase, and rest belongs to rest"):
        played(game, "A")


@pytest.mark.parametrize(
    ("declared", "phase", "says"),
    [
        ({}, "og", "phase 'og'"),
        ({"state": State}, "go", "phase 'go'"),
        ({"turns": AllAtOnce(Go)}, (), "`simultaneous`"),
        ({"turns": ByPiece("pawns")}, (), "the field pawns"),
    ],
)
def test_an_order_or_a_phase_that_does_not_fit_the_game_is_named(declared, phase, says):
    def declare():
        game = toy(**declared)
        game.action(Go, phase=phase)(nothing)
        return game.models

    with pytest.raises(BadGame, match=says):
        declare()


@pytest.mark.parametrize(
    ("resign", "winners"),
    [(None, ["a", "c"]), (lambda table, player: table.finish(Rule.PLAY, scores={"a": 1, "b": 9, "c": 2}), ["c"])],
)
def test_a_resignation_can_end_the_game_for_everyone(resign, winners):
    game = toy(resignation_ends=True, resign=resign)
    game.action(Go)(nothing)
    match = played(game, "")
    match.apply({"player": "b", "type": "resign"})
    assert (match.ending, match.winners, match.standings[-1].player) == ("resignation", winners, "b")


class Cards(State):
    deck: list[int]
    discards: list[int]
    hands: Private[list[int]]


def card_game(go):
    def set_up(table):
        table.state.deck, table.state.discards = [10, 9, 2, 1], [7]
        table.deal(Rule.PLAY, table.state.deck, table.state.hands, 2)

    game = toy(Cards, set_up=set_up)
    game.action(Go)(go)
    return game


def test_a_deal_goes_round_the_table_and_each_card_is_seen_by_its_player():
    match = played(card_game(nothing), "", "ab", rolls=[9, 1, 10, 2])
    assert (match.state.hands, match.state.deck) == ({"a": [9, 10], "b": [1, 2]}, [])
    assert [(roll.result, roll.number, roll.seen_by) for roll in match.rolls[:2]] == [("9", 3, ["a"]), ("1", 1, ["b"])]


def test_an_empty_deck_must_be_reshuffled():
    def draw(table, go):
        table.state.hands[go.player].append(table.draw(Rule.PLAY, table.state.deck, seen_by=[go.player]))

    def reshuffle_and_draw(table, go):
        table.reshuffle(Rule.PLAY, table.state.deck, table.state.discards)
        draw(table, go)

    with pytest.raises(BadGame, match="empty"):
        played(card_game(draw), "a", "ab")
    state = played(card_game(reshuffle_and_draw), "a", "ab").state
    assert (state.hands["a"][-1], state.discards, state.deck) == (7, [], [])


class Went(Event):
    player: str
    far: bool


@pytest.mark.parametrize(
    ("narrate", "text"),
    [
        (None, "Went: player a, far."),
        (lambda table, went: f"{went.player} went in {table.state.round}.", "a went in 1."),
    ],
)
def test_an_event_without_a_text_is_worded_as_it_is_told(narrate, text):
    game = toy(events=[Went], narrate=narrate)
    game.action(Go)(lambda table, go: table.tell(Went(rule=Rule.PLAY, player=go.player, far=True)))
    assert played(game, "a").events[-1].text == text
