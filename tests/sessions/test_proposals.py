"""Draws, aborts, take-backs and rematches, agreed among the seats."""

import json
from random import Random

import pytest

from tabletop_referee.registry import GAMES
from tabletop_referee.sessions import proposals
from tabletop_referee.sessions.store import head_key
from tests.contract import assert_fits_spec
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, Table, bearer, ok, refusal

FORBIDDEN, INVALID, IMPOSSIBLE = (403, "forbidden"), (422, "invalid-request"), (409, "impossible-state")
THREE = ["ann", "bob", "cy"]


@pytest.fixture
def blind(session_client):
    return Table(session_client, "candyland", seed="agreed", opening={"blind_host": True}, players=THREE)


def places(result):
    return {standing["player"]: standing["place"] for standing in result["standings"]}


def without_step(state):
    return state | {"step": None}


def quiet_move(table):
    """Play Chopper until the player to act has just taken an action that rolled nothing. Returns its result."""
    while True:
        [result] = table.play(1, bot=True)
        if "undo_alone" in result["session"]:
            return result


def test_a_draw_needs_everyone_who_still_plays_and_puts_them_first(blind):
    blind.act({"player": "cy", "type": "resign"})
    assert refusal(blind.offer("cy", "draw")) == FORBIDDEN
    offered = blind.offer("bob", "draw")
    assert_fits_spec(offered, "/v1/sessions/{id}/proposals")
    assert ok(offered)["session"]["proposals"] == [{"kind": "draw", "agreed": ["bob"]}]
    drawn = ok(blind.offer("ann", "draw"))
    assert (drawn["ending"], drawn["winners"], drawn["to_act"]) == ("draw", [], [])
    assert places(drawn) == {"ann": 1, "bob": 1, "cy": 3}
    assert blind.ask("actions", "ann", player="ann")["actions"] == []
    assert refusal(blind.propose(ANN_DRAWS)) == refusal(blind.offer("ann", "abort")) == (409, "illegal-action")
    for player in ("ann", "bob"):
        assert ok(blind.offer(player, "draw"))["session"]["step"] == 3
    assert blind.verify().items() >= {"valid": True, "ending": "draw", "standings": drawn["standings"]}.items()


def test_a_proposal_lapses_at_the_next_action_which_may_answer_the_step_before_it(blind):
    ok(blind.offer("bob", "draw", step=0))
    assert ok(blind.answer(0, ANN_DRAWS))["session"]["proposals"] == []
    assert ok(blind.offer("bob", "draw", step=0))["session"].items() >= {"step": 2, "proposals": []}.items()
    assert refusal(blind.offer("cy", "draw", step=1)) == (409, "stale-state")
    assert [entry["to_act"] for entry in blind.log(SPECTATOR)] == [["ann"], ["ann"], ["bob"]]


def test_a_declined_offer_is_not_made_again_by_its_resend(blind):
    ok(blind.offer("ann", "draw"))
    for _ in range(2):
        assert ok(blind.offer("bob", "draw", agree=False))["session"].items() >= {"step": 2, "proposals": []}.items()
    assert ok(blind.offer("ann", "draw"))["session"]["step"] == 2
    assert ok(blind.offer("ann", "draw", step=2))["session"]["proposals"] == [{"kind": "draw", "agreed": ["ann"]}]
    assert [entry["events"][0]["type"] for entry in blind.log(SPECTATOR)[1:]] == ["proposed", "declined", "proposed"]


def test_an_abort_needs_nobody_until_something_is_rolled(blind, session_client):
    aborted = ok(blind.offer("bob", "abort"))
    assert (aborted["finished"], aborted["ending"], aborted["winners"]) == (True, "abort", [])
    assert "standings" not in aborted.keys() | blind.verify().keys()

    rolled = Table(session_client, "candyland", players=["ann", "bob"])
    rolled.act(ANN_DRAWS)
    assert not ok(rolled.offer("bob", "abort"))["finished"]
    assert ok(rolled.offer("ann", "abort"))["ending"] == rolled.verify()["ending"] == "abort"

    acted = Table(session_client, "hamsters", players=["ann", "bob"])
    acted.act({"player": "ann", "type": "program"})
    assert not ok(acted.offer("ann", "abort"))["finished"]


