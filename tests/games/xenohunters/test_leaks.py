"""Each way in which a secret could leak, and that it does not.

Most tests play the same actions on two states that differ in a secret, and compare all that a seat then gets.
"""

import json

import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_referee.results import result_of
from tabletop_schemas.bridge import load
from tests.games.xenohunters.scenes import DEAD, NEW, hidden, order, position_of, scene, visible
from tests.playing import as_data
from tests.sessions.tables import Table


def seen_by(seat, state, *actions, rolls=()):
    """All that a seat is told after some actions, with all that it could do next; or the refusal."""
    try:
        loaded = [load(GAME.models.action, action) for action in actions]
        step = referee.advance_all(GAME, position_of(state), loaded, Scripted(rolls))
    except Illegal as refusal:
        return {"refused": refusal.rule, "detail": refusal.detail}
    legal = list(LegalActions(GAME, step.position, seat))
    return as_data(result_of(GAME, step, seat=seat)) | {"legal": as_data(legal)}


def alike(seat, states, *actions, rolls=()):
    """What a seat is told, which must be the same in all these states."""
    first, *others = (seen_by(seat, state, *actions, rolls=rolls) for state in states)
    assert len({json.dumps(state) for state in states}) == len(states) > 1
    assert all(other == first for other in others)
    return first


def types(told):
    return [event["type"] for event in told["events"]]


def character(told, name):
    return next(each for each in told["view"]["characters"] if each["id"] == name)


@pytest.mark.parametrize(
    ("given", "action"),
    [
        ({"warlord": visible("A8")}, order("warlord", "sprint", to="A6")),
        ({"warlord": hidden("DUCTS")}, order("warlord", "vent", to="A6")),
        ({"round": 2, "warlord": visible("C1", "teleporter")}, order("warlord", "use", card="teleporter", at="A6")),
    ],
    ids=["move", "vent", "teleport"],
)
def test_a_square_that_hides_someone_is_as_free_as_any(given, action):
    told = alike("blue", [scene(**given, alien=hidden(at)) for at in ("A6", "K12")], action)
    assert "A6" in [event.get("to") for event in told["events"]]


def test_a_brood_hatches_onto_a_square_that_hides_someone():
    given = {"phase": "xenos", "eggs": ["B2"], "purple_1": DEAD, "purple_2": DEAD}
    hatch = {"player": "red", "type": "hatch", "egg": "B2", "brood": ["purple-1", "purple-2"], "squares": ["B3"]}
    told = alike("red", [scene(**given, warlord=hidden(at)) for at in ("B3", "K12")], hatch)
    assert character(told, "purple-2")["at"] == "B3"


def test_neither_side_learns_that_two_hidden_enemies_met():
    sneak = order("warlord", "sneak", to="E8")
    alike("blue", [scene(warlord=hidden("E6"), alien=hidden(at)) for at in ("E8", "E7", "K12")], sneak)
    met, missed = (scene(warlord=hidden("E6"), alien=hidden("E8")) for _ in range(2))
    assert seen_by("red", met, sneak) == seen_by("red", missed, order("warlord", "sneak", to="G6"))


def test_an_unseen_watcher_does_not_stop_a_sneak_from_hiding():
    states = [scene(warlord=visible("E10"), alien=hidden(at)) for at in ("E9", "K12")]
    assert types(alike("blue", states, order("warlord", "sneak"))) == ["vanished"]


def test_a_hidden_body_does_not_block_a_line():
    states = [scene(warlord=visible("E6", "railgun"), purple_1=visible("E12"), alien=hidden(at)) for at in ("E9", "A1")]
    told = alike("blue", states, order("warlord", "use", card="railgun", target="purple-1"), rolls=[6])
    assert character(told, "purple-1")["status"] == "dead"


def test_every_square_in_reach_is_offered_and_a_wrong_guess_costs_the_action():
    states = [scene(warlord=visible("B2", "railgun"), alien=hidden(at)) for at in ("B3", "K12")]
    offered = [action["at"] for action in alike("blue", states)["legal"] if action["type"] == "strike"]
    assert {"A2", "B1", "B2", "B3", "C2"} <= set(offered)
    assert character(alike("blue", states, order("warlord", "strike", at="B1")), "warlord")["actions"] == 1


