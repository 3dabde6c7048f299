"""Online play as it is deployed: real Redis, and two replicas behind the shipped nginx."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from tabletop_referee.registry import GAMES
from tests.operations.test_deployment import nginx_before
from tests.servers import redis_server, referee_server, wait_for
from tests.sessions.tables import ANN_DRAWS, HOST, SPECTATOR, HttpClient, Table, ok, refusal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site():
    settings = {"REFEREE_PROXIES": 1, "REFEREE_RATE_LIMIT": "off"}
    with (
        TemporaryDirectory() as folder,
        redis_server() as store,
        referee_server(REFEREE_REDIS_URL=store.url, **settings) as first,
        referee_server(REFEREE_REDIS_URL=store.url, **settings) as second,
        nginx_before([first, second], Path(folder)) as proxy,
    ):
        # Started as root, nginx buffers a long body there as another user.
        Path(folder).chmod(0o755)
        yield SimpleNamespace(store=store, replicas=[first, second], proxy=proxy, client=HttpClient(proxy.port))


def parked(site):
    def at(replica):
        with urlopen(f"{replica.url}/metrics", timeout=30) as reply:
            return sum(float(line.split()[1]) for line in reply if line.startswith(b"referee_waiters "))

    return sum(map(at, site.replicas))


def follow(table, by, on_news=lambda news: None):
    """Wait from step to step until the game ends. Returns the entries, and how many waits came back empty."""
    entries, empty, news = [], 0, {}
    while not news.get("finished") and news.get("session", {}).get("status") != "closed":
        news = ok(table.get(f"?after={len(entries) - 1}&wait=50", by))
        entries += news.get("entries", [])
        empty += "entries" not in news
        on_news(news)
    return entries, empty


def after_one_has_resigned(site, game, players):
    """On a machine too slow to seat everyone before a clock runs out, it tries again with a longer one."""
    bot, *_, quitter = players
    for seconds in (2, 8, 32):
        opening = {"blind_host": True, "move_seconds": seconds, "on_timeout": "resign"}
        table = Table(site.client, game, seed="strangers", opening=opening, players=players, bots=[{"player": bot}])
        del table.tokens[HOST]
        response = table.answer(0, {"player": quitter, "type": "resign"})
        while refusal(response) == (409, "stale-state"):
            response = table.answer(response.json["current"]["session"]["step"], {"player": quitter, "type": "resign"})
        if response.status_code == 200 and not response.json["finished"]:
            return table
    pytest.fail(f"{quitter} could not resign: {response.data}")


@pytest.mark.parametrize("game", GAMES)
def test_strangers_play_to_the_end_after_their_blind_host_has_gone(site, game):
    bot, silent, keen, quitter = players = ["ann", "bob", "cy", "di"]
    table = after_one_has_resigned(site, game, players)

    def play(news):
        if keen in news["to_act"]:
            step = news["session"]["step"]
            action = ok(table.post("suggest", keen, step=step, player=keen, seed="seat"))["action"]
            assert refusal(table.answer(step, action)) in ((200, None), (409, "stale-state"), (409, "illegal-action"))

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(follow, table, keen, play)
        watched, empty = follow(table, SPECTATOR)
        played, empty_for_the_seat = playing.result()
    assert [entry["step"] for entry in watched] == [entry["step"] for entry in played] == list(range(len(watched)))
    assert empty == empty_for_the_seat == 0

    table.close(quitter)
    export = ok(table.get("/export", SPECTATOR))
    found = ok(site.client.post("/v1/verify", json=export | {"receipt": table.opened}))
    assert found.items() >= {"valid": True, "signed": True, "finished": True, "replayed": len(watched)}.items()
    assert {silent, quitter} <= set(found["resigned"]) - set(found["winners"])
    assert silent in [entry["by"] for entry in export["entries"] if entry.get("timed_out")]
    assert {entry["by"] for entry in export["entries"] if "bot" in entry} == {bot}
    assert export["blind_host"]


def at_once(site, table, call):
    together = Barrier(32)

    def make(index):
        together.wait()
        return call(table.through(HttpClient(site.replicas[index % 2].port)), index)

    with ThreadPoolExecutor(32) as pool:
        return list(pool.map(make, range(32)))


def test_of_32_callers_one_makes_the_move_that_is_due(site):
    for _ in range(3):
        table = Table(site.client, "candyland", players=["ann", "bob"], bots=[{"player": "ann"}])
        responses = at_once(site, table, lambda way, _: way.get(by="bob"))
        assert {ok(response)["session"]["step"] for response in responses} == {1}
        assert table.verify().items() >= {"valid": True, "steps": 2, "bot_moves": 1}.items()


def test_of_32_secrets_one_takes_the_seat(site):
    table = Table(site.client, "candyland", opening={"blind_host": True}, start=False)
    invitation = ok(table.post("new"))["seats"][0]["invitation"]
    responses = at_once(site, table, lambda way, index: way.join(invitation, f"secret {index}"))
    assert Counter(map(refusal, responses)) == {(200, None): 1, (409, "seat-taken"): 31}


def test_parked_calls_are_woken_across_replicas_and_counted(site):
    table = Table(site.client, "candyland", players=["ann", "bob"])
    table.show_up("ann")
    with ThreadPoolExecutor(40) as pool:
        waiting = [pool.submit(table.get, "?after=0&wait=50", SPECTATOR) for _ in range(40)]
        wait_for(lambda: parked(site) == 40)
        ok(table.answer(0, ANN_DRAWS))
        assert {len(ok(each.result(20))["entries"]) for each in waiting} == {1}
    assert parked(site) == 0
