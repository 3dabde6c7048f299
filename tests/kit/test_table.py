"""What the engine does for a game on a `Table`: turns, decisions, limits, resigning and the ending."""

from typing import Literal

import pytest

from tabletop_referee import Action, ActionRule, Catalogue, Game, Illegal, Impossible, Options, State, Table, printed
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import rolls_for, view_for
from tabletop_referee.testing.harness import Examination
from tabletop_referee.toolkit import BaseTable, Ending, Position
from tabletop_schemas.game import Resign
from tests.playing import started


class Rule(Catalogue):
    SHOW = printed("odd-one.turn.show", "All show a side at once, and one who is alone with theirs is out.")
    GIFT = printed("odd-one.turn.gift", "Offer the next player a card, which they take or leave.")
    PLAYERS = printed("odd-one.setup.players", "Two to four sit down.")


class Call(Action):
    """Have everyone show a side."""


class Show(Action):
    side: Literal["heads", "tails"]


class Offer(Action):
    """Offer a card."""


class Take(Action):
    gladly: bool


class Limits(Options):
    round_limit: int = 2


class OddOne(State):
    options: Limits
    deck: list[str]
    answers: list[Show] = []


def set_up(table):
    table.state.deck = ["king", "ace"]


GAME = Game("odd-one", "Odd one out", players=range(2, 5), usual_players=3, state=OddOne, rules=Rule, set_up=set_up)


@GAME.action(Call)
def call(table: Table[OddOne], action):
    table.ask(Show, table.playing)


@GAME.simultaneous(Show)
def show(table, answers):
    table.tell(Rule.SHOW, " ".join(answer.side for answer in answers) or "Nobody shows.")
    sides = [answer.side for answer in answers]
    for answer in answers:
        if len(sides) > 2 and sides.count(answer.side) == 1:
            table.knock_out(answer.player)
    table.end_turn()


@GAME.action(Offer)
def offer(table, action):
    table.ask(Take, [table.player_after(action.player)])


@GAME.action(Take, asked=True)
def take(table, action):
    if action.gladly and table.state.deck:
        table.tell(Rule.GIFT, table.draw(Rule.GIFT, table.state.deck))
    table.end_turn()


def after(*actions, rolls=(), players=("a", "b", "c")):
    opening = started(GAME, {"players": list(players)}).position
    return referee.advance_all(GAME, opening, actions, Scripted(rolls))


def refusal_of(position, action):
    with pytest.raises(Illegal) as raised:
        referee.check(GAME, position, action)
    return raised.value.rule, raised.value.detail


def shows(**sides):
    return [Show(player=player, side=side) for player, side in sides.items()]


def test_an_action_with_no_check_is_still_refused_out_of_turn():
    assert refusal_of(after().position, Call(player="b")) == ("odd-one.turn.order", "It is a's turn, not b's.")


def test_an_answer_is_neither_listed_nor_taken_until_it_is_asked_for():
    position = after().position
    assert LegalActions(GAME, position, "a").types == ["call", "offer"]
    assert "No decision is pending" in refusal_of(position, Take(player="a", gladly=True))[1]


def test_a_pending_decision_comes_first_and_lists_every_value_of_its_field():
    position = after(Offer(player="a")).position
    assert position.to_act == ["b"]
    assert list(LegalActions(GAME, position, "b")) == [Take(player="b", gladly=False), Take(player="b", gladly=True)]
    assert refusal_of(position, Call(player="a"))[1] == "First b must answer with take."


def test_a_draw_in_a_game_with_secrets_does_not_tell_a_seat_what_is_left():
    step = after(Offer(player="a"), Take(player="b", gladly=True), rolls=["king"])
    assert step.position.state.deck == ["ace"]
    assert [(roll.result, roll.number) for roll in rolls_for(step.rolls, "c")] == [("king", None)]


def test_a_needed_roll_names_the_player_who_acts():
    with pytest.raises(Refusal) as raised:
        after(Offer(player="a"), Take(player="b", gladly=True))
    assert (raised.value.members["roll"].player, raised.value.members["roll"].secret) == ("b", False)


