"""A session is bounded, and a step's work does not grow with its log."""

import json

import pytest
import redis

from tabletop_referee.api.sessions import MAX_EXPORT_BYTES
from tabletop_referee.sessions import heartbeat, journal, records
from tabletop_schemas.exports import MAX_STEPS
from tests.servers import redis_server
from tests.sessions.tables import ANN_DRAWS, Table, ok, refusal, worker_on

FULL = (409, "session-full")


@pytest.mark.parametrize(("limit", "value", "steps"), [("MAX_STEPS", 2, 2), ("FULL_LOG_BYTES", 1, 0)])
def test_a_full_session_takes_only_resignations_and_any_seat_can_close_it(table, monkeypatch, limit, value, steps):
    monkeypatch.setattr(records, limit, value)
    table.play(steps=steps)
    draw = {"player": table.current()["to_act"][0], "type": "draw"}
    assert refusal(table.propose(draw)) == FULL
    assert refusal(table.post("check", **table.held(), action=draw)) == FULL
    assert refusal(table.post("restore", step=steps, **table.held())) == FULL
    table.show_up("ann", "bob")
    table.act({"player": "ann", "type": "resign"}) if steps else table.close("ann")
    assert table.verify().items() >= {"valid": True, "steps": 4 if steps else 1}.items()


@pytest.mark.parametrize("limit", ["MAX_STATE_BYTES", "MAX_ENTRY_BYTES"])
def test_a_game_too_large_for_a_session_does_not_start(session_client, monkeypatch, limit):
    table = Table(session_client, "candyland", start=False)
    monkeypatch.setattr(journal, limit, 100)
    assert refusal(table.post("new")) == (409, "too-complex")
    assert table.log() == []


def test_the_largest_export_fits_the_verify_route_as_utf_16():
    assert 2 * (records.FULL_LOG_BYTES + journal.MAX_ENTRY_BYTES + MAX_STEPS + 2**16) < MAX_EXPORT_BYTES


@pytest.fixture
def quiet_redis(monkeypatch):
    """A worker, and a Redis that hears only its requests. Redis's counters would include any heartbeat."""
    monkeypatch.setattr(heartbeat.Heartbeat, "start", lambda _: None)
    monkeypatch.setattr(heartbeat, "OUTAGE_SECONDS", 600)
    with redis_server() as server, redis.Redis.from_url(server.url) as stored:
        yield worker_on(server.url), stored


def test_a_step_asks_the_same_of_redis_at_ten_times_the_log(quiet_redis):
    client, stored = quiet_redis
    table = Table(client, "candyland", players=["ann", "bob"], allow_restore=True)
    opening = table.started["state"]

    def cost_at(length):
        for step in range(table.current()["session"]["step"], length):
            ok(table.post("restore", step=step, state=opening))
        stored.config_resetstat()
        ok(table.post("adjudicate", state=opening | {"step": length}, action=ANN_DRAWS))
        calls = {name: figures["calls"] for name, figures in stored.info("commandstats").items()}
        return calls, stored.info("stats")["total_net_input_bytes"]

    (short_calls, short_bytes), (long_calls, long_bytes) = cost_at(10), cost_at(100)
    assert short_calls == long_calls
    assert "cmdstat_xrange" not in long_calls
    # The two draws differ, and so do their events.
    assert long_bytes < 1.5 * short_bytes


@pytest.mark.slow
def test_a_session_played_to_its_limit_can_be_verified(session_client):
    table = Table(session_client, "hamsters", options={"turn_limit": 0, "powerups": False})
    response = table.post("new", client_seed="table", options={"turn_limit": 0, "powerups": False})
    while response.status_code == 200:
        result = response.json
        idle = {"player": result["to_act"][0], "type": result["state"]["phase"]}
        response = table.post("adjudicate", state=result["state"], action=idle)
    assert (refusal(response), result["session"]["step"]) == (FULL, MAX_STEPS)
    body = json.dumps(table.export() | {"receipt": result["session"]}, indent=2)
    found = ok(session_client.post("/v1/verify", data=body))
    assert (found["valid"], found["replayed"]) == (True, MAX_STEPS + 1)
