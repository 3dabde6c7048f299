"""A token is all that a player needs to verify and replay their own game."""

import pytest

from tests.sessions.tables import Table, bearer, ok, refusal, worker_on


@pytest.fixture
def table(session_client):
    table = Table(session_client, "xenohunters", players=["ann", "bob"])
    table.play(steps=1)
    return table


def test_a_seat_may_look_as_another_only_after_the_close(table):
    assert refusal(table.post("view", "ann", step=0, player="bob")) == (403, "forbidden")
    bobs = ok(table.post("view", "bob", step=0, player="bob"))
    table.close()
    assert ok(table.post("view", "ann", step=0, player="bob")) == bobs


def test_a_token_stands_in_for_the_key_to_verify_its_own_session_alone(table, session_client, shared_redis):
    locked, export = worker_on(shared_redis.url, api_key="sesame"), table.export()
    stranger = Table(session_client, "candyland").tokens["red"]
    assert ok(locked.post("/v1/verify", json=export, headers=bearer(table.tokens["ann"])))["valid"]
    for headers in ({}, bearer(stranger), bearer("made-up")):
        assert refusal(locked.post("/v1/verify", json=export, headers=headers)) == (401, "unauthorized")
