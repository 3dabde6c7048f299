"""Components with a part that can never work start no game, though a game under way keeps them."""

import pytest

from tabletop_referee.analysis.validation import faults_in_components, faults_in_state
from tabletop_referee.registry import GAMES
from tests.analysis.test_validate import changed, components
from tests.playing import as_data, started

WALLED = {
    "rows": [". # .", "# # #", ". # ."],
    "legend": [{"symbol": ".", "terrain": "ice"}, {"symbol": "#", "terrain": "wall"}],
}
TWO_STARTS = [[{"at": "A1", "facing": "east"}, {"at": "C1", "facing": "west"}]]
PAD = {"symbol": "p", "terrain": "pad"}


def without(key, value):
    return lambda items: [item for item in items if item.get(key) != value]


@pytest.mark.parametrize(
    ("game", "changes", "says"),
    [
        ("candyland", {"/track/5/terrain": "gren"}, "No card is gren, so no unit can stop here. Did you mean green?"),
        ("candyland", {"/track/5/terrain": "mauve"}, "No card is mauve"),
        ("candyland", {"/deck": without("terrain", "purple")}, "No card is purple"),
        ("candyland", {"/track/5": {"name": "gate", "shortcut": 12}}, "No card can stop a unit on this entrance."),
        ("chopper", {"/sheets/4/heal": 7}, "No die rolls 7"),
        ("hamsters", {"/rows": WALLED["rows"], "/legend": WALLED["legend"], "/starts": TWO_STARTS}, "never meet"),
        (
            "hamsters",
            {"/rows": [". . .", "# # #", ". p ."], "/legend": [*WALLED["legend"], PAD], "/starts": TWO_STARTS},
            "Walls keep every hamster from the pad on B3.",
        ),
        ("xenohunters", {"/cards": without("effect", "detonator")}, "no card is a detonator"),
    ],
)
def test_a_part_that_can_never_work_is_refused_only_for_a_new_game(client, game, changes, says):
    own = changed(components(game), changes)
    reply = client.post(f"/v1/games/{game}/new", json={"components": own})
    assert (reply.status_code, says in reply.json["detail"]) == (409, True), reply.json
    assert says in faults_in_components(GAMES[game], own).faults[0].reason

    stored = as_data(started(GAMES[game], {"components": own}).position.state)
    assert faults_in_state(GAMES[game], stored).faults == []
    assert client.post(f"/v1/games/{game}/view", json={"state": stored}).status_code == 200


def test_a_deck_may_be_cut_down_to_a_few_colours(client):
    own = changed(components("candyland"), {"/deck": [{"terrain": "red", "copies": 2}]})
    assert client.post("/v1/games/candyland/new", json={"components": own}).status_code == 200
