"""A blind table is dealt when its last seat is taken, from every seat's share."""

import pytest

from tabletop_referee.sessions.store import head_key
from tests.contract import assert_fits_spec
from tests.sessions.tables import ANN_DRAWS, HOST, SPECTATOR, Table, ok, refusal

FORBIDDEN, UNAUTHORIZED = (403, "forbidden"), (401, "unauthorized")
NEW = {"players": ["ann", "bob", "cy"], "client_seed": "host's"}


@pytest.fixture
def invite(session_client):
    def invite(game="xenohunters", opening=None, **new):
        table = Table(session_client, game, seed="deal", opening={"blind_host": True} | (opening or {}), start=False)
        table.started = ok(table.post("new", **NEW | new))
        table.invitations = {seat["player"]: seat["invitation"] for seat in table.started["seats"]}
        table.tokens[SPECTATOR] = table.started["spectator_token"]
        return table

    return invite


def sit(table, *players):
    for player in players:
        reply = ok(table.join(table.invitations[player], f"{player}'s secret", share=f"{player}-share"))
        table.tokens[player] = reply["token"]
    return reply["session"]


def test_nothing_is_dealt_shown_or_played_until_the_last_seat_is_taken(invite, stored):
    table = invite()
    assert_fits_spec(table.post("new", **NEW))
    assert table.started["session"]["awaiting"] == table.started["session"]["players"] == NEW["players"]
    assert sit(table, "cy", "ann")["awaiting"] == ["bob"]
    for result in (table.started, table.current("ann"), table.current(HOST), table.current(SPECTATOR)):
        assert not {"view", "state"} & result.keys() and not {"step", "client_seed"} & result["session"].keys()
        assert result["to_act"] == result["rolls"] == []
    assert table.log("ann") == [] and b'"state"' not in stored.hget(head_key(table.id), "head")
    for response in (table.post("view", "ann", player="ann"), table.answer(0, {"player": "ann", "type": "resign"})):
        assert refusal(response) == (409, "session-not-started")

    dealt = sit(table, "bob")
    assert (dealt["step"], dealt["awaiting"], dealt["client_seed"]) == (0, [], "host's ann-share bob-share cy-share")
    assert ok(table.post("new", **NEW)) == table.started
    ok(table.answer(0, {"player": "ann", "type": "resign"}))
    assert table.log("bob")[0]["kind"] == "new"


def test_the_deal_is_the_one_that_the_seed_and_the_shares_give(invite, session_client):
    table = invite("candyland")
    client_seed = sit(table, "ann", "bob", "cy")["client_seed"]
    dice = {"seed": "deal", "client_seed": client_seed}
    state = ok(session_client.post("/v1/games/candyland/new", json=dice | {"players": NEW["players"]}))["state"]
    drawn = ok(session_client.post("/v1/games/candyland/adjudicate", json=dice | {"state": state, "action": ANN_DRAWS}))
    assert ok(table.answer(0, ANN_DRAWS))["rolls"][0]["result"] == drawn["rolls"][0]["result"]


def test_a_game_that_cannot_be_set_up_is_refused_before_anyone_is_invited(session_client):
    table = Table(session_client, "candyland", opening={"blind_host": True}, start=False)
    assert refusal(table.post("new", players=["ann", "ann"])) == (409, "impossible-state")
    assert "game" not in table.current()["session"]


def test_a_guest_who_comes_late_has_lost_nothing(invite, wind):
    table = invite("candyland", {"move_seconds": 60, "on_timeout": "resign"})
    assert sit(table, "bob", "cy")["clocks"] == []
    wind(240)
    assert [(clock["player"], clock["seconds_left"]) for clock in sit(table, "ann")["clocks"]] == [("ann", 60)]
    assert len(table.log()) == 1


def test_the_host_replaces_an_invitation_that_a_stranger_used(invite):
    table = invite()
    sit(table, "ann")
    stranger, used = table.tokens["ann"], table.invitations["ann"]
    response = table.change_seat(HOST, player="ann", reissue=True, secret="first")
    assert_fits_spec(response, "/v1/sessions/{id}/seats")
    assert table.change_seat(HOST, player="ann", reissue=True, secret="first").data == response.data
    assert "token" not in response.json and "ann" in response.json["session"]["awaiting"]
    assert refusal(table.get(by="ann")) == refusal(table.join(used, "ann's secret")) == UNAUTHORIZED

    table.invitations["ann"] = ok(table.change_seat(HOST, player="ann", reissue=True, secret="second"))["invitation"]
    assert refusal(table.join(response.json["invitation"], "secret")) == UNAUTHORIZED
    sit(table, "bob", "cy", "ann")
    assert table.tokens["ann"] != stranger
    assert refusal(table.change_seat(HOST, player="ann", reissue=True)) == FORBIDDEN


def test_a_bot_in_the_last_seat_brings_the_deal(invite):
    table = invite("candyland")
    sit(table, "ann", "bob")
    for _ in range(2):
        session = ok(table.change_seat(HOST, player="cy", bot="random"))["session"]
        assert (session["step"], session["client_seed"]) == (0, "host's ann-share bob-share")
    assert refusal(table.join(table.invitations["cy"], "secret")) == UNAUTHORIZED
    assert refusal(table.change_seat(HOST, player="bob", bot="random")) == FORBIDDEN
    ok(table.answer(0, ANN_DRAWS))
    for player in ("bob", "ann"):
        table.act({"player": player, "type": "resign"})
    assert table.verify().items() >= {"valid": True, "winners": ["cy"]}.items()


@pytest.mark.parametrize("by", [HOST, "ann"], ids=["host", "seat"])
def test_a_table_that_never_fills_can_be_closed(invite, by):
    table = invite()
    receipt = sit(table, "ann")
    assert refusal(table.try_close(SPECTATOR)) == FORBIDDEN
    table.close(by)
    assert refusal(table.join(table.invitations["bob"], "secret")) == (409, "session-closed")
    assert table.current("ann")["session"]["status"] == "closed"
    assert table.verify(receipt).items() >= {"valid": True, "signed": True, "steps": 0, "finished": False}.items()


@pytest.mark.parametrize("share", ["0123456789abcdef", "mine is 0123456789abcdef"])
def test_a_share_that_would_publish_the_secret_is_refused(invite, share):
    table = invite()
    assert (
        table.join(table.invitations["ann"], "0123456789abcdef", share=share).json["errors"][0]["pointer"] == "/share"
    )


def test_a_blind_host_cannot_ask_to_restore(session_client):
    response = session_client.post("/v1/sessions", json={"blind_host": True, "allow_restore": True})
    assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, "/allow_restore")
