"""A route is declared once. The declaration gives both the Flask view and the OpenAPI operation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from flask import Flask, Response

from schemas.bridge import field_for, load
from schemas.fields import nearest, shown
from schemas.game import Models
from service.api.reading import MAX_BODY_BYTES, read_body, read_query, require_format
from service.engine.game import AnyGame
from service.engine.refusals import Refusal
from service.games import GAMES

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

    def view(**arguments: Any) -> Response:
        game = None
        if "game" in arguments:
            game = arguments["game"] = _game_named(arguments["game"])
        if route.query:
            arguments["query"] = read_query(route.query)
        if route.body:
            data = read_body(route.max_body_bytes)
            if game:
                require_format(game, data)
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
