"""The route that draws a state."""

from typing import Any

from flask import Response

from tabletop_referee.api.queries import asked_about
from tabletop_referee.api.routing import Routes, generic
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.secrecy import sight_for
from tabletop_schemas.requests import ViewQuery

SVG = "image/svg+xml"

# A browser that opens an SVG treats it as a document, so this one is allowed nothing.
_HEADERS = {"Content-Security-Policy": "default-src 'none'; sandbox", "X-Content-Type-Options": "nosniff"}

routes = Routes()


@routes.post("/v1/games/{game}/render", body=lambda models: generic(ViewQuery, models.state), media_type=SVG)
def render(game: AnyGame, body: ViewQuery[Any]) -> Response:
    """Draw what a player, or a spectator, may know.

    The picture is made from the view alone. Each cell has `data-cell`, and each piece `data-piece`, set to what actions
    call it. A piece also has `data-player` if it has an owner, and `data-at` if it is on a cell. Where boards repeat
    their cell names, `data-quadrant` tells them apart; an edge that can take a wall is a cell with `data-edge`. A card
    in a hand has `data-holder`. A cell that stands for an action which names no cell has `data-means`, the action's
    fields as a query string, with an empty value for a field that is absent.
    """
    sight = sight_for(game, asked_about(game, body, body.player).position, body.player)
    return Response(game.picture(sight), mimetype=SVG, headers=_HEADERS)
