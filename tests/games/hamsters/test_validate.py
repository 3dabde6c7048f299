"""The built-in arena, and the refusal of arenas and states that make no sense."""

from collections import Counter

import pytest

from tabletop_referee.engine.grids import Hex
from tabletop_referee.games.hamsters.game import GAME
from tabletop_referee.testing.merging import merged
from tests.playing import as_data, new_state, playout

RINK = as_data(GAME.boards.components("rink"))
ICE = {"symbol": ".", "terrain": "ice"}


def starts(*cells):
    return [{"at": cell, "facing": "east"} for cell in cells]


def test_the_rink_is_a_hexagon_that_is_the_same_from_every_side():
    board, middle = GAME.boards.board("rink"), Hex.named("G7")

    def turned(vector):
        return Hex(vector.q + vector.r, -vector.q)

    terrains = Counter(tile.terrain for tile in board.tiles.values())
    assert terrains == {"ice": 96, "pit": 7, "slope": 6, "wall": 6, "pusher": 6, "pad": 6}
    ways = board.slopes | board.pushers
    for place, tile in board.tiles.items():
        image = middle.plus(turned(place.minus(middle)))
        assert place.distance(middle) <= 6
        assert board.tiles[image].terrain == tile.terrain
        assert place not in ways or ways[image] == turned(ways[place])


@pytest.mark.parametrize(
    ("change", "pointer", "says"),
    [
        ({"rows": ["..?"]}, "/components/rows/0", '"?" at C1'),
        ({"rows": ["." * 61]}, "/components/rows/0", "not 61"),
        ({"rows": []}, "/components/starts/0/0/at", "K4 is outside"),
        ({"legend": [ICE, ICE]}, "/components/legend/1/symbol", "twice"),
        ({"legend": [ICE | {"symbol": "-"}]}, "/components/legend/0/symbol", "no hex"),
        ({"legend": [ICE | {"direction": "east"}]}, "/components/legend/0/direction", "cannot have"),
        ({"legend": [ICE | {"terrain": "pusher"}]}, "/components/legend/0/direction", "needs"),
        ({"starts": []}, "/components/starts", "needs starts"),
        ({"starts": [starts("K4")]}, "/components/starts/0", "not 1"),
        ({"starts": [starts("K4", "K4")]}, "/components/starts/0/1/at", "twice"),
        ({"starts": [starts("K4", "G7")]}, "/components/starts/0/1/at", "G7 is a pit"),
        ({"starts": [starts("K4", "G3")]}, "/components/starts/0/1/at", "G3 is a wall"),
        ({"starts": [starts("K4", "B4")] * 2}, "/components/starts/1", "2 starts appears twice"),
        ({"starts": [starts("K4", "B4", "G1")]}, "/players", "starts for 3 players, not 2"),
        ({"tokens": ["mine"]}, "/components/tokens", "6 pads, 1 token"),
    ],
)
def test_a_senseless_arena_is_refused_with_its_place_and_cause(client, change, pointer, says):
    problem = client.post("/v1/games/hamsters/new", json={"components": RINK | change}).json
    assert (problem["code"], problem["pointer"]) == ("impossible-state", pointer)
    assert says in problem["detail"]


def red(**fields):
    return {"hamsters": [{"player": "red", **fields}]}


def program(player, **fields):
    return {"type": "program", "player": player, **fields}


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        (red(at="ZZ999"), "/hamsters/0/at"),
        (red(at="G7"), "/hamsters/0/at"),
        (red(status="fallen"), "/hamsters/0/at"),
        (red(status="fallen", at="G7"), "/hamsters/0/status"),
        (red(hp=0), "/hamsters/0/status"),
        (red(points=1), "/hamsters"),
        (red(died_in=1), "/hamsters/0/died_in"),
        (red(hurt_by=["blue"]), "/hamsters/0/hurt_by"),
        (red(hurt_by=["pink"]) | {"phase": "face"}, "/hamsters/0/hurt_by/0"),
        (red(powerups=["cleats"]), "/hamsters/0/powerups"),
        (red(status="dead"), "/phase"),
        ({"phase": "fire"}, "/phase"),
        ({"phase": "over"}, "/phase"),
        ({"phase": "over", "hamsters": [{"player": each, "status": "dead"} for each in ("red", "blue")]}, "/hamsters"),
        ({"turn": 61}, "/turn"),
        ({"options": {"powerups": False}}, "/tokens"),
        ({"tokens": [{"at": "G5", "powerup": "mine"}]}, "/tokens/0/at"),
        ({"mines": [{"at": "G7", "owner": "red"}]}, "/mines/0/at"),
        ({"mines": [{"at": "G5", "owner": "pink"}]}, "/mines/0/owner"),
        ({"bursts": [{"at": "K4", "direction": "east", "owner": "red"}]}, "/bursts/0/at"),
        ({"bursts": [{"at": "G3", "direction": "east", "owner": "red"}]}, "/bursts/0/at"),
        ({"answers": [program("red"), program("blue")]}, "/phase"),
        ({"answers": [program("red"), program("red")]}, "/answers/1/player"),
        ({"answers": [program("pink")]}, "/answers/0/player"),
        ({"answers": [program("red", brakes=True)]}, "/answers/0"),
        ({"answers": [{"type": "face", "player": "red"}]}, "/answers/0"),
    ],
)
def test_a_senseless_state_is_refused_with_its_place(client, change, pointer):
    state = merged(new_state(GAME.id), change)
    problem = client.post("/v1/games/hamsters/view", json={"state": state}).json
    assert (problem["code"], problem["pointer"]) == ("impossible-state", f"/state{pointer}")


def test_the_largest_arena_plays_to_its_end():
    arena = {"rows": ["." * 60] * 60, "legend": [ICE], "starts": [starts("A1", "BH60")], "tokens": []}
    *_, last = playout(GAME, {"components": arena, "options": {"turn_limit": 3}}, skill=1)
    assert (last.position.state.turn, last.position.winners) == (3, [])
