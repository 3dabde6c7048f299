"""What each token may do, and in which order calls are refused."""

import pytest

from tabletop_referee.sessions.store import head_key, log_key
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, Table, bearer, ok, refusal, worker_on

GAME = "/v1/games/candyland"
FORBIDDEN, UNAUTHORIZED = (403, "forbidden"), (401, "unauthorized")
AS_ANN = {
    "adjudicate": {"action": ANN_DRAWS},
    "check": {"action": ANN_DRAWS},
    "odds": {"action": ANN_DRAWS},
    "actions": {"player": "ann"},
    "view": {"player": "ann"},
    "render": {"player": "ann"},
    "suggest": {"player": "ann"},
}


@pytest.fixture
def neighbour(session_client):
    return Table(session_client, "candyland", players=["ann", "bob"])


def session_calls(table, headers):
    held, path = table.held(), f"/v1/sessions/{table.id}"
    bodies = {route: held | body for route, body in AS_ANN.items()} | {"new": {}, "restore": held | {"step": 0}}
    for route, body in bodies.items():
        yield table.client.post(f"{GAME}/{route}", json=body | {"session": table.id}, headers=headers)
    for suffix in ("", "/log", "/export"):
        yield table.client.get(path + suffix, headers=headers)
    yield table.client.post(f"{path}/close", headers=headers)
    yield table.client.delete(path, headers=headers)


@pytest.mark.parametrize("route", AS_ANN)
def test_a_seat_acts_and_looks_only_as_its_own_player(table, route):
    body = table.held("bob") | AS_ANN[route]
    assert refusal(table.post(route, "bob", **body)) == FORBIDDEN
    assert table.post(route, "ann", **body).status_code == 200


@pytest.mark.parametrize("route", AS_ANN)
def test_a_seat_may_not_send_an_open_state(table, route):
    assert refusal(table.post(route, "ann", **table.held(), **AS_ANN[route])) == FORBIDDEN


@pytest.mark.parametrize("route", AS_ANN)
def test_a_step_needs_no_session_field(table, route):
    assert table.post(route, "ann", **table.held("ann"), **AS_ANN[route], session=None).status_code == 200


@pytest.mark.parametrize("source", [{"seed": "mine"}, {"rolls": ["red"]}])
@pytest.mark.parametrize("named", [{}, {"session": None}])
def test_nobody_brings_their_own_dice(table, source, named):
    assert refusal(table.propose(ANN_DRAWS, **source, **named)) == (422, "invalid-request")


def test_a_seat_cannot_start_restore_or_delete(table):
    assert refusal(table.post("new", "ann", client_seed="table", players=["ann", "bob"])) == FORBIDDEN
    assert refusal(table.post("restore", "ann", step=0, **table.held())) == FORBIDDEN
    assert refusal(table.try_delete("ann")) == FORBIDDEN
    assert len(table.log()) == 1


def test_a_player_called_host_is_only_a_seat(session_client):
    table = Table(session_client, "candyland", players=["host", "bob"])
    assert "state" not in table.act({"player": "host", "type": "draw"})
    assert refusal(table.propose(BOB_DRAWS, by="host")) == FORBIDDEN
    assert table.log()[1]["seat"] == 0
    assert table.verify()["valid"]


def test_every_session_call_needs_a_true_token(table):
    true = table.tokens[HOST]
    mistyped = true[:-1] + ("0" if true[-1] != "0" else "1")
    for headers in ({}, bearer(""), bearer("é"), bearer(mistyped), bearer(true[:-1]), {"Authorization": true}):
        assert {refusal(response) for response in session_calls(table, headers)} == {UNAUTHORIZED}


def test_a_token_of_another_session_is_refused(table, neighbour):
    assert {refusal(response) for response in session_calls(table, bearer(neighbour.tokens[HOST]))} == {FORBIDDEN}
    assert refusal(table.post("view", "ann", **table.held("ann"), session="unknown")) == (404, "not-found")


def test_two_sessions_with_one_seed_share_no_receipt_or_token(session_client):
    one, other = (Table(session_client, "candyland", seed="same") for _ in range(2))
    assert refusal(one.post_receipt(other.started["session"])) == (409, "bad-receipt")
    assert one.tokens["red"].partition(".")[2] != other.tokens["red"].partition(".")[2]


