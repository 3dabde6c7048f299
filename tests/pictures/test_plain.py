"""The picture of a game that brings none."""

from tabletop_referee.drawing import plain
from tabletop_referee.engine.game import Sight
from tabletop_schemas.base import Model
from tabletop_schemas.game import BaseOptions, BaseState
from tests.pictures.reading import parsed, words


class Bid(Model):
    player: str
    count: int


class View(BaseState):
    round: int = 3
    turn: str = "ann"
    at_stake: int = 0
    scores: dict[str, int] = {}
    dice: dict[str, list[int]] = {}
    bid: Bid | None = None
    history: list[object] = []


def drawn(players=("ann", "bo"), to_act=("ann",), winners=(), **fields):
    view = View(game="liars-dice", version=1, step=0, players=list(players), board="b", options=BaseOptions(), **fields)
    return parsed(plain.picture(Sight(view, None, "ann", to_act, winners, "Liar's Dice")))


def part(root, label):
    return next(node for node in root if node.get("aria-label") == label)


def test_a_players_fields_go_on_their_card_and_the_rest_in_rows():
    root = drawn(scores={"ann": 12, "bo": 0}, dice={"ann": [1, 6]}, bid=Bid(player="bo", count=3))
    assert words(part(root, "Liar's Dice")) == ["Liar's Dice", "Round 3", "ann to act", "Seen by ann"]
    assert {"to act", "Scores: 12"} <= set(words(part(root, "ann")))
    assert [title.text for title in part(root, "ann").iter("title")][1:] == ["A die that shows 1", "A die that shows 6"]
    assert "Scores: 0" in words(part(root, "bo"))
    assert words(part(root, "At stake")) == ["At stake", "0"]
    assert words(part(root, "Bid")) == ["Bid", "player bo", "count 3"]


def test_a_finished_game_names_its_winner():
    assert "Game over: bo wins" in words(drawn(to_act=(), winners=("bo",)))


def test_a_vast_view_of_sixteen_players_stays_small_and_stays_text():
    root = drawn(players=[f"<b>{seat}" for seat in range(16)], history=[[["<script>"] * 30] * 30] * 1000)
    assert "and more" in words(root)
    assert "<b>15" in words(root)
    assert int(root.get("viewBox").split()[-1]) < 2200
