"""The picture, layout and text of a game that declares little or nothing."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tabletop_referee import Card, Hidden, Model
from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.scene import Cell, Piece, Scene, Sheet
from tabletop_schemas.game import BaseOptions, BaseState, Standing
from tabletop_schemas.table import Outcome, Question
from tests.pictures.reading import cells, parsed, pieces, words


class Bid(Model):
    player: str
    count: int


class Offer(Model):
    count: int

    def __str__(self):
        return f"{self.count} sheep"


class Play(Model):
    player: str
    card: Card


class View(BaseState):
    round: int = 3
    turn: str = "ann"
    at_stake: int = 0
    scores: dict[str, int] = {}
    cups: dict[str, list[int] | int] = {}
    last_roll: int | None = None
    rolls_left: int | None = None
    dice: dict[str, int] = {}
    bid: Bid | None = None
    offer: Offer | None = None
    asked: Question | None = None
    outcome: Outcome | None = None
    history: list[object] = []
    grid: list[str | None] = []
    kitty: int | None = None
    deck: int = 0
    hands: dict[str, list[object] | int] = {}
    trick: list[Play] | dict[str, Card] = []
    trump: Card | None = None


class State(BaseState):
    kitty: Hidden[list[Card]]


@pytest.fixture(autouse=True)
def the_position_is_the_sight(monkeypatch):
    for module in ("images", "layout"):
        monkeypatch.setattr(f"tabletop_referee.drawing.{module}.sight_for", lambda game, sight, player: sight)


def table(players=("ann", "bo"), to_act=("ann",), winners=(), scene=None, **fields):
    view = View(game="test", version=1, step=0, players=list(players), board="b", options=BaseOptions(), **fields)
    game = SimpleNamespace(
        id="test", name="Test", state=State, scene=scene, turns=None, picture=None, guide=None, has_secrets=False
    )
    return game, SimpleNamespace(view=view, player="ann", to_act=to_act, winners=winners, title="Test"), "ann"


def drawn(**fields):
    return parsed(image(*table(**fields)))


def text(**fields):
    return image(*table(**fields), "text").decode()


def part(root, label):
    return next(node for node in root if node.get("aria-label") == label)


def test_the_deck_has_thirteen_ranks_of_four_suits():
    assert len({(card.rank, card.suit) for card in Card}) == 52
    assert [(card.rank, card.suit, card.label) for card in map(Card, ("2C", "10H", "AD"))] == [
        (2, "clubs", "2♣"),
        (10, "hearts", "10♥"),
        (14, "diamonds", "A♦"),
    ]


def test_a_players_fields_go_on_their_sheet_and_the_rest_in_rows():
    root = drawn(scores={"ann": 12, "bo": 0}, bid=Bid(player="bo", count=3))
    assert words(part(root, "Test")) == ["Test", "Round 3", "ann to act", "Seen by ann"]
    assert {"to act", "Score: 12"} <= set(words(part(root, "ann")))
    assert "Score: 0" in words(part(root, "bo"))
    assert words(part(root, "At stake")) == ["At stake", "0"]
    assert words(part(root, "Bid")) == ["Bid", "player bo", "count 3"]


def test_dice_have_pips_and_a_count_of_them_is_no_face():
    fields = {"cups": {"ann": [1, 6], "bo": 5}, "last_roll": 4, "rolls_left": 2, "dice": {"bo": 5}}
    assert len(part(drawn(**fields), "Last roll").findall(".//circle")) == 4
    assert [(each.id, each.kind, each.face, each.face_down) for each in layout_for(*table(**fields)).pieces] == [
        ("ann/cups/1", "die", "1", None),
        ("ann/cups/6", "die", "6", None),
        ("bo/cups/unseen", "die", None, 5),
        ("last_roll/4", "die", "4", None),
    ]


DEAL = {
    "deck": 30,
    "hands": {"ann": [Card.C2, Card.H10, Card.SQ, Card.DA], "bo": 13},
    "trick": [Play(player="bo", card=Card.C9)],
    "trump": Card.H7,
}


def test_cards_can_be_clicked_by_the_names_that_actions_use():
    found = pieces(drawn(**DEAL))
    assert set(found) == {"2C", "10H", "QS", "AD", "9C", "7H"}
    assert [found[name].get("data-holder") for name in ("QS", "9C")] == ["ann", None]
    assert [(words(found[name]), found[name].find("text").get("fill")) for name in ("10H", "QS")] == [
        (["10"], "#cf2f35"),
        (["Q"], "#1f2733"),
    ]


def test_a_layout_has_hands_piles_and_who_played_what():
    found = {each.id: each for each in layout_for(*table(**DEAL)).pieces}
    queen, played = found["ann/hands/QS"], found["trick/9C"]
    assert (queen.kind, queen.name, queen.face, queen.label, queen.holder) == ("card", "QS", "QS", "Q♠", "ann")
    assert (played.player, played.holder, played.pile) == ("bo", None, "trick")
    assert (found["deck/unseen"].face_down, found["bo/hands/unseen"].face_down) == (30, 13)


@pytest.mark.parametrize(("card", "face"), [("Th", "10H"), ("Q♠", "QS"), (7, "7"), ("high-priest", "high-priest")])
def test_a_hand_may_hold_cards_of_any_spelling(card, face):
    (held,) = layout_for(*table(hands={"ann": [card]})).pieces
    assert (held.kind, held.name, held.face) == ("card", str(card), face)


def test_a_trick_that_is_keyed_by_player_lies_on_the_table():
    assert "Trick: 9C (bo), 2C (ann)" in text(trick={"bo": Card.C9, "ann": Card.C2})


def test_a_stored_name_cannot_turn_the_words_after_it_round():
    name = "ann\N{RIGHT-TO-LEFT OVERRIDE}"
    assert "ann to act" in words(drawn(players=[name], to_act=[name]))
    assert "\nann to act\n" in text(players=[name], to_act=[name])


def test_hidden_cards_lie_face_down_whatever_their_field_is_called():
    assert "Kitty: 3 cards, face down" in text(kitty=3)


def test_a_card_game_as_text():
    assert text(**DEAL).split("\n\n")[1:] == [
        "ann (to act)\nbo: hand: 13 cards, face down",
        "ann's hand: 2C, AD, QS, 10H\nAt stake: 0\nDeck: 30 cards, face down\nTrick: 9C (bo)\nTrump: 7H\n",
    ]


def test_a_model_that_words_itself_is_shown_in_its_own_words():
    assert words(part(drawn(offer=Offer(count=2)), "Offer")) == ["Offer", "2 sheep"]
    assert "History: 1 sheep, 3 sheep\n" in text(history=[Offer(count=1), Offer(count=3)])


def test_an_empty_hand_is_left_out_whoever_looks_but_a_score_of_0_is_not():
    assert "\nann (to act): Score: 0\nbo: Score: 0\n" in text(hands={"ann": [], "bo": 0}, scores={"ann": 0, "bo": 0})


def test_a_decision_out_of_turn_does_not_hide_whose_turn_it_is():
    assert "It is ann's turn." in text(to_act=["bo"], asked=Question(players=["bo"], action="block", step=1))
    assert "turn" not in text(to_act=["bo"], asked=Question(players=["ann", "bo"], action="pass", step=1))


def test_the_final_scores_and_a_resignation_are_told():
    standings = [Standing(player="bo", place=1, score=0), Standing(player="ann", place=2)]
    told = text(
        to_act=(), winners=["bo"], resigned=["ann"], outcome=Outcome(rule="r", winners=["bo"], standings=standings)
    )
    assert "\nResigned: ann\n" in told
    assert "\nann: Resigned; Place 2\nbo (winner): Place 1, score 0\n" in told


@pytest.mark.parametrize(
    ("standing", "row"),
    [
        ([("man", "bea"), ("man", "bob")], "E B ."),
        ([("man", "bea")], "E . ."),
        ([("king", "bea"), ("man", "bea"), ("king", "bob")], "Ek Em Bk"),
    ],
)
def test_a_player_keeps_their_letter_whatever_is_on_the_board(standing, row):
    counters = [Piece(name, on=f"a{x}", player=player) for x, (name, player) in enumerate(standing)]
    scene = Scene([Cell(f"a{x}", x, 0) for x in range(3)], counters)
    assert f"\na {row}\n" in text(players=["bob", "bea"], to_act=["bob"], scene=lambda sight: scene)


def columns(sight):
    holes = [Cell(f"{'abc'[x]}{2 - y}", x, y, means={"column": x + 1}) for x in range(3) for y in range(2)]
    discs = [Piece("disc", on="b1", player="ann"), Piece("disc", on="b2", player="bo"), Piece("disc", player="ann")]
    return Scene(holes, discs, covers=["at_stake"])


def test_declared_cells_give_the_picture_the_layout_and_the_text():
    root, layout = drawn(scene=columns), layout_for(*table(scene=columns))
    assert [node.get("data-means") for node in cells(root)] == [f"column={number}" for number in "112233"]
    a2, a1, b2, b1, *_ = layout.cells
    assert (a2.x, a2.y, b1.x - a1.x) == (a1.x, b2.y, pytest.approx(a1.y - a2.y, abs=1))
    assert [(each.at, each.x, each.y) for each in layout.pieces] == [
        ("b1", b1.x, b1.y),
        ("b2", b2.x, b2.y),
        (None, None, None),
    ]
    assert "  a b c\n2 . B .\n1 . A .\n\nA = Disc (ann) on b1\nB = Disc (bo) on b2\n" in text(scene=columns)
    assert "stake" not in text(scene=columns)


def test_pieces_of_a_sort_share_a_line_and_keep_the_names_that_actions_need():
    cells = [Cell(f"a{x}", x, 0) for x in range(4)]
    rocks = [Piece(f"r{x}", on=f"a{x}", label="Rock") for x in (0, 1)]
    trees = [Piece(f"t{x}", on=f"a{x}", label="Tree", anonymous=True) for x in (2, 3)]
    told = text(scene=lambda sight: Scene(cells, rocks + trees))
    assert "\nR = Rock [r0] on a0; [r1] on a1\nT = Tree on a2, a3\n" in told


def test_cells_whose_names_are_no_rulers_are_named_on_the_map():
    noughts = Scene([Cell(number + 1, number % 2, number // 2) for number in range(4)], [Piece("x", on=3, sign="X")])
    assert "1:. 2:.\n3:X 4:.\n" in text(scene=lambda sight: noughts)


def test_the_example_in_the_docs_draws_noughts_and_crosses():
    names = {}
    exec((Path(__file__).parents[2] / "docs/pictures.md").read_text().split("```python")[1].split("```")[0], names)
    assert "0:A 1:. 2:.\n3:. 4:B 5:.\n" in text(scene=names["scene"], grid=["ann", None, None, None, "bo"])


def test_a_piece_with_no_cell_is_not_lost_among_a_games_own_sheets():
    scene = Scene([Cell("a1", 0, 0)], [Piece("king")], sheets=[Sheet(title="ann")])
    assert "Supply: King" in text(scene=lambda sight: scene)


@pytest.mark.parametrize("board", [[Cell("a1", 0, 0)], []])
def test_a_piece_on_no_cell_of_the_scene_is_the_games_fault(board):
    with pytest.raises(BadGame, match="king on z9, which is not one of its cells"):
        drawn(scene=lambda sight: Scene(board, [Piece("king", on="z9")]))


def test_a_finished_game_names_its_winner():
    assert "Game over: bo wins" in words(drawn(to_act=(), winners=("bo",)))


def test_a_vast_view_of_sixteen_players_stays_small_and_stays_text():
    root = drawn(players=[f"<b>{seat}" for seat in range(16)], history=[[["<script>"] * 30] * 30] * 1000)
    assert "and more" in words(root)
    assert "<b>15" in words(root)
    assert int(root.get("viewBox").split()[-1]) < 2200
