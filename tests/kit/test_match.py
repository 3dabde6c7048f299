"""`load_game` and `Match`, `Choose`, default bounds, and what an edit does to a fingerprint and to stored states."""

from random import Random

import msgspec
import pytest

from tabletop_referee import Card, Illegal, Impossible, Match, load_game
from tabletop_referee.analysis.bots import suggest
from tabletop_referee.drawing.staging import staged
from tabletop_referee.engine.defaults import stored_state
from tabletop_referee.engine.refusals import BadGame, Refusal
from tabletop_referee.registry import GAMES
from tests.kit.examples import CONNECT_FOUR, GO_FISH, HEARTS, LIARS_DICE_WITH_VIEW, PIG, declared_in, edited, written
from tests.playing import as_data

ROLL, HOLD = ({"type": name, "player": "red"} for name in ("roll", "hold"))


@pytest.mark.parametrize("name", GAMES)
def test_the_same_seed_plays_the_same_game_as_http(name, client):
    match, rng = load_game(name).new(seed="same"), Random(1)
    result = client.post(f"/v1/games/{name}/new", json={"seed": "same"}).json
    while not match.finished and match.state.step < 15:
        action = rng.choice(match.legal())
        body = {"state": result["state"], "action": as_data(action), "seed": "same"}
        result = client.post(f"/v1/games/{name}/adjudicate", json=body).json
        assert as_data(match.apply(action)) == result["events"]
        assert as_data([match.state, match.rolls, match.to_act]) == [
            result[key] for key in ("state", "rolls", "to_act")
        ]


def test_an_unknown_game_is_refused_with_the_nearest():
    with pytest.raises(BadGame, match="chopper"):
        load_game("choper")


@pytest.mark.parametrize(
    ("action", "rolls", "error"),
    [(HOLD, None, Illegal), (ROLL | {"times": 2}, None, ValueError), (ROLL, [7], Refusal), (ROLL, [3, 3], Refusal)],
)
def test_a_refused_action_changes_nothing(action, rolls, error):
    match = load_game(PIG).new()
    before = match.view()
    with pytest.raises(error):
        match.apply(action, rolls=rolls)
    assert match.state == before


def test_a_copy_and_a_view_stay_as_they_were():
    match = load_game(PIG).new(3)
    match.apply(ROLL, rolls=[5])
    copy, view = match.copy(), match.view("blue")
    match.apply(HOLD)
    assert [each.scores["red"] for each in (match.state, copy.state, view)] == [5, 0, 0]


def test_actions_are_listed_by_type():
    match = load_game(PIG).new()
    match.apply(ROLL, rolls=[5])
    assert (match.legal_types(), match.legal_types("blue")) == (["roll", "hold"], [])
    assert as_data(match.legal(type="hold") + match.legal("blue", type="resign")) == [
        HOLD,
        {"type": "resign", "player": "blue"},
    ]


def test_a_type_is_a_class_or_a_name_that_the_game_has():
    match = load_game(PIG).new()
    assert as_data(match.legal(type=match.game.action_rules["roll"].model)) == [ROLL]
    with pytest.raises(ValueError, match="no action 'Roll': only roll, hold and resign"):
        match.legal(type="Roll")


def test_a_bot_reads_its_choices_as_a_list():
    bot = "bot=lambda sight, choices, rng: rng.choice(choices) and choices[len(choices) - 2]"
    match = (game := declared_in(edited(CONNECT_FOUR, ("scene=scene", bot)))).new()
    assert suggest(game, game.position(match.state, None), "red", "heuristic", "seed").column == "F"


def test_a_match_goes_on_from_a_state_to_its_standings():
    game = load_game(PIG)
    state = as_data(game.new().state) | {"at_stake": 100}
    match = Match.from_state(game, state)
    match.apply(HOLD)
    assert (match.finished, match.winners, match.ending, match.legal()) == (True, ["red"], "rules", [])
    assert [(each.player, each.place) for each in match.standings] == [("red", 1), ("blue", 2)]
    with pytest.raises(Impossible):
        Match.from_state(game, state | {"turn": "nobody"})


