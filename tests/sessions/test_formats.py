"""Samples of each stored format, which every later release must still open. Add samples; never rewrite one."""

import base64
import json
import re
from pathlib import Path

import pytest

from tabletop_referee.engine.chance import derive
from tabletop_referee.sessions.chain import sign
from tabletop_referee.sessions.keys import commitment_to, keys_of
from tabletop_referee.sessions.store import head_key, log_key
from tabletop_schemas.bridge import load
from tabletop_schemas.exports import Entry
from tests.servers import ROOT
from tests.sessions.tables import ANN_DRAWS, BOB_DRAWS, HOST, Table, ok, refusal

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


@pytest.fixture
def frozen():
    """An open session as Redis held it, with its tokens and the last request and reply of one seat."""
    return sample("session-v1.json")


@pytest.fixture
def thaw(session_client, stored):
    tables = []

    def thaw(frozen, game):
        tables.append(table := Table(session_client, game, start=False))
        table.id, table.tokens = frozen["id"], {HOST: frozen["host_token"], **frozen["seat_tokens"]}
        stored.hset(head_key(table.id), mapping=frozen["head"])
        for item in frozen["log"]:
            fields = {"entry": item["entry"], "mark": base64.b64decode(item["mark"])}
            stored.xadd(log_key(table.id), fields, item["id"])
        return table

    yield thaw
    for table in tables:
        stored.delete(head_key(table.id), log_key(table.id))


@pytest.fixture
def thawed(thaw, frozen):
    return thaw(frozen, "candyland")


def test_a_xenohunters_session_of_the_first_release_ends_under_rules_version_1(thaw):
    frozen = sample("session-v1-xenohunters.json")
    table = thaw(frozen, "xenohunters")
    assert ok(table.post("view", "red", step=3))["view"]["step"] == 3
    results = table.play(bot=True)
    assert {result["rules_version"] for result in results} == {1}
    expected = {"valid": True, "finished": True, "replayed": len(frozen["log"]) + len(results)}
    assert table.verify(frozen["receipt"]).items() >= expected.items()


def test_a_version_1_session_is_played_to_its_end(thawed, frozen):
    thawed.play()
    assert thawed.verify(frozen["reply"]["session"]).items() >= {"valid": True, "finished": True}.items()


def test_a_version_1_session_is_waited_on_played_by_step_and_resigned(thawed, stored):
    assert [entry["step"] for entry in ok(thawed.get("?after=0&wait=50", "ann"))["entries"]] == [1, 2]
    assert [unit["space"] for unit in ok(thawed.post("view", "ann", step=0))["view"]["units"]] == [0, 0]
    ok(thawed.answer(2, {"player": "ann", "type": "draw"}))
    assert stored.hget(head_key(thawed.id), "version") == b"3"
    assert ok(thawed.answer(3, {"player": "ann", "type": "resign"}))["winners"] == ["bob"]
    assert thawed.verify().items() >= {"valid": True, "signed": False, "winners": ["bob"], "resigned": ["ann"]}.items()


def test_a_request_that_was_accepted_in_version_1_is_known_again(thawed, frozen):
    again = ok(thawed.answer(1, frozen["request"]["action"]))
    assert again["session"].items() >= frozen["reply"]["session"].items()


def test_a_blind_table_that_version_2_dealt_plays_on_and_its_absent_guest_has_lost_no_time(thaw):
    frozen = sample("sessions-v2.json")["blind"]
    table = thaw(frozen, "candyland")
    table.players = ["ann", "bob", "cy"]
    assert table.current("ann")["session"].items() >= {"step": 1, "awaiting": ["bob"], "clocks": []}.items()
    assert ok(table.answer(0, ANN_DRAWS))["session"]["hash"] == frozen["reply"]["session"]["hash"]
    assert ok(table.join(frozen["invitations"]["ann"], "ann's secret"))["token"] == table.tokens["ann"]
    joined = ok(table.join(frozen["invitations"]["bob"], "bob's secret", share="too late"))
    assert (joined["session"]["client_seed"], joined["session"]["clocks"][0]["seconds_left"]) == ("ours", 600)
    table.tokens["bob"] = joined["token"]
    table.act(BOB_DRAWS)
    for player in ("ann", "bob"):
        ok(table.offer(player, "undo", to=1))
    for player in ("ann", "bob"):
        ok(table.offer(player, "draw"))
    expected = {"valid": True, "signed": True, "ending": "draw", "bot_moves": 1, "undos": 1}
    assert table.verify(frozen["reply"]["session"]).items() >= expected.items()


def test_a_version_2_session_knows_who_had_shown_up(thaw):
    frozen = sample("sessions-v2.json")["seated"]
    table = thaw(frozen, "candyland")
    assert table.current()["session"].items() >= {"awaiting": ["cy"], "clocks": []}.items()
    table.play(bot=True)
    assert table.verify(frozen["receipt"]).items() >= {"valid": True, "signed": True, "ending": "rules"}.items()


def test_a_loss_on_time_in_version_2_is_told_as_one(thaw, client):
    frozen = sample("sessions-v2.json")["timed_out"]
    table = thaw(frozen, "candyland")
    assert (table.current("bob")["ending"], ok(table.get("/export"))) == ("time", frozen["export"])
    assert ok(client.post("/v1/verify", json=frozen["export"])).items() >= {"valid": True, "ending": "time"}.items()


def test_a_version_1_export_is_replayed(client):
    found = ok(client.post("/v1/verify", json=sample("export-v1.json")))
    assert found.items() >= {"valid": True, "steps": 5, "replayed": 5, "restores": 1}.items()


def test_a_session_of_a_later_release_is_refused_not_misread(thawed, stored, frozen):
    later_state = frozen["head"]["head"].replace('"version":1', '"version":2')
    for fields in ({"head": later_state}, {"version": 4, "head": frozen["head"]["head"]}, {"version": 2, "head": "?"}):
        stored.hset(head_key(thawed.id), mapping=fields)
        assert refusal(thawed.get()) == (409, "unsupported-version")


def test_the_published_vectors_hold():
    """They were worked out with the openssl command."""
    page = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w*):(\d+):(\d+):\d` \| `\w{8}` \| (\d+) \| (\d+) \|$", page, re.MULTILINE)
    assert len(rows) == 5
    for client_seed, *numbers in rows:
        step, index, sides, number = map(int, numbers)
        assert derive("example", client_seed, step, index, sides) == number
    assert f"`{commitment_to('example')}`" in page
    assert f"`{keys_of('0' * 32, 'example').chain.hex()}`" in page


def test_the_published_signature_holds(client):
    page, export = (ROOT / "docs/fairness.md").read_text(encoding="utf-8"), sample("export-signed.json")
    [close] = export["entries"]
    previous = re.findall(r"`previous` is the header's:\s`(\w{64})`", page)[0]
    assert sign("01" * 32, previous, load(Entry, close)) == close["signature"]
    assert ok(client.post("/v1/verify", json=export)).items() >= {"valid": True, "signed": True}.items()
