"""A step counts once, and its dice cannot be had again."""

import json

import pytest

from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, Table, ok, refusal

STALE = (409, "stale-state")


@pytest.mark.parametrize("by", [HOST, "ann"])
def test_a_resent_action_gets_the_same_bytes_on_any_worker_however_late(table, other_worker, by):
    body = table.held(by) | {"action": ANN_DRAWS, "include": ["actions", "views"]}
    first = table.post("adjudicate", by, **body)
    assert ok(first)["session"]["step"] == 1
    for move_on in (lambda: table.act(BOB_DRAWS), lambda: table.restore(table.started["state"]), table.close, list):
        for way in (table, table.through(other_worker)):
            assert way.post("adjudicate", by, **body).data == first.data
        move_on()
    assert [entry["kind"] for entry in table.log()] == ["new", "action", "action", "restore", "close"]


def test_a_resent_start_returns_the_same_seats(table, other_worker):
    table.act(ANN_DRAWS)
    assert ok(table.through(other_worker).post("new", client_seed="table", players=["ann", "bob"])) == table.started
    assert refusal(table.post("new", client_seed="other", players=["ann", "bob"])) == (409, "session-started")


def test_a_worker_that_missed_steps_judges_by_the_newest(table, other_worker):
    old = table.held("bob")
    table.through(other_worker).act(ANN_DRAWS)
    assert refusal(table.post("adjudicate", "bob", **old, action=BOB_DRAWS)) == STALE
    assert table.act(BOB_DRAWS)["session"]["step"] == 2
    newest = table.held("ann")
    table.through(other_worker).close()
    assert refusal(table.post("adjudicate", "ann", **newest, action=ANN_DRAWS)) == (409, "session-closed")


def test_a_state_is_the_same_after_a_client_has_rewritten_it(table):
    state = table.started["state"]
    reversed_keys = json.loads(json.dumps(state), object_pairs_hook=lambda pairs: dict(pairs[::-1]), parse_int=float)
    first = table.post("adjudicate", state=reversed_keys | {"pending": None}, action=ANN_DRAWS)
    assert ok(first) == ok(table.post("adjudicate", state=state, action=ANN_DRAWS))


def test_a_missed_shot_cannot_be_rolled_again(session_client):
    table = Table(session_client, "chopper", seed="a miss")
    states, result = [], table.started
    while not any(event["type"] == "missed" for event in result["events"]):
        states.append(result["state"])
        shot = table.ask("suggest", player=result["to_act"][0], seed="bot")["action"]
        result = table.act(shot, by=HOST)
    aimed_from, logged = states[-1], table.log()

    assert ok(table.post("adjudicate", state=aimed_from, action=shot)) == result
    for state in (states[-2], aimed_from | {"step": len(states)}, aimed_from | {"step": len(states) + 1}):
        response = table.post("adjudicate", state=state, action=shot)
        assert refusal(response) == STALE
        assert response.json["current"] == result
    reordered = aimed_from | {"figures": aimed_from["figures"][::-1]}
    assert refusal(table.post("adjudicate", state=reordered, action=shot)) == STALE
    assert refusal(table.post("restore", step=len(states), state=aimed_from)) == (403, "forbidden")
    assert table.log() == logged


def test_refusals_and_questions_leave_the_next_roll_unchanged(session_client):
    quiet, noisy = (Table(session_client, "candyland", seed="same", players=["ann", "bob"]) for _ in range(2))
    for _ in range(10):
        assert refusal(noisy.propose(BOB_DRAWS)) == (409, "illegal-action")
    noisy.ask("odds", "ann", action=ANN_DRAWS)
    noisy.ask("check", "ann", action=ANN_DRAWS)
    assert noisy.act(ANN_DRAWS)["rolls"] == quiet.act(ANN_DRAWS)["rolls"] != []


def test_a_question_may_be_about_a_past_state_but_check_answers_as_adjudicate_would(table):
    for by in (HOST, "ann"):
        table.restore(table.started["state"])
        past = table.held(by)
        table.act(ANN_DRAWS)
        assert ok(table.post("actions", by, **past, player="ann"))["actions"] == [ANN_DRAWS]
        assert ok(table.post("check", by, **past, action=ANN_DRAWS)) == {"legal": True}
        assert refusal(table.post("check", by, **past, action=ANN_DRAWS | {"type": "move", "unit": 1})) == STALE
    for step in (0, 4, 5):
        assert refusal(table.post("view", state=table.started["state"] | {"step": step, "deck": []})) == STALE


def test_a_restore_moves_the_step_on_and_every_seat_sees_it(table):
    table.act(ANN_DRAWS)
    opening = table.started["state"]
    restored = table.restore(opening)
    assert restored["state"] == opening | {"step": 2}
    assert [event["type"] for event in table.current("bob")["events"]] == ["restored"]
    assert table.act(ANN_DRAWS)["session"].items() >= {"step": 3, "restores": 1}.items()
    assert table.log("bob")[2]["kind"] == "restore"
    assert ok(table.post("restore", step=1, state=opening)) == restored
    assert refusal(table.post("restore", step=2, state=opening)) == STALE
    assert refusal(table.post("restore", step=4, state=opening)) == STALE
    assert table.verify().items() >= {"valid": True, "restores": 1, "replayed": 4}.items()


def test_a_restore_keeps_the_table_and_must_make_sense(table):
    state = table.started["state"]
    components = ok(table.client.get("/v1/games/candyland/components"))["components"]
    for pointer, change in {
        "/state/players": {"players": ["bob", "ann"]},
        "/state/board": {"board": "1984"},
        "/state/options": {"options": {"finish": "exact"}},
        "/state/components": {"components": components},
        "/state/turn": {"turn": "cy"},
    }.items():
        response = table.post("restore", step=0, state=state | change)
        assert (*refusal(response), response.json["pointer"]) == (409, "impossible-state", pointer)
    assert len(table.log()) == 1
