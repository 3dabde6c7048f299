"""The OpenAPI 3.1 document, made from the routes and their models."""

import inspect
import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple, get_origin

from apispec import APISpec

from tabletop_referee.api.problems import CODES, PROBLEM_JSON
from tabletop_referee.api.routing import JSON, Route, model_of
from tabletop_referee.api.samples import example_for, linked_body, may_be_empty
from tabletop_referee.engine.game import Game
from tabletop_referee.registry import GAMES
from tabletop_schemas.json_schema import Definitions
from tabletop_schemas.json_values import JsonSchema
from tabletop_schemas.problems import Problem
from tabletop_schemas.replies import Result
from tabletop_schemas.requests import NewRequest, SessionId
from tabletop_schemas.schema_names import GameNames, Names
from tabletop_schemas.sessions import OpenedSession

SCHEMAS = "#/components/schemas/"

_DESCRIPTION = """\
Post a game state and a proposed action. The referee returns the new state with every die, coin and card, or refuses
and cites the rule.

Start with a game's `new`, and pass the `state` that it returns to `adjudicate`.

The service reads a little more than these schemas allow, for clients that reshape JSON: null for an absent field,
`3.0` for 3, `[]` for `{}` and the reverse, and cells and fixed words in any letter case.
"""
_SHARED_TAGS = {"service": "The service and its games.", "sessions": "Provably fair dice and audit logs."}
_WITH_ANY_BODY = (400, 401, 413, 415, 422)
_HEADERS = {429: {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}}
# OpenAPI lets a link's `requestBody` be an object, but openapi-generator refuses a document that has one.
_LINKED_BODY = "x-requestBody"
_OPENED_ID = "$response.body#/session/id"
_AS_HOST = {"header.Authorization": "Bearer {$response.body#/host_token}"}


class _Operation(NamedTuple):
    route: Route
    game: Game | None

    @property
    def id(self) -> str:
        return f"{self.game.id}_{self.route.handler.__name__}" if self.game else self.route.handler.__name__

    @property
    def path(self) -> str:
        return self.route.path.replace("{game}", self.game.id if self.game else "")

    @property
    def body(self) -> Any:
        return self.route.declared.body and model_of(self.route.declared.body, self.game)

    @property
    def names(self) -> Names:
        return names_in(self.game)

    @property
    def reply(self) -> Any:
        return self.route.declared.reply and model_of(self.route.declared.reply, self.game)


@cache
def names_in(game: Game | None) -> Names:
    """What the schemas on this game's routes are called."""
    return GameNames(game.id, game.models) if game else Names()


def document(routes: Sequence[Route], *, exact: bool = False) -> dict[str, Any]:
    """`exact` is for TypeScript: replies hold only what this release sends, and events are a union by `type`."""
    operations = [_Operation(route, game) for route in routes for game in route.games]
    operations.sort(key=lambda operation: operation.game.id if operation.game else "")
    spec = _blank_spec()
    definitions = Definitions(SCHEMAS, exact=exact)
    bodies = {each.id: definitions.of_request(each.body, each.names) for each in operations if each.body}

    for operation in operations:
        route = operation.route
        summary, _, description = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
        described: dict[str, Any] = {
            "operationId": operation.id,
            "tags": [operation.game.id if operation.game else route.tag],
            "summary": summary.removesuffix("."),
            "description": description or summary,
            "security": route.declared.needs_token and [{"SessionToken": []}],
            "parameters": _parameters(operation),
            "requestBody": operation.body and _request_body(spec, operation, bodies[operation.id]),
            "responses": {str(route.declared.status): _success(operation, operations, definitions)}
            | {str(status): _problem(spec, status, definitions) for status in _problem_statuses(operation)},
        }
        spec.path(operation.path, operations={route.method.lower(): {k: v for k, v in described.items() if v}})
    spec.path("/metrics", operations={"get": _metrics(spec, definitions)})

    if exact:
        _type_by_game(definitions)
    for name, schema in sorted(definitions.named.items()):
        spec.components.schema(name, schema)
    whole = spec.to_dict()
    return {key: whole[key] for key in ("openapi", "info", "servers", "security", "tags", "paths", "components")}


def _type_by_game(definitions: Definitions) -> None:
    """A session's routes serve every game, so their models hold bare objects. Make each a union over the games."""
    choices: dict[str, list[JsonSchema]] = {"state": [], "view": [], "events": []}
    for game in GAMES.values():
        for field, model in zip(choices, (game.models.state, game.models.view, game.models.event), strict=True):
            choices[field].append(definitions.of_reply(model, names_in(game)))
        for schema in (choices["state"][-1], choices["view"][-1]):
            definitions.named[schema["$ref"].removeprefix(SCHEMAS)]["properties"]["game"]["enum"] = [game.id]
    for schema in definitions.named.values():
        for field, member in schema.get("properties", {}).items():
            holder = member.get("items", member)
            if field in choices and holder.get("additionalProperties") is True:
                del holder["type"], holder["additionalProperties"]
                holder["anyOf"] = choices[field]


