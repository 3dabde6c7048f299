"""Puts the Flask application together."""

import re

from flask import Flask, Response
from flask_cors import CORS

from tabletop_referee.api import (
    access,
    admission,
    analysis,
    clients,
    documentation,
    games,
    middleware,
    monitoring,
    page,
    pictures,
    play,
    problems,
    queries,
    rate_limit,
    reloading,
    sessions,
    words,
)
from tabletop_referee.api.lean import LeanFlask
from tabletop_referee.api.routing import model_of, routes_of
from tabletop_referee.registry import GAMES
from tabletop_referee.settings import Settings
from tabletop_schemas.bridge import field_for


def create_app(settings: Settings) -> Flask:
    app = LeanFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    for views in (games, play, queries, words, pictures, analysis, sessions, monitoring):
        app.register_blueprint(views.routes)
    documentation.install(app)
    page.install(app)

    problems.install(app, shows_messages=settings.reload)
    access.install(app, settings)
    admission.install(app)
    rate_limit.install(app, settings.rate_limit)
    if settings.reload:
        reloading.install(app)
    if settings.cors_origins:
        _allow_origins(app, settings.cors_origins)
    observed = middleware.observed(app.wsgi_app, monitoring.install_metrics(app))
    app.wsgi_app = clients.trust_proxies(observed, settings.proxies)  # type: ignore[method-assign, assignment]
    _warm_up(app)
    return app


def _allow_origins(app: Flask, origins: tuple[str, ...]) -> None:
    """No cookie is used, so no credentials are allowed."""

    @app.after_request
    def vary(response: Response) -> Response:
        # Flask-CORS says so only to some origins, and a cache would serve the others' reply to all.
        response.vary.add("Origin")
        return response

    CORS(
        app,
        origins="*" if "*" in origins else [re.compile(re.escape(origin) + "$") for origin in origins],
        send_wildcard=True,
        always_send=False,
        methods=["GET", "POST", "DELETE"],
        allow_headers=["Authorization", "Content-Encoding", "Content-Type", "X-API-Key", "X-Request-Id"],
        expose_headers=["Retry-After", "X-Request-Id"],
        max_age=7200,
    )


def _warm_up(app: Flask) -> None:
    """Make the schemas and lay out the boards, so that no request waits for one and forked workers share them."""
    for route in routes_of(app):
        for game in route.games if route.declared.body else ():
            field_for(model_of(route.declared.body, game))
    for game in GAMES.values():
        for name in game.boards.names:
            game.boards.board(name)
