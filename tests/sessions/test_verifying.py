"""Exports that are true, changed, forged or only re-encoded."""

import hmac
import json
from copy import deepcopy
from datetime import datetime, timedelta, timezone

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_referee.api import sessions
from tabletop_referee.sessions.chain import canonical
from tests.sessions.tables import ANN_DRAWS, HOST, Table, ok, refusal

LAST = 9


@pytest.fixture(scope="module")
def played(session_client):
    """new, four actions, a restore at step 5, three actions, and the close at step 9."""
    table = Table(session_client, "candyland", seed="true", players=["ann", "böb 🎲"], setup={}, allow_restore=True)
    receipts = [table.started, *table.play(steps=4), table.restore(table.started["state"]), *table.play(steps=3)]
    return table.export(), [result["session"] for result in receipts]


@pytest.fixture
def export(played):
    return deepcopy(played[0])


@pytest.fixture
def receipts(played):
    return played[1]


@pytest.fixture
def fault_in(client):
    """The step at which an export fails, or None. This client has no Redis."""
    return lambda export, **more: ok(client.post("/v1/verify", json=export | more)).get("step")


def rechained(export):
    """What anyone can do once the seed is public, written from the docs with a library's RFC 8785."""
    key = hmac.digest(
        hmac.digest(export["id"].encode(), export["seed"].encode(), "sha256"), b"referee-chain\1", "sha256"
    )

    def link(previous, fields, *left_out):
        kept = {name: value for name, value in fields.items() if name not in left_out}
        text = rfc8785.dumps(json.loads(json.dumps(kept), object_hook=lambda members: members or []))
        return hmac.digest(key, previous.encode() + text, "sha256").hex()

    previous = link("", export, "seed", "entries")
    for entry in export["entries"]:
        previous = entry["hash"] = link(previous, entry, "hash")
    return export


def unsigned(export):
    """The log as the first release would have written it, and as a forger who drops the signature does."""
    del export["public_key"], export["entries"][-1]["signature"]
    return rechained(export)