def test_a_seal_is_no_free_probe():
    states = [scene(ironclad=hidden("B11", "hydraulic-seal"), alien=hidden(at)) for at in ("B10", "K12")]
    seal = order("ironclad", "use", card="hydraulic-seal", at="B10")
    assert seal in alike("blue", states)["legal"]
    occupied, empty = (seen_by("green", state, seal) for state in states)
    assert types(occupied) == ["revealed"]
    assert (character(empty, "ironclad")["actions"], character(empty, "ironclad")["hand_size"]) == (1, 0)


def test_an_egg_is_accepted_on_a_hidden_hunter_and_the_reveal_is_public():
    states = [scene(phase="xenos", alien=hidden("B2"), warlord=hidden(at)) for at in ("B3", "K12")]
    lay = order("alien", "lay", at="B3")
    assert lay in alike("red", states)["legal"]
    assert types(seen_by("green", states[0], lay)) == ["egg-placed", "revealed", "displaced"]


def test_displacement_does_not_skip_a_square_that_hides_someone():
    states = [scene(warlord=hidden("B2"), purple_1=visible("B2"), alien=hidden(at)) for at in ("A2", "K12")]
    assert character(alike("blue", states, order("warlord", "sprint")), "warlord")["at"] == "A2"


def test_the_pause_after_a_sense_is_the_same_with_or_without_a_suppressor():
    states = [scene(phase="xenos", caduceus=hidden("E10", card)) for card in ("metabolic-suppressor", "medkit")]
    sense = order("alien", "sense", target="caduceus")
    for seat in ("red", "blue"):
        assert alike(seat, states, sense)["to_act"] == ["green"]
    assert [len(seen_by("green", state, sense)["legal"]) > 1 for state in states] == [True, False]


def test_the_three_squares_do_not_show_the_true_one():
    told = []
    for true, *decoys in (("E8", "G9", "E10"), ("E10", "E8", "G9"), ("G9", "E10", "E8")):
        state = scene(phase="xenos", caduceus=hidden(true, "metabolic-suppressor"))
        answer = {"player": "green", "type": "answer", "decoys": decoys}
        told.append(seen_by("red", state, order("alien", "sense", target="caduceus"), answer))
    assert told[0] == told[1] == told[2]
    assert told[0]["events"][-1]["places"] == ["E8", "E10", "G9"]


def test_a_hidden_move_shows_neither_its_kind_nor_its_length():
    state = scene(phase="xenos", alien=hidden("E6"))
    moves = [("sneak", {}), ("sneak", {"to": "E7"}), ("sneak", {"to": "E11"}), ("vent", {"to": "DUCTS"})]
    told = [seen_by("blue", state, order("alien", kind, **fields)) for kind, fields in moves]
    told.append(seen_by("blue", scene(phase="xenos", alien=hidden("DUCTS")), order("alien", "vent", to="K6")))
    assert all(each == told[0] for each in told)
    assert types(told[0]) == ["acted-unseen"]


@pytest.mark.parametrize("rules_version", GAME.rules_versions)
def test_a_sneak_in_and_out_of_view_tells_nothing_of_its_end_or_of_hidden_watchers(rules_version):
    given = {"new": {"rules_version": rules_version}, "warlord": visible("B11"), "purple_1": visible("B7")}
    sneaks = [order("warlord", "sneak", path=["A11", "B11", "C11", *rest]) for rest in ([], ["C12"], ["C12", "D12"])]
    first, *others = (seen_by("red", scene(**given), sneak) for sneak in sneaks)
    assert character(first, "warlord")["status"] == "hidden"
    assert others == [first, first]
    alike("blue", [scene(**given, alien=hidden(at)) for at in ("C14", "K12")], sneaks[1])


def test_a_path_is_cut_where_the_sneaker_vanishes():
    state = scene(warlord=visible("E12"), purple_1=visible("E6"))
    paths = (["D12"], ["D12", "C12", "B12"], ["D12", "C12", "C11"])
    told = [seen_by("red", state, order("warlord", "sneak", path=path)) for path in paths]
    assert told[0] == told[1] == told[2]
    assert told[0]["events"][0]["path"] == ["D12"]


def test_a_hidden_sprint_shows_only_its_last_square():
    told = alike(
        "red", [scene(warlord=hidden(at)) for at in ("E6", "J12", "G13")], order("warlord", "sprint", to="G13")
    )
    assert [(event["type"], event["at"]) for event in told["events"]] == [("revealed", "G13")]


