"""What models are called in JSON Schema. Generated clients name their types after this."""

import re
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect

from tabletop_schemas.game import Action, Event, Models

_ROLES = ("setup", "components", "options", "view", "state")


class Names:
    """Names for models outside any game: each has that of its class."""

    prefix = ""
    actions: frozenset[type] = frozenset()
    events: frozenset[type] = frozenset()

    def of_record(self, model: Any) -> str:
        origin = get_origin(model) or model
        return _plain(origin.__name__) + "".join(kind.__name__ for kind in (Action, Event) if issubclass(origin, kind))

    def of_union(self, models: list[type]) -> str:
        """After the base that the models were given to share, or else after them all."""
        if set(models) == self.actions:
            return f"{self.prefix}Action"
        if set(models) == self.events:
            return f"{self.prefix}Event"
        family = next(base for base in models[0].__mro__ if all(issubclass(model, base) for model in models))
        named = models if issubclass(Action, family) or issubclass(Event, family) else [family]
        return self.prefix + "Or".join(_plain(model.__name__) for model in named)


class GameNames(Names):
    """Names on one game's routes. All that its models hold, wherever declared, starts with the game's id."""

    def __init__(self, game_id: str, models: Models) -> None:
        self.prefix = game_id.title().replace("-", "")
        self.actions, self.events = frozenset(models.actions), frozenset(models.events)
        self._roles = {getattr(models, role): role.capitalize() for role in _ROLES}
        self._own: set[object] = set()
        self._collect(inspect.multi_type_info([*self._roles, *models.actions, *models.events]))

    def of_record(self, model: Any) -> str:
        name = self._roles.get(model) or super().of_record(model)
        return self.prefix + name if model in self._own or get_args(model) else name

    def _collect(self, info: object) -> None:
        if isinstance(info, tuple):
            for member in info:
                self._collect(member)
        elif isinstance(info, inspect.Type | inspect.Field):
            model = getattr(info, "cls", None)
            if model is None or model not in self._own:
                self._own.add(model)
                self._collect(msgspec.structs.astuple(info))


def _plain(class_name: str) -> str:
    """OpenAPI allows only ASCII in a schema's name."""
    return re.sub("[^A-Za-z0-9]", "", class_name) or "Model"