def _blank_spec() -> APISpec:
    spec = APISpec(
        title="Tabletop Referee",
        version=version("tabletop-referee"),
        openapi_version="3.1.0",
        info={"description": _DESCRIPTION},
        servers=[{"url": "/"}],
        security=[{}, {"ApiKey": []}, {"SessionToken": []}],
    )
    key = {"type": "apiKey", "in": "header", "name": "X-API-Key", "description": "Needed if the operator has set one."}
    token = {"type": "http", "scheme": "bearer", "description": "A session's host token, or a seat's."}
    spec.components.security_scheme("ApiKey", key).security_scheme("SessionToken", token)
    for name, description in (_SHARED_TAGS | {g.id: f"{g.name} - {g.summary}" for g in GAMES.values()}).items():
        spec.tag({"name": name, "description": description})
    return spec


def _metrics(spec: APISpec, definitions: Definitions) -> dict[str, Any]:
    success = {"description": "Done.", "content": {"text/plain": {"schema": {"type": "string"}}}}
    return {
        "operationId": "metrics",
        "tags": ["service"],
        "summary": "Read the metrics",
        "description": "Counts and durations of requests, summed over all workers, in Prometheus's text format.",
        "security": [{}, {"ApiKey": []}],
        "responses": {"200": success} | {str(status): _problem(spec, status, definitions) for status in (401, 500)},
    }


def _parameters(operation: _Operation) -> list[dict[str, Any]]:
    inline = Definitions("")
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": inline.of_request(SessionId)}
        for name in re.findall(r"\{(\w+)\}", operation.path)
    ]
    if operation.route.declared.query:
        query = inline.named[inline.of_request(operation.route.declared.query)["$ref"]]
        for name, schema in query["properties"].items():
            if name == "board" and operation.game:
                schema |= {"examples": list(operation.game.boards.names)}
            if name == "players" and operation.game:
                schema |= {"minimum": operation.game.players[0], "maximum": operation.game.players[-1]}
            described = {"name": name, "in": "query", "description": schema.pop("description", name)}
            parameters.append(described | {"allowEmptyValue": True, "schema": schema})
    return parameters


def _request_body(spec: APISpec, operation: _Operation, schema: JsonSchema) -> dict[str, Any]:
    content: dict[str, Any] = {"schema": schema}
    if operation.game and (example := example_for(operation.game, operation.body)):
        # States are long, so bodies with the same fields share one example.
        name = "-".join([operation.game.id, *example])
        if name not in spec.components.examples:
            spec.components.example(name, {"summary": "At the start of a game", "value": example})
        content["examples"] = {"opening": {"$ref": f"#/components/examples/{name}"}}
    elif operation.reply is OpenedSession:
        # An example made up from the schema would set `seed`, and the dice could then be foreseen.
        content["example"] = {}
    return {"required": not may_be_empty(operation.body), "content": {JSON: content}}


def _success(operation: _Operation, operations: list[_Operation], definitions: Definitions) -> dict[str, Any]:
    route = operation.route
    schema = definitions.of_reply(operation.reply, operation.names) if operation.reply else {"type": "string"}
    content = {
        media_type: {"schema": schema | {"format": "binary"} if media_type == "image/png" else schema}
        for media_type in route.declared.media_type.split(", ")
    }
    success: dict[str, Any] = {"description": "Done.", "content": content}
    if operation.game and get_origin(operation.reply) is Result:
        success["links"] = {
            target.route.handler.__name__: {"operationId": target.id, _LINKED_BODY: body}
            for target in operations
            if target.game is operation.game and target.body and (body := linked_body(target.body))
        }
    if operation.reply is OpenedSession:
        success["links"] = {target.id: link for target in operations if (link := _link_into_session(target))}
    return success


def _link_into_session(target: _Operation) -> dict[str, Any] | None:
    if "{id}" in target.path:
        return {"operationId": target.id, "parameters": {"id": _OPENED_ID} | _AS_HOST}
    if get_origin(target.body) is NewRequest:
        return {"operationId": target.id, "parameters": _AS_HOST, _LINKED_BODY: {"session": _OPENED_ID}}
    return None


def _problem_statuses(operation: _Operation) -> list[int]:
    statuses = {500, *operation.route.declared.problems}
    if operation.route.declared.query:
        statuses.add(422)
    if operation.body:
        statuses.update(_WITH_ANY_BODY)
    if operation.body and operation.game:
        statuses.add(409)
    if hasattr(get_origin(operation.body), "session"):
        statuses.update((403, 404, 503))
    return sorted(statuses)


def _problem(spec: APISpec, status: int, definitions: Definitions) -> JsonSchema:
    name = f"Problem{status}"
    if name not in spec.components.responses:
        codes = "\n".join(f"- `{code}`: {title}." for code, (of, title) in CODES.items() if of == status)
        content = {media_type: {"schema": definitions.of_reply(Problem)} for media_type in (PROBLEM_JSON, JSON)}
        headers = {"headers": _HEADERS[status]} if status in _HEADERS else {}
        spec.components.response(name, {"description": codes, "content": content} | headers)
    return {"$ref": f"#/components/responses/{name}"}
