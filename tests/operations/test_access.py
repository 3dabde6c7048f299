"""The API key, CORS and the rate limit."""

import re

import pytest

from tabletop_referee.api.app import create_app
from tabletop_referee.api.clients import client_at
from tabletop_referee.settings import Settings

NEW = "/v1/games/candyland/new"
KEY = {"X-API-Key": "open-sesame"}
MADE_UP_TOKEN = {"Authorization": "Bearer made-up"}
PAGE = "https://play.example.com"


def client_with(**settings):
    return create_app(Settings(**settings)).test_client()


@pytest.fixture(scope="module")
def locked():
    return client_with(api_key="open-sesame", cors_origins=(PAGE,))


@pytest.mark.parametrize("key", [None, "", "open-sesam", "open-sesame2", "OPEN-SESAME", "öpen"])
def test_every_post_and_metrics_refuse_a_missing_or_wrong_key(locked, key):
    headers = {} if key is None else {"X-API-Key": key}
    rules = [rule.rule for rule in locked.application.url_map.iter_rules() if "POST" in rule.methods]
    # An invitation, a receipt or tokens in the body stand in for the key.
    rules = set(rules) - {"/v1/sessions/<id>/join", "/v1/sessions/<id>/receipts", "/v1/wait"}
    replies = [locked.post(re.sub("<.*?>", "candyland", rule), data="{", headers=headers) for rule in rules]
    replies.append(locked.get("/metrics", headers=headers))
    assert len(replies) > 5
    assert {(reply.status_code, reply.json["code"]) for reply in replies} == {(401, "unauthorized")}


def test_the_key_opens_them_and_reading_needs_none(locked):
    assert locked.post(NEW, headers=KEY).status_code == 200
    assert locked.get("/metrics", headers=KEY).status_code == 200
    assert locked.head("/metrics").status_code == 401
    assert {locked.get(path).status_code for path in ("/healthz", "/v1/games", "/openapi.json")} == {200}


@pytest.mark.parametrize("call", ["new", "adjudicate", "batch", "check", "actions", "view"])
def test_a_token_is_no_key_outside_a_session(locked, call):
    game = locked.post(NEW, headers=KEY).json
    state, player = game["state"], game["to_act"][0]
    action = {"player": player, "type": "draw"}
    body = {
        "new": {},
        "adjudicate": {"state": state, "action": action},
        "batch": {"state": state, "actions": [action]},
        "check": {"state": state, "action": action},
        "actions": {"state": state, "player": player},
        "view": {"state": state},
    }[call]
    assert locked.post(f"/v1/games/candyland/{call}", json=body, headers=KEY).status_code == 200
    assert locked.post(f"/v1/games/candyland/{call}", json=body, headers=MADE_UP_TOKEN).status_code == 401


def test_a_token_is_no_key_to_metrics(locked):
    assert locked.get("/metrics", headers=MADE_UP_TOKEN).status_code == 401


def test_metrics_alone_take_the_key_as_a_bearer_token(locked):
    bearer = {"Authorization": "Bearer open-sesame"}
    assert (locked.get("/metrics", headers=bearer).status_code, locked.post(NEW, headers=bearer).status_code) == (
        200,
        401,
    )


def test_a_listed_origin_passes_preflight_without_the_key_and_can_read_refusals(locked):
    wanted = ["authorization", "content-encoding", "content-type", "x-api-key"]
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": ",".join(wanted)}
    preflight = locked.options(NEW, headers={"Origin": PAGE} | asking)
    assert preflight.status_code == 200
    assert preflight.access_control_allow_origin == PAGE
    assert sorted(preflight.access_control_allow_headers) == wanted
    assert "DELETE" in preflight.access_control_allow_methods
    refusal = locked.post(NEW, headers={"Origin": PAGE})
    assert (refusal.status_code, refusal.access_control_allow_origin) == (401, PAGE)
    assert "Retry-After" in refusal.access_control_expose_headers


@pytest.mark.parametrize("origin", [PAGE + ".example.org", "http://play.example.com", "null"])
def test_other_origins_are_not_allowed(locked, origin):
    reply = locked.get("/healthz", headers={"Origin": origin})
    assert reply.access_control_allow_origin is None
    assert "Origin" in reply.vary


@pytest.mark.parametrize(("origins", "allowed"), [((), None), (("*",), "*")])
def test_cors_is_off_by_default_and_open_with_a_star(origins, allowed):
    reply = client_with(cors_origins=origins).get("/healthz", headers={"Origin": PAGE})
    assert reply.access_control_allow_origin == allowed


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff", True),
        ("2001:db8::1", "[2001:db8::2]:443", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1:5000", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_who_counts_as_one_client(one, other, same):
    assert (client_at(one) == client_at(other)) == same


def test_each_limited_call_has_its_own_allowance_and_other_calls_need_none():
    client = client_with(rate_limit=2)
    replies = [client.post(f"/v1/games/{game}/suggest") for game in ("chopper", "hirogen", "candyland")]
    assert [reply.status_code for reply in replies] == [422, 422, 429]
    assert replies[-1].json["code"] == "rate-limited"
    assert 1 <= int(replies[-1].headers["Retry-After"]) <= 60
    others = ["sessions", "verify", "games/chopper/odds", *["games/chopper/new"] * 3]
    assert [client.post(f"/v1/{path}").status_code for path in others] == [503, 422, 422, 200, 200, 200]


@pytest.mark.parametrize(
    ("settings", "peer", "second"),
    [
        ({}, "127.0.0.1", 422),
        ({}, "::1", 422),
        ({}, "::ffff:127.0.0.1", 422),
        ({}, "198.51.100.1", 429),
        ({"proxies": 0}, "127.0.0.1", 429),
        ({"proxies": 1}, "198.51.100.1", 422),
        ({"rate_limit": None}, "198.51.100.1", 422),
    ],
)
def test_a_forwarded_address_is_believed_of_a_proxy_on_this_machine_or_a_declared_one(settings, peer, second):
    client = client_with(**{"rate_limit": 1} | settings)
    client.environ_base["REMOTE_ADDR"] = peer
    replies = [client.post("/v1/verify", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2)]
    assert [reply.status_code for reply in replies] == [422, second]


def test_a_caller_cannot_choose_its_address_through_the_proxy():
    client = client_with(rate_limit=1)
    replies = [client.post("/v1/verify", headers={"X-Forwarded-For": f"192.0.2.{n}, 198.51.100.1"}) for n in (1, 2)]
    assert [reply.status_code for reply in replies] == [422, 429]


def test_no_cache_may_keep_a_reply_unless_it_is_public(session_client):
    opened = session_client.post("/v1/sessions")
    path, token = f"/v1/sessions/{opened.json['session']['id']}", opened.json["host_token"]
    reads = [session_client.get(path + tail, headers={"Authorization": f"Bearer {token}"}) for tail in ("", "/log")]
    replies = [opened, *reads, session_client.get(path), session_client.get("/metrics"), session_client.post(NEW)]
    assert {reply.headers["Cache-Control"] for reply in replies} == {"no-store"}
    assert session_client.get("/v1/games/candyland/board.png").cache_control.public
