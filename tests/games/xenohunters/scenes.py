"""Scenes on Distress Call. red plays the Xenos; blue has Warlord and Ironclad, and green Armature and Caduceus."""

from tabletop_referee.engine import referee
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_referee.testing.merging import merged
from tabletop_schemas.bridge import load
from tests.playing import new_state

NEW = {"players": ["red", "blue", "green"], "setup": {"eggs": ["DUCTS"]}}
SEATS = {"warlord": "blue", "ironclad": "blue", "armature": "green", "caduceus": "green"}


def scene(options=None, new=None, **given):
    """A state with empty hands. A keyword that names a character gives its fields, with `purple_1` for `purple-1`."""
    state = new_state(GAME.id, **NEW | (new or {}), options=options)
    names = [character["id"] for character in state["characters"]]
    characters = [{"id": name, "hand": []} | given.pop(name.replace("-", "_"), {}) for name in names]
    return merged(merged(state, {"characters": characters}), given)


def hidden(at, *hand, **fields):
    return {"status": "hidden", "at": at, "hand": list(hand)} | fields


def visible(at, *hand, **fields):
    return hidden(at, *hand, **fields) | {"status": "visible"}


DEAD = {"status": "dead", "at": None}


def order(character, action_type, **fields):
    return {"player": SEATS.get(character, "red"), "type": action_type, "character": character} | fields


def position_of(state):
    return referee.load_position(GAME, load(GAME.models.state, state))
