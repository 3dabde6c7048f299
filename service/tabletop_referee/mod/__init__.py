"""A Tabletop Simulator save for any game: the Lua files of this folder, their settings, and a table to sit at."""

import json
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from msgspec import inspect

from tabletop_referee.engine.game import Game

CLIENT = ("text", "calls", "client", "sessions")
"""Joined, these are examples/tabletop_simulator/referee.lua."""
MOD = ("board", "pieces", "drops", "panels", "screen", "dice", "reading", "listings", "undo", "choices", "main")

SEATS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "White", "Pink", "Brown", "Teal")
"""Tabletop Simulator's seats, in the order in which the mod fills them."""


def joined(names: Sequence[str]) -> str:
    return "".join((files(__name__) / f"{name}.lua").read_text(encoding="utf-8") for name in names)


def script_for(game: Game, settings: Mapping[str, Any]) -> str:
    """The Global script. `settings` has `url`, `players` and `new`, and may have `image_url` and `fair`."""
    about = {
        "game": game.id,
        "name": game.name,
        "has_secrets": game.has_secrets,
        "seats": SEATS[: max(settings["players"])],
        "moves": list(_moves(game)),
        "plain_action": next((rule.type for rule in game.actions if not _needed(rule.model)), None),
    }
    given = {name: value for name, value in (about | dict(settings)).items() if value is not None}
    # An equals sign can only be inside a text. Escaped, it cannot end Lua's long string.
    text = json.dumps(given).replace("=", "\\u003d")
    return f"{joined(CLIENT)}\nMOD = Referee.decode([==[{text}]==])\n{joined(MOD)}"


def save_for(game: Game, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A `SaveState`, as "Save File Format" in the game's knowledge base has it. The script makes all else."""
    seats = SEATS[: max(settings["players"])]
    return {
        "SaveName": f"{game.name} (Tabletop Referee)",
        "GameMode": game.name,
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_RPG",
        "Sky": "Sky_Forest",
        "Note": "",
        "Rules": "",
        "XmlUI": "",
        "LuaScript": script_for(game, settings),
        "LuaScriptState": "",
        "ObjectStates": [_hand_zone(seat, len(seats)) for seat in range(len(seats))],
    }


def _hand_zone(seat: int, seats: int) -> dict[str, Any]:
    """A colour can be sat at only if it has one. Seats alternate between the near side and the far one."""
    is_near, across = seat % 2 == 0, (seats + 1) // 2
    place = {"posX": (seat // 2 - (across - 1) / 2) * 11, "posY": 4, "posZ": -23 if is_near else 23}
    turn = {"rotX": 0, "rotY": 0 if is_near else 180, "rotZ": 0}
    return {
        "Name": "HandTrigger",
        "GUID": f"5ea7{seat:02x}",
        "Transform": place | turn | {"scaleX": 10, "scaleY": 6, "scaleZ": 4},
        "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
        "FogColor": SEATS[seat],
        "Locked": True,
    }


def _own_fields(model: type) -> list[inspect.Field]:
    described = inspect.type_info(model)
    assert isinstance(described, inspect.StructType)
    return [field for field in described.fields if field.name != "player"]


def _needed(model: type) -> set[str]:
    return {field.name for field in _own_fields(model) if field.required}


def _is_number(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _is_number(kind.type)
    return (
        any(map(_is_number, kind.types)) if isinstance(kind, inspect.UnionType) else isinstance(kind, inspect.IntType)
    )


def _moves(game: Game) -> Iterator[dict[str, Any]]:
    """The actions that need only a piece and `to`. With one, the mod can ask why a piece with no move may not move."""
    for rule in game.actions:
        fields = {field.name: field.type for field in _own_fields(rule.model)}
        piece = next(iter(fields), "to")
        if "to" in fields and piece != "to" and _needed(rule.model) <= {piece, "to"}:
            yield {
                "type": rule.type,
                "piece_field": piece,
                "piece_is_number": _is_number(fields[piece]),
                "cell_field": "to",
                "cell_is_number": _is_number(fields["to"]),
            }
