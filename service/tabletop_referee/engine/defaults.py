"""What a game gets for the things that it leaves out."""

from collections.abc import Sequence
from functools import cache
from typing import Any, cast

import msgspec
from msgspec import inspect

from tabletop_referee.engine.catalogue import Catalogue, supplied
from tabletop_referee.engine.position import AnyPosition, CoreRules
from tabletop_schemas.game import Action, BaseOptions, BaseState, Event
from tabletop_schemas.table import Answered

_SECRET_BYTES = 4096


def secret_bytes(position: AnyPosition) -> int:
    return _SECRET_BYTES


def tally(position: AnyPosition, events: Sequence[Event]) -> dict[str, int]:
    return {}


def own_answers(position: AnyPosition, player: str | None):  # type: ignore[no-untyped-def]  # The view is a state.
    """The view of a game whose only secrets are the answers to a simultaneous decision."""
    return msgspec.structs.replace(position.state, answers=[each for each in position.answers if each.player == player])


def acknowledge(position: AnyPosition, answer: Action) -> None:
    """Tell the table that a player has answered, but not how."""
    text = f"{answer.player} has answered."
    position.tell(Answered(rule=position.core_rules.turn, text=text, player=answer.player))


def options_of(state: type[BaseState]) -> type[BaseOptions]:
    """The class of a state's `options` field."""
    options: type[BaseOptions] = next(each.type for each in msgspec.structs.fields(state) if each.name == "options")
    return options


def core_rules(
    game_id: str, own: type[Catalogue], players: range, state: type[BaseState]
) -> tuple[type[Catalogue], CoreRules]:
    """A game's catalogue with the engine's rules added. A game rewords one by declaring a rule of the same id."""
    count = f"{players[0]} to {players[-1]}" if len(players) > 1 else players[0]
    texts = {
        "setup.players": f"The game is for {count} players.",
        "turn.order": "A player may act only in their own turn, or when asked for a decision, which comes first.",
        "end.over": "The last player left in the game wins. Once the game is over, nobody acts.",
        "end.resign": "A player may resign at any time, and then leaves the game and cannot win it.",
    }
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
    fields = {name: _empty(kind) for name, kind in _required_fields(model).items()}
    if fields.get("turn") == "" and public["players"]:
        fields["turn"] = public["players"][0]
    return model(**fields | public)


@cache
def _required_fields(model: type[BaseState]) -> dict[str, inspect.Type]:
    info = inspect.type_info(model)
    assert isinstance(info, inspect.StructType)
    return {field.name: field.type for field in info.fields if field.required}


def _empty(kind: inspect.Type) -> Any:
    match kind:
        case inspect.Metadata(type=inner):
            return _empty(inner)
        case inspect.IntType(ge=least) | inspect.FloatType(ge=least):
            return max(least or 0, 0)
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.EnumType(cls=members):
            return next(iter(members))
    plain = {inspect.BoolType: bool, inspect.StrType: str, inspect.ListType: list, inspect.DictType: dict}
    return plain[type(kind)]() if type(kind) in plain else None
