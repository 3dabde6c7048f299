"""Games played through what real clients do to JSON come out the same as with clean JSON."""

import json
from functools import cache
from urllib.parse import quote, quote_plus

import pytest

from tabletop_referee.registry import GAMES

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
    "encodeURI": lambda body: (quote(text(body), safe=":,+&"), FORM),
    "lua-cjson": lambda body: (text(empties_as(body, {})), JSON),
    "php": lambda body: (json.dumps(empties_as(body, []), sort_keys=True), JSON),
    "godot": lambda body: (text(reshaped(body, lambda value: float(value) if type(value) is int else value)), JSON),
    "powershell-bom": lambda body: (text(body).encode("utf-8-sig"), JSON),
    "powershell-utf16": lambda body: (json.dumps(body, indent=4).replace("\n", "\r\n").encode("utf-16"), JSON),
    "utf16-without-bom": lambda body: (text(body).encode("utf-16-be"), JSON),
    "curl": lambda body: (text(body), FORM),
    "no-content-type": lambda body: (text(body), None),
    "nulls": lambda body: (text(body | {"rolls": None, "session": None}), JSON),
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
