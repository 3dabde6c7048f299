"""Clocks and time banks charge a player for their own delay, and for nothing else."""

from datetime import datetime

import pytest

from tabletop_referee import load_game
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.store import Store, head_key
from tests.contract import assert_fits_spec
from tests.kit.examples import HEARTS
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, SPECTATOR, Table, ok, refusal, worker_on

DAY = 86400
FOUR = ["ann", "bob", "cy", "di"]


def timed(client, game="candyland", players=("ann", "bob"), present=None, **opening):
    """A table with a minute for each move, unless it has banks, at which all have shown up unless told."""
    opening = opening if "bank_seconds" in opening else {"move_seconds": 60} | opening
    table = Table(client, game, seed="clock", opening=opening, players=list(players))
    table.show_up(*(players if present is None else present))
    return table


def left(table, kind="clocks"):
    return {clock["player"]: clock["seconds_left"] for clock in table.current(SPECTATOR)["session"][kind]}


def places(result):
    return {standing["player"]: standing["place"] for standing in result["standings"]}


def coast(player):
    return {"player": player, "type": "program"}


@pytest.fixture
def outage(monkeypatch, wind):
    total = [0]
    monkeypatch.setattr(Store, "downtime", lambda store: total[0])

    def outage(seconds):
        wind(seconds)
        total[0] += 1000 * seconds

    return outage


def test_a_bot_moves_when_time_runs_out_and_not_before(session_client, wind):
    table = timed(session_client)
    session = table.current()["session"]
    deadline, moved_at = session["clocks"][0]["deadline"], session["moved_at"]
    assert (datetime.fromisoformat(deadline) - datetime.fromisoformat(moved_at)).total_seconds() == 60
    wind(59.5)
    assert left(table) == {"ann": 1}
    wind(0.5)
    late = table.answer(0, ANN_DRAWS)
    assert refusal(late) == (409, "stale-state")
    assert late.json["current"]["events"][0].items() >= {"type": "timed-out", "player": "ann"}.items()
    assert left(table) == {"bob": 60}
    assert table.log(SPECTATOR)[1].items() >= {"by": "ann", "bot": "heuristic", "timed_out": True}.items()
    assert_fits_spec(table.get("?after=0", "bob"), "/v1/sessions/{id}")
    receipt = ok(table.answer(1, BOB_DRAWS))["session"]
    assert table.verify(receipt).items() >= {"valid": True, "steps": 3, "timeouts": 1, "bot_moves": 1}.items()


def test_a_loss_on_time_is_told_from_a_resignation(session_client, wind):
    table = timed(session_client, on_timeout="resign")
    wind(60)
    result = table.current(SPECTATOR)
    assert (result["winners"], result["ending"], places(result)) == (["bob"], "time", {"bob": 1, "ann": 2})
    expected = {"valid": True, "ending": "time", "resigned_on_time": ["ann"], "timeouts": 1}
    assert table.verify().items() >= (expected | {"standings": result["standings"]}).items()


@pytest.mark.parametrize("arrive", [lambda table: table.show_up("ann"), lambda table: table.post("view", "ann")])
def test_a_seat_has_no_clock_until_it_shows_up(session_client, wind, arrive):
    table = timed(session_client, present=["bob"], on_timeout="resign")
    wind(3600)
    assert (left(table), table.current()["session"]["awaiting"]) == ({}, ["ann"])
    arrive(table)
    assert (left(table), table.current()["session"]["awaiting"], len(table.log())) == ({"ann": 60}, [], 1)


def test_an_action_by_the_host_shows_a_seat_up(session_client, wind):
    table = timed(session_client, present=[])
    table.act(ANN_DRAWS, by=HOST)
    assert left(table) == {}
    table.act(BOB_DRAWS, by=HOST)
    assert left(table) == {"ann": 60}


def test_a_player_who_never_came_does_not_win_on_time(session_client, wind):
    table = timed(session_client, present=["ann"], on_timeout="resign")
    wind(60)
    assert table.current().items() >= {"finished": True, "winners": [], "ending": "time"}.items()
    assert table.verify().items() >= {"valid": True, "winners": [], "ending": "time"}.items()


