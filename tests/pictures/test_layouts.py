"""The layout, which a mod builds its table from."""

from itertools import islice
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.registry import GAMES
from tests.playing import as_data, new_state, playout, started
from tests.sessions.tables import Table

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

CELL_FIELDS = ("to", "at", "where", "egg")
ACTING_FIELDS = ("unit", "figure", "piece", "object", "kind", "character")


@pytest.fixture
def lay_out(client):
    def lay_out(state, player=None):
        reply = client.post(f"/v1/games/{state['game']}/layout", json={"state": state, "player": player})
        assert reply.status_code == 200, reply.text
        return SimpleNamespace(**{name: by_id(reply.json[name]) for name in ("cells", "pieces")})

    return lay_out


def by_id(things):
    return {thing["id"]: thing for thing in things}


def named_by(action, layout):
    """The acting piece and the cell, found as docs/pictures.md says, by a client that knows no game."""
    fields = [str(value) for name, value in action.items() if name not in ("player", "type", "quadrant")]
    own = (each for each in layout.pieces if each.kind == "piece" and each.player in (None, action["player"]))
    piece = next((each for each in own if [each.name or each.id] == fields[:1]), None)
    under = next((cell for cell in layout.cells if piece and cell.id == piece.at), None)
    quadrant = action.get("quadrant") or (under and under.quadrant)
    within = (
        cell
        for cell in layout.cells
        if not cell.quadrant or (cell.quadrant == quadrant if quadrant else cell.player == action["player"])
    )
    return piece, next((cell for cell in within if (cell.name or cell.id) in fields[bool(piece) :]), None)


@every_game
def test_a_game_keeps_its_cells_and_a_mod_can_tell_what_each_action_names(game):
    body = {"options": {"units_per_player": 2}} if game.id == "candyland" else {}
    grounds, found = set(), 0
    for step in islice(playout(game, body, steps=60, skill=0.2), 0, None, 11):
        player = (step.position.to_act or step.position.state.players)[0]
        layout, legal = layout_for(game, step.position, player), LegalActions(game, step.position, player)
        grounds.add((layout.width, layout.height, *((cell.id, cell.x, cell.y) for cell in layout.cells)))
        cells, pieces = {cell.id for cell in layout.cells}, {piece.id for piece in layout.pieces}
        assert (len(cells), len(pieces)) == (len(layout.cells), len(layout.pieces))
        assert {piece.at for piece in layout.pieces} <= cells | {None}
        assert all(piece.label and piece.colour and piece.description.endswith(".") for piece in layout.pieces)
        for action in (as_data(action) for kind in legal.types for action in islice(legal.named(kind), 0, 60, 7)):
            piece, cell = named_by(action, layout)
            acting = [str(action[name]) for name in ACTING_FIELDS if name in action and action["type"] != "decide"]
            aimed = [str(action[name]) for name in CELL_FIELDS if name in action and action["type"] != "give"]
            assert not acting or [piece.id] == acting
            assert not aimed or [cell.name or cell.id] == aimed
            found += bool(piece or cell)
    assert len(grounds) == 1
    assert found or game.id == "hamsters"


@pytest.mark.parametrize(("cooldown", "programs"), [(0, 1 + 18 + 24 + 1), (1, 1 + 6 + 1)])
def test_every_program_ends_on_exactly_one_hex(client, lay_out, cooldown, programs):
    state = new_state("hamsters", options={"powerups": True}) | {"tokens": []}
    state["hamsters"][0] |= {"powerups": ["cleats", "brakes"], "velocity": {"q": -1, "r": 0}, "cooldown": cooldown}
    state["hamsters"][0] |= {"cooldown_after": 2} if cooldown else {}
    cells = lay_out(state, "red").cells
    landings = [(name, parse_qsl(means, True)) for name, cell in cells.items() for means in cell.get("means", ())]
    actions = client.post("/v1/games/hamsters/actions", json={"state": state, "player": "red"}).json["actions"]
    assert len(actions) == programs
    for action in actions:
        (_,) = (at for at, pairs in landings if all(str(action.get(k, "")).lower() == v for k, v in pairs))
    assert "brakes=true" in cells["K4"]["means"]
    assert cells["J4"]["means"][0] == "direction=&cleats=&brakes="


