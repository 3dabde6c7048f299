"""The guide, the rules' topics, and the words that a game gets for free."""

from dataclasses import replace

import pytest

from tabletop_referee.engine import words
from tabletop_referee.registry import GAMES
from tabletop_schemas.game import Action
from tests.contract import assert_fits_spec
from tests.games.xenohunters import scenes as station
from tests.playing import new_state, started
from tests.sessions.tables import Table, ok, refusal
from tests.words.scenes import ask, glossary, scene


def guide(client, game, **query):
    response = client.get(f"/v1/games/{game}/guide", query_string=query)
    assert_fits_spec(response)
    return response.json


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_guide_before_play_holds_nothing_of_any_one_game(client, game):
    for count in (game.players[0], game.players[-1]):
        before = guide(client, game.id, players=count)
        assert len(before["seats"]) == count and "status" not in before and "player 1" not in str(before)
        assert {field for entry in before["glossary"] for field in entry} == {"term", "topic", "text"}
        during = ask(client, "guide", new_state(game.id, players=[f"p{seat}" for seat in range(count)]))
        assert [entry["text"] for entry in during["glossary"]] == [entry["text"] for entry in before["glossary"]]
        assert during["seats"] == [seat | {"player": f"p{index}"} for index, seat in enumerate(before["seats"])]


def test_each_seat_s_side_is_known_before_a_game_exists(client):
    assert guide(client, "chopper", players=3)["seats"] == [
        {"role": "Predator", "plays": "the Predator"},
        {"role": "Soldiers", "plays": "Dutch and Blain"},
        {"role": "Soldiers", "plays": "Billy and Mac"},
    ]
    assert guide(client, "xenohunters")["seats"] == [
        {"role": "Xenos", "plays": "the Alien and 3 Spawn"},
        {"role": "Hunters", "plays": "Warlord, Armature, Ironclad and Caduceus"},
    ]


@pytest.mark.parametrize(
    ("query", "code", "cause"),
    [
        ({"players": 6}, "impossible-state", "2 to 5 players"),
        ({"players": 0}, "invalid-request", "players"),
        ({"board": "smal"}, "not-found", "small"),
        ({"rules_version": 9}, "unsupported-version", "9"),
    ],
)
def test_a_guide_to_no_possible_table_is_refused(client, query, code, cause):
    problem = guide(client, "chopper", **query)
    assert problem["code"] == code and cause in problem["detail"]


def test_the_guide_follows_options_components_and_play(client):
    sheets = [{"id": "dutch", "mud": 3, "move": 7}, {"id": "predator", "camouflage": None}]
    given = {"figures": [{"id": "dutch", "wounds": 1}]}
    state = scene("chopper", given, edits={"sheets": sheets}, options={"death_at": "over-limit", "round_limit": 9})
    reply, entries = ask(client, "guide", state), glossary(client, state)
    assert reply["status"] == "blue moves Dutch." and reply["goal"].endswith("Play stops after round 9.")
    assert entries["Dutch"]["text"].startswith("Moves 7 hexes, less 1 for each wound. Dies at 3 wounds.")
    assert (entries["Dutch"]["now"], entries["Dutch"]["pieces"]) == ("1 of 3 wounds, moves 6", ["dutch"])
    assert entries["Mud (Dutch)"]["text"] == "Takes 3 off the Predator's shots at Dutch."
    assert not any(term.startswith("Camouflage") for term in entries)
    assert entries["Fortified"]["cells"] == ["F4", "C6", "J7", "G10"]


def test_a_hunter_s_numbers_follow_the_reading_of_its_sheet(client):
    for order, speed, carry in (("aim-health-carry-speed", 4, 6), ("aim-health-speed-carry", 6, 4)):
        text = glossary(client, station.scene(options={"stat_order": order}))["Ironclad"]["text"]
        assert f"Health 9. Speed {speed}." in text and f"Carries {carry} cards" in text


def test_the_guide_is_true_under_each_version_of_the_rules(client):
    first, second = (guide(client, "xenohunters", board="004", rules_version=version) for version in (1, 2))
    assert "win even if they all die" in first["goal"] and "all die" not in second["goal"]
    assert "warping" not in first["goal"] + second["goal"]
    teleporters = [next(e["text"] for e in each["glossary"] if e["term"] == "Teleporter") for each in (first, second)]
    assert ["round 1" in text for text in teleporters] == [False, True]
    assert all("within 8 squares" in text for text in teleporters)


def test_a_hidden_hunter_s_place_is_told_only_to_its_player(client):
    state = station.scene(warlord=station.hidden("B7", last_seen=["B9"]))
    own = glossary(client, state, "blue")["Warlord"]["now"]
    assert own.startswith("on B7, 8 of 8 health, hidden, last seen at B9,")
    for player in ("red", "green", None):
        now = glossary(client, state, player)["Warlord"]["now"]
        assert "B9" in now and "B7" not in now


def test_a_seat_in_a_session_gets_words_for_itself_alone(session_client):
    table = Table(session_client, "xenohunters", players=["ann", "bob"], setup={"eggs": ["A1"]})
    assert ok(table.post("guide", by="bob", player="bob"))["status"].startswith("bob moves Warlord")
    assert refusal(table.post("guide", by="ann", player="bob")) == (403, "forbidden")
    done = {"player": "bob", "type": "done"}
    assert ok(table.post("describe", by="bob", step=0, action=done))["description"]["label"].startswith("End your turn")
    assert refusal(table.post("describe", by="ann", step=0, action=done)) == (403, "forbidden")


def test_the_status_tells_the_end_and_a_resigned_seat_plays_no_part(client):
    state = ask(client, "adjudicate", new_state("candyland"), action={"player": "red", "type": "resign"})["state"]
    reply = ask(client, "guide", state)
    assert reply["status"].endswith("blue won.")
    assert [seat["plays"] for seat in reply["seats"]] == ["no further part", "unit 2"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_rules_are_plain_text_under_a_few_topics(client, game):
    rules = client.get(f"/v1/games/{game.id}/rules").json["rules"]
    topics = {rule["topic"] for rule in rules}
    assert not any("`" in rule["text"] for rule in rules)
    assert 5 <= len(topics) <= 20 and {"Setting up", "Winning"} <= topics
    assert game.topics.keys() <= {rule.section for rule in game.rules}


class TakeCoins(Action):
    count: int
    face_up: bool = False
    swap: bool = True
    piles: list[str] = []


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"count": 0}, "Take coins: count 0"),
        ({"count": 2, "face_up": True, "swap": False}, "Take coins: count 2, face up, no swap"),
        ({"count": 1, "piles": ["A1", "B2", "C3"]}, "Take coins: count 1, piles A1, B2 and C3"),
    ],
)
def test_a_game_without_words_gets_labels_from_its_actions_fields(fields, label):
    game = replace(GAMES["candyland"], describe=None)
    [description] = words.descriptions(game, started(game).position, "red", [TakeCoins(player="red", **fields)])
    assert (description.label, description.group, description.warning) == (label, "Take coins", None)


def test_a_game_without_words_gets_a_guide_from_its_summary_actions_and_rules():
    game = replace(GAMES["candyland"], guide=None, topics={})
    plain = words.guide_in_play(game, started(game).position, None)
    assert plain.goal.startswith(game.summary) and game.rules.WIN_HOME.text in plain.goal
    assert game.rules.TURN_ORDER.text in plain.turn
    assert [entry.term for entry in plain.glossary] == ["Draw", "Move", "Resign"]
    assert plain.status == "red to play."
    assert words.topic_of(game, game.rules.STICKY_LOSE_TURN) == "Sticky"
