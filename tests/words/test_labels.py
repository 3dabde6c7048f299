"""Labels and warnings, against what the rules and the sheets give by hand."""

import pytest

from tabletop_referee.registry import GAMES
from tests.games.xenohunters import scenes as station
from tests.games.xenohunters.scenes import DEAD, hidden, visible
from tests.playing import new_state
from tests.words.scenes import ask, said, scene


@pytest.mark.parametrize("game", GAMES)
def test_a_listing_is_described_only_on_request_and_page_by_page(client, game):
    state = new_state(game)
    player = next(each for each in state["players"] if ask(client, "actions", state, player=each)["types"])
    assert not {"descriptions", "status"} & ask(client, "actions", state, player=player).keys()
    whole = ask(client, "actions", state, player=player, describe=True, limit=3)
    assert len(whole["descriptions"]) == len(whole["actions"]) and player in whole["status"]
    rest = ask(client, "actions", state, player=player, describe=True, after=1, limit=2)
    assert rest["descriptions"] == whole["descriptions"][1:]
    assert ask(client, "describe", state, action=whole["actions"][0])["description"] == whole["descriptions"][0]


@pytest.mark.parametrize("game", GAMES)
def test_resigning_warns_in_turn_or_not(client, game):
    state = new_state(game)
    for player in state["players"]:
        assert ask(client, "actions", state, player=player, type="resign", describe=True)["descriptions"] == [
            {"label": "Resign", "warning": "You leave the game for good, and cannot win it."}
        ]


def test_an_illegal_action_is_refused_and_not_described(client):
    body = {"state": new_state("chopper"), "action": {"player": "blue", "type": "board"}}
    problem = client.post("/v1/games/chopper/describe", json=body).json
    assert (problem["code"], problem["rule"]) == ("illegal-action", "chopper.evac.start-of-turn")


def jungle(turn="dutch", edits=None, options=None, **figures):
    figures = [{"id": name} | ({"at": given} if isinstance(given, str) else given) for name, given in figures.items()]
    return scene("chopper", {"turn": turn} | ({"figures": figures} if figures else {}), edits=edits, options=options)


def test_a_shot_counts_terrain_and_camouflage(client):
    # Accuracy 5, with +1 from the fortified J7, +1 for the clearing on G6, and -1 for Camouflage.
    assert said(client, jungle(dutch="J7"), "blue", "shoot") == ("Dutch shoots the Predator: hits on 4 to 6", None)
    # Accuracy 2, with -1 for cover and -1 for Mud.
    label, _ = said(client, jungle("predator", dutch="J7"), "red", "shoot", target="dutch")
    assert label == "The Predator shoots Dutch: hits on 4 to 6"


@pytest.mark.parametrize(
    ("accuracy", "faces"), [(1, "any roll"), (2, "any roll"), (3, "2 to 6"), (6, "5 or 6"), (7, "a 6"), (8, "no roll")]
)
def test_a_shot_is_true_for_custom_sheets(client, accuracy, faces):
    sheets = [{"id": "dutch", "name": "Poncho", "weapon": {"accuracy": accuracy}}, {"id": "predator", "name": "it"}]
    state = jungle(dutch="J7", edits={"sheets": sheets})
    assert said(client, state, "blue", "shoot")[0] == f"Poncho shoots it: hits on {faces}"


def test_whatever_gives_up_the_climb_says_so(client):
    state, lost = jungle(dutch="C3", predator="E3"), "Dutch gives up this turn's climb to the chopper."
    assert said(client, state, "blue", "board") == ("Dutch climbs to the chopper: gets aboard on 2 to 6", None)
    assert said(client, state, "blue", "shoot") == ("Dutch shoots the Predator: hits on a 6", lost)
    assert said(client, state, "blue", "move", to="B3") == ("Dutch moves 1 hex to B3 (Evac)", lost)
    assert said(client, state, "blue", "end-turn") == ("End Dutch's turn", lost)
    state = jungle(dutch="C3", predator="E3", options={"attack_before_boarding": True})
    assert said(client, state, "blue", "shoot")[1] is None