def test_a_refused_gift_does_not_probe_for_an_ally():
    states = [scene(ironclad=hidden("A2", "bomb"), caduceus=hidden(at)) for at in ("A3", "K12", "DUCTS")]
    told = alike("blue", states, order("ironclad", "give", to="caduceus", cards=["bomb"]))
    assert told["refused"] == "xenohunters.gear.give-details"


def test_a_gift_in_passing_is_checked_against_hand_sizes_alone():
    full = ["medkit"] * 4
    states = [scene(ironclad=hidden("A2", "bomb"), caduceus=hidden(at, *full)) for at in ("A3", "K12")]
    move = order("ironclad", "sneak", path=["A3", "A4"], gifts=[{"to": "caduceus", "cards": ["bomb"]}])
    assert alike("blue", states, move)["refused"] == "xenohunters.gear.carry"


@pytest.mark.parametrize(
    ("play", "event"),
    [
        (lambda card: ({"ironclad": hidden("I8")}, order("ironclad", "rummage"), [card]), "drew"),
        (lambda card: ({"ironclad": hidden("I8", card)}, order("ironclad", "drop", card=card), []), "discarded"),
        (
            lambda card: (
                {"ironclad": hidden("I8", card), "warlord": hidden("I8")},
                order("ironclad", "give", to="warlord", cards=[card]),
                [],
            ),
            "gave",
        ),
        (
            lambda card: (
                {"ironclad": hidden("I8", "search-ai")},
                order("ironclad", "use", card="search-ai", find=card),
                [],
            ),
            "searched",
        ),
        (
            lambda card: (
                {"bombs": ["I9"], "ironclad": hidden("I8", card), "warlord": visible("A16", "detonator")},
                order("warlord", "use", card="detonator", at="I9"),
                [],
            ),
            "discarded",
        ),
    ],
    ids=["draw", "drop", "gift", "search", "death"],
)
@pytest.mark.parametrize("seat", ["red", "green"])
def test_others_never_see_a_cards_face(play, event, seat):
    told = {}
    for card in ("bomb", "cutting-torch"):
        given, action, rolls = play(card)
        told[card] = seen_by(seat, scene(**given), action, rolls=rolls)
        shown = [
            each["cards"] for each in seen_by("blue", scene(**given), action, rolls=rolls)["events"] if "cards" in each
        ]
        assert shown == [[card]]
    assert told["bomb"] == told["cutting-torch"]
    assert event in types(told["bomb"])


def test_a_draw_does_not_tell_the_drawer_what_else_is_left():
    states = [scene(ironclad=hidden("I8"), under=under) for under in ([], ["bomb", "bomb", "cutting-torch"])]
    (roll,) = alike("blue", states, order("ironclad", "rummage"), rolls=["detonator"])["rolls"]
    assert roll["result"] == "detonator"


def test_a_search_is_accepted_and_spent_whether_or_not_the_card_is_there():
    hands = (["bomb"] * 3, ["detonator"] * 3)
    states = [scene(warlord=hidden("A1", "search-ai"), armature=hidden("K12", *hand)) for hand in hands]
    search = order("warlord", "use", card="search-ai", find="bomb")
    assert search in alike("blue", states)["legal"]
    assert [character(seen_by("blue", state, search), "warlord").get("hand") for state in states] == [None, ["bomb"]]


@pytest.mark.parametrize(
    "action",
    [order("caduceus", "use", card="medical-jelly"), order("caduceus", "vent", to="K6"), order("caduceus", "rummage")],
    ids=lambda action: action["type"],
)
def test_control_is_checked_before_anything_about_anothers_character(action):
    places = (hidden("A6", "medical-jelly"), hidden("DUCTS", "medkit"), hidden("A1", "medkit"))
    told = alike("blue", [scene(caduceus=place) for place in places], action | {"player": "blue"})
    assert told["refused"] == "xenohunters.turn.control"


