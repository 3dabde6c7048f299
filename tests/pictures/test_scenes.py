"""Each game's picture shows what matters in it. A scene states only what differs from a new game."""

import re

import pytest

from tabletop_referee.registry import GAMES
from tests.pictures.reading import assert_fit_for_a_page, cells, parsed, pieces, stamps, words
from tests.playing import new_state


@pytest.fixture
def draw(client):
    def draw(state, player=None):
        reply = client.post(f"/v1/games/{state['game']}/render", json={"state": state, "player": player})
        assert reply.status_code == 200, reply.text
        root = parsed(reply.data)
        assert_fit_for_a_page(root, GAMES[state["game"]])
        return root

    return draw


def cell_named(root, name):
    return next(node for node in cells(root) if node.get("data-cell") == name)


def point_of(node):
    return tuple(map(float, re.match(r"translate\((\S+) (\S+)\)", node.get("transform")).groups()))


def board_stamps(root):
    return stamps(root.find("g[@data-part='board']"))


def test_candyland_has_a_cell_for_the_start_and_every_space(draw):
    root = draw(new_state("candyland", board="1984"))
    assert sorted(int(node.get("data-cell")) for node in cells(root)) == list(range(135))
    assert cell_named(root, "5").findtext("title").startswith("5: orange, shortcut to 59.")
    assert "until-terrain" in stamps(cell_named(root, "48"))
    assert {"to 59", "to 47", "Molasses Swamp"} <= set(words(root))


def test_sixteen_units_on_the_start_each_have_a_spot(draw):
    units = pieces(draw(new_state("candyland", players=list("abcd"), options={"units_per_player": 4})))
    assert set(units) == {str(number) for number in range(1, 17)}
    assert {node.get("data-at") for node in units.values()} == {"0"}
    assert len(set(map(point_of, units.values()))) == 16


def test_candyland_shows_the_pending_card(draw):
    state = new_state("candyland", options={"units_per_player": 2})
    state["units"][0]["space"] = 3
    state["deck"].remove("double-red")
    assert "red to play Double Red" in words(draw(state | {"pending": "double-red"}))


def test_chopper_shows_wounds_claymores_and_two_figures_in_a_hex(draw):
    state = new_state("chopper") | {"claymores": ["D4"], "claymores_left": 2}
    dutch, billy, *_, predator = state["figures"]
    dutch |= {"at": "D4", "wounds": 1}
    predator["at"] = "E5"
    billy["at"] = "E5"
    root = draw(state)
    figures = pieces(root)
    assert (figures["dutch"].get("data-at"), figures["dutch"].get("data-player")) == ("D4", "blue")
    assert words(figures["dutch"]) == ["Dutch", "1"]
    assert point_of(figures["billy"]) != point_of(figures["predator"])
    assert cell_named(root, "D4").findtext("title") == (
        "D4: clearing. Claymore. Attacks on the Predator get +1 while it stands here. "
        "Claymore: Goes off once, when the Predator enters its hex, and wounds on 3 to 6. Soldiers are safe from it."
    )
    assert (board_stamps(root).count("claymore"), board_stamps(root).count("drop")) == (1, 2)
    assert {"Move 3, melee 5+", "2 claymores", "Mud -1"} <= set(words(root))


def test_a_figure_that_has_left_the_jungle_is_on_no_cell(draw):
    state = new_state("chopper")
    state["figures"][1] |= {"status": "aboard", "at": None}
    root = draw(state)
    assert pieces(root)["billy"].get("data-at") is None
    assert "Aboard" in words(root)


def test_a_hamster_has_its_facing_and_an_arrow_for_its_velocity(draw):
    state = new_state("hamsters")
    state["hamsters"][0] |= {"facing": "north-east", "velocity": {"q": 0, "r": 2}}
    root = draw(state)
    hamster = pieces(root)["red"]
    assert hamster.find(".//use").get("transform") == "rotate(-60)"
    assert "Sliding 2 south-east" in words(root)
    arrows = [node for node in root.iter("g") if node.get("transform", "").endswith("rotate(60)")]
    assert list(map(point_of, arrows)) == [point_of(hamster)]


def test_only_its_owner_sees_a_secret_program(draw):
    state = new_state("hamsters") | {"answers": [{"type": "program", "player": "red", "size": 2, "direction": "west"}]}
    assert "Secret: 2 west" in words(draw(state, "red"))
    for other in ("blue", None):
        said = words(draw(state, other))
        assert {"blue to program", "K4, ready"} <= set(said)
        assert not [line for line in said if "Secret" in line]


def test_long_names_do_not_crowd_the_phase_out_of_the_status(draw):
    assert "4 players to program" in words(draw(new_state("hamsters", players=[letter * 40 for letter in "ABCD"])))


def test_a_wall_stands_between_its_squares_and_leaves_the_supply(draw):
    state = new_state("hirogen")
    state["objects"].append({"id": "vertical-wall-1", "kind": "vertical-wall", "quadrant": 2, "at": "C3/D3"})
    root = draw(state)
    wall = pieces(root)["vertical-wall-1"]
    assert (wall.get("data-at"), wall.get("data-quadrant")) == ("C3/D3", "2")
    x, y = point_of(root.find(".//*[@data-cell='C3'][@data-quadrant='2']"))
    assert point_of(wall) == (x + 24, y)
    assert pieces(root)["vertical-wall"].findtext("title").startswith("Vertical wall \xd75: 5 in the supply.")


