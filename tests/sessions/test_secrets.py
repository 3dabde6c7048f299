"""Twin sessions that differ only in a secret must look the same to a seat that may not know it."""

import re

import pytest

from tests.sessions.tables import HOST, SPECTATOR, Table, ok, refusal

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
    """Ids, hashes and times differ between any two sessions. Their lengths must not."""
    noise = rb"[0-9a-f]{24,}|\d\d\d\d-\d\d-\d\dT[\d:.]+Z"
    return response.status_code, re.sub(noise, lambda found: b"#" * len(found[0]), response.data)


@pytest.mark.parametrize("restored", [False, True])
def test_a_seat_cannot_tell_what_another_has_programmed(session_client, restored):
    seen, states = [], []
    for program in (COAST, DASH):
        table = Table(session_client, "hamsters", seed="twins", players=["ann", "bob", "cy"], allow_restore=True)
        table.show_up(*table.players)
        opening = table.held("bob")
        states.append(table.act(program, by=HOST)["state"])
        if restored:
            table.restore(states[-1])
        seen.append([without_noise(response) for response in all_that_bob_gets(table, opening)])
    assert states[0] != states[1]
    assert seen[0] == seen[1]


def all_that_an_onlooker_gets(table, by):
    responses = [table.get(suffix, by) for suffix in ("", "?after=-1", "?after=99", "/log", "/export")]
    for step in range(table.current(by)["session"]["step"] + 1):
        responses += [table.post(route, by, step=step) for route in ("view", "render", "guide")]
    responses += [table.post(route, by, player="ann") for route in ("view", "render", "actions", "suggest")]
    responses += [table.post(route, by, step=0, action=DASH) for route in ("adjudicate", "check", "odds")]
    everything = {"client_seed": "table", "players": table.players, "include": ["actions", "views"]}
    return [*responses, table.post("view", by, step=99), table.post("new", by, **everything), table.try_close(by)]


@pytest.mark.parametrize("by", [HOST, SPECTATOR], ids=["blind host", "spectator"])
def test_an_onlooker_cannot_tell_what_a_seat_has_programmed(session_client, wind, by):
    seen, views, opening = [], [], {"blind_host": True, "move_seconds": 60}
    for program in (COAST, DASH):
        table = Table(session_client, "hamsters", seed="twins", opening=opening, players=["ann", "bob", "cy"])
        views.append(ok(table.answer(0, program))["view"])
        seen.append([without_noise(response) for response in all_that_an_onlooker_gets(table, by)])
    assert views[0] != views[1]
    assert seen[0] == seen[1]
    assert {status for status, _ in seen[0]} == {200, 403, 409}


@pytest.mark.parametrize("by", [HOST, SPECTATOR], ids=["blind host", "spectator"])
def test_an_onlooker_cannot_tell_one_deal_from_another(session_client, wind, by):
    seen, hands = [], []
    for seed in ("one deal", "another"):
        table = Table(session_client, "xenohunters", seed=seed, opening={"blind_host": True})
        hands.append([table.current(player)["view"] for player in table.players])
        seen.append([without_noise(response) for response in all_that_an_onlooker_gets(table, by)])
    assert hands[0] != hands[1]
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
    table.show_up(*table.players)
    responses = [*all_that_bob_gets(table, table.held("bob")), table.get(), table.get("/log"), table.get("/export")]
    seed = table.close()["seed"]
    assert not any(seed.encode() in response.data for response in responses)
