"""The built-in missions, custom components, and the refusal of those and of states that make no sense."""

from itertools import islice
from random import Random

import msgspec
import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.refusals import Impossible
from tabletop_referee.engine.secrecy import view_for
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_referee.results import result_of
from tabletop_referee.testing.merging import merged
from tabletop_schemas.bridge import load
from tests.games.xenohunters.disguise import disguise
from tests.games.xenohunters.scenes import DEAD, hidden, order, position_of, scene, visible
from tests.playing import as_data, playout

FIRST = as_data(GAME.boards.components("001"))
TINY = ["1 2 # m e v", "3 4 A h s R"]
SIX = list(referee.DEFAULT_PLAYERS[:6])


def post(client, route, **body):
    return client.post(f"/v1/games/xenohunters/{route}", json=body).json


def mapped(*rows):
    return {"rows": list(rows), "rooms": []}


@pytest.mark.parametrize("name", GAME.boards.names)
def test_a_mission_fits_the_box(name):
    board = GAME.boards.board(name)
    assert board.mission == GAME.boards.names.index(name) % 4 + 1
    assert len(board.layout.rooms) <= 8
    assert board.deck_sizes == dict.fromkeys(("military", "engineering", "medical", "science"), 12)
    assert bool(board.layout.consoles) == (board.mission != 4)


def test_the_squares_that_the_rulebook_names_are_where_it_says():
    first, third, fourth = (GAME.boards.board(name) for name in ("001", "003", "004"))
    assert (first.layout.symbols["B15"], "C7" in first.layout.floor) == ("A", True)
    assert (third.layout.reactors, third.starts["armature"]) == (["B15", "B16"], "J14")
    assert fourth.layout.reactors == ["C12", "C13", "H14", "H15"]
    assert "C" in fourth.layout.symbols.values()


@pytest.mark.parametrize(
    ("change", "pointer", "says"),
    [
        (mapped("1 2 # m ? v", TINY[1]), "/rows/0", '"?" at A5'),
        (mapped("." * 65), "/rows/0", "at most 64"),
        (mapped("1 1 # m e v", TINY[1]), "/rows", "marked 1, not 2"),
        (mapped("1 2 # m e .", TINY[1]), "/rows", "marked v"),
        (mapped("1 2 + m e v", TINY[1]), "/rows/0", "touches another door"),
        (mapped("1 2 # m e v +", TINY[1]), "/rows/0", "touches 1 room"),
        (mapped(*TINY, "# . # .", "# . + ."), "/rows/3", "must be an airlock"),
        (mapped("1 2 # m e v W", TINY[1]), "/rows/0", "belongs on the Starship"),
        (mapped(*TINY, "v"), "/rows/2", "belongs on the Station"),
        (mapped("1 2 # m e v # .", TINY[1]), "/rows/0", "walk from the Starship to A8"),
        (mapped("1 2 # m e v # R", "3 4 A h s"), "/rows", "walk up to a Reactor"),
        ({"rooms": [{"id": "ducts", "at": "A1"}]}, "/rooms/0/id", "kept for"),
        ({"rooms": [{"id": "hall", "at": "B5"}]}, "/rooms/7/at", "not in a room"),
        ({"rooms": [{"id": "hall", "at": "A2"}]}, "/rooms/7/at", "already named armoury"),
        ({"starts": [{"id": "warlord", "at": "J2"}]}, "/starts/0/at", "J2"),
        ({"starts": [{"id": "dutch", "at": "A1"}]}, "/starts/0/id", "no hunter dutch"),
        ({"hunters": [{"id": "warlord", "colour": "blue"}]}, "/hunters/1/colour", "twice"),
        ({"cards": [{"id": "railgun", "amount": None}]}, "/cards/2/amount", "needs an amount"),
        ({"cards": [{"id": "bomb", "range": 2}]}, "/cards/5/range", "takes no range"),
        ({"cards": [{"id": "bomb", "copies": 480}]}, "/cards", "not 525"),
        ({"medals": {"exactly": [{"id": "gold"}]}}, "/medals/0/id", "must be bronze"),
        ({"medals": [{"id": "gold", "escapee": "dutch"}]}, "/medals/2/escapee", "no hunter dutch"),
    ],
)
def test_components_that_make_no_sense_are_refused_with_place_and_reason(client, change, pointer, says):
    problem = post(client, "new", components=merged(FIRST, change))
    assert problem["code"] == "impossible-state"
    assert problem["pointer"].split("/")[2] == pointer.split("/")[1]
    assert "rooms" in pointer or problem["pointer"] == f"/components{pointer}"
    assert says in problem["detail"]