def test_simultaneous_answers_are_secret_until_the_last_and_then_come_in_seat_order():
    position = after(Call(player="a"), *shows(c="tails", a="heads")).position
    assert position.to_act == ["b"]
    assert [view_for(GAME, position, seat).answers for seat in ("b", "c")] == [[], shows(c="tails")]
    step = referee.adjudicate(GAME, position, *shows(b="tails"), Scripted([]))
    assert "heads tails tails" in [event.text for event in step.events]
    assert (step.position.state.out, step.position.to_act, step.position.state.answers) == (["a"], ["b"], [])


def test_a_phase_keeps_its_key_while_answers_come_in():
    first, second = (after(Call(player="a"), *given).position.simultaneous for given in ([], shows(c="tails")))
    assert first == second
    assert (
        after(Call(player="a"), *shows(a="heads", b="heads", c="heads"), Call(player="b")).position.simultaneous
        != first
    )


def test_a_decision_is_resolved_when_the_only_player_awaited_resigns():
    step = after(Call(player="a"), *shows(a="heads", b="tails"), Resign(player="c"))
    assert "heads tails" in [event.text for event in step.events]
    assert step.position.to_act == ["b"]


def test_resigning_is_listed_only_when_it_is_named():
    legal = LegalActions(GAME, after().position, "c")
    assert (legal.types, list(legal), list(legal.named("resign"))) == ([], [], [Resign(player="c")])


def test_the_last_player_left_wins():
    step = after(Resign(player="a"), Resign(player="c"))
    assert (step.position.winners, step.events[-1].rule) == (["b"], "odd-one.end.resign")
    assert refusal_of(step.position, Resign(player="b"))[0] == "odd-one.end.over"


def test_the_game_is_drawn_after_the_last_round():
    one_round = [Offer(player="a"), Take(player="b", gladly=False), Offer(player="b"), Take(player="a", gladly=False)]
    assert not after(*one_round, *one_round[:3], players="ab").position.finished
    step = after(*one_round, *one_round, players="ab")
    assert (step.position.finished, step.position.winners, step.events[-1].rule) == (
        True,
        [],
        "odd-one.end.round-limit",
    )


def test_a_game_may_reword_a_rule_of_the_engines():
    assert GAME.core_rules.players.text == "Two to four sit down."


@pytest.mark.parametrize(
    ("changes", "pointer"),
    [
        ({"turn": "nobody"}, "/state/turn"),
        ({"out": ["a"]}, "/state/turn"),
        ({"resigned": ["b", "b"]}, "/state/resigned/1"),
        ({"answers": shows(a="heads")}, "/state/answers/0"),
    ],
)
def test_the_engine_validates_its_own_fields(changes, pointer):
    state = after().position.state
    for name, value in changes.items():
        setattr(state, name, value)
    with pytest.raises(Impossible) as raised:
        referee.load_position(GAME, state)
    assert raised.value.pointer == pointer


@pytest.mark.parametrize("seed", "abcdefgh")
def test_the_game_passes_the_harness(seed):
    *_, last = Examination(GAME, {"players": list("abcd")}, seed, resigning=0.1).steps(100)
    assert last.position.finished


class Heap(BaseTable):
    stones: int
    mover: int


class Nim(Position[Heap, None]):
    @property
    def in_turn(self):
        return [self.state.players[self.state.mover]]

    @property
    def result(self):
        return Ending(Rule.GIFT, self.in_turn) if self.state.stones == 3 else None


def test_a_game_may_keep_its_turn_and_result_in_fields_of_its_own():
    def add(table, call):
        table.state.stones, table.state.mover = table.state.stones + 1, 1 - table.state.mover

    actions = [ActionRule(Call, add)]
    game = Game("odd-one", "Nim", players=range(2, 3), state=Heap, rules=Rule, position=Nim, actions=actions)
    match = game.new(["a", "b"])
    for player in "aba":
        match.apply(Call(player=player))
    assert (match.winners, match.ending) == (["b"], "rules")
