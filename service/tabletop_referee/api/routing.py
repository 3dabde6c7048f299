"""`@operation` says what a Flask view reads and returns, for the view itself and for the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, NamedTuple, get_origin

from flask import Flask, Response

from tabletop_referee.api import access, rate_limit
from tabletop_referee.api.admission import LARGE_BYTES, Admission, download
from tabletop_referee.api.body import MAX_BODY_BYTES, load_body, read_body, read_query, require_format
from tabletop_referee.api.lean import WholeReply
from tabletop_referee.cpu_limit import CpuLimit
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal, require_version
from tabletop_referee.registry import GAMES
from tabletop_schemas.bidi import encode_reply
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.game import Models

Handler = Callable[..., object]
Shape = type | Callable[[Models], Any]
"""A model, or on a game's route a function that makes one from that game's models."""

JSON = "application/json"
REQUEST_SECONDS = 2.0


@dataclass(frozen=True, kw_only=True)
class operation:  # noqa: N801 - a decorator
    """A decorator. The view is given `game`, `body`, `query` and path parameters, and returns a model or a Response."""

    body: Shape | None = None
    query: type | None = None
    reply: Shape | None = None
    media_type: str = JSON
    status: int = 200
    problems: tuple[int, ...] = ()
    """Statuses beyond those that any body or query can get."""
    needs_key: bool = True
    """Whether a body needs the operator's API key, if one is set. In its own session, a token stands in for it."""
    needs_token: bool = False
    rate_limited: bool = False
    max_body_bytes: int = MAX_BODY_BYTES
    costly: bool = False
    """True if a usual call takes more than a few milliseconds. One client's costly calls take turns."""
    cpu_seconds: float | None = None
    advice: str = ""
    """For a caller whose call runs out of CPU time."""

    def __call__(self, handler: Handler) -> Callable[..., Response]:
        @wraps(handler)
        def view(**arguments: Any) -> Response:
            only_session = access.require_key_or_token() if self.body and self.needs_key else None
            if self.rate_limited:
                rate_limit.spend()
            game = None
            if "game" in arguments:
                game = arguments["game"] = _game_named(arguments["game"])
            with (
                Admission() as admission,
                CpuLimit(self.cpu_seconds or REQUEST_SECONDS, self.advice, admission.on_tick),
            ):
                raw = admission.receive(self.max_body_bytes) if self.body else b""
                if self.costly:
                    admission.queue_as_costly()
                elif game:
                    admission.queue_if_it_proves_costly()
                if self.query:
                    arguments["query"] = read_query(self.query)
                if self.body:
                    arguments["body"] = self._load(model_of(self.body, game), game, raw, only_session)
                if not (self.costly or game):
                    admission.close()  # Its work is done with the loading, and it may go on to wait for a step.
                return self._response(handler(**arguments))

        view.operation = self  # type: ignore[attr-defined]
        return view

    def _load(self, model: Any, game: Game | None, raw: bytes, only_session: str | None) -> object:
        data = read_body(raw, self.max_body_bytes)
        if only_session:
            access.require_within(only_session, get_origin(model) or model, data)
        if game:
            require_format(game, data)
        elif hasattr(model, "version"):
            require_version(data)
        return load_body(model, game, data)

    def _response(self, reply: object) -> Response:
        if isinstance(reply, Response):
            return reply
        encoded = encode_reply(reply)
        if len(encoded) < LARGE_BYTES // 4:
            return WholeReply(encoded, self.status, content_type=JSON)
        return Response(download(encoded), self.status, {"Content-Length": str(len(encoded))}, content_type=JSON)


class Route(NamedTuple):
    """A view with an `@operation`, as Flask routes to it. The view's name and docstring are the operation's."""

    method: str
    path: str
    endpoint: str
    handler: Handler
    declared: operation

    @property
    def tag(self) -> str:
        return "sessions" if self.endpoint.startswith("sessions.") else "service"

    @property
    def games(self) -> list[Game | None]:
        return list(GAMES.values()) if "{game}" in self.path else [None]


def routes_of(app: Flask) -> list[Route]:
    return [
        Route(method, rule.rule.replace("<", "{").replace(">", "}"), rule.endpoint, view, view.operation)
        for rule in app.url_map.iter_rules()
        if hasattr(view := app.view_functions[rule.endpoint], "operation")
        for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}
    ]


@cache
def model_of(shape: Shape, game: Game | None) -> Any:
    return shape if isinstance(shape, type) or game is None else shape(game.models)


def generic(model: Any, *arguments: Any) -> Any:
    """`model[arguments]`, for arguments that are known only at run time."""
    return model[arguments]


def _game_named(name: str) -> Game:
    if game := GAMES.get(name.lower()):
        return game
    raise Refusal("not-found", f"There is no game {shown(name)}. {nearest(name, GAMES)}")
