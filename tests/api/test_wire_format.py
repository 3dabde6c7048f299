"""Games played through what real clients do to JSON come out the same as with clean JSON."""

import gzip
import json
import zlib
from functools import cache
from urllib.parse import quote, quote_plus

import pytest
from marshmallow import Schema

from tabletop_referee.registry import GAMES
from tests.sessions.tables import Table

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
PLAYERS = ["Zoë + 100% & co", "雪 \N{HAMSTER FACE}", "0"]


def reshaped(value, change):
    if isinstance(value, dict):
        value = {key: reshaped(item, change) for key, item in value.items()}
    elif isinstance(value, list):
        value = [reshaped(item, change) for item in value]
    return change(value)


def text(body):
    return json.dumps(body, ensure_ascii=False)


def empties_as(body, empty):
    return reshaped(body, lambda value: empty if value in ([], {}) else value)


def shouted(value):
    return value.upper() if isinstance(value, str) and value not in (*PLAYERS, "wire") else value


def whispered(value):
    return value.lower() if isinstance(value, str) and value not in PLAYERS else value


CLIENTS = {
    "tabletop-simulator": lambda body: (quote(text(empties_as(body, [])), safe=""), FORM),
    "form-encoder": lambda body: (quote_plus(text(body)), FORM),
    "utf32": lambda body: (text(body).encode("utf-32"), JSON),
    "lua-cjson": lambda body: (text(empties_as(body, {})), JSON),
    "php": lambda body: (json.dumps(empties_as(body, []), sort_keys=True), JSON),
    "godot": lambda body: (text(reshaped(body, lambda value: float(value) if type(value) is int else value)), JSON),
    "powershell-bom": lambda body: (text(body).encode("utf-8-sig"), JSON),
    "powershell-utf16": lambda body: (json.dumps(body, indent=4).replace("\n", "\r\n").encode("utf-16"), JSON),
    "utf16-without-bom": lambda body: (text(body).encode("utf-16-be"), JSON),
    "curl": lambda body: (text(body), FORM),
    "no-content-type": lambda body: (text(body), None),
    "nulls": lambda body: (text(body | {"rolls": None, "session": None}), JSON),
    "unity": lambda body: (text(body | {"session": "", "client_seed": ""}), JSON),
    "upper-case": lambda body: (text(reshaped(body, shouted)), JSON),
    "lower-case": lambda body: (text(reshaped(body, whispered)), JSON),
}


@cache
def replies(client, game, through, length=12):
    encode = CLIENTS.get(through, lambda body: (text(body), JSON))

    def post(route, body):
        data, content_type = encode(body | {"seed": "wire", "include": ["actions"]})
        response = client.post(f"/v1/games/{game}/{route}", data=data, content_type=content_type)
        assert response.status_code == 200, response.text
        return response

    responses = [post("new", {"players": PLAYERS, "options": {}, "setup": {}})]
    while len(responses) < length and not (result := responses[-1].json)["finished"]:
        action = result["actions"][len(responses) * 7 % len(result["actions"])]
        responses.append(post("adjudicate", {"state": result["state"], "action": action}))
    return [response.data for response in responses]


@pytest.mark.parametrize("length", [12, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("through", CLIENTS)
@pytest.mark.parametrize("game", GAMES)
def test_a_client_s_habits_change_nothing(client, game, through, length):
    assert replies(client, game, through, length) == replies(client, game, "clean", length)


@pytest.mark.parametrize("game", GAMES)
def test_text_is_sent_as_raw_utf8(client, game):
    for reply in replies(client, game, "clean"):
        assert PLAYERS[1].encode() in reply
        assert b"\\u" not in reply


def test_values_that_powershell_flattened_get_the_remedy(client):
    state = client.post("/v1/games/candyland/new").json["state"]
    problem = client.post("/v1/games/candyland/view", json={"state": state | {"units": "System.Object[]"}}).json
    assert problem["errors"][0]["pointer"] == "/state/units"
    assert "-Depth" in problem["detail"]


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("application/json", "application/json"),
        ("application/json; charset=utf-8", "application/json"),
        ("application/json, application/problem+json", "application/problem+json"),
        ("*/*", "application/problem+json"),
        ("", "application/problem+json"),
    ],
)
def test_a_problem_goes_under_the_type_that_the_client_reads(client, accept, media_type):
    response = client.post("/v1/games/candyland/new", data="{", headers={"Accept": accept})
    assert (response.mimetype, response.json["code"]) == (media_type, "malformed-json")


def new(client, data, game="candyland", **request):
    return client.post(f"/v1/games/{game}/new", data=data, **request)


@pytest.mark.parametrize("game", GAMES)
def test_an_unset_text_is_absent(client, game):
    unset = dict.fromkeys(("session", "client_seed", "board"), "")
    [listed] = (each for each in client.get("/v1/games").json["games"] if each["id"] == game)
    options = {each["name"]: "" for each in listed["options"] if isinstance(each["default"], str)}
    started = new(client, text(unset | {"seed": "a", "options": options}), game)
    assert started.data == new(client, '{"seed": "a"}', game).data
    assert new(client, text(unset | {"seed": ""}), game).status_code == 200

    state = started.json["state"]
    query = {"state": state, "session": "", "player": ""}
    seen = [client.post(f"/v1/games/{game}/view", json=body).json for body in (query, {"state": state})]
    assert seen[0]["view"] == seen[1]["view"]
    assert client.post(f"/v1/games/{game}/actions", json=query).json["errors"][0]["pointer"] == "/player"


