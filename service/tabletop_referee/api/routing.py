"""A route is declared once. The declaration gives both the Flask view and the OpenAPI operation."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, get_origin

import msgspec
from flask import Flask, Response, request

from tabletop_referee.api import access, rate_limit
from tabletop_referee.api.body import MAX_BODY_BYTES, load_body, read_body, read_query, require_format
from tabletop_referee.api.lean import WholeReply
from tabletop_referee.api.middleware import TRIAL
from tabletop_referee.budget import Budget, checkpoint
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.callers import Caller
from tabletop_schemas.bridge import field_for
from tabletop_schemas.decoding import Malformed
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
    light: bool = False
    """True if a usual call takes a few milliseconds at most. Any other waits its turn among its client's costly calls.

    A light call that proves costly is stopped at a `budget.checkpoint` and made again, unless it has stored something.
    """
    cpu_seconds: float | None = None
    """The most that a call may take, if not `budget.REQUEST_SECONDS`."""
    needs_key: bool = False
    """True if the operator's API key is needed, where one is set. Within its own session, a token stands in for it."""
    rate_limited: bool = False
    """True if each call counts against REFEREE_RATE_LIMIT."""
    needs_token: bool = False
    """True if every call is in a session. Otherwise a call is in one when its body names one."""
    session_field: str | None = None
    """For a call that is made in no session: the field that names one, whose tokens then stand in for the key."""
    credential: str | None = None
    """A field of the body that stands in for the key. The handler checks it."""
    commits: bool = False
    """True if a call in a session nearly always adds to its log."""
    outlives_deletion: bool = False
    """True if it still answers once the host has deleted the session."""
    check_format: Callable[[object], None] | None = None
    """Sees the body before the schema does."""

    @property
    def games(self) -> list[Game | None]:
        return list(GAMES.values()) if "{game}" in self.path else [None]


class Routes(list[Route]):
    def get(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self.add("GET", path, **details)

    def post(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self.add("POST", path, **{"needs_key": True} | details)

    def add(self, method: str, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        def declare(handler: HandlerT) -> HandlerT:
            self.append(Route(method=method, path=path, handler=handler, **details))
            return handler

        return declare


def model_of(shape: Shape, game: Game | None) -> Any:
    return shape if isinstance(shape, type) or game is None else shape(game.models)


def generic(model: Any, *arguments: Any) -> Any:
    """`model[arguments]`, for arguments that are known only at run time."""
    return model[arguments]


def install(app: Flask, route: Route) -> None:
    """Add the route's view to the application."""
    bodies = {game: model_of(route.body, game) for game in route.games} if route.body else {}
    for model in bodies.values():
        field_for(model)
    takes_session = any(hasattr(get_origin(model) or model, "session") for model in bodies.values())

    def view(**path: str) -> Response:
        with Budget(route.cpu_seconds, request.environ.get(TRIAL)):
            return respond(path)

    def respond(path: dict[str, str]) -> Response:
        lacks_key = route.needs_key and not access.has_key()
        call = None
        if lacks_key and route.credential:
            call = _Call(route, bodies, path)
            lacks_key = not call.has_field(route.credential)
        if lacks_key and not ((route.needs_token or takes_session or route.session_field) and access.bearer_token()):
            raise access.key_needed()
        if route.rate_limited and (refused := rate_limit.spend()):
            return refused
        call = call or _Call(route, bodies, path)
        if not (route.needs_token or lacks_key or (takes_session and names_a_session(call.data))):
            return call.answer(call.arguments())
        return access.as_token_holder(
            lambda caller: call.answer_in_session(caller, lacks_key), lacks_key=lacks_key, optimistic=route.commits
        )

    rule = route.path.replace("{", "<").replace("}", ">")
    app.add_url_rule(rule, route.handler.__name__, view, methods=[route.method])


def names_a_session(data: object) -> bool:
    """Whether a body, not yet validated, puts its call in a session."""
    if not isinstance(data, dict):
        return False
    by_step = data.get("step") is not None and data.get("state") is None
    return by_step or data.get("session") not in (None, "") or data.get("sealed_state") not in (None, "")


_UNREAD = object()


class _Call:
    """One request to a route. Its body is read once, and not before a caller who can be refused has been."""

    def __init__(self, route: Route, bodies: dict[Game | None, Any], path: dict[str, str]) -> None:
        self._route, self._bodies, self._path = route, bodies, path
        self._game = _game_named(path["game"]) if "game" in path else None
        self._data = _UNREAD

    @property
    def data(self) -> object:
        if self._data is _UNREAD:
            self._data = read_body(self._route.max_body_bytes) if self._route.body else None
        return self._data

    def has_field(self, name: str) -> bool:
        with suppress(Malformed):
            return isinstance(self.data, dict) and name in self.data
        return False

    def arguments(self, seated: Sequence[str] = ()) -> dict[str, Any]:
        route, game = self._route, self._game
        arguments: dict[str, Any] = dict(self._path)
        if game:
            arguments["game"] = game
        if route.query:
            arguments["query"] = read_query(route.query)
        if route.body:
            if game:
                require_format(game, self.data)
            if route.check_format:
                route.check_format(self.data)
            arguments["body"] = load_body(self._bodies[game], game, self.data, seated)
        return arguments

    def answer(self, arguments: dict[str, Any]) -> Response:
        checkpoint()
        reply = self._route.handler(**arguments)
        if isinstance(reply, Response):
            return reply
        return WholeReply(msgspec.json.encode(reply), self._route.status, content_type=JSON)

    def answer_in_session(self, caller: Caller, lacks_key: bool) -> Response:
        if lacks_key and not self._is_within(caller.head.id):
            raise access.key_needed()
        arguments = self.arguments(caller.head.players)
        if self._route.session_field:
            return self.answer(arguments)
        if named := self._path.get("id") or arguments["body"].session:
            caller.require_session(named)
        if not self._route.outlives_deletion:
            caller.require_undeleted()
        return self.answer(arguments)

    def _is_within(self, session_id: str) -> bool:
        if "id" in self._path:
            return self._path["id"] == session_id
        data = self.data
        if field := self._route.session_field:
            return isinstance(data, dict) and data.get(field) == session_id
        return isinstance(data, dict) and names_a_session(data) and (data.get("session") or session_id) == session_id


def _game_named(name: str) -> Game:
    if game := GAMES.get(name.lower()):
        return game
    raise Refusal("not-found", f"There is no game {shown(name)}. {nearest(name, GAMES)}")