def test_water_warns_only_while_there_is_camouflage_to_lose(client):
    state = jungle("predator")
    assert said(client, state, "red", "move", path=["F6", "E6"]) == (
        "The Predator moves 2 hexes to E6 (jungle), through water",
        "The Predator loses its Camouflage for good in the water on F6.",
    )
    assert said(client, state, "red", "move", to="H6")[1] is None
    assert said(client, state | {"camouflaged": False}, "red", "move", path=["F6", "E6"])[1] is None


def test_an_attack_that_could_kill_a_soldier_warns(client):
    wounded = {"at": "G6", "wounds": 1}
    assert said(client, jungle(dutch="G6"), "blue", "melee") == (
        "Dutch fights the Predator hand to hand: hits on 4 to 6, and is hit back on 2 to 6",
        None,
    )
    assert said(client, jungle(dutch=wounded), "blue", "melee")[1] == "The blow in return kills Dutch on 2 to 6."
    assert said(client, jungle("blain", blain="I6", mac=wounded), "blue", "shoot") == (
        "Blain shoots the Predator: hits on 4 to 6, and a miss hits Mac on 1 or 2",
        "A stray shot would kill Mac.",
    )


def test_ending_a_turn_warns_only_if_it_is_untouched(client):
    assert said(client, jungle(), "blue", "end-turn")[1] == "Dutch has done nothing yet, and loses the whole turn."
    assert said(client, jungle() | {"spent": ["shoot"]}, "blue", "end-turn")[1] is None


def test_a_choice_of_unit_says_where_each_lands(client):
    track = [{"terrain": "red", "shortcut": 4}, {"terrain": "red"}, {"terrain": "red", "sticky": "one-turn"}]
    components = {"track": [*track, {"terrain": "red"}, {"name": "castle"}], "deck": [{"terrain": "red", "copies": 2}]}
    state = new_state("candyland", components=components, options={"units_per_player": 2})
    state["units"][1]["space"] = 2
    listing = ask(client, "actions", state | {"pending": "red", "deck": ["red"]}, player="red", describe=True)
    assert [(each["label"], each.get("warning")) for each in listing["descriptions"]] == [
        ("Move unit 1 from the start to 1 (red), then by the shortcut to 4 (red)", None),
        ("Move unit 2 from 2 to 3 (red)", "Unit 2 then sits out a turn."),
    ]


def rink(**red):
    state = new_state("hamsters", options={"powerups": True}) | {"tokens": []}
    state["hamsters"][0] |= red
    return state


def test_a_program_names_its_landing_its_cooldown_and_the_pit(client):
    state = rink(at="C7")
    assert said(client, state, "red", "program") == ("Coast: stay on C7", None)
    assert said(client, state, "red", "program", size=1, direction="west") == (
        "Accelerate 1 west: fall into the pit on B7",
        "Unless something knocks it aside, your hamster dies in the pit on B7.",
    )
    # It stops at E7 with a velocity of 2 east that it cannot change, and G7 is a pit.
    assert said(client, state, "red", "program", size=2, direction="east") == (
        "Accelerate 2 east: slide to E7 and cool down for 1 turn",
        "Unless something knocks it aside, your hamster cannot keep out of a pit after this.",
    )
    assert said(client, rink(), "red", "program", size=1, direction="east")[0] == (
        "Accelerate 1 east: bounce off a wall, stay on K4 and end up sliding 1 west"
    )


def test_a_power_up_that_works_once_warns(client):
    state = rink(at="C7", velocity={"q": -1, "r": 0}, powerups=["brakes", "cleats"])
    assert said(client, state, "red", "program", brakes=True) == ("Brake: stay on C7", "This uses up your brakes.")
    assert said(client, state, "red", "program", cleats=True, direction="east") == (
        "Accelerate 1 east with cleats: stay on C7",
        None,
    )


