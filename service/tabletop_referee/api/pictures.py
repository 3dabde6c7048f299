"""The routes that draw a state, and say where its cells and pieces are."""

from functools import lru_cache
from hashlib import sha256
from importlib.metadata import version
from typing import Any

import msgspec
from flask import Blueprint, Response

from tabletop_referee.api.queries import asked_about
from tabletop_referee.api.routing import generic, operation
from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.layouts import BoardImageQuery, Layout
from tabletop_schemas.requests import NewRequest, RenderQuery, ViewQuery

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "text": "text/plain"}

# A browser that opens an SVG treats it as a document, so this one is allowed nothing.
_HEADERS = {"Content-Security-Policy": "default-src 'none'; sandbox", "X-Content-Type-Options": "nosniff"}
# Anyone may ask for these, so there is room for every built-in board at every number of players.
_BOARDS_KEPT = 128
_RELEASE = version("tabletop-referee")

routes = Blueprint("pictures", __name__)


@routes.post("/v1/games/<game>/render")
@operation(
    body=lambda models: generic(RenderQuery, models.state), media_type=", ".join(MEDIA_TYPES.values()), costly=True
)
def render(game: Game, body: RenderQuery[Any]) -> Response:
    """Draw what a player, or a spectator, may know.

    The picture is made from the view alone. In the SVG each cell has `data-cell`, and each piece `data-piece`, set to
    what actions call it, and a `title` that explains it. The board and each panel is a group with `data-part` and
    `data-box`. With `"format": "png"` the reply is `image/png`. With `"text"` it is `text/plain`: the map,
    the pieces and the hands, for a chat or a screen reader.
    """
    drawn = image(game, asked_about(game, body, body.player).position, body.player, body.format, body.part)
    return Response(drawn, mimetype=MEDIA_TYPES[body.format], headers=_HEADERS)


@routes.post("/v1/games/<game>/layout")
@operation(body=lambda models: generic(ViewQuery, models.state), reply=Layout, costly=True)
def layout(game: Game, body: ViewQuery[Any]) -> Layout:
    """List the board's cells, and the pieces that a player or a spectator may see.

    The shape is the same for every game. Places are in the pixels of `board.png`.
    """
    position = asked_about(game, body, body.player).position
    laid_out = layout_for(game, position, body.player)
    state = position.state
    drawn_from = (_RELEASE, game.fingerprint, state.board, state.components, len(state.players))
    laid_out.image_version = sha256(msgspec.json.encode(drawn_from)).hexdigest()[:12]
    return laid_out


@routes.get("/v1/games/<game>/board.png")
@operation(query=BoardImageQuery, media_type=MEDIA_TYPES["png"], problems=(404,), costly=True)
def board_image(game: Game, query: BoardImageQuery) -> Response:
    """Fetch a built-in board as an image, with nothing on it.

    It has the size and the coordinates that `layout` gives. For a custom board, ask `render` for the `empty-board`.
    """
    players = game.usual_players if query.players is None else query.players
    if players not in game.players:
        raise Refusal("not-found", game.wrong_count(players))
    if query.board and query.board not in game.boards.names:
        advice = nearest(query.board, game.boards.names)
        raise Refusal("not-found", f"{game.name} has no board {shown(query.board)}. {advice}")
    png = _empty_board(game, query.board, players)
    return Response(png, mimetype=MEDIA_TYPES["png"], headers=_HEADERS | {"Cache-Control": "public, max-age=86400"})


@lru_cache(_BOARDS_KEPT)
def _empty_board(game: Game, board: str | None, players: int) -> bytes:
    table: NewRequest[Any, Any, Any] = NewRequest(board=board, players=[str(seat + 1) for seat in range(players)])
    return image(game, referee.start(game, table, Seeded("board")).position, None, "png", "empty-board")
