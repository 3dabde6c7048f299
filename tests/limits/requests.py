"""Requests that are past a limit, and the heaviest that we could build within the limits."""

import json
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from tabletop_referee.testing.merging import merged
from tests.boards import holodeck, jungle, rink, station, track
from tests.playing import new_state

MIB = 2**20
EXPORT = {"version": 1, "id": "a", "commitment": "0" * 64, "seed": "a", "client_seed": ""}
EXPORT |= {"seed_chosen": False, "allow_restore": False}


class Request(NamedTuple):
    path: str
    body: bytes


def to(game, route, body):
    return Request(f"/v1/games/{game}/{route}", body if isinstance(body, bytes) else json.dumps(body).encode())


def past_a_limit():
    """Each request, with the code that must refuse it and words that must say why."""
    state, draw = new_state("candyland"), {"player": "red", "type": "draw"}
    flood = b"[" + b"{}," * (10 * MIB) + b"{}]"
    endless = json.dumps(EXPORT | {"entries": [{}] * 900_000}).encode()
    runner = jungle(10, 10)
    runner["sheets"][0]["move"] = 10**9
    deck = track(9) | {"deck": [{"terrain": "red", "copies": 10**9}]}
    decks = track(9) | {"deck": [{"terrain": "red", "count": count, "copies": 1000} for count in (1, 2)]}
    drops = jungle(10, 10)
    drops["rows"][5] = "m" * 7 + "JJJ"
    return [
        (to("chopper", "new", b" " * (MIB + 1)), "too-large", "1048576 bytes"),
        (to("chopper", "new", b"[" * MIB), "malformed-json", "32 deep"),
        (to("chopper", "new", {"players": ["x" * 41, "y"]}), "invalid-request", "the most is 40"),
        (to("chopper", "new", {"players": ["x"] * 100_000}), "invalid-request", "the most is 16"),
        (to("chopper", "new", {f"k{n}": 0 for n in range(70_000)}), "invalid-request", "Unknown field"),
        (to("chopper", "new", {"components": runner}), "invalid-request", "from 1 to 12"),
        (to("chopper", "new", {"components": jungle(100, 51)}), "impossible-state", "5000"),
        (to("chopper", "new", {"components": drops}), "impossible-state", "at most 6 drops"),
        (to("candyland", "new", {"components": deck}), "invalid-request", "from 1 to 1000"),
        (to("candyland", "new", {"components": decks}), "impossible-state", "1000"),
        (to("candyland", "new", {"components": track(2001)}), "invalid-request", "the most is 2000"),
        (to("hamsters", "new", {"components": rink(61, 60)}), "impossible-state", "60"),
        (to("hirogen", "new", {"components": holodeck(27, 26)}), "impossible-state", "26"),
        (to("xenohunters", "new", {"components": station(65, 64)}), "impossible-state", "64"),
        (to("candyland", "batch", {"state": state, "actions": [draw] * 1001}), "invalid-request", "the most is 1000"),
        (Request("/v1/verify", b" " * (32 * MIB + 1)), "too-large", "33554432 bytes"),
        (Request("/v1/verify", flood), "too-large", "2000000 values"),
        (Request("/v1/verify", b'{"x":[' + b'{"a":[]},' * 660_000 + b"0]}"), "invalid-request", "Unknown field"),
        (
            Request("/v1/verify", endless),
            "invalid-request",
            "the most is",
        ),
        (Request("/v1/verify", b"%7B" * (10 * MIB)), "too-large", "2000000 values"),
    ]


def heaviest():
    """By name. Each gets its answer, or `too-complex`."""
    requests = {}
    for name, (state, player, action) in _crowded_states().items():
        game, ask = state["game"], {"state": state, "player": player}
        requests |= {
            f"{name}: adjudicate": to(game, "adjudicate", {"state": state, "action": action, "include": ["actions"]}),
            f"{name}: odds": to(game, "odds", {"state": state, "action": action}),
            f"{name}: the last page of actions": to(game, "actions", ask | {"after": 1_000_000}),
            f"{name}: suggest": to(game, "suggest", ask),
            f"{name}: search": to(game, "suggest", ask | {"bot": "search"}),
            f"{name}: render": to(game, "render", ask),
        }
    paces = [("warlord", "AF24"), ("warlord", "AF32"), ("caduceus", "AH48"), ("caduceus", "AH40")]
    sneaks = [{"player": "blue", "type": "sneak", "character": name, "to": square} for name, square in paces]
    a_round = [*sneaks, {"player": "blue", "type": "done"}, {"player": "red", "type": "done"}]
    requests["1,000 path searches in a batch"] = to(
        "xenohunters", "batch", {"state": _open_station(), "actions": (a_round * 200)[:1000]}
    )
    requests["four full hands of weapons: suggest"] = to(
        "xenohunters", "suggest", {"state": _armoury(), "player": "blue"}
    )
    roll = {"kind": "", "result": "", "rule": "", "purpose": ""}
    entry = {"step": 0, "kind": "new", "by": "host", "events": [], "rules_version": 1, "time": "", "hash": "0" * 64}
    export = EXPORT | {"entries": [entry | {"rolls": [roll] * 47_500}] * 8}
    requests["an export of 380,000 rolls"] = Request("/v1/verify", json.dumps(export).encode())
    export = EXPORT | {"entries": [entry | {"rolls": [], "events": [{"a": []}] * 95_000}] * 6}
    requests["an export of 570,000 events"] = Request("/v1/verify", json.dumps(export).encode())
    return requests


