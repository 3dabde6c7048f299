"""A route is declared once. The declaration gives both the Flask view and the OpenAPI operation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_origin

import msgspec
from flask import Flask, Response, g

from tabletop_referee.api import sessions_auth
from tabletop_referee.api.reading import MAX_BODY_BYTES, read_body, read_query, require_format
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_schemas.bridge import field_for, load
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.game import Models

Handler = Callable[..., object]
HandlerT = TypeVar("HandlerT", bound=Handler)
Shape = type | Callable[[Models], Any]
"""A model, or on a game's route a function that makes one from that game's models."""

JSON = "application/json"


@dataclass(frozen=True, kw_only=True)
class Route:
    """The handler's name and docstring are the operation's. It is given `game`, `body`, `query` and path parameters."""

    method: str
    path: str
    handler: Handler
    tag: str = "service"
    body: Shape | None = None
    query: type | None = None
    reply: Shape | None = None
    """Absent where the handler returns a Response of `media_type`."""
    media_type: str = JSON
    status: int = 200
    problems: tuple[int, ...] = ()
    """Statuses beyond those that any body or query can get."""
    max_body_bytes: int = MAX_BODY_BYTES
    needs_token: bool = False
    """True if every call is in a session. Otherwise a call is in one when its body names one."""
    check_format: Callable[[object], None] | None = None
    """Sees the body before the schema does."""

    @property
    def games(self) -> list[AnyGame | None]:
        return list(GAMES.values()) if "{game}" in self.path else [None]


class Routes(list[Route]):
    def get(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self.add("GET", path, **details)

    def post(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self.add("POST", path, **details)

    def add(self, method: str, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        def declare(handler: HandlerT) -> HandlerT:
            self.append(Route(method=method, path=path, handler=handler, **details))
            return handler

        return declare


def model_of(shape: Shape, game: AnyGame | None) -> Any:
    return shape if isinstance(shape, type) or game is None else shape(game.models)


def generic(model: Any, *arguments: Any) -> Any:
    """`model[arguments]`, for arguments that are known only at run time."""
    return model[arguments]


def install(app: Flask, route: Route) -> None:
    bodies = {game: model_of(route.body, game) for game in route.games} if route.body else {}
    for model in bodies.values():
        field_for(model)
    takes_session = any(hasattr(get_origin(model) or model, "session") for model in bodies.values())

    def view(**arguments: Any) -> Response:
        own_session = sessions_auth.session_of_keyless_caller() if "key_missing" in g else None
        if route.needs_token:
            sessions_auth.authenticate()
        game = data = None
        if "game" in arguments:
            game = arguments["game"] = _game_named(arguments["game"])
        if route.query:
            arguments["query"] = read_query(route.query)
        if route.body:
            data = read_body(route.max_body_bytes)
        in_session = takes_session and sessions_auth.names_a_session(data)
        if own_session:
            sessions_auth.require_within(own_session, data if in_session else None, arguments.get("id"))
        if in_session:
            sessions_auth.authenticate(from_memory=True)
        if route.body:
            if game:
                require_format(game, data)
            if route.check_format:
                route.check_format(data)
            arguments["body"] = load(bodies[game], data)
        reply = route.handler(**arguments)
        if isinstance(reply, Response):
            return reply
        return Response(msgspec.json.encode(reply), route.status, content_type=JSON)

    rule = route.path.replace("{", "<").replace("}", ">")
    app.add_url_rule(rule, route.handler.__name__, view, methods=[route.method])


def _game_named(name: str) -> AnyGame:
    if game := GAMES.get(name.lower()):
        return game
    raise Refusal("not-found", f"There is no game {shown(name)}. {nearest(name, GAMES)}")