def test_the_first_refusal_in_the_documented_order_decides(table):
    old = table.held("ann")
    table.act(ANN_DRAWS)
    garbled = {"step": 99}
    assert refusal(table.client.post(f"{GAME}/adjudicate", json=garbled | {"action": BOB_DRAWS})) == UNAUTHORIZED
    assert refusal(table.post("adjudicate", "ann", **garbled, action=BOB_DRAWS, x=1)) == (422, "invalid-request")
    assert refusal(table.post("adjudicate", "ann", **garbled, action=BOB_DRAWS)) == FORBIDDEN
    assert refusal(table.post("adjudicate", "bob", **old, action=BOB_DRAWS)) == (409, "stale-state")
    assert refusal(table.propose(ANN_DRAWS)) == (409, "illegal-action")
    table.close()
    assert refusal(table.post("adjudicate", "bob", **old, action=BOB_DRAWS)) == (409, "session-closed")
    assert table.post("adjudicate", "ann", **old, action=ANN_DRAWS).status_code == 200


def test_redis_holds_no_token(table, stored):
    table.act(ANN_DRAWS)
    assert {key.decode() for key in stored.keys(f"*{table.id}*")} == {head_key(table.id), log_key(table.id)}
    kept = str([stored.hgetall(head_key(table.id)), stored.xrange(log_key(table.id))])
    assert not any(token.partition(".")[2] in kept for token in table.tokens.values())


@pytest.fixture(scope="module")
def locked(shared_redis):
    return worker_on(shared_redis.url, api_key="key")


@pytest.mark.parametrize("route", AS_ANN)
def test_a_token_stands_in_for_the_api_key_within_its_session(table, locked, route):
    for named in ({"session": None}, {}):
        assert (
            table.through(locked).post(route, "ann", **table.held("ann"), **AS_ANN[route], **named).status_code == 200
        )
        table.restore(table.started["state"])


def test_a_host_without_the_api_key_runs_its_own_session(session_client, locked):
    table = Table(session_client, "candyland", start=False, allow_restore=True).through(locked)
    table.restore(table.start()["state"])
    assert table.close()["status"] == "closed"


def test_a_token_is_no_api_key_outside_its_session(table, neighbour, locked, stored):
    headers, state = bearer(table.tokens[HOST]), table.held()
    calls = {f"{GAME}/{route}": state | body for route, body in AS_ANN.items()}
    calls |= {f"{GAME}/new": {}, f"{GAME}/batch": state | {"actions": [], "session": table.id}}
    calls |= {"/v1/sessions": {"session": table.id}, "/v1/verify": neighbour.export()}
    calls |= {f"/v1/sessions/{neighbour.id}/close": {"session": table.id}, f"{GAME}/restore": state | {"step": 0}}
    for path, body in calls.items():
        assert refusal(locked.post(path, json=body, headers=headers)) == UNAUTHORIZED, path
        for elsewhere in (neighbour.id, "unknown"):
            assert refusal(locked.post(path, json=body | {"session": elsewhere}, headers=headers)) == UNAUTHORIZED, path

    foreign = state["state"] | {"turn": "bob"}
    assert refusal(table.through(locked).post("view", state=foreign)) == (409, "stale-state")
    ok(locked.post(f"{GAME}/view", json={"state": foreign}, headers=headers | {"X-API-Key": "key"}))
    stored.delete(head_key(table.id))
    assert refusal(table.through(locked).post("view", **state)) == UNAUTHORIZED


def test_a_call_that_rolls_is_in_its_tokens_session_though_it_names_none(table):
    body, headers = table.held() | {"action": ANN_DRAWS}, bearer(table.tokens[HOST])
    replies = [table.client.post(f"{GAME}/adjudicate", json=body, headers=headers) for _ in range(4)]
    assert len({reply.data for reply in replies}) == 1 and ok(replies[0])["session"]["step"] == 1
    assert refusal(table.client.post(f"{GAME}/new", json={}, headers=headers)) == (409, "session-started")
    for route in ("adjudicate", "check"):
        assert refusal(table.client.post(f"{GAME}/{route}", json=body, headers=bearer("garbage"))) == UNAUTHORIZED
    own_dice = table.client.post(f"{GAME}/adjudicate", json=body | {"seed": "mine"}, headers=headers)
    assert refusal(own_dice) == FORBIDDEN
    batch = table.held() | {"actions": [BOB_DRAWS]}
    assert refusal(table.client.post(f"{GAME}/batch", json=batch, headers=headers)) == FORBIDDEN