def test_a_take_back_over_a_roll_needs_everyone(blind):
    before = blind.act(ANN_DRAWS)["view"]
    blind.act(BOB_DRAWS)
    ok(blind.offer("cy", "undo", to=0))
    for player in THREE[:2]:
        waiting = ok(blind.offer(player, "undo", to=1))["session"]
    assert waiting["proposals"] == [{"kind": "undo", "to": 1, "agreed": ["ann", "bob"]}]
    for player in ("cy", "ann", "cy"):
        undone = ok(blind.offer(player, "undo", to=1))
        assert (undone["view"], undone["to_act"]) == (before | {"step": 6}, ["bob"])
    blind.play(40, bot=True)
    assert ok(blind.post("view", "ann", step=6))["view"] == undone["view"]
    blind.finish()
    assert blind.verify().items() >= {"valid": True, "undos": 1, "restores": 0}.items()


def test_bots_consent_to_a_draw_but_never_to_a_second_roll(session_client):
    table = Table(session_client, "candyland", players=["ann", "bob"], bots=[{"player": "bob"}])
    table.act(ANN_DRAWS)
    assert refusal(table.offer("ann", "undo", to=0)) == FORBIDDEN
    assert ok(table.offer("ann", "draw"))["ending"] == "draw"


@pytest.mark.parametrize("kind", ["draw", "abort", "undo"])
@pytest.mark.parametrize("handed_over_by", ["the clock", "bob", HOST], ids=["time-outs", "its player", "the host"])
def test_a_person_whose_seat_a_bot_plays_keeps_their_say(session_client, wind, handed_over_by, kind):
    new = {"players": THREE, "bots": [{"player": "cy"}]}
    table = Table(session_client, "candyland", seed="away", opening={"move_seconds": 60}, **new)
    table.show_up("bob")
    if handed_over_by != "the clock":
        ok(table.change_seat(handed_over_by, player="bob", bot="heuristic"))
    for _ in range(2):
        table.act(ANN_DRAWS)
        if handed_over_by == "the clock":
            wind(60)
    terms = {"to": 0} if kind == "undo" else {}
    session = ok(table.offer("ann", kind, **terms))["session"]
    assert session["proposals"] == [{"kind": kind, "agreed": ["ann"], **terms}]
    assert {seat["player"]: "has_person" in seat for seat in session["bots"]} == {"bob": True, "cy": False}
    ok(table.offer("bob", kind, **terms))
    assert table.log()[-1]["carried"]
    assert table.verify()["valid"]


def test_a_resignation_is_never_taken_back(blind):
    blind.act({"player": "cy", "type": "resign"})
    assert refusal(blind.offer("ann", "undo", to=0)) == IMPOSSIBLE


@pytest.mark.parametrize("game", GAMES)
def test_a_take_back_that_nobody_was_asked_about_undoes_no_roll_no_secret_and_no_one_elses_move(session_client, game):
    random, table = Random(game), Table(session_client, game, seed="property")
    states, taken_back = {0: table.started["state"]}, 0
    for round_ in range(45):
        if not table.play(1, seed=round_):
            break
        newest = table.current()
        step = newest["session"]["step"]
        states[step] = newest["state"]
        last, to = table.log()[-1]["by"], random.choice(sorted(states)[-4:-1])
        player = last if random.random() < 0.8 else random.choice(table.players)
        response = table.offer(player, "undo", to=to)
        if response.status_code == 200 and (log := table.log())[-1].get("carried"):
            undone = [entry for entry in log[to + 1 :] if entry["kind"] == "action"]
            assert not GAMES[game].has_secrets
            assert {(entry["by"], len(entry["rolls"])) for entry in undone} == {(player, 0)}
            assert without_step(table.current()["state"]) == without_step(states[to])
            taken_back += 1
    assert taken_back or game not in ("chopper", "hirogen")
    assert table.verify().get("undos", 0) == taken_back