def test_a_whole_number_is_its_digits_where_text_is_meant(client):
    as_numbers = new(client, '{"board": 1984, "seed": 42.0, "players": [76561198000000001, 7]}', "candyland")
    assert as_numbers.data == new(client, '{"board": "1984", "seed": "42", "players": ["76561198000000001", "7"]}').data
    assert as_numbers.json["state"]["players"] == ["76561198000000001", "7"]
    for inexact in ("1.5", "7.6561198e16", "true"):
        assert new(client, f'{{"seed": {inexact}}}').status_code == 422


def test_a_fixed_word_may_be_padded_or_full_width(client):
    state = new(client, '{"board": " \uff11984\\n", "options": {"finish": "\uff45xact "}}').json["state"]
    assert (state["board"], state["options"]["finish"]) == ("1984", "exact")
    viewed = client.post("/v1/games/candyland/view", json={"state": state | {"game": " \uff43andyland"}})
    assert viewed.json["view"]["game"] == "candyland"


ZOE = '{"players": ["Zoë", "bob"]}'.encode()


@pytest.mark.parametrize(
    ("coding", "data"),
    [
        ("gzip", gzip.compress(ZOE)),
        ("X-Gzip", gzip.compress(ZOE.decode().encode("utf-16"))),
        ("identity", ZOE),
    ],
    ids=range(3),
)
def test_a_compressed_body_is_read(client, coding, data):
    assert new(client, data, headers={"Content-Encoding": coding}).json["state"]["players"][0] == "Zoë"


@pytest.mark.parametrize(
    ("coding", "data", "status", "says"),
    [
        ("br", b"\x0b\x01\x80{}\x03", 415, 'Content-Encoding "br"'),
        ("deflate", zlib.compress(ZOE), 415, 'Content-Encoding "deflate"'),
        ("gzip", ZOE, 400, "the body is not"),
        ("gzip", gzip.compress(ZOE)[:-9], 400, "cut short"),
        ("gzip", gzip.compress(b"") * 50_000, 400, "ends at byte 20, and more follows"),
        ("gzip", gzip.compress(b"") + bytes(1_000_000), 400, "ends at byte 20, and more follows"),
        (None, gzip.compress(ZOE), 400, "This is compressed"),
        ("gzip", gzip.compress(b"{}" + b" " * (2**20 - 1)), 413, "Unpacked"),
        (None, quote('{"seed": "a+b"}', safe=":+"), 400, "%7B"),
    ],
    ids=range(9),
)
def test_a_body_that_cannot_be_unpacked_says_why(client, coding, data, status, says):
    response = new(client, data, headers={"Content-Encoding": coding} if coding else {})
    assert (response.status_code, says in response.json["detail"]) == (status, True), response.json


@pytest.mark.parametrize("declared", ["", "utf-8", "ISO-8859-1"])
def test_another_charset_is_not_guessed(client, declared):
    response = new(client, ZOE.decode().encode("latin-1"), content_type=f"{JSON}; charset={declared}")
    assert "Byte 16, on line 1, is not valid UTF-8" in response.json["detail"]


@pytest.mark.parametrize("extra", ["_=123", "_=1&_=2", "1766661234", "t=1&nocache", "utm_source=x", "board=large&x"])
def test_a_parameter_of_no_meaning_is_ignored(client, extra):
    expected = client.get("/v1/games/chopper/components?board=large").json
    assert client.get(f"/v1/games/chopper/components?board=large+&{extra}").json == expected


@pytest.mark.parametrize("query", ["after=1&_=123", "after=1.0&limit=", "after=%2B1", "after=1&after=1"])
def test_a_page_of_the_log_however_it_is_asked_for(session_client, query):
    table = Table(session_client, "candyland")
    table.play(2)
    assert [entry["step"] for entry in table.get(f"/log?{query}").json["entries"]] == [2]


def test_what_generated_go_and_rust_clients_send_is_read(client):
    state = client.post("/v1/games/candyland/new", data="null").json["state"]
    body = '{"state": %s, "action": {"type": "draw", "type": "%s", "player": "red"}}'
    assert client.post("/v1/games/candyland/check", data=body % (json.dumps(state), "draw")).json == {"legal": True}
    assert client.post("/v1/games/candyland/check", data=body % (json.dumps(state), "move")).status_code == 400


def test_marshmallow_loads_the_request_and_its_action(client, monkeypatch):
    state, loaded, load = new(client, "").json["state"], [], Schema.load
    monkeypatch.setattr(Schema, "load", lambda self, *a, **k: loaded.append(self.model.__name__) or load(self, *a, **k))
    client.post("/v1/games/candyland/adjudicate", json={"state": state, "action": {"type": "draw", "player": "red"}})
    assert loaded == ["AdjudicateRequest", "Draw"]
