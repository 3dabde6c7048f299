"""Loads what can be loaded of data that does not fit its model, so that the rest can still be checked for sense."""

from typing import Any, NoReturn

from marshmallow import ValidationError, missing

from tabletop_schemas.bridge import field_for
from tabletop_schemas.containers import Items, Record
from tabletop_schemas.faults import Fault, faults_in, pointer_to
from tabletop_schemas.fields import Field, closest


class _Unread:
    """Stands in for a value that could not be read. Any use of it fails, so that no check can judge by it."""

    def _fail(self, *arguments: object) -> NoReturn:
        raise TypeError("This value could not be read.")

    __bool__ = __eq__ = __hash__ = __repr__ = _fail


def salvage(model: Any, data: object) -> tuple[Any, list[Fault]]:
    """A model with a stand-in at each place at fault, and all those faults, however many there are."""
    faults: dict[tuple[str, str], None] = {}
    loaded = _salvaged(field_for(model), data, "", faults)
    return loaded, [Fault(pointer=pointer, detail=detail) for pointer, detail in faults]


def _salvaged(field: Field[Any], value: Any, pointer: str, faults: dict[tuple[str, str], None]) -> Any:
    try:
        return field.deserialize(value)
    except ValidationError as error:
        found = faults_in(error.messages)
    faults |= {(pointer + fault.pointer, fault.detail): None for fault in found}
    if any(not fault.pointer for fault in found):
        return _Unread()
    if isinstance(field, Items):
        return [_salvaged(field.item, item, f"{pointer}/{index}", faults) for index, item in enumerate(value)]
    if not isinstance(field, Record):
        return _Unread()

    given = dict(value)
    misspelt = {closest(name, field.members) for name in given if name not in field.names} - given.keys()
    members: dict[str, object] = {}
    for name, member in field.members.items():
        if name in misspelt or (member.required and given.get(name) in (None, "")):
            members[field.attributes[name]] = _Unread()
        elif given.get(name) not in (None, ""):
            members[field.attributes[name]] = _salvaged(member, given[name], pointer_to(pointer, name), faults)
        elif member.load_default is not missing:
            members[field.attributes[name]] = None
    try:
        return field.model(**members)
    except Exception:
        # A model's own `__post_init__` may trip over a stand-in in any way.
        return _Unread()