def test_a_roll_that_was_taken_back_cannot_be_had_again_alone(session_client):
    table = Table(session_client, "candyland", players=["ann", "bob"])
    table.act(ANN_DRAWS)
    for player in ("ann", "bob"):
        ok(table.offer(player, "undo", to=0))
    assert ok(table.offer("ann", "undo", to=1))["session"]["proposals"] == [
        {"kind": "undo", "to": 1, "agreed": ["ann"]}
    ]


def test_taking_a_move_back_alone_gains_no_time(session_client, wind):
    opening = {"move_seconds": 60, "bank_seconds": 600, "increment_seconds": 30}
    table = Table(session_client, "chopper", seed="undo", opening=opening)
    table.show_up(*table.players)
    wind(20)
    undo = quiet_move(table)["session"]["undo_alone"]
    wind(25)
    session = ok(table.offer(undo["player"], "undo", to=undo["to"]))["session"]
    assert [(clock["player"], clock["seconds_left"]) for clock in session["clocks"]] == [(undo["player"], 15)]
    assert sorted(bank["seconds_left"] for bank in session["banks"])[:2] == [555, 600]
    undo = quiet_move(table)["session"]["undo_alone"]
    wind(15)
    assert refusal(table.offer(undo["player"], "undo", to=undo["to"])) == FORBIDDEN


def test_proposals_neither_fill_the_log_nor_stop_a_clock(session_client, wind, monkeypatch):
    monkeypatch.setattr(proposals, "MOST_PROPOSALS_BY_A_SEAT", 3)
    opening = {"blind_host": True, "move_seconds": 60, "on_timeout": "resign"}
    table = Table(session_client, "candyland", opening=opening, players=["ann", "bob"])
    for step in (0, 2, 4):
        wind(15)
        ok(table.offer("ann", "draw", step=step))
        ok(table.offer("ann", "draw", step=step + 1, agree=False))
    assert refusal(table.offer("ann", "draw", step=6)) == FORBIDDEN
    wind(15)
    assert table.current().items() >= {"ending": "time", "winners": ["bob"]}.items()


@pytest.mark.parametrize("is_closed", [False, True], ids=["open", "closed"])
@pytest.mark.parametrize("blind_host", [False, True], ids=["sighted", "blind"])
def test_a_rematch_has_the_same_terms_and_bots_with_the_seats_rotated(session_client, blind_host, is_closed):
    opening = {"blind_host": blind_host, "bank_seconds": 600, "increment_seconds": 3, "label": "club"}
    new = {"players": THREE, "bots": [{"player": "cy", "bot": "random"}], "options": {"finish": "exact"}}
    table = Table(session_client, "candyland", opening=opening, **new)
    assert refusal(table.offer("ann", "rematch")) == FORBIDDEN
    table.finish()
    if is_closed:
        table.close(SPECTATOR)
    assert "rematch" not in ok(table.offer("ann", "rematch"))
    agreed = table.offer("bob", "rematch")
    assert_fits_spec(agreed, "/v1/sessions/{id}/proposals")
    assert table.offer("bob", "rematch").data == agreed.data
    ways = {by: table.current(by)["rematch"] for by in ("ann", "bob", HOST, SPECTATOR)}
    assert [way.keys() - {"session", "spectator_token"} for way in ways.values()] == [
        *[{"invitation"}] * 2,
        {"host_token"},
        set(),
    ]
    assert table.verify()["valid"]

    table.id, table.tokens = ways[HOST]["session"], {HOST: ways[HOST]["host_token"]}
    for player in ("ann", "bob"):
        joined = ok(table.join(ways[player]["invitation"], "secret", share=player))
        assert joined["player"] == player
        table.tokens[player] = joined["token"]
    result = ok(session_client.get(f"/v1/sessions/{table.id}", headers=bearer(ways[SPECTATOR]["spectator_token"])))
    assert (result["view"]["players"], result["view"]["options"]["finish"]) == (["bob", "cy", "ann"], "exact")
    same = {name: value for name, value in opening.items() if value} | {"bots": new["bots"], "client_seed": "bob ann"}
    assert result["session"].items() >= same.items()
    assert result["session"]["commitment"] != table.opened["commitment"]
    table.finish()
    assert table.verify()["valid"]


