"""Examples and links for the OpenAPI document. The examples come from real play, so they work."""

from functools import cache
from typing import Any, get_origin

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.requests import NewRequest

_SEED = "example"
_FROM_A_RESULT = {
    "state": "$response.body#/state",
    "action": "$response.body#/actions/0",
    "actions": ["$response.body#/actions/0"],
    "player": "$response.body#/to_act/0",
    "include": ["actions"],
}


def example_for(game: Game, body: Any) -> dict[str, Any] | None:
    opening = _opening(game)
    if get_origin(body) is NewRequest:
        return {"players": opening["state"]["players"], "seed": _SEED, "include": ["actions"]}
    return _filled(body, opening)


def linked_body(body: Any) -> dict[str, Any] | None:
    """How to fill this body from a result that has `actions`."""
    return _filled(body, _FROM_A_RESULT)


def may_be_empty(body: Any) -> bool:
    """Whether `{}` fits, which is what the service takes a missing body for."""
    try:
        load(body, {})
    except Invalid:
        return False
    return True


@cache
def _opening(game: Game) -> dict[str, Any]:
    position = referee.start(game, NewRequest(), Seeded(_SEED)).position
    player = position.to_act[0]
    action = next(iter(LegalActions(game, position, player)))
    parts = {"state": position.state, "action": action, "actions": [action], "player": player, "include": ["actions"]}
    opening: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(parts))
    return opening


def _filled(body: Any, parts: dict[str, Any]) -> dict[str, Any] | None:
    fields = msgspec.structs.fields(body)
    filled = {field.name: parts[field.name] for field in fields if field.name in parts}
    is_whole = "state" in filled and all(field.name in filled for field in fields if field.required)
    return filled if is_whole else None
