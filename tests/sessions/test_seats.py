"""Spectators, the blind host and its invitations, and seats that change hands."""

import pytest

from tabletop_referee.sessions import seats
from tabletop_referee.sessions.store import head_key
from tests.contract import assert_fits_spec
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, Table, bearer, ok, refusal, worker_on

FORBIDDEN, UNAUTHORIZED, TAKEN = (403, "forbidden"), (401, "unauthorized"), (409, "seat-taken")


@pytest.fixture
def blind(session_client):
    return Table(session_client, "candyland", opening={"blind_host": True}, players=["ann", "bob"])


@pytest.fixture
def invited(session_client):
    """A blind host's table that nobody has joined, and ann's invitation."""
    table = Table(session_client, "candyland", opening={"blind_host": True}, start=False)
    response = table.post("new", players=["ann", "bob"])
    assert_fits_spec(response)
    assert response.json["seats"][0].keys() == {"player", "invitation"}
    return table, response.json["seats"][0]["invitation"]


@pytest.mark.parametrize("by", [HOST, SPECTATOR], ids=["blind host", "spectator"])
def test_an_onlooker_reads_what_is_public_and_does_nothing_else(blind, by):
    result = blind.current(by)
    assert result.keys() == {"session", "view", "events", "rolls", "to_act", "finished", "winners", "rules_version"}
    for response in (
        blind.post("adjudicate", by, step=0, action=ANN_DRAWS),
        blind.post("view", by, player="ann"),
        blind.post("view", by, state=result["view"]),
        blind.post("restore", by, step=0, state=result["view"]),
        blind.change_seat(by, player="ann", reissue=True),
        blind.change_seat(by, player="ann", bot="random"),
        blind.try_close(by),
        blind.try_delete(by),
    ):
        assert refusal(response) == FORBIDDEN
    ok(blind.answer(0, {"player": "ann", "type": "resign"}))
    blind.close(by)
    assert ok(blind.get("/export", by)).items() >= {"blind_host": True, "allow_restore": False}.items()


def test_an_invitation_gives_one_token_to_one_secret(invited, other_worker, stored):
    table, invitation = invited
    response = table.join(invitation, "ann's own")
    assert_fits_spec(response, "/v1/sessions/{id}/join")
    table.tokens["ann"] = ok(response)["token"]
    assert response.json["player"] == "ann"
    assert refusal(table.through(other_worker).join(invitation, "the host's")) == TAKEN
    assert table.through(other_worker).join(invitation, "ann's own").data == response.data
    kept = str(stored.hgetall(head_key(table.id)))
    assert not any(secret in kept for secret in (invitation[-48:], table.tokens["ann"][-48:], "ann's own"))

    ok(table.change_seat("ann", player="ann", reissue=True))
    assert refusal(table.join(invitation, "ann's own")) == TAKEN


def test_an_invitation_is_no_token_and_a_token_is_no_invitation(invited, blind):
    table, invitation = invited
    assert refusal(table.client.get(f"/v1/sessions/{table.id}", headers=bearer(invitation))) == UNAUTHORIZED
    for way, text in ((table, table.tokens[HOST]), (table, "words"), (blind, invitation), (blind, blind.tokens["ann"])):
        assert refusal(way.join(text, "secret")) == UNAUTHORIZED


def test_joining_needs_no_api_key(invited, shared_redis):
    table, invitation = invited
    ok(table.through(worker_on(shared_redis.url, api_key="key")).join(invitation, "secret"))


def test_a_host_cannot_find_a_weak_secret_by_trying(invited, monkeypatch):
    monkeypatch.setattr(seats, "MOST_WRONG_SECRETS", 3)
    table, invitation = invited
    table.tokens["ann"] = ok(table.join(invitation, "3"))["token"]
    assert [refusal(table.join(invitation, str(guess))) for guess in range(4)] == [TAKEN] * 4
    ok(table.get(by="ann"))


def test_wrong_guesses_do_not_lock_out_a_player_whose_reply_was_lost(invited, monkeypatch):
    monkeypatch.setattr(seats, "MOST_WRONG_SECRETS", 1)
    table, invitation = invited
    token = ok(table.join(invitation, "0123456789abcdef"))["token"]
    assert [refusal(table.join(invitation, str(guess))) for guess in range(2)] == [TAKEN] * 2
    assert ok(table.join(invitation, "0123456789abcdef"))["token"] == token


