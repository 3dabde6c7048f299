"""The marshmallow schema of a model, and the few fields that marshmallow lacks or that need a change."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, get_origin

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load, pre_load, validates_schema
from msgspec import inspect

from tabletop_schemas.constraints import Constraint
from tabletop_schemas.faults import MAX_FAULTS
from tabletop_schemas.fields import ToChoice, nearest, shown, to_dict, wrong_type

Field = fields.Field[Any]
"""Its `metadata` has the `json_type` that it takes, and what is `expected` in words."""


class ModelSchema(Schema):
    """Loads a JSON object as a model."""

    def __init__(self, info: inspect.StructType) -> None:
        # `check_names` reports unknown fields, since it can offer the name that was meant.
        super().__init__(unknown=EXCLUDE)
        self.info = info
        self.model = get_origin(info.cls) or info.cls
        self.constraints: tuple[Constraint, ...] = getattr(self.model, "constraints", ())
        self.members = {field.data_key or name: field for name, field in self.fields.items()}
        self.names = dict.fromkeys([*self.members, *filter(None, [info.tag_field])])
        self._optional_texts = {
            name for name, field in self.members.items() if field.metadata["json_type"] is str and not field.required
        }

    @pre_load
    def drop_unset(self, data: object, **_: Any) -> dict[str, object]:
        """A null is absent, and so is the "" that Unity sends for an unset text, unless the field can hold it."""
        posted = to_dict(data)
        dropped = {name for name in self._unset(posted) if not self._can_hold(name, posted[name])}
        return {name: value for name, value in posted.items() if name not in dropped} if dropped else posted

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def check_names(self, loaded: object, data: object, **_: Any) -> None:
        posted = to_dict(data)
        given = posted.keys() - self._unset(posted)
        unknown = (name for name in posted if name not in self.names and name in given)
        faults = {
            name: [f"Unknown field {shown(name)}. {nearest(str(name), self.names)}"]
            for name in islice(unknown, MAX_FAULTS if self.info.forbid_unknown_fields else 0)
        }
        for constraint in self.constraints:
            faults |= constraint.faults(given)
        if faults:
            raise ValidationError(faults)

    @post_load
    def make_model(self, loaded: dict[str, Any], **_: Any) -> Any:
        try:
            return self.model(**loaded)
        except ValueError as error:
            # As in msgspec, this is how a model's own `__post_init__` refuses.
            raise ValidationError(str(error)) from None

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Put unknown fields first: a misspelt one is often why another is missing."""
        error.messages = dict(sorted(error.messages_dict.items(), key=lambda fault: fault[0] in self.names))

    def _unset(self, posted: dict[str, object]) -> list[str]:
        texts = self._optional_texts
        return [name for name, value in posted.items() if value is None or (value == "" and name in texts)]

    def _can_hold(self, name: str, blank: object) -> bool:
        if name in self.members:
            with suppress(ValidationError):
                self.members[name].deserialize(blank)
                return True
        return False


class NestedState(fields.Nested):
    """A model of many values that mostly comes back as it was sent, which msgspec loads many times faster.

    The schema still loads one that a client has reshaped, and words the faults of one that does not fit.
    """

    def _deserialize(self, value: Any, attr: str | None, data: Any, partial: Any = None, **kwargs: Any) -> Any:
        assert isinstance(self.nested, ModelSchema)
        try:
            return msgspec.convert(value, self.nested.info.cls, str_keys=True)
        except msgspec.ValidationError:
            return super()._deserialize(value, attr, data, partial, **kwargs)


class List(fields.List[Any]):
    """Loads a hundred items at a time, so that a flood of faulty ones is refused at its start."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        loaded: list[Any] = []
        for start in range(0, len(value), 100):
            try:
                loaded += super()._deserialize(value[start : start + 100], attr, data, **kwargs)
            except ValidationError as error:
                faults: Any = error.messages
                raise ValidationError({start + index: fault for index, fault in faults.items()}) from None
        return loaded


class Dict(fields.Dict):
    """Reports a fault under its key alone, and refuses two spellings of one key."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            loaded = super()._deserialize(value, attr, data, **kwargs)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            faults: Any = error.messages
            raise ValidationError({key: list(parts.values()) for key, parts in faults.items()}) from None
        if self.key_field and len(loaded) < len(value):
            first: dict[object, str] = {}
            repeats = (key for key in value if first.setdefault(self.key_field.deserialize(key), key) != key)
            raise ValidationError({next(repeats): ["This key appears twice."]})
        return loaded


class TaggedUnion(Field):
    """One of some models, told apart by a field such as `type`."""

    def __init__(self, tag_field: str, variants: Mapping[Any, fields.Nested], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tag_field, self.variants, self.to_tag = tag_field, variants, ToChoice(variants)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        tag = to_dict(value).get(self.tag_field)
        if tag is None:
            raise ValidationError({self.tag_field: [f"This field is required. {nearest('', self.to_tag.names)}"]})
        try:
            variant = self.variants[self.to_tag(tag)]
        except ValidationError as error:
            raise ValidationError({self.tag_field: error.messages}) from None
        return variant.deserialize(value)


class Union(Field):
    """A union whose members JSON tells apart by itself, such as a number or a text."""

    def __init__(self, members: Sequence[Field], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.members = members

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        for member in self.members:
            if member.metadata["json_type"] is type(value):
                return member.deserialize(value)
        # 3.0 for 3, [] for {}, and the other lenient forms. A number is text only if it can be no number.
        for member in sorted(self.members, key=lambda member: member.metadata["json_type"] is str):
            with suppress(ValidationError):
                return member.deserialize(value)
        raise wrong_type(" or ".join(member.metadata["expected"] for member in self.members), value)
