"""A case's parts are bare data, in which YAML takes `board: 002` for a number. The game's models say what was meant."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tabletop_referee.api.play import result_model
from tabletop_referee.api.routing import generic
from tabletop_referee.engine.game import AnyGame
from tabletop_schemas.bridge import field_for
from tabletop_schemas.cases import Case, CaseFile
from tabletop_schemas.containers import Either, Items, Keyed, Record, Row, Tagged
from tabletop_schemas.fields import AsTyped, Field, as_text
from tabletop_schemas.requests import NewRequest


def with_texts_as_typed(file: CaseFile, game: AnyGame) -> CaseFile:
    """The same cases, with each number that stands where text is meant turned into the text that was typed."""
    models = game.models
    new = generic(NewRequest, models.options, models.components, models.setup)
    parts = {"new": new, "given": models.state, "then": models.state, "result": result_model(models)}
    parts |= dict.fromkeys(("when", "legal", "not_legal"), models.action)
    parts |= dict.fromkeys(("events", "no_events"), models.event)

    def read(data: Any, model: Any) -> Any:
        return [read(item, model) for item in data] if isinstance(data, list) else _meant(data, [field_for(model)])

    def read_case(case: Case) -> Case:
        views = [replace(seen, view=read(seen.view, models.view)) for seen in case.views]
        return replace(case, views=views, **{name: read(getattr(case, name), model) for name, model in parts.items()})

    return replace(file, new=read(file.new, new), cases=[read_case(case) for case in file.cases])


def _meant(value: Any, fields: list[Field[Any]]) -> Any:
    """`fields` are all that could read the value: a case may leave out the `type` that would tell which."""
    fields = list(_alternatives(fields))
    if isinstance(value, dict):
        if list(value) == ["exactly"]:
            return {"exactly": _meant(value["exactly"], fields)}
        return {name: _meant(member, list(_inside(fields, name))) for name, member in value.items()}
    if isinstance(value, list):
        return [_meant(item, list(_inside(fields, index))) for index, item in enumerate(value)]
    kinds = {field.json_type for field in fields}
    if str in kinds and not kinds & {int, float} and (text := as_text(value)) is not None:
        return text
    if isinstance(value, AsTyped):
        return float(value) if isinstance(value, float) else int(value)  # type: ignore[call-overload]
    return value


def _alternatives(fields: Iterable[Field[Any]]) -> Iterator[Field[Any]]:
    for field in fields:
        if isinstance(field, Either):
            yield from _alternatives(field.members)
        elif isinstance(field, Tagged):
            yield from field.variant.choices.values()
        else:
            yield field


def _inside(fields: list[Field[Any]], place: str | int) -> Iterator[Field[Any]]:
    for field in fields:
        if isinstance(field, Items | Keyed):
            yield field.item
        elif isinstance(field, Record) and place in field.members:
            yield field.members[str(place)]
        elif isinstance(field, Row) and isinstance(place, int):
            yield from field.places[place : place + 1]
