"""The names that a case may use. A misspelt one would be found absent, and so could pass without testing anything."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tabletop_referee.api.openapi import names_in
from tabletop_referee.api.play import result_model
from tabletop_referee.api.problems import CODES
from tabletop_referee.engine.game import AnyGame
from tabletop_schemas.cases import Case
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.game import type_of
from tabletop_schemas.json_schema import Definitions


@dataclass(frozen=True)
class Vocabulary:
    rules: list[str]
    event_types: list[str]
    fields: list[str]

    def faults_in(self, case: Case) -> Iterator[str]:
        events = [*case.events, *case.no_events]
        yield from _unknown("rule", [*case.rules, *(event["rule"] for event in events if "rule" in event)], self.rules)
        yield from _unknown("rule or code", [case.refused] if case.refused else [], [*self.rules, *CODES])
        yield from _unknown("event", [event["type"] for event in events if "type" in event], self.event_types)
        expected = [case.then, case.result, events, [seen.view for seen in case.views]]
        yield from _unknown("field", list(_keys_in(expected)), self.fields)
        if not any((case.then, case.result, events, case.refused, case.views, case.legal, case.not_legal)):
            yield "The case expects nothing."
        if case.says and not case.refused:
            yield "says is about a refusal, and the case has no refused."


@cache
def vocabulary_of(game: AnyGame) -> Vocabulary:
    definitions = Definitions("")
    definitions.of_reply(result_model(game.models), names_in(game))
    fields = {name for schema in definitions.named.values() for name in schema.get("properties", ())}
    return Vocabulary(list(game.rules), list(map(type_of, game.models.events)), sorted({*fields, "exactly"}))


def _unknown(kind: str, used: list[object], known: list[str]) -> Iterator[str]:
    for name in used:
        if name not in known:
            yield f"This game has no {kind} {shown(name)}. {nearest(str(name), known)}"


def _keys_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys_in(item)