def _crowded_states():
    station, soldier = _open_station(), _jungle_with_drops()
    sensed = {"type": "sense", "player": "blue", "character": "warlord"}
    hidden = {"phase": "xenos", "pending": [sensed], "characters": [{"id": "warlord", "status": "hidden"}]}
    claymores = {"turn": "predator", "claymores": ["BB25", "BB26", "BB27", "AZ25", "AZ27", "BC25"], "claymores_left": 0}
    long_track = track(2000, [f"tint-{number}" for number in range(2000)], 1)
    long_track["deck"] = [{"terrain": f"tint-{number}", "copies": 5} for number in range(200)]
    red, blue = {"player": "red"}, {"player": "blue"}
    sneak = blue | {"type": "sneak", "character": "warlord", "to": "AF24"}
    return {
        "the longest track": (new_state("candyland", components=long_track), "red", red | {"type": "draw"}),
        "a Soldier among six drops": (soldier, "blue", blue | {"type": "move", "to": "AW20"}),
        "the Predator among six claymores": (merged(soldier, claymores), "red", red | {"type": "move", "to": "BE26"}),
        "the largest rink": (new_state("hamsters", components=rink(60, 60)), "red", red | {"type": "program"}),
        "560 objects on the holodeck": (_full_holodeck(), "a", {"player": "a", "type": "pass"}),
        "full hands on an open station": (station, "blue", sneak),
        "a Suppressor of any range": (merged(station, hidden), "blue", blue | {"type": "answer"}),
    }


def _jungle_with_drops():
    board = jungle(100, 50)
    rows = ["J" * 100] * 50
    for row, symbols in ((0, "E"), (24, "J" * 47 + "mmm"), (25, "J" * 48 + "1234PJW"), (26, "J" * 47 + "mmm")):
        rows[row] = symbols.ljust(100, "J")
    for sheet in board["sheets"]:
        sheet |= {"move": 12, "wound_limit": 5, "tough": True}
    board["sheets"][3]["claymores"]["count"] = 6
    state = new_state("chopper", components=board | {"rows": rows}, options={"death_at": "over-limit"})
    return merged(state, {"figures": [{"id": "dutch", "wounds": 5}]})


def _full_holodeck():
    board = holodeck(26, 26)
    for stock in board["supply"]:
        stock |= {"count": 60, "extra": 20}
    options = {"pieces_per_player": 6, "effects_scope": "all-quadrants"}
    spots = product(range(3, 26, 2), ascii_uppercase[::2], range(1, 9))
    names = product(("hirogen", "yellow", "blue", "red"), range(1, 141))
    objects = [
        {"id": f"{kind}-{number}", "kind": kind, "quadrant": quadrant, "at": f"{column}{row}"}
        for (kind, number), (row, column, quadrant) in zip(names, spots, strict=False)
    ]
    return new_state("hirogen", components=board, players=list("abcdefgh"), options=options) | {"objects": objects}


def _open_station():
    board = station(64, 64)
    board["rows"][1::2] = ["#####".ljust(64, "v")] * 32
    for hunter in board["hunters"]:
        hunter |= {"speed": 12, "carry": 12}
    board["cards"] = [card | {"copies": 20, "range": None} for card in board["cards"]]
    hand = [card["id"] for card in board["cards"] if card["effect"] not in ("armour", "seal", "torch")][:12]
    hand[-1] = "teleporter"
    cast = [{"id": name, "at": at, "hand": hand} for name, at in (("warlord", "AF32"), ("caduceus", "AH40"))]
    cast += [{"id": "armature", "at": "AF33", "hand": []}, {"id": "purple-1", "at": "B21"}]
    state = new_state("xenohunters", components=board, setup={"eggs": ["DUCTS"]}, options={"round_limit": 0})
    return merged(state, {"round": 2, "characters": cast})


def _armoury():
    """The bot weighs every weapon against every square."""
    board = station(64, 64)
    for hunter in board["hunters"]:
        hunter |= {"speed": 12, "carry": 12}
    gun = {"deck": "military", "copies": 4, "noise": "loud", "effect": "weapon", "amount": 2}
    hand = [f"gun-{number}" for number in range(12)]
    board["cards"] += [gun | {"id": name} for name in hand]
    corners = zip(board["hunters"], ("BL64", "BL7", "B64", "C7"), strict=True)
    cast = [{"id": hunter["id"], "at": at, "hand": hand} for hunter, at in corners]
    return merged(new_state("xenohunters", components=board, setup={"eggs": ["DUCTS"]}), {"characters": cast})