def holodeck(*objects, at="C3", **given):
    state = new_state("hirogen") | given
    for hazard in state["objects"]:
        hazard["at"] = "A7" if hazard["kind"] == "red" else "G7"
    state["objects"] += [{"id": f"{kind}-9", "kind": kind, "quadrant": 1, "at": spot} for kind, spot in objects]
    state["pieces"][0]["at"] = at
    return state


def test_a_step_says_what_it_meets(client):
    state = holodeck(("blue", "C4"), ("brown", "B3"), ("hirogen", "E3"))
    assert said(client, state, "red", "step", piece=1, to="C2") == ("Piece 1 steps to C2", None)
    assert said(client, state, "red", "step", piece=1, to="B3")[0].endswith("onto the brown block, for both moves")
    assert said(client, state, "red", "step", piece=1, to="C4")[1] == (
        "Piece 1 is trapped until the blue block is removed."
    )
    assert said(client, state, "red", "step", piece=1, to="D3") == ("Piece 1 steps to D3, next to a Hirogen", None)
    assert "open to attack" in said(client, state | {"moves_left": 1}, "red", "step", piece=1, to="D3")[1]


def test_an_object_is_named_by_its_place_and_warns_only_of_harm_to_one_s_own(client):
    state = holodeck(("hirogen", "E3"), at="A6")
    assert said(client, state, "red", "remove", object="hirogen-9")[0] == "Remove the Hirogen on E3 in your quadrant"
    assert said(client, state, "red", "move", object="red-1", to="A6")[1] == "Your own piece 1 goes back to the start."
    assert said(client, state | {"turn": "blue"}, "blue", "move", object="red-1", to="A6") == (
        "Move the red block on A7 in red's quadrant to A6, sending back piece 1",
        None,
    )


def order(client, state, character, action_type, **fields):
    action = station.order(character, action_type, **fields)
    return said(client, state, action.pop("player"), action.pop("type"), **action)


def test_a_hunter_hidden_under_another_is_told_where_it_will_strike_from(client):
    # Of the free squares beside B7, A7 is the first in reading order.
    state = station.scene(warlord=hidden("B7"), ironclad=visible("B7"))
    warning = order(client, state, "warlord", "strike", at="A8")[1]
    assert warning == "Warlord comes out of hiding, and gives way to A7 first."


def test_a_sprint_warns_only_a_hidden_hunter(client):
    state = station.scene(warlord=hidden("B7"), ironclad=visible("B8"))
    assert order(client, state, "warlord", "sprint", to="A7") == (
        "Warlord sprints to A7",
        "Warlord comes out of hiding.",
    )
    assert order(client, state, "warlord", "sneak", to="A6") == ("Warlord sneaks to A6 (Vent), unseen", None)
    assert order(client, state, "ironclad", "sprint", to="A7") == ("Ironclad sprints to A7", None)


def test_a_sneak_says_whether_it_hides_under_each_version_of_the_rules(client):
    # From B2 the Alien sees along row B through the doors, but not A7, round the corner.
    for version, back_in_view in ((1, "and hides"), (2, "still in view")):
        state = station.scene(new={"rules_version": version}, warlord=visible("B7"), alien=visible("B2"))
        assert order(client, state, "warlord", "sneak", to="A7")[0] == "Warlord sneaks to A7, and hides"
        label, _ = order(client, state, "warlord", "sneak", path=["A7", "A8", "B8"])
        assert label == f"Warlord sneaks to B8, {back_in_view}"


MELTDOWN = {"destroyed": ["reactor-hall"], "burning": ["reactor-hall"]}