def test_each_quadrant_has_cells_of_its_own(lay_out):
    state = new_state("hirogen")
    state["objects"].append({"id": "vertical-wall-1", "kind": "vertical-wall", "quadrant": 2, "at": "C3/D3"})
    layout = lay_out(state)
    left, edge, right = (layout.cells[f"2:{name}"] for name in ("C3", "C3/D3", "D3"))
    assert (left["name"], left["quadrant"], left["player"], edge["edge"]) == ("C3", 2, "blue", True)
    assert edge["x"] == pytest.approx((left["x"] + right["x"]) / 2, abs=1)
    assert layout.pieces["vertical-wall-1"]["at"] == "2:C3/D3"
    assert "at" not in layout.pieces["vertical-wall"]


def test_markers_are_pieces_that_no_action_names(lay_out):
    claymore = lay_out(new_state("chopper") | {"claymores": ["D4"], "claymores_left": 2}).pieces["claymore@D4"]
    assert (claymore["kind"], claymore["label"], claymore["at"]) == ("marker", "Claymore", "D4")


def test_a_hamster_has_its_facing(lay_out):
    state = new_state("hamsters")
    state["hamsters"][0]["facing"] = "north-east"
    assert lay_out(state).pieces["red"]["facing"] == 300


@pytest.fixture
def hunt():
    state = new_state("xenohunters") | {"phase": "hunters", "eggs": ["F3"]}
    cast = by_id(state["characters"])
    cast["alien"] |= {"at": "J10", "last_seen": ["I14"]}
    cast["warlord"]["hand"] = ["railgun"]
    return state


def test_a_hidden_piece_and_a_hand_reach_only_their_seats_and_say_so(lay_out, hunt):
    red, blue, spectator = (lay_out(hunt, player).pieces for player in ("red", "blue", None))
    assert (red["alien"]["at"], red["alien"]["secret"]) == ("J10", True)
    card = blue["warlord/railgun"]
    assert (card["kind"], card["name"], card["holder"], card["secret"]) == ("card", "railgun", "warlord", True)
    assert "secret" not in red["egg@F3"]
    for others in (blue, spectator):
        assert "J10" not in str(others)
        assert not {"at", "x", "y"} & set(others["alien"])
        assert others["alien-last-seen@I14"]["at"] == "I14"
    assert "railgun" not in str(red).lower() + str(spectator).lower()


def test_a_result_has_a_spectators_pieces_and_each_view_its_own(client, lay_out, hunt):
    body = {"state": hunt, "actions": [], "include": ["actions", "views", "pieces"]}
    result = client.post("/v1/games/xenohunters/batch", json=body).json
    assert by_id(result["pieces"]) == lay_out(hunt).pieces
    assert [by_id(view["pieces"]) for view in result["views"]] == [lay_out(hunt, p).pieces for p in hunt["players"]]
    assert "pieces" not in client.post("/v1/games/xenohunters/batch", json=body | {"include": []}).json


def test_a_seat_gets_its_own_pieces_and_no_other_seats_layout(session_client, hunt):
    table = Table(session_client, "xenohunters", allow_restore=True)
    table.restore(hunt)
    assert table.post("layout", "blue", **table.held("blue"), player="red").status_code == 403
    done = {"player": "blue", "type": "done"}
    reply = table.post("adjudicate", "blue", **table.held("blue"), action=done, include=["pieces"])
    pieces = by_id(reply.json["pieces"])
    assert pieces["warlord/railgun"]["secret"]
    assert "at" not in pieces["alien"]


def test_any_svg_with_the_attributes_has_a_layout_and_a_text(monkeypatch):
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-24 0 1024 512">
        <rect data-cell="a" x="0" y="10" width="100" height="40"/>
        <g transform="translate(200,100) rotate(90)">
          <g data-cell="b"><title>B</title><circle cx="30" r="9"/></g>
          <polygon data-cell="c" points="0,0 30,0 0,30" transform="matrix(2 0 0 2 0 0)"/>
        </g>
        <circle data-piece="man" data-at="a" cx="50" cy="30" r="5"/><circle data-piece="man" r="5"/>
    </svg>"""
    game = GAMES["candyland"]
    monkeypatch.setattr(game, "scene", None)
    monkeypatch.setattr(game, "picture", lambda sight: svg)
    position = started(game).position
    layout = layout_for(game, position, None)
    assert "Cells: a; b B; c.\n\nman on a\n" in image(game, position, None, "text").decode()
    assert (layout.width, layout.height) == (2048, 1024)
    assert [(cell.id, cell.x, cell.y) for cell in layout.cells] == [("a", 148, 60), ("b", 448, 260), ("c", 408, 240)]
    assert [(piece.id, piece.name, piece.x) for piece in layout.pieces] == [
        ("man", None, 148),
        ("man#2", "man", None),
    ]
