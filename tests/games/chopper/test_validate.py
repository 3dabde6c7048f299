"""The built-in maps, custom components, and the refusal of those and of states that make no sense."""

from copy import deepcopy

import pytest

from tabletop_referee.games.chopper.game import GAME
from tabletop_referee.testing.merging import merged
from tests.playing import as_data, new_state, playout

SMALL = as_data(GAME.boards.components("small"))
LANE = ["E C C 1 2 3 4 P"]


def with_sheets(**changes):
    components = deepcopy(SMALL)
    for sheet in components["sheets"]:
        sheet.update(changes.get(sheet["id"], {}))
    return components


def post(client, route, **body):
    return client.post(f"/v1/games/chopper/{route}", json=body).json


@pytest.mark.parametrize(
    ("name", "hexes", "nearest", "farthest"), [("small", 120, 10, 12), ("medium", 143, 13, 14), ("large", 224, 16, 18)]
)
def test_a_map_has_seven_evac_hexes_beyond_an_unbroken_river(name, hexes, nearest, farthest):
    board = GAME.boards.board(name)
    assert len(board.hexes) == hexes
    assert {cell for cell, terrain in board.terrain.items() if terrain == "evac"} == {"B2", *board.exits["B2"]}
    assert len(board.exits["B2"]) == 6
    walks = [board.to_evac[start] for start in board.starts[:4]]
    assert (min(walks), max(walks)) == (nearest, farthest)

    bank = [board.starts[4]]
    for cell in bank:
        bank += [beside for beside in board.exits[cell] if board.terrain[beside] != "water" and beside not in bank]
    assert set(board.starts) <= set(bank)
    assert "B2" not in bank


@pytest.mark.parametrize(
    ("components", "pointer", "says"),
    [
        (SMALL | {"rows": ["E ? 1 2 3 4 P"]}, "/rows/0", '"?" at B1'),
        (SMALL | {"rows": [*LANE, "C C"]}, "/rows/1", "2 symbols and row 1 has 8"),
        (SMALL | {"rows": []}, "/rows", "no Evac"),
        (SMALL | {"rows": ["E 1 2 4 P"]}, "/rows", "start-3, not 0"),
        (SMALL | {"rows": ["E 1 2 3 4 P P"]}, "/rows", "predator, not 2"),
        (SMALL | {"rows": ["E 1 2 3 - 4 P"]}, "/rows", "No way leads from F1"),
        (SMALL | {"rows": ["E1234P" + "m" * 33]}, "/rows", "not 33"),
        (SMALL | {"rows": ["J" * 100] * 51}, "/rows", "not 5100"),
        (SMALL | {"legend": SMALL["legend"][:1] * 2}, "/legend/1/symbol", "twice"),
        (SMALL | {"legend": [{"symbol": "m", "terrain": "water", "marker": "drop"}]}, "/legend/0/terrain", "jungle"),
        (SMALL | {"sheets": SMALL["sheets"][1:]}, "/sheets", "not 3 Soldiers and 1 Predator"),
        (with_sheets(billy={"id": "dutch"}), "/sheets/1/id", "twice"),
        (with_sheets(billy={"name": ""}), "/sheets/1/name", "needs a name"),
        (with_sheets(billy={"heal": 3}), "/sheets/1/heal", "other side"),
        (with_sheets(billy={"wound_limit": 6}), "/sheets/1/wound_limit", "not 6"),
        (with_sheets(billy={"claymores": {"count": 1, "accuracy": 2}}), "/sheets/3/claymores", "Only one"),
        (with_sheets(predator={"mud": 1}), "/sheets/4/mud", "other side"),
        (with_sheets(predator={"weapon": SMALL["sheets"][3]["weapon"]}), "/sheets/4/weapon/kind", "not splash"),
    ],
)
def test_senseless_components_are_refused_with_their_place_and_cause(client, components, pointer, says):
    problem = post(client, "new", components=components)
    assert (problem["code"], problem["pointer"]) == ("impossible-state", f"/components{pointer}")
    assert says in problem["detail"]


NEW = new_state(GAME.id)


