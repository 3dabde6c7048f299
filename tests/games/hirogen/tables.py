"""Tables that the holodeck race's tests start from."""

from tabletop_referee.engine import referee
from tabletop_referee.games.hirogen.game import GAME
from tabletop_schemas.bridge import load
from tests.playing import new_state

OTHER_READINGS = {
    "pieces_per_player": 3,
    "effects_scope": "all-quadrants",
    "free_move_range": "one-step",
    "empty_supply_removal": "any-quadrant",
    "wall_corners": "either-route",
}

# So few squares, and so much yellow, that random play soon meets teleports, empty supplies and closed ways.
CRAMPED = {
    "rows": ["W W W -", ". . . .", ". . . .", "- . . W", ". . G ."],
    "supply": [
        {"id": kind, "count": count, "extra": 1}
        for kind, count in {
            "red": 4,
            "hirogen": 5,
            "black": 1,
            "blue": 2,
            "yellow": 20,
            "brown": 2,
            "vertical-wall": 4,
            "horizontal-wall": 4,
        }.items()
    ],
}


def opening(players, squares=None, objects=(), **fields):
    """A new game with every red block on G7 and every Hirogen on A7. `squares` moves pieces, by their ids."""
    state = new_state(GAME.id, players=list(referee.DEFAULT_PLAYERS[:players])) | fields
    for obstacle in state["objects"]:
        obstacle["at"] = "G7" if obstacle["kind"] == "red" else "A7"
    for piece in state["pieces"]:
        piece["at"] = (squares or {}).get(piece["id"], piece["at"])
    for number, (kind, quadrant, at) in enumerate(objects, 11):
        state["objects"].append({"id": f"{kind}-{number}", "kind": kind, "quadrant": quadrant, "at": at})
    return referee.load_position(GAME, load(GAME.models.state, state))