def test_a_seat_may_close_until_all_have_shown_up(session_client):
    assert timed(session_client, present=[]).close("ann")["status"] == "closed"
    assert refusal(timed(session_client).try_close("ann")) == (403, "forbidden")


@pytest.mark.parametrize("opening", [{"move_seconds": 60}, {"bank_seconds": 60}])
def test_an_outage_is_charged_to_nobody(session_client, wind, outage, opening):
    outage(500)
    table = timed(session_client, on_timeout="resign", **opening)
    wind(50)
    outage(3600)
    assert left(table) == {"ann": 10}
    wind(4)
    banks = ok(table.answer(0, ANN_DRAWS))["session"].get("banks", [{"seconds_left": 6}])
    assert (left(table), banks[0]["seconds_left"]) == ({"bob": 60}, 6)


def test_if_everyone_misses_one_deadline_nobody_wins(session_client, wind):
    table = timed(session_client, "hamsters", FOUR, present=[], on_timeout="resign")
    for player in FOUR:
        table.show_up(player)
        wind(0.25)
    wind(59.25)
    assert not table.current()["finished"]
    wind(0.5)
    result = table.current("di")
    assert (result["winners"], result["to_act"], places(result)) == ([], [], dict.fromkeys(FOUR, 1))
    assert refusal(table.propose(coast("di"))) == (409, "illegal-action")
    assert table.verify().items() >= {"valid": True, "winners": [], "ending": "time", "timeouts": 4}.items()


@pytest.mark.parametrize(("prompt", "winners"), [(["bob"], ["bob"]), (["bob", "di"], [])])
def test_those_who_miss_one_deadline_resign_in_one_step(session_client, wind, prompt, winners):
    table = timed(session_client, "hamsters", FOUR, on_timeout="resign")
    for player in prompt:
        ok(table.answer(0, coast(player)))
    wind(60)
    result, late = table.current(), [player for player in FOUR if player not in prompt]
    assert (result["session"]["step"], result["state"]["resigned"], result["winners"]) == (
        len(prompt) + 1,
        late,
        winners,
    )
    assert table.verify().items() >= {"valid": True, "resigned_on_time": late}.items()


def test_nothing_that_another_seat_does_restarts_a_clock(session_client, wind):
    table = timed(session_client, "hamsters", FOUR)
    wind(10)
    ok(table.answer(0, coast("ann")))
    wind(10)
    table.tokens["bob"] = ok(table.change_seat("bob", player="bob", reissue=True))["token"]
    ok(table.offer("cy", "draw"))
    ok(table.answer(0, {"player": "di", "type": "resign"}))
    assert left(table) == {"bob": 40, "cy": 40}
    wind(40)
    assert [(entry["by"], entry["timed_out"]) for entry in table.log()[5:]] == [("bob", True), ("cy", True)]
    assert set(left(table).values()) == {60}


def test_a_leaver_costs_two_clocks_and_can_come_back(session_client, wind):
    table = timed(session_client, "chopper")

    def play_until_bob_is_awaited():
        while (result := table.current())["to_act"] == ["ann"] or (
            result["to_act"] and not result["session"]["clocks"]
        ):
            if result["to_act"] == ["ann"]:
                table.act(table.ask("suggest", player="ann", seed="s")["action"])
                if "bots" in result["session"]:
                    return

    for _ in range(2):
        play_until_bob_is_awaited()
        wind(60)
    play_until_bob_is_awaited()
    bobs = [entry for entry in table.log() if entry["by"] == "bob"]
    assert [entry["kind"] for entry in bobs if entry.get("timed_out")] == ["action", "action", "seat"]
    assert len(bobs) > 4, "each time-out gave the bot a whole turn"
    assert table.current()["session"]["bots"] == [{"player": "bob", "bot": "heuristic", "has_person": True}]
    assert "bots" not in ok(table.change_seat("bob", player="bob", take_back=True))["session"]
    assert table.verify().items() >= {"valid": True, "timeouts": 2}.items()


def test_a_move_between_two_time_outs_keeps_the_seat(session_client, wind):
    table = timed(session_client, players=["ann", "bob"])
    for is_late in (True, False, True):
        wind(60) if is_late else table.act(ANN_DRAWS)
        table.act(BOB_DRAWS)
    assert "bots" not in table.current()["session"]