def test_every_quadrant_has_its_squares_and_edges(draw):
    third = [node for node in cells(draw(new_state("hirogen"))) if node.get("data-quadrant") == "3"]
    assert {node.get("data-player") for node in third} == {"green"}
    assert len([node for node in third if "data-edge" not in node.attrib]) == 7 * 7
    assert len([node for node in third if "data-edge" in node.attrib]) == 2 * 6 * 7


@pytest.fixture
def hunt():
    state = new_state("xenohunters") | {"phase": "hunters", "eggs": ["F3"]}
    cast = {character["id"]: character for character in state["characters"]}
    cast["alien"] |= {"at": "J10", "last_seen": ["I14"]}
    cast["warlord"]["hand"] = ["railgun"]
    return state


def test_the_hidden_alien_is_on_the_map_for_its_own_seat_alone(draw, hunt):
    assert pieces(draw(hunt, "red"))["alien"].get("data-at") == "J10"
    for other in ("blue", None):
        root = draw(hunt, other)
        alien = pieces(root)["alien"]
        assert alien.get("data-at") is None
        assert "last seen at I14" in alien.findtext("title")
        assert "X?" in words(root)


def test_a_hand_is_face_up_for_its_own_seat_alone(draw, hunt):
    railgun = pieces(draw(hunt, "blue"))["railgun"]
    assert (railgun.get("data-player"), railgun.get("data-holder")) == ("blue", "warlord")
    root = draw(hunt, "red")
    assert "railgun" not in pieces(root)
    assert "1 card, face down" in words(root)


def test_fire_and_ruin_stop_at_a_door_to_a_whole_room(draw, hunt):
    root = draw(hunt | {"destroyed": ["armoury", "reactor-hall"], "burning": ["reactor-hall"]})
    assert [stamps(cell_named(root, name))[-1] for name in ("J2", "J7", "B2")] == ["fire", "door", "rubble"]


def test_eggs_and_seals_can_be_named_as_targets(draw, hunt):
    found = pieces(draw(hunt | {"seals": [{"id": "B5", "damage": 2}]}))
    assert (found["egg"].get("data-at"), found["seal"].get("data-at"), words(found["seal"])) == ("F3", "B5", ["4"])


def test_a_hex_stands_for_the_program_that_ends_on_it_and_only_for_a_seat_that_must_answer(draw):
    state = new_state("hamsters")
    assert state["hamsters"][0]["at"] == "K4"
    root = draw(state, "red")
    assert cell_named(root, "K4").get("data-means") == "direction=&cleats=&brakes="
    assert cell_named(root, "I4").get("data-means") == "size=2&direction=west&cleats=&brakes="
    assert not draw(state).findall(".//*[@data-means]")
    assert not draw(state | {"answers": [{"player": "red", "type": "program"}]}, "red").findall(".//*[@data-means]")


def components_of(name, client):
    return client.get(f"/v1/games/{name}/components").json["components"]


def test_titles_give_the_numbers_of_custom_sheets_and_cards(draw, client):
    kit = components_of("xenohunters", client)
    kit["hunters"][0] |= {"aim": 6, "speed": 2, "carry": 9}
    next(card for card in kit["cards"] if card["id"] == "railgun").update(amount=7, range=1, noise="sneaky")
    state = new_state("xenohunters", components=kit)
    state["characters"][0]["hand"] = ["railgun"]
    root = draw(state, "blue")
    assert "Aim 6+, Speed 2, Carry 9" in words(root)
    assert re.search("Aim 6.*Speed 2.*Carries 9", pieces(root)["warlord"].findtext("title"))
    assert re.search("(?s)(?=.*within 1 square)(?=.*7 damage)(?=.*visible)", pieces(root)["railgun"].findtext("title"))

    kit = components_of("chopper", client)
    kit["sheets"][0]["mud"], kit["sheets"][-1]["camouflage"] = 3, 2
    figures = pieces(draw(new_state("chopper", components=kit)))
    assert "Takes 3 off the Predator's shots" in figures["dutch"].findtext("title")
    assert "Takes 2 off shots" in figures["predator"].findtext("title")


def test_a_landing_tells_its_cooldown_and_a_pit_warns(draw):
    state = new_state("hamsters")
    state["hamsters"][0]["at"] = "K7"
    root = draw(state, "red")
    # Size 1 brings no cooldown, and size 2 one turn of it. L7 is a pit.
    assert "coast for" not in cell_named(root, "J7").findtext("title")
    assert "coast for 1 turn." in cell_named(root, "L9").findtext("title")
    assert words(cell_named(root, "L9")) == ["1", "L9"]
    assert [node.get("data-cell") for node in cells(root) if "fall in" in node.get("data-warning", "")] == ["L7"]


def test_every_card_that_a_draw_can_give_has_a_face(draw):
    state = new_state("candyland", board="1984")
    faces = {node.get("data-face"): node for node in draw(state).findall("defs/g[@data-face]")}
    assert set(faces) == set(state["deck"])
    assert faces["double-red"].findtext("title") == "Double Red. This card takes a unit on to the second red space."
    assert faces["plumpy"].findtext("title") == "Plumpy. This card takes a unit to space 9."


def test_a_crowd_in_the_ducts_stays_inside_them(draw, hunt):
    root = draw(hunt | {"eggs": ["DUCTS"] * 6, "bombs": ["DUCTS"] * 3}, "red")
    ducts, inside = cell_named(root, "DUCTS"), root.findall(".//*[@data-at='DUCTS']")
    (x, y), width, height = point_of(ducts), float(ducts[1].get("width")), float(ducts[1].get("height"))
    assert len(set(map(point_of, inside))) == 6 + 3 + 3
    assert all(abs(across - x) < width / 2 and abs(down - y) < height / 2 for across, down in map(point_of, inside))
