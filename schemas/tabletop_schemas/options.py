"""A game's options as a list that a form or a manual can be made from."""

from msgspec import inspect

from tabletop_schemas.descriptions import field_descriptions
from tabletop_schemas.game import BaseOptions
from tabletop_schemas.replies import OptionEntry


def option_entries(model: type[BaseOptions]) -> list[OptionEntry]:
    info = inspect.type_info(model)
    assert isinstance(info, inspect.StructType)
    descriptions = field_descriptions(model)
    return [_entry(field, descriptions.get(field.name, "")) for field in info.fields]


def _entry(field: inspect.Field, description: str) -> OptionEntry:
    entry = OptionEntry(name=field.encode_name, description=" ".join(description.split()), default=field.default)
    match field.type:
        case inspect.LiteralType(values=values):
            entry.values = [value for value in values if value is not None]
        case inspect.EnumType(cls=members):
            entry.values = [member.value for member in members]
        case inspect.IntType(ge=least, le=most):
            entry.minimum, entry.maximum = least, most
    return entry