@pytest.mark.parametrize(
    ("card", "places", "fields"),
    [
        ("medkit", ("A1", "K12"), {}),
        ("combat-armour", ("A1", "DUCTS"), {}),
        ("adrenaline", ("A1", "K12"), {}),
        ("focus-serum", ("A1", "K12"), {}),
        ("motion-tracker", ("A1", "K12"), {}),
        ("search-ai", ("A1", "K12"), {"find": "bomb"}),
        ("hacking-tool", ("A1", "K12"), {"at": "H2"}),
        ("hydraulic-seal", ("A7", "B6", "DUCTS"), {"at": "A6"}),
        ("medical-jelly", ("A6", "K6"), {}),
        ("detonator", ("A1", "K12"), {"at": "E8"}),
    ],
)
def test_a_sneaky_card_does_not_give_its_users_square(card, places, fields):
    states = [scene(round=2, bombs=["E8"], caduceus=hidden(at, card)) for at in places]
    told = alike("red", states, order("caduceus", "use", card=card, **fields))
    assert told["events"][0]["card"] == card


def test_a_blast_is_accepted_whoever_is_inside_and_does_not_say_where_they_stood():
    given = {"bombs": ["E8"], "warlord": visible("A16", "detonator")}
    detonate = order("warlord", "use", card="detonator", at="E8")
    assert detonate in alike("blue", [scene(**given, armature=hidden(at)) for at in ("E7", "A1")])["legal"]
    told = alike("blue", [scene(**given, alien=hidden(at)) for at in ("E7", "G14")], detonate)
    assert [event.get("at") for event in told["events"] if event["type"] == "died"] == [None]


def test_a_fire_does_not_say_in_which_room_it_found_whom():
    given = {"phase": "xenos", "destroyed": ["reactor-hall"], "burning": ["reactor-hall"]}
    states = [
        scene(**given, warlord=hidden(one), armature=hidden(other)) for one, other in (("E2", "K9"), ("K9", "E2"))
    ]
    assert types(alike("red", states, {"player": "red", "type": "done"})).count("died") == 2


def test_warp_is_offered_with_or_without_a_stowaway_and_none_can_be_secret(client):
    for spawn in ("B17", "DUCTS"):
        told = seen_by("blue", scene(warlord=visible("B18"), purple_1=visible(spawn)))
        assert order("warlord", "warp") in told["legal"]
    problem = client.post("/v1/games/xenohunters/view", json={"state": scene(alien=hidden("B17"))}).json
    assert problem["rule"] == "xenohunters.move.ship-is-open"


def test_a_phase_does_not_end_because_a_hidden_character_can_do_nothing():
    state = scene({"starting_spawn": "none"}, phase="xenos", alien=hidden("E6", actions=1))
    told = seen_by("red", state, order("alien", "sneak"))
    assert (told["view"]["phase"], told["legal"]) == ("xenos", [{"player": "red", "type": "done"}])


def test_private_events_leave_no_gap_and_a_seat_gets_neither_seed_nor_state(session_client):
    """Warlord's Sneak makes two private events if it ends on Ironclad, and one if not."""
    replies = []
    for end in ("B13", "A13"):
        table = Table(session_client, "xenohunters", seed="a-secret-seed", **NEW)
        for name, square in (("ironclad", "B13"), ("warlord", "A14")):
            table.act(order(name, "sprint", to=square))
        table.act(order("ironclad", "sneak"))
        own = table.act(order("warlord", "sneak", to=end))
        assert ("met" in types(own)) == (end == "B13")
        current, entry = table.current("red"), table.log("red")[-1]
        assert "a-secret-seed" not in json.dumps([current, entry])
        assert not {"state", "input"} & {*current, *entry}
        assert not {"hash", "seed"} & set(current["view"])
        replies.append((current["view"], current["events"], entry["events"]))
    assert replies[0] == replies[1]


@pytest.mark.parametrize("team_vision", ["off", "on"])
def test_a_seat_that_changes_sides_learns_no_more_of_its_old_team(team_vision):
    given = {
        "bombs": ["A1"],
        "armature": hidden("A2"),
        "caduceus": hidden("A3"),
        "ironclad": visible("C16", "detonator"),
    }
    states = [
        scene({"team_vision": team_vision}, **given, warlord=hidden(at, card))
        for at, card in (("K12", "railgun"), ("K10", "shotgun"))
    ]
    blast, change = (
        order("ironclad", "use", card="detonator", at="A1"),
        {"player": "green", "type": "choose-side", "side": "xenos"},
    )
    told = alike("green", states, blast, change, order("warlord", "sneak", to="K11"))
    assert types(told)[-2:] == ["chose-side", "acted-unseen"]
    assert character(told, "alien").get("at") == {"off": None, "on": "DUCTS"}[team_vision]
