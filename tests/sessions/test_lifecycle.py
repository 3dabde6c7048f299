"""From opening a session to its expiry."""

import hashlib
import re
import time
from datetime import UTC, datetime

import pytest

from tabletop_referee.sessions.store import head_key, log_key
from tests.contract import assert_fits_spec
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, Table, ok, refusal, worker_on

HOUR, DAY = 3600, 86400


def lives(stored, table):
    return [stored.ttl(key(table.id)) for key in (head_key, log_key)]


def test_the_close_reveals_the_seed_that_was_committed_to(table):
    assert table.opened.keys() == {
        "id",
        "status",
        "commitment",
        "allow_restore",
        "seed_chosen",
        "public_key",
        "expires_at",
    }
    assert (table.opened["status"], table.opened["seed_chosen"]) == ("open", False)
    closed = table.close()
    assert closed["status"] == "closed"
    assert re.fullmatch("[0-9a-f]{64}", closed["seed"])
    assert hashlib.sha256(b"referee-commitment:" + closed["seed"].encode()).hexdigest() == table.opened["commitment"]
    assert table.close("bob") == closed == table.current("ann")["session"]
    assert [entry["kind"] for entry in table.log()] == ["new", "close"]


def test_a_session_rolls_what_its_seed_and_client_seed_roll_without_one(session_client):
    table = Table(session_client, "candyland", seed="mine", client_seed="ours", players=["ann", "bob"])
    body = {"state": table.started["state"], "action": ANN_DRAWS, "seed": "mine", "client_seed": "ours"}
    stateless = ok(session_client.post("/v1/games/candyland/adjudicate", json=body))
    result = table.act(ANN_DRAWS, by=HOST)
    assert result.pop("session")["seed_chosen"]
    assert result == stateless


def test_the_newest_result_is_the_reply_that_the_step_got(table):
    for action, by in ((ANN_DRAWS, "ann"), (BOB_DRAWS, HOST)):
        assert table.act(action, by) == table.current(by)


def test_nothing_is_played_before_the_start_or_after_the_close(session_client, table):
    waiting = Table(session_client, "candyland", start=False)
    assert waiting.current() == {"session": waiting.opened}
    assert refusal(waiting.post("adjudicate", **table.held(), action=ANN_DRAWS)) == (409, "session-not-started")
    assert refusal(table.post("new", players=["cy", "di"])) == (409, "session-started")
    assert refusal(table.get("/export")) == (409, "session-open")
    table.close()
    assert refusal(table.propose(ANN_DRAWS)) == (409, "session-closed")
    assert refusal(table.post("new")) == (409, "session-closed")
    assert refusal(table.post("restore", step=1, **table.held())) == (409, "session-closed")


def test_a_refused_start_leaves_the_session_waiting(session_client):
    table = Table(session_client, "candyland", start=False)
    assert refusal(table.post("new", players=["ann", "ann"])) == (409, "impossible-state")
    assert table.start()["session"]["step"] == 0


def test_a_session_that_is_closed_unstarted_has_an_export(session_client):
    found = Table(session_client, "candyland", start=False).verify()
    counts = {"steps": 0, "replayed": 0, "restores": 0}
    assert found == counts | {"valid": True, "signed": True, "seed_chosen": False, "finished": False}


def test_a_session_holds_one_game(table):
    held = table.held("ann")
    table.game = "hamsters"
    assert refusal(table.post("view", "ann", **held)) == (409, "wrong-game")


def test_a_seat_may_close_a_finished_game(session_client):
    table = Table(session_client, "candyland", seed="short", players=["ann"])
    assert refusal(table.try_close("ann")) == (403, "forbidden")
    assert table.play()[-1]["winners"] == ["ann"]
    assert table.close("ann")["seed"] == "short"
    assert table.verify().items() >= {"valid": True, "finished": True, "winners": ["ann"]}.items()


@pytest.mark.parametrize(("seconds", "status"), [(7 * DAY - 60, 403), (7 * DAY + 60, 200)])
def test_a_seat_may_close_after_seven_still_days(table, monkeypatch, seconds, status):
    table.show_up("ann", "bob")
    later = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)
    assert table.try_close("bob").status_code == status


def test_a_game_that_was_left_can_be_closed_before_it_expires(shared_redis, wind):
    table = Table(worker_on(shared_redis.url, session_days=1), "candyland", players=["ann", "bob"])
    table.show_up("ann", "bob")
    wind(DAY / 2)
    assert table.close("bob")["status"] == "closed"


def test_a_move_starts_the_seven_days_again(table, monkeypatch):
    later = time.time() + 8 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    table.act(ANN_DRAWS)
    ok(table.offer("bob", "draw"))
    assert refusal(table.try_close("bob")) == (403, "forbidden")