@pytest.mark.parametrize("by", [HOST, "ann"], ids=["host", "seat"])
def test_a_resent_reissue_gets_the_same_token_until_that_is_used(table, other_worker, shared_redis, by):
    first = table.change_seat(by, player="ann", reissue=True)
    for way in (other_worker, worker_on(shared_redis.url, api_key="key")):
        assert table.through(way).change_seat(by, player="ann", reissue=True).data == first.data
    assert len(table.log()) == 2
    ok(table.client.get(f"/v1/sessions/{table.id}", headers=bearer(first.json["token"])))
    assert table.change_seat(by, player="ann", reissue=True).json.get("token") != first.json["token"]


def test_whoever_stole_the_old_token_cannot_get_the_new_one(table):
    token = ok(table.change_seat("ann", player="ann", reissue=True, secret="only ann's"))["token"]
    for body in ({"reissue": True}, {"reissue": True, "secret": "a guess"}, {"bot": "random"}, {"take_back": True}):
        assert refusal(table.change_seat("ann", player="ann", **body)) == UNAUTHORIZED
    assert ok(table.change_seat("ann", player="ann", reissue=True, secret="only ann's"))["token"] == token
    assert "only ann's" not in str(table.export())


@pytest.mark.parametrize("by", [HOST, "ann"], ids=["host", "seat"])
def test_a_reissue_ends_the_old_token_on_every_worker_at_once(table, other_worker, by):
    response = table.through(other_worker).change_seat(by, player="ann", reissue=True)
    assert_fits_spec(response, "/v1/sessions/{id}/seats")
    for call in (lambda: table.answer(0, ANN_DRAWS), lambda: table.get(by="ann")):
        assert refusal(call()) == UNAUTHORIZED
    table.tokens["ann"] = ok(response)["token"]
    entry = table.log(SPECTATOR)[1]
    assert (entry["kind"], entry["input"]) == ("seat", {"player": "ann", "reissue": True})
    assert [event["type"] for event in entry["events"]] == ["seat-changed"]
    assert ok(table.answer(0, ANN_DRAWS))["session"]["step"] == 2
    assert table.verify().items() >= {"valid": True, "replayed": 3}.items()


def test_a_seat_goes_to_a_bot_and_is_taken_back(blind):
    for _ in range(2):
        assert ok(blind.change_seat("bob", player="bob", bot="heuristic"))["session"]["step"] == 1
    ok(blind.answer(1, ANN_DRAWS))
    assert blind.log("bob")[3]["bot"] == "heuristic"
    assert refusal(blind.answer(3, {"player": "bob", "type": "resign"})) == FORBIDDEN
    for _ in range(2):
        back = ok(blind.change_seat("bob", player="bob", take_back=True))
        assert ("token" in back, back["session"]["step"]) == (False, 4)
    ok(blind.answer(4, ANN_DRAWS))
    assert "bots" not in ok(blind.answer(5, BOB_DRAWS))["session"]
    ok(blind.answer(6, {"player": "bob", "type": "resign"}))
    assert blind.verify().items() >= {"valid": True, "bot_moves": 1, "winners": ["ann"]}.items()


def test_a_change_of_seat_that_makes_no_sense_is_refused(table, monkeypatch):
    for body in (
        {},
        {"reissue": False},
        {"reissue": True, "bot": "random"},
        {"bot": "oracle"},
        {"reissue": True, "take_back": True},
    ):
        assert refusal(table.change_seat(HOST, player="ann", **body)) == (422, "invalid-request")
    assert refusal(table.change_seat(HOST, player="cy", reissue=True)) == (409, "impossible-state")
    assert refusal(table.change_seat("bob", player="ann", reissue=True)) == FORBIDDEN
    monkeypatch.setattr(seats, "MOST_CHANGES_BY_A_SEAT", 1)
    table.tokens["ann"] = ok(table.change_seat("ann", player="ann", reissue=True))["token"]
    assert refusal(table.change_seat("ann", player="ann", reissue=True)) == FORBIDDEN
    ok(table.change_seat(HOST, player="ann", reissue=True))
    table.close()
    assert refusal(table.change_seat(HOST, player="bob", reissue=True)) == (409, "session-closed")


def test_a_close_takes_no_fields(table):
    path = f"/v1/sessions/{table.id}/close"
    assert table.client.post(path, json={"winners": ["ann"]}, headers=bearer(table.tokens[HOST])).status_code == 422
    assert table.current()["session"]["status"] == "open"
