"""A map is read the same however it was pasted, and a stored one is read as it always was."""

import json

import pytest

from tests.sessions.tables import Table, ok

GAMES = ["chopper", "hamsters", "hirogen", "xenohunters"]
PASTED = {
    "crlf": lambda rows: [row + "\r" for row in rows],
    "readlines": lambda rows: [row + "\r\n" for row in rows],
    "blank-last-rows": lambda rows: [*rows, "", " \r"],
    "one-text": lambda rows: "\n" + "\n".join(rows) + "\n",
    "one-double-spaced-text": lambda rows: "\r\n\r\n".join(rows),
    "one-item": lambda rows: ["\r".join(rows)],
    "indented": lambda rows: ["\t\t" + row for row in rows],
    "spreadsheet": lambda rows: ["\t".join(row.split()) + "\t" for row in rows],
    "web-page": lambda rows: [row.replace(" ", "\u00a0") + "\u200b" for row in rows],
    "byte-order-mark": lambda rows: ["\ufeff" + rows[0], *rows[1:]],
    "autocorrected": lambda rows: [row.replace(". . .", "\u2026").replace("-", "\u2013") for row in rows],
}


def components_of(client, game):
    return client.get(f"/v1/games/{game}/components").json["components"]


def start(client, game, rows, **body):
    components = components_of(client, game) | {"rows": rows}
    return client.post(f"/v1/games/{game}/new", json={"components": components, "seed": "a"} | body)


def without_spaces(response):
    return json.dumps(ok(response)).replace(" ", "")


@pytest.mark.parametrize("way", PASTED)
@pytest.mark.parametrize("game", GAMES)
def test_a_pasted_map_starts_the_same_game(client, game, way):
    rows = components_of(client, game)["rows"]
    assert without_spaces(start(client, game, PASTED[way](rows))) == without_spaces(start(client, game, rows))


@pytest.mark.parametrize("at", [0, 2])
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_row_is_dropped_unless_cells_may_have_been_counted_with_it(client, game, at):
    rows = components_of(client, game)["rows"]
    response = start(client, game, [*rows[:at], "", *rows[at:]])
    if game in ("chopper", "hirogen"):
        assert response.data == start(client, game, rows).data
    else:
        assert response.json["errors"][0]["pointer"] == f"/components/rows/{at}"
        assert f"Row {at + 1} is blank" in response.json["detail"]


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("W\t\tW", "Row 1 has an empty cell"),
        ("\tW\tW", "Row 1 has an empty cell"),
        ("W,W,W", '"," at B1 is not in the legend. Only spaces or tabs'),
        ("W W \u051c", "(cyrillic capital letter we) at C1"),
    ],
)
def test_what_could_shift_a_row_is_named(client, row, says):
    assert says in start(client, "hirogen", [row, ".\t.\t.", ".\tG\t."]).json["detail"]


def test_a_stored_game_with_a_blank_first_row_keeps_its_cells(session_client, monkeypatch):
    components = components_of(session_client, "hirogen")
    components["rows"].insert(0, "")
    with monkeypatch.context() as first_release:
        first_release.setattr("tabletop_referee.api.body.tidied_components", lambda model, data, parent: data)
        table = Table(session_client, "hirogen", components=components)
    state = table.started["state"]
    # A float takes the state off the fast path.
    for stored in (state, state | {"step": 0.0}):
        view = ok(session_client.post("/v1/games/hirogen/view", json={"state": stored}))["view"]
        assert view["components"]["rows"][0] == ""
        assert {piece["at"] for piece in view["pieces"]} == {"A2"}
    table.play(3)
    assert table.verify()["valid"]


def test_components_do_not_hide_an_unknown_board(client):
    rows = components_of(client, "chopper")["rows"]
    problem = start(client, "chopper", rows, board="no-such-board").json
    assert (problem["code"], problem["pointer"]) == ("impossible-state", "/board")
    for board in ("custom", "large", ""):
        assert ok(start(client, "chopper", rows, board=board))["state"]["board"] == "custom"
