"""A case's parts are bare data, in which YAML takes `board: 002` for a number. The game's models say what was meant."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from marshmallow.fields import List, Nested, Tuple
from msgspec.structs import replace

from tabletop_referee.api.play import result_model
from tabletop_referee.api.routing import generic
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import seated_as
from tabletop_schemas.bridge import field_for
from tabletop_schemas.cases import Case, CaseFile, Data
from tabletop_schemas.fields import AsTyped, as_text
from tabletop_schemas.model_schema import Dict, Field, ModelSchema, TaggedUnion, Union
from tabletop_schemas.requests import NewRequest


def with_texts_as_typed(file: CaseFile, game: Game) -> CaseFile:
    """The same cases, with a number where text is meant as it was typed, and each name as the game will spell it."""
    models = game.models
    new = generic(NewRequest, models.options, models.components, models.setup)
    # The referee finds the players that a request names. What is laid over its replies, or held to them, is up to us.
    requests = {"new": new} | dict.fromkeys(("when", "legal", "not_legal"), models.action)
    replies = {"given": models.state, "then": models.state, "result": result_model(models)}
    replies |= dict.fromkeys(("events", "no_events"), models.event)

    def read(data: Any, model: Any, players: Sequence[str] = ()) -> Any:
        if isinstance(data, list):
            return [read(item, model, players) for item in data]
        return _meant(data, [field_for(model)], players)

    def read_case(case: Case) -> Case:
        players = _players_in(case.given, case.new, file.new)
        parts = {name: read(getattr(case, name), model) for name, model in requests.items()}
        parts |= {name: read(getattr(case, name), model, players) for name, model in replies.items()}
        return replace(case, views=[replace(v, view=read(v.view, models.view, players)) for v in case.views], **parts)

    return replace(file, new=read(file.new, new), cases=[read_case(case) for case in file.cases])


def _players_in(*parts: Data) -> list[str]:
    named: list[object] = next((part["players"] for part in parts if isinstance(part.get("players"), list)), [])
    return [name for name in map(as_text, named) if name]


def _meant(value: Any, fields: list[Field], players: Sequence[str]) -> Any:
    """`fields` are all that could read the value: a case may leave out the `type` that would tell which."""
    fields = list(_alternatives(fields))
    if isinstance(value, dict):
        if list(value) == ["exactly"]:
            return {"exactly": _meant(value["exactly"], fields, players)}
        return {name: _meant(member, list(_inside(fields, name)), players) for name, member in value.items()}
    if isinstance(value, list):
        return [_meant(item, list(_inside(fields, index)), players) for index, item in enumerate(value)]
    kinds = {field.metadata["json_type"] for field in fields}
    if str in kinds and not kinds & {int, float} and (text := as_text(value)) is not None:
        return seated_as(text, players)
    if isinstance(value, AsTyped):
        return float(value) if isinstance(value, float) else int(value)  # type: ignore[call-overload]
    return value


def _alternatives(fields: Iterable[Field]) -> Iterator[Field]:
    for field in fields:
        if isinstance(field, Union):
            yield from _alternatives(field.members)
        elif isinstance(field, TaggedUnion):
            yield from field.variants.values()
        else:
            yield field


def _inside(fields: list[Field], place: str | int) -> Iterator[Field]:
    for field in fields:
        match field:
            case List(inner=inner) | Dict(value_field=inner) if inner:
                yield inner
            case Nested(nested=ModelSchema(members=members)) if place in members:
                yield members[str(place)]
            case Tuple(tuple_fields=places) if isinstance(place, int):
                yield from places[place : place + 1]
