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
            cell = piece.at and f"on {piece.at.rpartition(':')[2]}"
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


def test_a_wall_is_told_under_its_own_quadrant(read):
    state = new_state("hirogen")
    state["objects"].append({"id": "vertical-wall-1", "kind": "vertical-wall", "quadrant": 2, "at": "C3/D3"})
    _, first, second, *_ = read(state).split("Quadrant ")
    assert "\nVertical wall [vertical-wall-1] on C3/D3\n" in second
    assert "C3/D3" not in first


def test_a_long_name_is_told_in_full(read):
    names = ["Bartholomew the Elder of Kent", "Bartholomew the Elder of York"]
    assert f"To act: {names[0]}\n" in read(new_state("candyland", players=names))


def test_the_command_prints_text_unless_told_otherwise(tmp_path):
    printed = CliRunner().invoke(main, ["render", "chopper"]).output
    assert printed.startswith("Get to the Chopper!!!\nRound 1")
    for arguments in (["--out", tmp_path / "a.txt"], ["--format", "text", "--out", tmp_path / "a.log"]):
        CliRunner().invoke(main, ["render", "chopper", *map(str, arguments)])
        assert arguments[-1].read_text() == printed