def test_a_bank_runs_while_its_seat_is_to_act_and_gains_once_a_turn(session_client, wind):
    table = timed(session_client, "chopper", bank_seconds=600, increment_seconds=7)
    [first] = to_act = table.current()["to_act"]
    actions = 0
    while to_act == [first]:
        wind(10)
        to_act, actions = table.play(1, bot=True)[0]["to_act"], actions + 1
    wind(5)
    assert actions > 1
    assert left(table, "banks") == {first: 600 - 10 * actions + 7, to_act[0]: 595}
    assert left(table) == {to_act[0]: 595}


def test_the_last_to_answer_a_simultaneous_phase_gets_the_increment_too(session_client, wind):
    table = timed(session_client, "hamsters", bank_seconds=100, increment_seconds=5)
    for player in ("ann", "bob"):
        wind(10)
        ok(table.answer(0, coast(player)))
    assert left(table, "banks") == {"ann": 95, "bob": 85}


def test_move_seconds_caps_an_action_and_the_bank_caps_that(session_client, wind):
    table = timed(session_client, bank_seconds=50, move_seconds=30, on_timeout="resign")
    assert left(table) == {"ann": 30}
    wind(29)
    table.act(ANN_DRAWS)
    table.act(BOB_DRAWS)
    assert left(table) == {"ann": 21}
    wind(21)
    assert table.current().items() >= {"ending": "time", "winners": ["bob"]}.items()


def test_a_session_outlives_its_clocks_and_no_seat_closes_it_while_one_runs(shared_redis, stored, wind):
    table = timed(worker_on(shared_redis.url, session_days=1), bank_seconds=21 * DAY)
    session = table.current()["session"]
    expires_at, deadline = map(datetime.fromisoformat, (session["expires_at"], session["clocks"][0]["deadline"]))
    assert (expires_at - deadline).total_seconds() == DAY
    assert stored.ttl(head_key(table.id)) == pytest.approx(22 * DAY, abs=60)
    wind(20 * DAY)
    assert refusal(table.try_close("bob")) == (403, "forbidden")


def test_no_clock_runs_and_nobody_is_to_act_in_a_closed_session(session_client, wind):
    table = timed(session_client)
    assert table.close()["clocks"] == []
    wind(600)
    assert (len(table.log()), table.current("ann")["to_act"]) == (2, [])


@pytest.mark.parametrize(
    "body",
    [
        {"move_seconds": 0},
        {"bank_seconds": 0},
        {"on_timeout": "bot"},
        {"move_seconds": 5, "on_timeout": "x"},
        {"move_seconds": 5, "increment_seconds": 5},
    ],
)
def test_a_clock_that_makes_no_sense_is_refused(session_client, body):
    assert refusal(session_client.post("/v1/sessions", json=body)) == (422, "invalid-request")


def test_a_person_who_takes_over_from_a_bot_gets_a_bank(session_client, wind):
    opening = {"bank_seconds": 100, "on_timeout": "resign"}
    table = Table(session_client, "candyland", opening=opening, players=["ann", "bob"], bots=[{"player": "bob"}])
    table.tokens["bob"] = ok(table.change_seat(HOST, player="bob", reissue=True))["token"]
    table.show_up("bob")
    table.act(ANN_DRAWS)
    assert left(table) == {"bob": 100}
    wind(100)
    assert table.current().items() >= {"ending": "time", "winners": ["ann"]}.items()


def test_a_player_who_never_came_does_not_share_in_a_win_on_time(session_client, wind, monkeypatch):
    monkeypatch.setitem(GAMES, "hearts", load_game(HEARTS))
    table = timed(session_client, "hearts", FOUR, present=[], on_timeout="resign")
    late = table.current()["to_act"][0]
    prompt = next(player for player in FOUR if player != late)
    table.show_up(late, prompt)
    for action in table.ask("actions", player=prompt)["actions"][:1]:
        table.act(action)
    wind(60)
    assert table.current().items() >= {"finished": True, "winners": [], "ending": "time"}.items()
    assert table.verify().items() >= {"valid": True, "winners": [], "ending": "time"}.items()