def leaves(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else None
    if members is None:
        yield path
    for key, member in members or ():
        yield from leaves(member, (*path, key))


def with_change(export, path):
    changed = parent = deepcopy(export)
    for key in path[:-1]:
        parent = parent[key]
    match parent[path[-1]]:
        case bool(flag):
            parent[path[-1]] = not flag
        case int(number):
            parent[path[-1]] = number + 1
        case str(text):
            other = "0" if text[-1] != "0" else "1"
            is_kind = path[-1] == "kind" and len(path) == 3
            parent[path[-1]] = ("action" if text == "new" else "new") if is_kind else text[:-1] + other
    return changed


def test_a_true_export_holds_against_every_receipt(client, export, receipts, fault_in):
    assert ok(client.post("/v1/verify", json=export)) == {
        "valid": True,
        "steps": 9,
        "replayed": 9,
        "signed": True,
        "seed_chosen": True,
        "restores": 1,
        "finished": False,
        "winners": [],
    }
    for receipt in (*receipts, {"commitment": export["commitment"]}):
        assert fault_in(export, receipt=receipt) is None


def test_the_chain_is_what_the_docs_say(export):
    assert rechained(deepcopy(export)) == export


_TEXT = st.text([*map(chr, range(0x30)), *"\\\x7f\x80é\u2028\ufeff🎲0{}"])
_RECORDS = st.recursive(
    st.booleans() | st.integers(-(2**31), 2**31) | _TEXT,
    lambda values: st.lists(values) | st.dictionaries(st.text("abz_09"), values, min_size=1),
    max_leaves=8,
)


@settings(max_examples=50)
@given(_RECORDS)
def test_what_is_hashed_is_rfc_8785(data):
    assert canonical(data) == rfc8785.dumps(data)


def test_changing_any_one_value_fails_at_its_step(export, fault_in):
    paths = [path for path in leaves(export) if path != ("version",) and ("deck" not in path or path[-1] == 0)]
    assert len(paths) > 200
    for path in paths:
        assert fault_in(with_change(export, path)) == (path[1] if path[0] == "entries" else 0), path


@pytest.mark.parametrize("step", range(LAST + 1))
def test_dropping_repeating_or_swapping_entries_fails_at_that_step(export, fault_in, step):
    before, entry, after = export["entries"][:step], export["entries"][step], export["entries"][step + 1 :]
    assert fault_in(export, entries=before) == step
    assert fault_in(export, entries=[*before, *after]) == step
    assert fault_in(export, entries=[*before, entry, entry, *after]) == step + 1
    if after:
        assert fault_in(export, entries=[*before, after[0], entry, *after[1:]]) == step


FORGERIES = {
    "a roll's number": (2, lambda entry: entry["rolls"][0].update(number=entry["rolls"][0]["number"] % 5 + 1)),
    "a roll's result": (2, lambda entry: entry["rolls"][0].update(result="ace")),
    "a roll without its number": (2, lambda entry: entry["rolls"][0].pop("number")),
    "a roll left out": (2, lambda entry: entry["rolls"].clear()),
    "an event's fact": (3, lambda entry: entry["events"][0].update(card="ace")),
    "an event left out": (3, lambda entry: entry["events"].pop()),
    "an action out of turn": (2, lambda entry: entry.update(input=ANN_DRAWS, by="ann", seat=0)),
    "an action for another seat": (2, lambda entry: entry.update(by="ann", seat=0)),
    "a seat that is another's": (1, lambda entry: entry.update(seat=7)),
    "an unknown action": (1, lambda entry: entry["input"].update(type="win")),
    "no action": (1, lambda entry: entry.pop("input")),
    "another player to act": (1, lambda entry: entry.update(to_act=["ann"])),
    "another rules version": (3, lambda entry: entry.update(rules_version=0)),
    "a start under no rules": (0, lambda entry: entry.update(rules_version=0)),
    "a restore under other rules": (5, lambda entry: entry["input"].update(rules_version=2)),
    "a bot that had no seat": (1, lambda entry: entry.update(bot="random")),
    "a time-out without a clock": (1, lambda entry: entry.update(bot="random", timed_out=True)),
    "a second start": (1, lambda entry: entry.update(kind="new")),
    "an impossible start": (0, lambda entry: entry["input"].update(players=[])),
    "a restore by a seat": (5, lambda entry: entry.update(by="ann", seat=0)),
    "a restore of other options": (5, lambda entry: entry["input"]["options"].update(finish="exact")),
    "a restore to an old step": (5, lambda entry: entry["input"].update(step=0)),
    "a close with events": (LAST, lambda entry: entry["events"].append({"type": "won"})),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_with_new_hashes_fails_on_its_rolls_or_in_replay(export, fault_in, forgery):
    step, forge = FORGERIES[forgery]
    forge(export["entries"][step])
    assert fault_in(rechained(export)) == step


def test_a_restore_in_a_session_that_allowed_none_fails(export, fault_in):
    assert fault_in(rechained(export | {"allow_restore": False})) == 5


def test_an_unsigned_log_that_was_rewritten_fails_only_against_a_later_receipt(client, export, fault_in):
    entries = unsigned(export)["entries"]
    receipts = [{"commitment": export["commitment"], "step": each["step"], "hash": each["hash"]} for each in entries]
    found = ok(client.post("/v1/verify", json=export | {"receipt": receipts[2]}))
    assert (found["signed"], found["receipt_reaches"]) == (False, 2)

    entries[3]["events"][0]["text"] = "Replay ignores wording."
    rechained(export)
    assert [fault_in(export, receipt=receipt) for receipt in (None, *receipts[2:5])] == [None, None, 3, 4]

    entries[2:] = [entries[LAST] | {"step": 2}]
    rechained(export)
    assert [fault_in(export, receipt=receipt) for receipt in (None, *receipts[1:4])] == [None, None, 2, 2]


def reworded(entries):
    entries[LAST - 1]["events"][0]["text"] = "Replay ignores wording."


def cut(entries):
    entries[LAST - 1 :] = [entries[LAST] | {"step": LAST - 1}]


def extended(entries):
    opening = entries[5] | {"step": LAST, "input": entries[5]["input"] | {"step": LAST}}
    entries[LAST:] = [opening, entries[LAST] | {"step": LAST + 1}]


def signed_anew(export):
    key, close = Ed25519PrivateKey.generate(), export["entries"][-1]
    export["public_key"] = key.public_key().public_bytes_raw().hex()
    fields = {name: value for name, value in close.items() if name not in ("hash", "signature")}
    close["signature"] = key.sign(rechained(export)["entries"][-2]["hash"].encode() + rfc8785.dumps(fields)).hex()
    return rechained(export)


def without_signature(export):
    del export["entries"][-1]["signature"]
    return rechained(export)


@pytest.mark.parametrize("cover", [rechained, without_signature, unsigned, signed_anew])
@pytest.mark.parametrize("forge", [reworded, cut, extended, lambda entries: entries[LAST].update(by="ann", seat=0)])
def test_whoever_knows_the_seed_cannot_pass_any_receipt(export, receipts, fault_in, forge, cover):
    forge(export["entries"])
    cover(export)
    # Without the session's key, these are sound logs: only a receipt can tell.
    assert (fault_in(export) is None) == (cover in (unsigned, signed_anew))
    opening = {name: receipts[0][name] for name in ("commitment", "public_key")}
    without_key = {name: receipts[0][name] for name in ("commitment", "step", "hash")}
    for receipt in (opening, without_key, receipts[0], receipts[4], receipts[7]):
        assert fault_in(export, receipt=receipt) is not None


def test_a_receipt_from_before_the_game_vouches_for_the_whole_log(session_client):
    table = Table(session_client, "candyland")
    table.play(steps=2)
    assert table.verify(table.opened).items() >= {"valid": True, "signed": True, "receipt_reaches": 3}.items()
    assert "receipt_reaches" not in table.verify({"commitment": table.opened["commitment"]})


def test_a_step_under_no_rules_cannot_bring_in_a_state(export, fault_in):
    entries = unsigned(export)["entries"]
    skipped = entries[5] | {"kind": "action", "input": None, "events": [], "rules_version": 0}
    assert fault_in(rechained(export | {"entries": [*entries[:5], skipped, *entries[6:]]})) == 5


def test_another_sessions_export_fails_against_a_receipt(table, receipts, fault_in):
    assert fault_in(table.export(), receipt={"commitment": receipts[0]["commitment"]}) == 0


def swap_empties(export):
    return json.dumps(export).replace("{}", "\0").replace("[]", "{}").replace("\0", "[]").encode()


ENCODINGS = {
    "Godot's floats": lambda export: json.dumps(json.loads(json.dumps(export), parse_int=float)).encode(),
    "sorted and indented": lambda export: json.dumps(export, indent=4, sort_keys=True).encode(),
    "PowerShell's UTF-16": lambda export: json.dumps(export, ensure_ascii=False).encode("utf-16"),
    "Lua's empty tables": swap_empties,
    "nulls for absent fields": lambda export: (
        json.dumps(export).replace('"rule":', '"seen_by": null, "rule":').encode()
    ),
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_re_encoded_export_still_holds(client, export, encoding):
    assert export["entries"][0]["input"]["setup"] == {}
    found = ok(client.post("/v1/verify", data=ENCODINGS[encoding](export)))
    assert (found["valid"], found.get("replayed")) == (True, 9)


def test_a_game_that_this_release_lacks_is_checked_but_not_replayed(client, export):
    found = ok(client.post("/v1/verify", json=unsigned(export | {"game": "go"})))
    assert (found["valid"], found["replayed"]) == (True, 0)


def test_what_is_no_export_is_refused_with_the_cause(client, export):
    assert refusal(client.post("/v1/verify", json=export | {"version": 2, "new": 1})) == (409, "unsupported-version")
    for body in ({}, export | {"entries": [1]}, export | {"receipt": {"commitment": export["commitment"], "step": 1}}):
        assert refusal(client.post("/v1/verify", json=body)) == (422, "invalid-request")


@pytest.mark.parametrize("depth", [40, 400, 800, 900])
def test_a_deeply_nested_entry_is_no_crash(client, export, depth):
    text = json.dumps(export).replace('"setup": {}', '"setup": ' + "[" * depth + "{}" + "]" * depth)
    response = client.post("/v1/verify", data=text)
    assert response.json.get("valid") is False or refusal(response) == (400, "malformed-json")


def test_the_service_stops_a_verification_that_takes_too_long(client, export, monkeypatch):
    monkeypatch.setitem(vars(sessions.verify.operation), "cpu_seconds", 0.05)
    monkeypatch.setattr("tabletop_referee.engine.chance.Chance.begin", lambda *_: all(n for n in range(1, 10**8)))
    assert refusal(client.post("/v1/verify", json=export)) == (409, "too-complex")


@pytest.mark.parametrize(("shift", "valid"), [(0, True), (1, False)])
def test_a_time_holds_in_any_zone_but_only_for_its_instant(client, export, shift, valid):
    def in_india(entry):
        instant = datetime.fromisoformat(entry["time"]) + timedelta(seconds=shift)
        return entry | {"time": instant.astimezone(timezone(timedelta(hours=5.5))).isoformat(timespec="milliseconds")}

    changed = export | {"entries": list(map(in_india, export["entries"]))}
    assert ok(client.post("/v1/verify", json=changed))["valid"] is valid


def test_a_log_that_claims_a_rollback_to_go_unsigned_has_no_result(session_client):
    table = Table(session_client, "candyland", players=["ann", "bob"])
    table.finish()
    export = table.export()
    export["entries"][-1]["rolled_back"] = True
    found = ok(session_client.post("/v1/verify", json=without_signature(export)))
    assert (found["signed"], found["rolled_back"]) == (False, True)
    assert not {"finished", "winners", "ending", "standings"} & found.keys()


def test_a_resignation_by_the_host_is_not_put_down_to_the_player(table):
    table.act({"player": "bob", "type": "resign"}, by=HOST)
    assert table.verify().items() >= {"resigned_by_host": ["bob"], "host_moves": 1, "ending": "resignation"}.items()


def without_consent(entries):
    entries[2:4] = [entries[3] | {"step": 2}]


AGREEMENT_FORGERIES = {
    "one player's consent left out": (2, without_consent),
    "the same player twice": (3, lambda entries: entries[3].update({key: entries[2][key] for key in ("by", "seat")})),
    "a proposal by the host": (2, lambda entries: entries[2].update(by="host", seat=None)),
}


@pytest.mark.parametrize("proposal", [{"kind": "draw"}, {"kind": "abort"}, {"kind": "undo", "to": 0}])
@pytest.mark.parametrize("forgery", AGREEMENT_FORGERIES)
def test_an_agreement_needs_everyones_consent(session_client, fault_in, proposal, forgery):
    table = Table(session_client, "candyland", players=["ann", "bob"])
    table.act(ANN_DRAWS)
    for player in ("ann", "bob"):
        ok(table.offer(player, **proposal))
    export = table.export()
    assert fault_in(signed_anew(export)) is None
    step, forge = AGREEMENT_FORGERIES[forgery]
    forge(export["entries"])
    export["entries"] = [
        {name: value for name, value in each.items() if value is not None} for each in export["entries"]
    ]
    assert fault_in(signed_anew(export)) == step


def test_a_take_back_must_lead_to_a_state_that_the_game_was_in(table, fault_in):
    table.act(ANN_DRAWS)
    for player in ("ann", "bob"):
        ok(table.offer(player, "undo", to=0))
    export = table.export()
    for entry in export["entries"][2:4]:
        entry["input"]["to"] = entry["events"][0]["to"] = 7
    assert fault_in(signed_anew(export)) == 3


def test_an_input_that_only_a_lenient_reader_takes_is_no_crash(session_client, fault_in):
    table = Table(session_client, "candyland", players=["ann", "bob"], bots=[{"player": "bob"}])
    ok(table.offer("ann", "draw"))
    export = table.export()
    del export["entries"][0]["input"]["bots"][0]["bot"]
    export["entries"][1]["input"]["kind"] = "DRAW"
    assert fault_in(export) == 0
    assert fault_in(signed_anew(export)) is None