@pytest.mark.parametrize(
    ("given", "label", "warning"),
    [
        (
            {"options": {"warp_without_meltdown": "no-winner"}},
            "nobody wins",
            "This ends the game with the Reactor intact, and nobody wins.",
        ),
        (
            {},
            "the Xenos win",
            "This ends the game with the Reactor intact, and the Xenos win.",
        ),
        (MELTDOWN | {"alien": visible("B17")}, "the Xenos win", "This ends the game at once, and the Xenos win."),
        (
            MELTDOWN | {"caduceus": hidden("B7")},
            "the hunters win",
            "This ends the game at once, and the hunters win. It leaves Caduceus behind to die.",
        ),
    ],
)
def test_a_warp_says_who_wins(client, given, label, warning):
    state = station.scene(warlord=visible("B18"), **given)
    assert order(client, state, "warlord", "warp") == (f"Warlord warps the Starship away: {label}", warning)


def test_a_suppressor_is_named_before_it_is_spent(client):
    pending = [{"type": "sense", "player": "green", "character": "caduceus"}]
    state = station.scene(caduceus=hidden("B7", "metabolic-suppressor"), phase="xenos", pending=pending)
    assert said(client, state, "green", "answer") == ("Tell the Alien that Caduceus is at B7", None)
    assert said(client, state, "green", "answer", decoys=["A7", "C8"]) == (
        "Spend Metabolic Suppressor to name B7 along with A7 and C8",
        "This spends Caduceus's Metabolic Suppressor.",
    )


def test_bombs_warn_of_a_wasted_reactor_and_of_who_dies(client):
    state = station.scene(round=9, ironclad=visible("J4", "bomb", "detonator"))
    assert order(client, state, "ironclad", "use", card="bomb", at="J3") == ("Ironclad uses Bomb on J3 (Reactor)", None)
    assert "no meltdown" in order(client, state, "ironclad", "use", card="bomb", at="J5")[1]
    assert order(client, state | {"bombs": ["J3"]}, "ironclad", "use", card="detonator", at="J3") == (
        "Ironclad uses Detonator on the bomb at J3: starts the meltdown",
        "The blast destroys the Reactor Hall for good. It kills Ironclad.",
    )


@pytest.mark.parametrize(("damage", "warns"), [(5, True), (4, False)])
def test_a_claw_that_could_kill_the_last_hunter_in_a_meltdown_warns(client, damage, warns):
    dead = dict.fromkeys(("armature", "ironclad", "caduceus"), station.DEAD)
    given = {"warlord": visible("B7", damage=damage), "alien": visible("B8")}
    state = station.scene(phase="xenos", **MELTDOWN, **dead, **given)
    assert ("the Xenos lose" in (order(client, state, "alien", "claw", target="warlord")[1] or "")) == warns


def test_a_last_move_into_the_fire_s_way_warns(client):
    state = station.scene(warlord=visible("F6", actions=1), **MELTDOWN)
    assert "the fire reaches F4" in order(client, state, "warlord", "sprint", to="F4")[1]
    assert order(client, state, "warlord", "sprint", to="F7")[1] is None


def test_the_last_egg_warns_when_the_alien_needs_it(client):
    state = station.scene(phase="xenos", alien=DEAD, purple_1=DEAD)
    assert said(client, state, "red", "hatch", egg="DUCTS", brood=["alien"]) == (
        "Hatch the egg in the Ducts into the Alien",
        None,
    )
    assert "last egg" in said(client, state, "red", "hatch", egg="DUCTS", brood=["purple-1"])[1]


def test_cards_go_by_their_custom_names_and_numbers(client):
    cards = [{"id": name, "name": "Zapper", "amount": 7} for name in ("railgun", "shotgun")]
    edits = {"cards": cards, "hunters": [{"id": "warlord", "aim": 6}]}
    components = scene("xenohunters", edits=edits)["components"]
    state = station.scene(new={"components": components}, warlord=hidden("B7", "railgun"), alien=visible("B2"))
    assert order(client, state, "warlord", "use", card="railgun", target="alien") == (
        "Warlord uses Zapper (Railgun) on the Alien: hits on a 6, for 7 damage",
        "Warlord comes out of hiding.",
    )