def test_a_proposal_that_makes_no_sense_is_refused(blind):
    for body in ({"kind": "truce"}, {"kind": "undo"}, {"kind": "draw", "to": 0}, {"kind": "undo", "to": -1}):
        assert refusal(blind.offer("ann", **body)) == INVALID
    assert refusal(blind.offer("ann", "undo", to=0)) == refusal(blind.offer("ann", "undo", to=9)) == IMPOSSIBLE
    assert refusal(blind.offer(HOST, "draw")) == refusal(blind.offer(SPECTATOR, "draw")) == FORBIDDEN
    assert len(blind.log()) == 1


def test_the_host_restores_to_a_step(table):
    first = table.act(ANN_DRAWS, by=HOST)["state"]
    table.act(BOB_DRAWS)
    restored = table.post("restore", step=2, to=1)
    assert ok(restored)["state"] == first | {"step": 3}
    assert table.post("restore", step=2, to=1).data == restored.data
    assert refusal(table.post("restore", step=3, to=4)) == IMPOSSIBLE
    assert (
        refusal(table.post("restore", step=3)) == refusal(table.post("restore", step=3, to=1, state=first)) == INVALID
    )
    assert table.verify().items() >= {"valid": True, "restores": 1, "replayed": 4}.items()


def test_a_move_that_was_taken_back_cannot_be_put_back_for_a_new_clock(session_client, wind):
    table = Table(session_client, "chopper", seed="undo", opening={"move_seconds": 60})
    table.show_up(*table.players)
    moved = quiet_move(table)["session"]
    while moved["undo_alone"]["to"] != moved["step"] - 2:
        moved = quiet_move(table)["session"]
    player, step = moved["undo_alone"]["player"], moved["step"]
    ok(table.offer(player, "undo", to=step - 1))
    wind(50)
    assert refusal(table.offer(player, "undo", to=step)) == FORBIDDEN
    assert ok(table.offer(player, "undo", to=step - 2))["session"]["clocks"][0]["seconds_left"] == 10


def test_a_migrated_session_allows_the_take_back_that_verifying_expects(session_client, stored):
    table = Table(session_client, "chopper", seed="undo")
    undo = quiet_move(table)["session"]["undo_alone"]
    unmigrated = json.loads(stored.hget(head_key(table.id), "head")) | {"expires_at": 0, "history": {}}
    stored.hset(head_key(table.id), "head", json.dumps(unmigrated))
    ok(table.offer(undo["player"], "undo", to=undo["to"]))
    assert table.verify().items() >= {"valid": True, "undos": 1}.items()


def test_a_person_who_took_over_from_a_bot_has_a_say_and_a_seat_in_the_rematch(session_client):
    table = Table(session_client, "candyland", players=["ann", "bob"], bots=[{"player": "bob"}])
    table.tokens["bob"] = ok(table.change_seat(HOST, player="bob", reissue=True))["token"]
    table.finish()
    assert "rematch" not in ok(table.offer("ann", "rematch"))
    rematch = ok(table.offer("bob", "rematch"))["rematch"]
    assert table.verify()["valid"]
    table.id = rematch["session"]
    assert ok(table.join(rematch["invitation"], "secret"))["session"]["awaiting"] == ["ann"]


def test_a_seat_that_was_a_bots_from_the_deal_on_has_no_say_in_a_rematch(session_client):
    table = Table(session_client, "candyland", opening={"blind_host": True}, start=False)
    seats = ok(table.post("new", players=["ann", "bob"]))["seats"]
    table.tokens["bob"] = ok(table.join(seats[1]["invitation"], "secret"))["token"]
    ok(table.change_seat("bob", player="bob", bot="random"))
    table.tokens["ann"] = ok(table.join(seats[0]["invitation"], "secret"))["token"]
    ok(table.offer("ann", "draw"))
    assert refusal(table.offer("bob", "rematch")) == FORBIDDEN
    assert table.verify()["ending"] == "draw"
