"""A flood of sessions against a capped Redis, and a long log in a small worker."""

import tracemalloc

import pytest
import redis

from tabletop_referee.sessions import capacity, log, store
from tests.servers import redis_server
from tests.sessions.tables import ANN_DRAWS, HOST, SPECTATOR, Table, bearer, ok, refusal, worker_on

CAP = 8 * 2**20
FULL = (503, "store-unavailable")


def from_address(client, address, **environ):
    other = client.application.test_client()
    other.environ_base |= {"REMOTE_ADDR": address} | environ
    return other


def flood(client, components):
    """Start games and restore them until the store refuses. Returns the refusal and the last table that started."""
    table = None
    for _ in range(1000):
        response = client.post("/v1/sessions")
        if response.status_code != 201:
            return response, table
        trying = Table.__new__(Table)
        trying.client, trying.game, trying.id = client, "candyland", response.json["session"]["id"]
        trying.tokens = {HOST: response.json["host_token"]}
        if (response := trying.post("new", players=["ann", "bob"], components=components)).status_code != 200:
            return response, table
        table = trying
    pytest.fail("The store never refused.")


@pytest.fixture(scope="module")
def long_track(client):
    components = ok(client.get("/v1/games/candyland/components"))["components"]
    plain = [space for space in components["track"] if space.keys() == {"terrain"}][:6]
    return components | {"track": components["track"] + plain * 300}


def test_one_client_cannot_fill_the_store_and_games_outlive_a_flood_by_many(long_track, monkeypatch):
    monkeypatch.setattr(capacity, "_FRESH_SECONDS", 0)
    with redis_server("--maxmemory", CAP) as server, redis.Redis.from_url(server.url) as stored:
        client = worker_on(server.url)

        def fullness():
            return stored.info("memory")["used_memory"] / CAP

        game = Table(from_address(client, "192.0.2.1"), "candyland", seed="flood", players=["ann", "bob"])
        refused, floods_own = flood(from_address(client, "192.0.2.2"), long_track)
        assert (refusal(refused), "its share" in refused.json["detail"]) == (FULL, True)
        assert fullness() < 0.6
        ok(floods_own.post("adjudicate", step=0, action=ANN_DRAWS))
        Table(from_address(client, "192.0.2.3"), "candyland")

        for number in range(4, 100):
            refused, _ = flood(from_address(client, f"192.0.2.{number}"), long_track)
            if "nearly full" in refused.json["detail"]:
                break
        assert 0.75 < fullness() < 0.95
        assert refusal(floods_own.post("adjudicate", step=1, action=ANN_DRAWS | {"player": "bob"})) == FULL
        assert game.play()[-1]["finished"]
        assert (game.verify()["valid"], stored.info("stats")["evicted_keys"]) == (True, 0)


@pytest.mark.slow
def test_a_caller_with_the_api_key_has_no_share(long_track):
    with redis_server("--maxmemory", CAP) as server:
        client = from_address(worker_on(server.url, api_key="key"), "192.0.2.1", HTTP_X_API_KEY="key")
        assert "nearly full" in flood(client, long_track)[0].json["detail"]


def test_a_log_in_pieces_is_the_same_log(table, monkeypatch):
    table.play(steps=6)
    calls = [("/log", "ann"), ("/log?after=1&limit=3", HOST), ("?after=-1", SPECTATOR)]
    whole = [table.get(*call).data for call in calls]
    monkeypatch.setattr(store, "_PIECE_BYTES", 1000)
    assert "Content-Length" in table.get("/log", "ann").headers, "no chunk shows how much is hidden"
    monkeypatch.setattr(log, "PIECE_BYTES", 700)
    assert [table.get(*call).data for call in calls] == whole
    assert table.verify().items() >= {"valid": True, "steps": 7}.items()


@pytest.mark.slow
def test_a_full_log_is_read_and_exported_in_little_memory(session_client, long_track):
    table, step = Table(session_client, "candyland", components=long_track, allow_restore=True), 0
    while table.post("restore", step=step, state=table.started["state"]).status_code == 200:
        step += 1

    def peak_of(call):
        tracemalloc.start()
        try:
            return sum(map(len, call().response)), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    def reading(suffix, by):
        return lambda: session_client.get(f"/v1/sessions/{table.id}{suffix}", headers=bearer(table.tokens[by]))

    assert peak_of(reading("/log?limit=1000", "red"))[1] < 4 * 2**20
    table.close()
    for suffix in ("/log?limit=1000", "/export"):
        size, peak = peak_of(reading(suffix, HOST))
        assert peak < size / 2 > 4 * 2**20
