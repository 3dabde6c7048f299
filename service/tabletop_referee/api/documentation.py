"""The OpenAPI document, and a browser for it that fetches nothing from elsewhere."""

from functools import lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec
from flask import Flask, Response, abort, send_from_directory

from tabletop_referee.api.openapi import document
from tabletop_referee.api.routing import JSON, routes_of
from tabletop_referee.cpu_limit import CpuLimit
from tabletop_referee.engine.game import Game
from tabletop_referee.registry import GAMES

_OURS = Path(__file__).parent / "browser"
_SWAGGER_UI = Path(str(files("flask_swagger_ui") / "dist"))
_ASSETS = {"start.js": _OURS, "swagger-ui-bundle.js": _SWAGGER_UI, "swagger-ui.css": _SWAGGER_UI}
# Swagger UI sets style attributes and draws its icons from data URLs.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"


def install(app: Flask) -> None:
    # By the games too, which `serve --reload` replaces.
    @lru_cache(2)
    def encoded(exact: bool, *games: Game) -> bytes:
        # It takes most of a second, and within a limit it yields to other calls.
        with CpuLimit(60):
            return msgspec.json.encode(document(routes_of(app), exact=exact))

    @app.get("/openapi.json")
    def spec() -> Response:
        return Response(encoded(False, *GAMES.values()), content_type=JSON)

    @app.get("/openapi-exact.json")
    def exact_spec() -> Response:
        return Response(encoded(True, *GAMES.values()), content_type=JSON)

    @app.get("/docs")
    def browser() -> Response:
        response = send_from_directory(_OURS, "index.html")
        response.headers["Content-Security-Policy"] = _POLICY
        return response

    @app.get("/docs/")
    def browser_with_slash() -> Response:
        # Relative, so that it holds behind a proxy's sub-path.
        return Response(status=308, headers={"Location": "../docs"})

    @app.get("/docs/<name>")
    def browser_asset(name: str) -> Response:
        return send_from_directory(_ASSETS.get(name) or abort(404), name)