def test_deleting_leaves_the_export_for_seven_days(table, stored, other_worker):
    receipt, held = table.act(ANN_DRAWS)["session"], table.held("bob")
    assert ok(table.through(other_worker).try_delete()) == {"deleted": True}
    assert lives(stored, table) == pytest.approx([7 * DAY] * 2, abs=60)
    for response in (table.post("adjudicate", "bob", **held, action=BOB_DRAWS), table.get(), table.get("/log")):
        assert refusal(response) == (404, "not-found")
    export = ok(table.get("/export", "bob"))
    assert ok(table.client.post("/v1/verify", json=export | {"receipt": receipt}))["valid"]

    stored.expire(head_key(table.id), 500)
    assert ok(table.try_delete()) == {"deleted": True}
    assert stored.ttl(head_key(table.id)) <= 500


def test_a_session_lives_an_hour_unstarted_and_then_from_its_last_write(shared_redis, stored):
    table = Table(worker_on(shared_redis.url, session_days=30), "candyland", start=False)
    assert lives(stored, table)[0] == pytest.approx(HOUR, abs=60)
    table.start(players=["ann", "bob"])
    for key in (head_key, log_key):
        stored.expire(key(table.id), 500)
    table.act(ANN_DRAWS)
    assert lives(stored, table) == pytest.approx([30 * DAY] * 2, abs=60)


def test_an_expired_session_is_not_found_and_is_not_brought_back(table, stored):
    held = table.held("ann")
    for key in (head_key, log_key):
        stored.pexpireat(key(table.id), 1)
    for response in (
        table.post("adjudicate", "ann", **held, action=ANN_DRAWS),
        table.post("adjudicate", "bob", **held, action=BOB_DRAWS),
        table.post("view", "ann", **held),
        table.get(),
    ):
        assert refusal(response) == (404, "not-found")
    assert stored.keys(f"*{table.id}*") == []


def test_the_log_tells_who_did_what_and_when(table):
    first, second = table.act(ANN_DRAWS), table.act(BOB_DRAWS, by=HOST)
    new, by_ann, by_host = table.log()
    assert (new["kind"], new["by"], new["input"]["players"]) == ("new", "host", ["ann", "bob"])
    assert (by_ann["kind"], by_ann["by"], by_ann["seat"], by_ann["input"]) == ("action", "ann", 0, ANN_DRAWS)
    assert (by_host["by"], by_host["input"], "seat" in by_host) == ("host", BOB_DRAWS, False)
    for entry, result in ((by_ann, first), (by_host, second)):
        assert (entry["rolls"], entry["events"]) == (result["rolls"], result["events"])
        assert (entry["step"], entry["hash"]) == (result["session"]["step"], result["session"]["hash"])
    assert abs(datetime.now(UTC) - datetime.fromisoformat(by_host["time"])).total_seconds() < 60


@pytest.mark.parametrize(
    ("query", "steps", "next_after"),
    [
        ("", [0, 1, 2, 3, 4], None),
        ("limit=1", [0], 0),
        ("after=0&limit=3", [1, 2, 3], 3),
        ("after=2&limit=2", [3, 4], None),
        ("after=4", [], None),
        ("after=1000000", [], None),
    ],
)
def test_the_log_is_paged(table, query, steps, next_after):
    table.play(steps=3)
    table.close()
    page = ok(table.get(f"/log?{query}"))
    assert ([entry["step"] for entry in page["entries"]], page.get("next_after")) == (steps, next_after)


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "after=-1", "after=x", "limt=2"])
def test_a_bad_page_is_refused(table, query):
    assert refusal(table.get(f"/log?{query}")) == (422, "invalid-request")


def test_every_reply_fits_the_spec(session_client, table):
    stale = table.held("ann")
    assert_fits_spec(session_client.post("/v1/sessions"))
    assert_fits_spec(table.post("new", client_seed="table", players=["ann", "bob"]))
    assert_fits_spec(table.propose(ANN_DRAWS, include=["actions", "views"]))
    assert_fits_spec(table.post("adjudicate", "bob", **stale, action=BOB_DRAWS))
    assert_fits_spec(table.post("restore", step=1, state=table.started["state"]))
    for by in (HOST, "bob"):
        for suffix in ("", "/log", "/export"):
            assert_fits_spec(table.get(suffix, by), "/v1/sessions/{id}" + suffix)
        assert_fits_spec(table.try_close(by), "/v1/sessions/{id}/close")
    assert_fits_spec(session_client.post("/v1/verify", json=table.export()))
    assert_fits_spec(table.try_delete(), "/v1/sessions/{id}")
    assert_fits_spec(session_client.get("/readyz"))
