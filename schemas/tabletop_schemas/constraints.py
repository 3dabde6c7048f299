"""Limits on which fields of a request go together. Each one checks a body and states itself in JSON Schema."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import combinations
from typing import Any


def _any_of(names: tuple[str, ...]) -> dict[str, Any]:
    return {"anyOf": [{"required": [name]} for name in names]}


@dataclass(frozen=True)
class AtMostOne:
    names: tuple[str, ...]

    def faults(self, given: Container[str]) -> dict[str, list[str]]:
        present = [name for name in self.names if name in given]
        return {name: [f"Give {present[0]} or {name}, not both."] for name in present[1:]}

    def json_schema(self) -> dict[str, Any]:
        return {"not": {"anyOf": [{"required": list(pair)} for pair in combinations(self.names, 2)]}}


@dataclass(frozen=True)
class AtLeastOne:
    names: tuple[str, ...]

    def faults(self, given: Container[str]) -> dict[str, list[str]]:
        if any(name in given for name in self.names):
            return {}
        return {self.names[0]: [f"This field is required, unless you give {' or '.join(self.names[1:])}."]}

    def json_schema(self) -> dict[str, Any]:
        return _any_of(self.names)


@dataclass(frozen=True)
class OnlyWith:
    name: str
    partners: tuple[str, ...]

    def faults(self, given: Container[str]) -> dict[str, list[str]]:
        if self.name not in given or any(name in given for name in self.partners):
            return {}
        return {self.name: [f"This field has no effect without {' or '.join(self.partners)}."]}

    def json_schema(self) -> dict[str, Any]:
        return {"anyOf": [{"not": {"required": [self.name]}}, _any_of(self.partners)]}


Constraint = AtMostOne | AtLeastOne | OnlyWith
