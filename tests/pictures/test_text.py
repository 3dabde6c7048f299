"""All that a seat sees, as text. The maps here are read off the board files."""

from itertools import islice

import pytest
from click.testing import CliRunner

from tabletop_referee.cli.main import main
from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.registry import GAMES
from tests.playing import new_state, playout


@pytest.fixture
def read(client):
    def read(state, player=None, **more):
        body = {"state": state, "player": player, "format": "text"} | more
        reply = client.post(f"/v1/games/{state['game']}/render", json=body)
        assert (reply.status_code, reply.content_type) == (200, "text/plain; charset=utf-8"), reply.text
        return reply.text

    return read


def row(text, name):
    return next(line for line in text.splitlines() if line.startswith(f"{name} ")).split()[1:]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_full_table_fits_a_message_and_every_piece_has_its_cell(game):
    body = {"players": list(DEFAULT_PLAYERS[: game.players[-1]])}
    for step in islice(playout(game, body, steps=60, skill=0.3), 0, None, 20):
        player = (step.position.to_act or step.position.state.players)[0]
        text = image(game, step.position, player, "text").decode()
        assert len(text) < 4500
        for piece in layout_for(game, step.position, player).pieces:
            cell = piece.at and f" {piece.at.rpartition(':')[2]}"
            assert any(piece.label in line and (cell or "") in line for line in text.splitlines()), piece


@pytest.fixture
def hunt():
    state = new_state("xenohunters", board="001") | {"phase": "hunters", "eggs": ["F3"], "seals": []}
    cast = {character["id"]: character for character in state["characters"]}
    cast["alien"] |= {"at": "J10", "last_seen": ["I14"]}
    cast["warlord"]["hand"] = ["railgun"]
    return state


def test_the_station_has_its_walls_doors_and_rooms(read, hunt):
    text = read(hunt | {"destroyed": ["armoury"]})
    assert "".join(row(text, "D")) == "#+#####+###+######"
    assert "".join(row(text, "F")) == "wwEgw+ccc##cccc####"
    assert row(text, "A")[:5] == ["~", "~", "~", "~", "#"]
    assert all(entry in text for entry in ("# wall", "+ door", "w Workshop", "c Concourse", "~ destroyed"))


def test_a_fire_is_told_by_room_with_where_it_goes_next_and_no_room_changes_its_letter(read, hunt):
    lost = {"destroyed": ["armoury", "reactor-hall", "stores"], "burning": ["reactor-hall", "stores"]}
    next(each for each in hunt["characters"] if each["id"] == "alien")["at"] = "E8"
    before, after = read(hunt), read(hunt | lost | {"round": 6})
    assert "Burning: Reactor Hall, Stores.\nDestroyed: Armoury.\n" in after
    assert "The fire reaches, when this round ends: Workshop, Concourse.\n" in after
    assert "".join(row(after, "J")) == "^" * 14 + "####"
    assert row(before, "B")[5:] == row(after, "B")[5:]


def test_a_hidden_character_s_own_seat_is_told_where_the_others_last_saw_it(read, hunt):
    hunt["characters"][0] |= {"status": "hidden", "at": "B7", "last_seen": ["B9"]}
    assert "Alien (red) on J10 (Stores): 8 of 8 health, hidden, last seen at I14," in read(hunt, "red")
    assert "Hidden: B7, last seen at B9" in read(hunt, "blue")


def test_a_figure_s_health_is_told_once_and_one_way(read):
    state = new_state("chopper")
    state["figures"][-1]["wounds"] = 2
    text = read(state)
    assert "\nPr = Predator (red) on G6 (clearing)\n" in text
    assert "\nPredator: red; health 3 of 5;" in text
    assert "wounds" not in text
    assert "2 of 5 wounds" in read(state, part="board")


def test_a_hidden_piece_and_a_hand_are_told_only_to_their_seats(read, hunt):
    red, blue, spectator = (read(hunt, player) for player in ("red", "blue", None))
    assert ["J10" in text for text in (red, blue, spectator)] == [True, False, False]
    assert ["Railgun" in text for text in (red, blue, spectator)] == [False, True, False]
    assert "X? = Alien? on I14 (vent): last seen here" in blue
    assert "1 card, face down" in red


def test_slopes_say_which_way_they_point_and_odd_rows_of_hexes_are_set_in(read):
    text = read(new_state("hamsters"), part="empty-board")
    assert row(text, "7")[5:8] == ["sE", "o", "sW"]
    assert "sE slope to the east" in text
    ruler, sixth, seventh = (line for line in text.splitlines() if line.startswith(("   A ", "6 ", "7 ")))
    assert (seventh.index("sE"), sixth.index("sSE")) == (ruler.index("F"), ruler.index("F") + 2)
    assert "red" not in text


def test_a_hamster_s_sheet_has_what_bears_on_its_shot_and_on_the_last_turn(read):
    state = new_state("hamsters") | {"phase": "fire"}
    state["hamsters"][0] |= {"acceleration": 1, "has_fought": True, "powerups": ["quad-lasers"]}
    state["tokens"], state["mines"] = [{"at": "E4", "powerup": "mine"}], [{"at": "C4", "owner": "blue"}]
    text = read(state)
    assert "\n1 = red on K4 facing west\n" in text
    assert "At rest; Has hurt another; May turn 120°" in text
    assert row(text, "4")[1:4] == ["m2", ".", "M"]


def test_walls_are_drawn_and_told_in_their_own_quadrant(read):
    state = new_state("hirogen")
    for hazard in state["objects"]:
        hazard["at"] = "A7" if hazard["kind"] == "red" else "G7"
    state["objects"].append({"id": "vertical-wall-1", "kind": "vertical-wall", "quadrant": 2, "at": "C3/D3"})
    state["objects"].append({"id": "horizontal-wall-1", "kind": "horizontal-wall", "quadrant": 2, "at": "B2/B3"})
    _, first, second, *_ = read(state).split("Quadrant ")
    assert "\nVertical wall on C3/D3\n" in second
    assert "\n2 . . . . . . .\n    -\n3 . . .|. . . .\n" in second
    assert "C3/D3" not in first and "|" not in first


def test_a_long_name_is_told_in_full(read):
    names = ["Bartholomew the Elder of Kent", "Bartholomew the Elder of York"]
    assert f"To act: {names[0]}\n" in read(new_state("candyland", players=names))


def test_the_command_prints_text_unless_told_otherwise(tmp_path):
    printed = CliRunner().invoke(main, ["render", "chopper"]).output
    assert printed.startswith("Get to the Chopper!!!\nRound 1")
    for arguments in (["--out", tmp_path / "a.txt"], ["--format", "text", "--out", tmp_path / "a.log"]):
        CliRunner().invoke(main, ["render", "chopper", *map(str, arguments)])
        assert arguments[-1].read_text() == printed
