"""Play and questions that name a step, and send no state."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop_referee.sessions.records import SNAPSHOT_EVERY
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, Table, bearer, ok, refusal

STALE, INVALID = (409, "stale-state"), (422, "invalid-request")
FOUR = ["ann", "bob", "cy", "di"]


def coast(player):
    return {"player": player, "type": "program"}


def test_a_resent_step_gets_the_same_bytes_however_late(table, other_worker):
    held, first = table.held(), table.answer(0, ANN_DRAWS)
    for move_on in (lambda: table.act(BOB_DRAWS), lambda: table.restore(table.started["state"]), table.close, list):
        assert table.through(other_worker).answer(0, ANN_DRAWS).data == table.answer(0, ANN_DRAWS).data == first.data
        move_on()
    assert ok(table.post("adjudicate", **held, action=ANN_DRAWS))["session"] == first.json["session"]
    assert ok(table.post("check", "ann", step=0, action=ANN_DRAWS)) == {"legal": True}


@pytest.mark.parametrize("route", ["adjudicate", "check"])
def test_an_action_must_answer_the_newest_step(table, route):
    ok(table.answer(0, ANN_DRAWS))
    for step in (0, 2):
        response = table.post(route, "bob", step=step, action=BOB_DRAWS)
        assert refusal(response) == STALE
        assert response.json["current"]["session"]["step"] == 1
    assert refusal(table.post(route, "bob", action=BOB_DRAWS)) == INVALID
    assert refusal(table.post(route, step=1, **table.held(), action=BOB_DRAWS)) == INVALID
    ok(table.post(route, "bob", step=1, action=BOB_DRAWS))


def test_a_step_never_gets_the_callers_own_dice_or_no_session(table):
    assert refusal(table.answer(0, ANN_DRAWS, session=None, rolls=["red"])) == INVALID
    path, body = "/v1/games/candyland/adjudicate", {"step": 0, "action": ANN_DRAWS}
    assert refusal(table.client.post(path, json=body)) == (401, "unauthorized")
    assert refusal(table.client.post(path, json=body, headers=bearer(table.tokens["bob"]))) == (403, "forbidden")


def test_a_question_is_about_any_past_step_or_the_newest(session_client):
    components = ok(session_client.get("/v1/games/candyland/components"))["components"]
    table = Table(session_client, "candyland", seed="past", components=components, allow_restore=True)
    result, states = table.started, [table.started["state"]]
    while len(states) < 2 * SNAPSHOT_EVERY + 3:
        if len(states) % 20 == 0 or result["finished"]:
            result = table.restore(states[0])
        elif len(states) % 16 == 0:
            ok(table.change_seat(HOST, player="red", reissue=True, secret=str(len(states))))
            result = table.current()
        else:
            action = {"player": result["to_act"][0], "type": "draw"}
            result = ok(table.post("adjudicate", step=len(states) - 1, action=action))
        states.append(result["state"])
    assert [ok(table.post("view", "blue", step=step))["view"] for step in range(len(states))] == states
    assert ok(table.post("view", state=states[15]))["view"] == states[15]
    assert refusal(table.post("view", "blue", step=len(states))) == STALE
    closed = table.close()
    for body in ({}, {"step": closed["step"]}):
        assert ok(table.post("view", "blue", **body))["view"] == states[-1]


def test_simultaneous_answers_need_no_retry_and_count_once(session_client):
    table = Table(session_client, "hamsters", players=FOUR)

    def answer(player):
        return ok(table.through(session_client.application.test_client()).answer(0, coast(player)))

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(answer, FOUR * 2))
    assert results[:4] == results[4:] == list(map(answer, FOUR))
    assert sorted(result["session"]["step"] for result in results[:4]) == [1, 2, 3, 4]
    assert table.verify().items() >= {"valid": True, "steps": 5}.items()


def test_a_step_of_an_earlier_phase_or_from_before_a_restore_is_stale(session_client):
    table = Table(session_client, "hamsters", players=["ann", "bob"], allow_restore=True)
    dash = coast("ann") | {"size": 1, "direction": "east"}
    ok(table.answer(0, coast("ann")))
    assert refusal(table.answer(0, dash)) == (409, "illegal-action")
    ok(table.answer(0, coast("bob")))
    assert [refusal(table.answer(step, dash)) for step in (0, 1)] == [STALE, STALE]
    table.restore(table.started["state"])
    assert refusal(table.answer(2, dash)) == STALE
    ok(table.answer(3, dash))


@pytest.mark.parametrize("version", [1, 2])
def test_a_session_keeps_its_rules_version(session_client, version):
    table = Table(session_client, "xenohunters", rules_version=version, allow_restore=True)
    without = table.started["state"] | {"rules_version": None}
    assert table.restore(without)["rules_version"] == version
    refused = table.post("restore", step=1, state=without | {"rules_version": 3 - version})
    assert (*refusal(refused), refused.json["pointer"]) == (409, "impossible-state", "/state/rules_version")
    ok(table.post("view", state=without))
    assert {entry["rules_version"] for entry in table.export()["entries"]} == {version}
    assert table.verify().items() >= {"valid": True, "replayed": 2}.items()