@pytest.mark.parametrize(
    ("change", "pointer", "says"),
    [
        ({"figures": {"exactly": NEW["figures"][1:]}}, "/figures", "lacks dutch"),
        ({"figures": {"exactly": NEW["figures"][::-1]}}, "/figures", "Predator last"),
        ({"figures": [{"id": "mac", "player": "pink"}]}, "/figures/3/player", "pink"),
        ({"figures": [{"id": "mac", "at": None}]}, "/figures/3/at", "must be on a hex"),
        ({"figures": [{"id": "mac", "status": "dead", "wounds": 3}]}, "/figures/3/wounds", "3 wounds"),
        ({"figures": [{"id": "predator", "status": "aboard"}]}, "/figures/4/status", "Only Soldiers"),
        ({"figures": [{"id": "dutch", "status": "dead"}]}, "/turn", "Dutch is dead"),
        ({"turn": "poncho"}, "/turn", "no figure poncho"),
        ({"round": 32}, "/round", "after round 30"),
        ({"spent": ["heal"]}, "/spent/0", "no heal"),
        ({"spent": ["melee", "shoot"]}, "/spent", "both melee and shoot"),
        ({"moved_from": "Z9"}, "/moved_from", "Z9"),
        ({"drops": ["J4", "J4"]}, "/drops/1", "twice"),
        ({"claymores": ["Z9"], "claymores_left": 0}, "/claymores/0", "Z9"),
    ],
)
def test_a_senseless_state_is_refused_with_its_place_and_cause(client, change, pointer, says):
    problem = post(client, "view", state=merged(NEW, change))
    assert (problem["code"], problem["pointer"]) == ("impossible-state", f"/state{pointer}")
    assert says in problem["detail"]


def test_abilities_follow_the_sheet_and_not_the_name(client):
    components = with_sheets(
        dutch={"id": "poncho", "name": "Poncho", "tracker": True, "claymores": {"count": 1, "accuracy": 2}, "mud": 3},
        mac={"claymores": None},
        predator={"id": "hunter", "name": "the Hunter"},
    )
    state = post(client, "new", components=components | {"rows": ["E J J 1 2 3 4 P"]})["state"]
    actions = [
        {"player": "blue", "type": "move", "path": ["C1", "B1"]},
        {"player": "blue", "type": "place-claymore"},
        *[{"player": "blue", "type": "end-turn"}] * 4,
        {"player": "red", "type": "move", "to": "A1"},
        {"player": "red", "type": "shoot", "target": "poncho"},
    ]
    state = merged(state, {"figures": [{"id": "hunter", "at": "D1"}]})
    result = post(client, "batch", state=state, actions=actions, rolls=[2, 4])
    assert [event["text"] for event in result["events"] if "cause" in event] == [
        "The claymore hits the Hunter: rolls 2, needs 2 to 6.",
        "The Hunter misses Poncho: rolls 4, needs 5 or 6 (accuracy 2, -3 for Mud).",
    ]


@pytest.mark.parametrize(("needed", "roll", "outcome"), [(1, 1, "wounded"), (7, 6, "missed")])
def test_no_roll_hits_or_misses_by_itself(client, needed, roll, outcome):
    components = with_sheets(dutch={"weapon": {"kind": "ranged", "accuracy": needed, "range": 6}})
    state = post(client, "new", components=components)["state"]
    result = post(client, "adjudicate", state=state, action={"player": "blue", "type": "shoot"}, rolls=[roll])
    assert result["events"][0]["type"] == outcome


@pytest.mark.parametrize(
    "components",
    [
        SMALL | {"rows": LANE},
        with_sheets(mac={"claymores": None, "move": 1}, predator={"camouflage": None, "heal": None, "move": 1}),
        SMALL | {"rows": ["E" + "J" * 47, *["J" * 48] * 46, "J" * 43 + "P1234"]},
    ],
    ids=["one lane", "no abilities", "ten times large"],
)
def test_odd_components_play_to_the_end(components):
    *_, last = playout(GAME, {"components": components, "options": {"round_limit": 8}}, skill=0.7)
    assert last.position.finished
