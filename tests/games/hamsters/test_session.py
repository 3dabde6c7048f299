"""Four seats program at the same moment in a session."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from threading import Barrier

import pytest

from tests.sessions.tables import Table, ok, refusal

PLAYERS = ["red", "blue", "green", "yellow"]
GENTLE = {"red": (1, "west"), "blue": (0, None), "green": (1, "east"), "yellow": (2, "north-east")}
WILD = {"red": (3, "south-west"), "blue": (2, "south-east"), "green": (0, None), "yellow": (0, None)}


def program(player, choices):
    size, direction = choices[player]
    return {"type": "program", "player": player} | ({"size": size, "direction": direction} if size else {})


def masked(data):
    """What differs between any two sessions is cut down to its length."""
    if isinstance(data, list):
        return [masked(item) for item in data]
    if isinstance(data, dict):
        return {
            name: len(value)
            if name in ("id", "hash", "public_key", "time", "moved_at", "expires_at", "mac")
            else masked(value)
            for name, value in data.items()
        }
    return data


def test_four_programs_posted_at_once_all_get_in(session_client):
    table = Table(session_client, "hamsters", players=PLAYERS)
    together = Barrier(4)

    def seat(player):
        own = copy(table)
        own.client = session_client.application.test_client()
        together.wait(timeout=30)
        return ok(own.answer(0, program(player, GENTLE)))

    with ThreadPoolExecutor(4) as pool:
        results = dict(zip(PLAYERS, pool.map(seat, PLAYERS), strict=True))

    assert sorted(result["session"]["step"] for result in results.values()) == [1, 2, 3, 4]
    for player, seen in results.items():
        if seen["session"]["step"] < 4:
            assert seen["view"]["answers"] == [program(player, GENTLE)]
            assert {event["type"] for event in seen["events"]} == {"answered"}
    for player in PLAYERS:
        revealed = [event for event in table.log(player)[-1]["events"] if event["type"] == "revealed"]
        assert {event["player"]: (event["size"], event.get("direction")) for event in revealed} == GENTLE
    assert table.verify()["valid"]


@pytest.mark.parametrize("place", range(4), ids=("first", "second", "third", "last"))
def test_nothing_that_a_seat_can_fetch_before_the_reveal_depends_on_the_others_programs(session_client, place):
    order = ["blue", "green", "yellow"]
    order.insert(place, "red")

    def seen_by_red(others):
        table = Table(session_client, "hamsters", seed="twins", players=PLAYERS)
        first, seen = table.held("red"), []
        for player in order[:3]:
            if player == "red":
                seen.append(ok(table.answer(0, program("red", GENTLE))))
            else:
                table.act(program(player, others))
            seen += [table.current("red"), table.log("red")]
            seen += [table.ask(route, "red", player="red") for route in ("view", "actions")]
            seen.append(table.post("check", "red", **first, action=program("red", WILD)).json)
            seen.append(table.post("suggest", "red", **table.held("red"), player="red", seed="same").json)
            # A repeat of an accepted action is answered as before, which must not confirm a guess at another's.
            guess = table.post("adjudicate", "red", **first, action=program("blue", GENTLE))
            assert refusal(guess) == (403, "forbidden")
            assert refusal(table.get("/export", "red")) == (409, "session-open")
        return masked(seen), table

    (gentle, one), (wild, other) = seen_by_red(GENTLE), seen_by_red(WILD)
    assert gentle == wild
    assert masked(one.log()) != masked(other.log()), "The host's logs show that the programs did differ."
    for table in (one, other):
        ok(table.propose(program(order[3], GENTLE)))
    assert masked(one.log("red")) != masked(other.log("red")), "The reveal reaches red."