def test_a_status_names_the_choices_of_the_viewer_alone(client, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", game := load_game(PIG))
    state = as_data(game.new().state) | {"at_stake": 4}
    guides = [client.post("/v1/games/pig/guide", json={"state": state, "player": each}) for each in ("red", "blue")]
    assert [guide.json["status"] for guide in guides] == ["red to roll or hold.", "red to play."]


def test_a_choice_is_listed_once_for_each_combination():
    assert len(load_game(HEARTS).new().legal()) == 13 * 12 * 11 // 6
    several = ("card: str", "card: list[str]"), ("hands[player])", "hands[player], count=range(1, 3))")
    match = declared_in(edited(GO_FISH, *several)).new(rolls=["ant", "eel", "bee", "eel", "ant", "eel"])
    assert [action.card for action in match.legal()] == [["ant"], ["bee"], ["ant", "ant"], ["ant", "bee"]]
    with pytest.raises(Illegal, match="only 1 of bee"):
        match.apply({"type": "ask", "player": "red", "card": ["bee", "bee"]})


@pytest.mark.parametrize("held", ["10S 2H 10D", "10D 10S 2H"])
def test_chosen_cards_do_not_tell_their_order_in_the_hand(held):
    match = load_game(HEARTS).new()
    match.state.hands["red"] = [Card(each) for each in held.split()]
    match.apply({"type": "pass", "player": "red", "cards": held.split()})
    assert as_data(match.state.answers[0].cards) == ["2H", "10S", "10D"]


def test_several_fields_are_chosen_and_their_cards_are_labelled(client, monkeypatch):
    both = 'choose=[Choose(Rule.PASS, "cards", hand, count=2), Choose(Rule.PASS, "wish", wishes)]'
    changes = (
        ("    cards: list[Card]", "    cards: list[Card]\n    wish: Card"),
        ('choose=Choose(Rule.PASS, "cards", hand, count=3)', both),
        ("def set_up", "def wishes(table, player):\n    return [Card('AS'), Card('2H')]\n\n\ndef set_up"),
    )
    monkeypatch.setitem(GAMES, "hearts", game := declared_in(edited(HEARTS, *changes)))
    match = game.new()
    match.state.hands["red"] = [Card("3C"), Card("4D"), Card("5H")]
    actions = as_data(match.legal())
    assert [" ".join([*each["cards"], each["wish"]]) for each in actions] == [
        f"{pair} {wish}" for pair in ("3C 4D", "3C 5H", "4D 5H") for wish in ("AS", "2H")
    ]
    with pytest.raises(Illegal, match="cannot choose K♠: only A♠ or 2♥"):
        match.apply(actions[0] | {"wish": "KS"})
    body = {"state": as_data(match.state), "player": "red", "compact": True}
    assert client.post("/v1/games/hearts/actions", json=body).json["actions"] == actions
    described = client.post("/v1/games/hearts/describe", json={"state": body["state"], "action": actions[0]}).json
    assert described["description"]["label"] == "Pass: cards 3♣ and 4♦, wish A♠"


def heading(match):
    return staged(match.game, match.sight()).progress


def test_hearts_is_headed_by_its_trick():
    match, headings = load_game(HEARTS).new(), []
    while not match.finished:
        headings.append(heading(match))
        match.apply(match.legal()[0])
    assert headings == ["Passing"] * 4 + [f"Trick {trick} of 13" for trick in range(1, 14) for _ in range(4)]
    assert heading(match) == "Trick 13 of 13"


def test_a_game_that_counts_no_rounds_is_headed_by_none():
    changes = ("import Action", "import BySeat, Action"), ("scene=scene", "turns=BySeat(round=None)")
    assert [heading(declared_in(edited(CONNECT_FOUR, *each)).new()) for each in ((), changes)] == ["Round 1", ""]


def test_connect_four_names_a_column_alike_in_its_cells_and_its_events():
    match = load_game(CONNECT_FOUR).new()
    assert match.apply({"type": "drop", "player": "red", "column": "C"})[0].text == "red drops a disc into column C."
    scene = staged(match.game, match.sight())
    assert [piece.on for piece in scene.pieces] == ["C1"]
    assert all(cell.means == {"column": cell.name[0]} for cell in scene.cells)


def test_a_compact_listing_has_a_pick_in_place_of_the_combinations(client, monkeypatch):
    monkeypatch.setitem(GAMES, "hearts", game := load_game(HEARTS))
    state = as_data(game.new().state)
    whole, compact = (
        client.post("/v1/games/hearts/actions", json={"state": state, "player": "red", "compact": compact}).json
        for compact in (False, True)
    )
    assert (len(whole["actions"]), compact["actions"], compact["types"]) == (286, [], ["pass"])
    body = {"state": state, "action": whole["actions"][0]}
    labels = " ".join(Card(card).label for card in body["action"]["cards"])
    assert client.post("/v1/games/hearts/describe", json=body).json["description"]["label"] == f"Pass: {labels}"
    status = client.post("/v1/games/hearts/guide", json={"state": state}).json["status"]
    assert status == "red, blue, green and yellow must choose cards to pass."
    (pick,) = compact["picks"]
    assert [pick[key] for key in ("field", "among", "least", "most")] == ["cards", state["hands"]["red"], 3, 3]


@pytest.mark.parametrize(
    ("changes", "pointer"),
    [
        ({"cups": {"red": [1] * 300_000}}, "/cups/red"),
        ({"dice": {"red": -(10**15)}}, "/dice/red"),
        ({"bid": {"player": "x" * 20_000, "count": 1, "face": 1}}, "/bid/player"),
    ],
)
def test_a_field_that_declares_no_bound_has_one(changes, pointer):
    game = load_game(LIARS_DICE_WITH_VIEW)
    with pytest.raises(ValueError, match=f"^{pointer}: "):
        Match.from_state(game, as_data(game.new().state) | changes)


def test_so_has_an_action_that_is_made_by_hand():
    match = load_game(LIARS_DICE_WITH_VIEW).new()
    with pytest.raises(ValueError, match=r"^/count: "):
        match.apply(msgspec.structs.replace(match.legal()[0], count=-(10**15)))


def test_a_stored_state_opens_with_new_fields_empty():
    stored = msgspec.json.encode(load_game(GO_FISH).new().state)
    grown = declared_in(edited(GO_FISH, ("    books:", "    asks: int\n    kept: Private[list[str]]\n    books:")))
    assert as_data(stored_state(grown.state, stored)) == msgspec.json.decode(stored) | {
        "asks": 0,
        "kept": {"red": [], "blue": []},
    }


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        (("\n", "\r\n"), True),
        (("GOAL = 100", "GOAL = (\n    100  # as printed\n)"), True),
        (('"""Roll the die."""', '"""Throw the die."""'), True),
        (("GOAL = 100", "GOAL = 50"), False),
        ((">= GOAL", "> GOAL"), False),
        (("players, 0)", "players, False)"), False),
    ],
)
def test_a_fingerprint_follows_the_code_and_not_its_layout(change, is_same, tmp_path):
    assert (load_game(written(tmp_path, PIG, change)).fingerprint == load_game(PIG).fingerprint) == is_same


def test_a_fingerprint_covers_a_module_beside_the_game(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    prints = set()
    for goal in (50, 100):
        (tmp_path / "pig_goal.py").write_text(f"GOAL = {goal}\n")
        prints.add(
            load_game(written(tmp_path, PIG, ("GOAL = 100", f"from pig_goal import GOAL  # {goal}"))).fingerprint
        )
    assert len(prints) == 2


def test_our_own_games_have_no_fingerprint():
    assert {load_game(name).fingerprint for name in ("candyland", "xenohunters")} == {None}