def test_a_table_can_bring_its_own_map_stats_and_cards(client):
    flamer = {"id": "flamer", "deck": "military", "copies": 1, "noise": "loud", "effect": "weapon", "amount": 9}
    components = FIRST | mapped(*TINY) | {"cards": [flamer], "alien": {"aim": 2, "health": 9, "speed": 1}}
    state = post(client, "new", components=components, setup={"eggs": ["A4"]})["state"]
    actions = [
        order("warlord", "sprint", to="B5"),
        {"player": "blue", "type": "done"},
        order("alien", "vent", to="A6"),
        {"player": "red", "type": "done"},
        order("warlord", "use", card="flamer", at="A6"),
    ]
    result = post(client, "batch", state=state, actions=actions, rolls=[2])
    assert (result["events"][-1]["character"], result["events"][-1]["cause"]) == ("alien", "flamer")


@pytest.mark.parametrize(
    ("given", "pointer", "says"),
    [
        ({"warlord": visible("A5")}, "/characters/0/at", "not walkable"),
        ({"warlord": visible("A1"), "destroyed": ["armoury"]}, "/characters/0/at", "not walkable"),
        ({"warlord": {"status": "dead"}}, "/characters/0/at", "has no place"),
        ({"warlord": visible("A18")}, "/characters/1/at", "already holds"),
        ({"warlord": {"damage": 8}}, "/characters/0/damage", "8 health"),
        ({"warlord": {"actions": 3}}, "/characters/0/actions", "2 actions"),
        ({"armature": {"hand": ["medkit"] * 4 + ["bomb"]}}, "/characters/1/hand", "carry 4"),
        ({"warlord": {"hand": ["bomb"] * 4}}, "/characters/0/hand", "has 3"),
        ({"warlord": {"hand": ["bomb"]}, "under": ["bomb"] * 3}, "/under", "has 3"),
        ({"alien": {"hand": ["bomb"]}}, "/characters/4/hand", "equipment"),
        ({"purple_1": hidden("A1")}, "/characters/5/status", "cannot hide"),
        ({"warlord": {"player": "red"}}, "/characters", "both sides"),
        (
            {"characters": [{"id": "red-1", "player": "red", "status": "unhatched", "damage": 0, "actions": 0}]},
            "/characters/8/id",
            "red hunter lives",
        ),
        ({"eggs": ["B15"]}, "/eggs/0", "B15"),
        ({"bombs": ["A5"]}, "/bombs/0", "A5"),
        ({"seals": [{"id": "A1", "damage": 0}]}, "/seals/0/id", "A1"),
        ({"destroyed": ["attic"]}, "/destroyed/0", "attic"),
        ({"burning": ["dock"]}, "/burning/0", "dock"),
        ({"done": ["blue", "green"]}, "/done", "must have ended"),
        ({"phase": "eggs"}, "/phase", "ends at 1 egg"),
        (dict.fromkeys(("warlord", "armature", "ironclad", "caduceus"), DEAD), "/outcome", "Every hunter"),
        ({"pending": [{"type": "side", "player": "blue"}]}, "/pending/0", "all dead"),
        (
            {"phase": "xenos", "pending": [{"type": "sense", "player": "blue", "character": "warlord"}]},
            "/pending/0",
            "not a hidden hunter",
        ),
        ({"campaign": {"dead": ["warlord"]}}, "/characters", "died earlier"),
    ],
)
def test_a_state_that_makes_no_sense_is_refused_with_place_and_reason(given, pointer, says):
    with pytest.raises(Impossible) as fault:
        position_of(scene(**given))
    assert fault.value.pointer == f"/state{pointer}"
    assert says in fault.value.reason


@pytest.mark.parametrize("board", GAME.boards.names[:4])
def test_every_reply_in_a_game_of_six_stays_under_8_kb(board):
    for step in islice(playout(GAME, {"board": board, "players": SIX}, seed=board, steps=150, skill=0.9), 1, None):
        for seat in (None, step.action.player):
            assert len(msgspec.json.encode(result_of(GAME, step, seat=seat))) < 8000


def test_a_disguise_changes_places_hands_and_decks_and_no_view_of_its_seat():
    changed, rng = set(), Random(0)
    body = {"board": "002", "players": SIX[:5], "options": {"team_vision": "off"}}
    for step in playout(GAME, body, seed="disguise", steps=60, skill=0.7):
        state, seat = as_data(step.position.state), rng.choice(SIX[:5])
        twin = disguise(state, seat, rng)
        other = referee.load_position(GAME, load(GAME.models.state, twin))
        assert view_for(GAME, other, seat) == view_for(GAME, step.position, seat)
        changed |= {"under"} if state.get("under", []) != twin["under"] else set()
        for real, false in zip(state["characters"], twin["characters"], strict=True):
            changed |= {field for field in real if real[field] != false[field]}
    assert changed == {"at", "hand", "under"}
