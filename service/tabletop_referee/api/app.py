"""Puts the Flask application together."""

from flask import Flask

from tabletop_referee.api import (
    access,
    analysis,
    cors,
    documentation,
    games,
    health,
    metrics,
    middleware,
    page,
    pictures,
    play,
    problems,
    queries,
    rate_limit,
    request_log,
    routing,
    sessions,
    words,
)
from tabletop_referee.api.lean import LeanFlask
from tabletop_referee.registry import GAMES
from tabletop_referee.settings import Settings

ROUTES = [
    *games.routes,
    *play.routes,
    *queries.routes,
    *words.routes,
    *pictures.routes,
    *analysis.routes,
    *sessions.routes,
    *health.routes,
]


def create_app(settings: Settings) -> Flask:
    app = LeanFlask(__name__)
    app.url_map.merge_slashes = False
    problems.install(app)
    access.install(app, settings)
    rate_limit.install(app, settings)
    middleware.install(app, [metrics.install(app), request_log.recorder(settings)], cors.header_hook(settings))
    for route in ROUTES:
        routing.install(app, route)
    documentation.install(app, ROUTES)
    page.install(app)

    # Laid out before workers fork, so that they share the boards and no request waits for one.
    for game in GAMES.values():
        for name in game.boards.names:
            game.boards.board(name)
    return app
