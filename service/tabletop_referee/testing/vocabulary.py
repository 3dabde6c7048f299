"""What a game's replies can hold: from its models if it is loaded here, and otherwise from the server's spec."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from tabletop_referee.api.openapi import SCHEMAS, names_in
from tabletop_referee.api.play import result_model
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.clients import Client, Unreachable, in_process
from tabletop_referee.testing.merging import written
from tabletop_schemas.cases import Data
from tabletop_schemas.json_schema import Definitions
from tabletop_schemas.json_values import JsonSchema

_ALWAYS_ANSWERED = ("state", "events", "rolls", "to_act", "finished", "winners", "ending", "standings", "rules_version")
_OF_THE_BOARD = ("board", "components", "options", "players", "rules_version")


@dataclass
class Vocabulary:
    """One game's rule ids, schemas and boards."""

    game: str
    rules: list[str]
    named: dict[str, JsonSchema]
    whole_result: JsonSchema
    source: Client
    """Where to ask about boards. A server under test need not answer for a game that is loaded here."""
    _boards: dict[str, tuple[Data, list[Data]]] = field(default_factory=dict)

    def resolved(self, schema: JsonSchema) -> JsonSchema:
        return self.named[schema["$ref"].removeprefix(SCHEMAS)] if "$ref" in schema else schema

    def part(self, name: str) -> JsonSchema:
        """The schema of one of a result's fields."""
        return self.resolved(self.resolved(self.whole_result)["properties"][name])

    @cached_property
    def result(self) -> JsonSchema:
        """The fields that a case's result can have. The others are sent only on request, or in a session."""
        return {"type": "object", "properties": {name: self.part(name) for name in _ALWAYS_ANSWERED}}

    @cached_property
    def view(self) -> JsonSchema:
        """The view with the state's other fields beside its own, since a case may say that those are kept out."""
        return self._widened(self.part("view"), self.part("state"), depth=8)

    @cached_property
    def event(self) -> JsonSchema:
        """A union of every kind of event, where the spec has one open object for them all."""
        merged = self.resolved(self.part("events")["items"])
        common = {name: merged["properties"][name] for name in ("rule", "text", "seen_by")}
        kinds = [
            {
                "type": "object",
                "properties": {"type": {"type": "string", "enum": [tag]}} | common | own.get("properties", {}),
                "required": merged["required"] + own.get("required", []),
            }
            for tag, own in merged["x-variants"].items()
        ]
        return {"oneOf": kinds}

    @cached_property
    def words(self) -> list[str]:
        """Every fixed word in any of the schemas."""
        return [word for key, word in scalars_in(self.named) if key in ("enum", "x-words") and isinstance(word, str)]

    def board_of(self, state: Data) -> tuple[Data, list[Data]]:
        """The components that a state is played with, and the layout's cells. Empty for a game without a board."""
        key = written([state.get(name) for name in _OF_THE_BOARD])
        if key not in self._boards:
            route = f"/v1/games/{self.game}"
            built_in = f"{route}/components?board={state.get('board', '')}"
            holder = state if "components" in state else self.source(built_in, None).body
            layout = self.source(f"{route}/layout", {"state": state}).body
            self._boards[key] = holder.get("components", {}), layout.get("cells", [])
        return self._boards[key]

    def _widened(self, seen: JsonSchema, whole: JsonSchema, depth: int) -> JsonSchema:
        seen, whole = self.resolved(seen), self.resolved(whole)
        if seen == whole or not depth:
            return seen
        if "items" in seen and "items" in whole:
            return seen | {"items": self._widened(seen["items"], whole["items"], depth - 1)}
        if "properties" in seen and "properties" in whole:
            hidden = whole["properties"]
            own = {name: self._widened(of, hidden.get(name, of), depth - 1) for name, of in seen["properties"].items()}
            return seen | {"properties": hidden | own}
        return seen


def scalars_in(value: object, key: str = "") -> Iterator[tuple[str, object]]:
    """Each number, text and flag in some JSON, with the name of the field that holds it or its list."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from scalars_in(member, name)
    elif isinstance(value, list):
        for item in value:
            yield from scalars_in(item, key)
    else:
        yield key, value


@cache
def vocabulary_of(game_id: str, client: Client) -> Vocabulary:
    """The client is asked only about a game that is not loaded here."""
    if game := GAMES.get(game_id):
        definitions = Definitions(SCHEMAS)
        result = definitions.of_reply(result_model(game.models), names_in(game))
        return Vocabulary(game_id, list(map(str, game.rules)), definitions.named, result, in_process())
    spec, rules = client("/openapi.json", None).body, client(f"/v1/games/{game_id}/rules", None).body
    try:
        success = spec["paths"][f"/v1/games/{game_id}/batch"]["post"]["responses"]["200"]
        result, named = success["content"]["application/json"]["schema"], spec["components"]["schemas"]
        return Vocabulary(game_id, [rule["id"] for rule in rules["rules"]], named, result, client)
    except (KeyError, TypeError):
        raise Unreachable(f"{game_id} is not loaded here, and the server's spec does not describe it.") from None
