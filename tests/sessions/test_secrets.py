"""Twin sessions that differ only in a secret must look the same to a seat that may not know it."""

import base64
import re
from dataclasses import replace

import pytest

from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.keys import keys_of
from tabletop_referee.sessions.sealing import seal
from tests.playing import started
from tests.sessions.tables import HOST, Table, refusal

COAST = {"player": "ann", "type": "program"}
DASH = COAST | {"size": 3, "direction": "south-east"}
BOB_COASTS = {"player": "bob", "type": "program"}


def all_that_bob_gets(table, opening):
    held = table.held("bob")
    return [
        table.get(by="bob"),
        table.get("/log", "bob"),
        table.get("/export", "bob"),
        table.try_close("bob"),
        table.post("adjudicate", "bob", **opening, action=BOB_COASTS, include=["actions", "views"]),
        table.post("view", "bob", **held),
        table.post("view", "bob", **held, player="bob"),
        table.post("render", "bob", **held, player="bob"),
        table.post("actions", "bob", **held, player="bob"),
        table.post("suggest", "bob", **held, player="bob", seed="bot"),
        table.post("check", "bob", **held, action=BOB_COASTS),
        table.post("odds", "bob", **held, action=BOB_COASTS),
        table.post("adjudicate", "bob", **held, action=BOB_COASTS, include=["actions", "views"]),
    ]


def without_noise(response):
    """Ids, hashes, ciphertext and times differ between any two sessions. Their lengths must not."""
    noise = rb'[0-9a-f]{32,}|"v1\.[\w-]+"|\d\d\d\d-\d\d-\d\dT[\d:]+Z'
    return response.status_code, re.sub(noise, lambda found: b"#" * len(found[0]), response.data)


@pytest.mark.parametrize("restored", [False, True])
def test_a_seat_cannot_tell_what_another_has_programmed(session_client, restored):
    seen, states = [], []
    for program in (COAST, DASH):
        table = Table(session_client, "hamsters", seed="twins", players=["ann", "bob", "cy"], allow_restore=True)
        opening = table.held("bob")
        states.append(table.act(program, by=HOST)["state"])
        if restored:
            table.restore(states[-1])
        seen.append([without_noise(response) for response in all_that_bob_gets(table, opening)])
    assert states[0] != states[1]
    assert seen[0] == seen[1]


def test_a_seat_gets_no_odds_in_a_game_with_secrets(session_client):
    table = Table(session_client, "hamsters", players=["ann", "bob"])
    assert refusal(table.post("odds", "ann", **table.held("ann"), action=COAST)) == (403, "forbidden")
    assert table.ask("odds", action=COAST)["outcomes"]


def test_a_seat_that_names_no_player_is_a_spectator(session_client):
    table = Table(session_client, "hamsters", players=["ann", "bob"])
    assert table.act(DASH)["view"]["answers"] == [DASH]
    assert "answers" not in table.ask("view", "ann")["view"]


def test_nobody_learns_the_seed_before_the_close(session_client):
    table = Table(session_client, "hamsters", players=["ann", "bob", "cy"])
    responses = [*all_that_bob_gets(table, table.held("bob")), table.get(), table.get("/log"), table.get("/export")]
    seed = table.close()["seed"]
    assert not any(seed.encode() in response.data for response in responses)


def test_a_sealed_state_is_not_readable(table):
    assert b"candyland" not in base64.urlsafe_b64decode(table.held("ann")["sealed_state"].removeprefix("v1."))


def test_a_state_that_outgrows_its_public_bound_is_not_sealed():
    game = replace(GAMES["hamsters"], secret_bytes=lambda position: -200)
    with pytest.raises(RuntimeError, match="secret_bytes"):
        seal(keys_of("id", "seed"), game, started(game).position)
