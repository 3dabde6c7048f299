"""What a game gets for the things that it leaves out."""

from collections.abc import Sequence
from functools import cache
from typing import Any, cast

import msgspec
from msgspec import inspect

from tabletop_referee.engine.catalogue import Catalogue, supplied
from tabletop_referee.engine.hidden import secrets_of
from tabletop_referee.engine.table import CoreRules, Table
from tabletop_schemas.game import BaseOptions, BaseState, Event


def tally(position: Table, events: Sequence[Event]) -> dict[str, int]:
    return {}


def options_of(state: type[BaseState]) -> type[BaseOptions]:
    """The class of a state's `options` field."""
    options: type[BaseOptions] = next(each.type for each in msgspec.structs.fields(state) if each.name == "options")
    return options


def core_rules(
    game_id: str, own: type[Catalogue], players: range, state: type[BaseState], *, resignation_ends: bool
) -> tuple[type[Catalogue], CoreRules]:
    """A game's catalogue with the engine's rules added. A game rewords one by declaring a rule of the same id."""
    count = f"{players[0]} to {players[-1]}" if len(players) > 1 else players[0]
    texts = {
        "setup.players": f"The game is for {count} players.",
        "turn.order": "A player may act only in their own turn, or when asked for a decision, which comes first.",
        "end.over": "The last player left in the game wins. Once the game is over, nobody acts.",
        "end.resign": "A player may resign at any time, and then leaves the game and cannot win it.",
    }
    if resignation_ends:
        texts["end.resign"] = "A player may resign at any time. That ends the game, and they come last."
    if "round_limit" in options_of(state).__struct_fields__:
        texts["end.round-limit"] = (
            "The game is drawn if nobody has won by the end of round `round_limit`. 0 is no limit."
        )
    ids = {f"{game_id}.{name}": text for name, text in texts.items()}
    members = {rule.name: rule.declaration for rule in own}
    members |= {rule_id: supplied(rule_id, text) for rule_id, text in ids.items() if rule_id not in list(own)}
    catalogue = cast(Any, Catalogue)(own.__name__, members, module=own.__module__)
    seats, turn, end, resign, *limit = map(catalogue, ids)
    return catalogue, CoreRules(seats, turn, end, resign, round_limit=limit[0] if limit else None)


def empty_state(model: type[BaseState], **public: Any) -> BaseState:
    """A state for `set_up` to fill in. A field with no default is empty, and `turn` names the first player."""
    fields = {field.name: empty_value(field.type) for field in struct_type(model).fields if field.required}
    if fields.get("turn") == "" and public["players"]:
        fields["turn"] = public["players"][0]
    return model(**fields | _empty_for_each(model, public["players"]) | public)


def stored_state(model: type[BaseState], json: bytes | msgspec.Raw) -> BaseState:
    """A state that the service stored. A field that its game has gained since then starts empty."""
    try:
        return msgspec.json.decode(json, type=model)
    except msgspec.ValidationError:
        stored = msgspec.json.decode(json)
        filled = _filled(struct_type(model), _empty_for_each(model, stored.get("players", [])) | stored)
        return msgspec.json.decode(msgspec.json.encode(filled), type=model)


def _empty_for_each(model: type[BaseState], players: Sequence[str]) -> dict[str, Any]:
    private = {name: secret.type for name, secret in secrets_of(model).items() if secret.is_private}
    return {name: {player: empty_value(kind) for player in players} for name, kind in private.items()}


def _filled(kind: inspect.Type, data: Any) -> Any:
    match kind, data:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, inspect.NoneType())), _:
            return _filled(inner, data)
        case inspect.StructType(fields=fields), dict():
            missing = {field.encode_name: empty_value(field.type) for field in fields if field.required}
            kinds = {field.encode_name: field.type for field in fields}
            return missing | {name: _filled(kinds.get(name, inspect.AnyType()), part) for name, part in data.items()}
        case inspect.ListType(item_type=item), list():
            return [_filled(item, part) for part in data]
        case inspect.DictType(value_type=item), dict():
            return {key: _filled(item, part) for key, part in data.items()}
    return data


@cache
def struct_type(model: type[BaseState]) -> inspect.StructType:
    info = inspect.type_info(model)
    assert isinstance(info, inspect.StructType)
    return info


def empty_value(kind: inspect.Type) -> Any:
    """What a field of this type holds until it is filled in."""
    match kind:
        case inspect.Metadata(type=inner):
            return empty_value(inner)
        case inspect.IntType(ge=least) | inspect.FloatType(ge=least):
            return max(least or 0, 0)
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.EnumType(cls=members):
            return next(iter(members))
    plain = {inspect.BoolType: bool, inspect.StrType: str, inspect.ListType: list, inspect.DictType: dict}
    return plain[type(kind)]() if type(kind) in plain else None
