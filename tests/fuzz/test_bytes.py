"""Damaged bodies and exports get a refusal or a true answer, and never a 500."""

import json
from urllib.parse import quote

import pytest

from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.chain import first_link, link
from tabletop_referee.sessions.keys import keys_of
from tabletop_referee.testing.flaws import difference
from tabletop_schemas.bridge import load
from tabletop_schemas.decoding import Malformed, read_json
from tabletop_schemas.exports import Export
from tabletop_schemas.faults import Invalid
from tests.fuzz.mutating import Mutator
from tests.playing import as_data, new_state
from tests.sessions.tables import Table

SPLINTERS = [b"{", b"}", b"[", b"]", b'"', b",", b":", b"\\", b"\\u003a", b"\\ud800", b"null", b"NaN", b"1e999", b"-0"]
SPLINTERS += [b"\0", b"\xff", b"\xef\xbb\xbf", b"%", b"9" * 5000, b"[" * 40, b'"game":1,', b"\xed\xa0\x80", b" ", b".0"]
ODD_VALUES = [None, True, -1, 2**31, 2**70, 0.5, 1e300, "", "x" * 300, "\0", [], {}, [[]], [None], {"type": 1}]
ENCODINGS = [str.encode, str.encode, lambda text: text.encode("utf-16"), lambda text: quote(text).encode()]


def damaged(raw, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randrange(len(raw) + 1)
        copied = raw[(source := rng.randrange(len(raw) + 1)) : source + rng.randrange(30)]
        filling = rng.choice([b"", copied, rng.randbytes(1), rng.choice(SPLINTERS), rng.choice(SPLINTERS)])
        raw = raw[:start] + filling + raw[start + rng.choice((0, 0, 1, 5)) :]
    return raw


def with_an_odd_value(data, rng):
    data = holder = json.loads(json.dumps(data))
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85):
            holder[key] = rng.choice(ODD_VALUES)
            return data
        holder = holder[key]


def strictly(raw):
    """The standard library's reading, refusing what the API guide says is refused."""

    def without_repeats(pairs):
        if len(dict(pairs)) < len(pairs):
            raise ValueError
        return dict(pairs)

    data = json.loads(raw, object_pairs_hook=without_repeats)
    json.dumps(data, allow_nan=False, ensure_ascii=False).encode()
    return data


def test_the_reader_takes_nothing_that_the_standard_library_reads_otherwise(rng, scale):
    text, read = json.dumps({"state": new_state("chopper"), "seed": "a: é \u2028"}), 0
    for _ in range(3000 * scale):
        raw = damaged(rng.choice(ENCODINGS[:3])(text), rng)
        try:
            data = read_json(raw)
        except Malformed:
            continue
        read += 1
        assert data == strictly(raw), raw
    assert read > 100 * scale


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_body_never_gets_a_500(client, game, rng, scale):
    result = client.post(f"/v1/games/{game}/new", json={"seed": "fuzz", "include": ["actions"]}).json
    components = client.get(f"/v1/games/{game}/components").json
    bodies = [("adjudicate", {"state": result["state"], "action": result["actions"][-1], "rolls": [1]})]
    bodies += [("render", {"state": result["state"]}), ("new", components | {"options": result["state"]["options"]})]
    statuses = set()
    for _ in range(200 * scale):
        route, body = rng.choice(bodies)
        is_bytewise = rng.random() < 0.5
        raw = rng.choice(ENCODINGS)(json.dumps(body if is_bytewise else with_an_odd_value(body, rng)))
        response = client.post(f"/v1/games/{game}/{route}", data=damaged(raw, rng) if is_bytewise else raw)
        assert response.status_code in (200, 400, 409, 422), response.request.input_stream.getvalue()
        statuses.add(response.status_code)
    assert statuses >= {400, 409, 422}


@pytest.mark.parametrize("game", GAMES)
def test_a_changed_export_never_holds_against_its_receipt(session_client, game, rng, scale):
    table = Table(session_client, game, seed="fuzz", allow_restore=True)
    table.play(4)
    table.restore(table.started["state"])
    table.play(2)
    export, receipt, mutator, reasons = table.export(), table.close(), Mutator(rng), set()
    mutator.study(export, Export)
    for _ in range(100 * scale):
        changed = mutator.mutant(export, Export) if rng.random() < 0.3 else with_an_odd_value(export, rng)
        if rng.random() < 0.4:
            changed = json.loads(json.dumps(export))
            entry = rng.choice(changed["entries"][:-1])
            entry["input"] = with_an_odd_value(entry["input"], rng)
        # A forger who knows the seed mends the chain, so that only the replay is left to meet the damage.
        forged = session_client.post("/v1/verify", json=rechained(changed))
        assert forged.status_code in (200, 409, 422), changed
        reasons.add(forged.json.get("reason", "")[:30])
        found = session_client.post("/v1/verify", json=changed | {"receipt": receipt})
        assert not found.json.get("valid") or essence(changed) == essence(export), difference(changed, export)
    assert "The referee would have refused" in reasons


AS_IF_ABSENT = [(flag, False) for flag in ("secret", "blind_host", "timed_out", "carried", "rolled_back")]
AS_IF_ABSENT += [(text, "") for text in ("public_key", "signature", "bot", "on_timeout", "fingerprint")]


def essence(value):
    """Without what is read as absent."""
    if isinstance(value, dict):
        members = {key: essence(item) for key, item in value.items()}
        kept = {key: item for key, item in members.items() if item is not None and (key, item) not in AS_IF_ABSENT}
        return kept or []
    return [essence(item) for item in value] if isinstance(value, list) else value


def rechained(data):
    try:
        export = load(Export, data)
    except Invalid:
        return data
    key = keys_of(export.id, export.seed).chain
    previous = first_link(key, export)
    for entry in export.entries:
        previous = entry.hash = link(key, previous, entry)
    return as_data(export)
