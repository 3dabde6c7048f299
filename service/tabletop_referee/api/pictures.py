"""The routes that draw a state, and say where its cells and pieces are."""

from typing import Any

from flask import Response

from tabletop_referee.api.queries import asked_about
from tabletop_referee.api.routing import Routes, generic
from tabletop_referee.drawing import plain
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.secrecy import sight_for
from tabletop_schemas.layouts import Layout
from tabletop_schemas.requests import ViewQuery

SVG = "image/svg+xml"

# A browser that opens an SVG treats it as a document, so this one is allowed nothing.
_HEADERS = {"Content-Security-Policy": "default-src 'none'; sandbox", "X-Content-Type-Options": "nosniff"}

routes = Routes()


@routes.post("/v1/games/{game}/render", body=lambda models: generic(ViewQuery, models.state), media_type=SVG)
def render(game: AnyGame, body: ViewQuery[Any]) -> Response:
    """Draw what a player, or a spectator, may know.

    The picture is made from the view alone. In the SVG each cell has `data-cell`, and each piece `data-piece`, set to
    what actions call it, and a `title` that explains it. The board and each panel is a group with `data-part` and
    `data-box`.
    """
    sight = sight_for(game, asked_about(game, body, body.player).position, body.player)
    return Response((game.picture or plain.picture)(sight), mimetype=SVG, headers=_HEADERS)


@routes.post("/v1/games/{game}/layout", body=lambda models: generic(ViewQuery, models.state), reply=Layout)
def layout(game: AnyGame, body: ViewQuery[Any]) -> Layout:
    """List the board's cells, and the pieces that a player or a spectator may see.

    The shape is the same for every game. Places are in the pixels of `board.png`.
    """
    return layout_for(game, asked_about(game, body, body.player).position, body.player)
