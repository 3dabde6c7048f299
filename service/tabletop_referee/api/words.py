"""Routes that put a game into the players' words."""

from typing import Any

from flask import Blueprint

from tabletop_referee.api.games import require_board
from tabletop_referee.api.queries import asked_about, position_to_check
from tabletop_referee.api.routing import generic, operation
from tabletop_referee.engine import referee, words
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_schemas.requests import ActionQuery, NewRequest, ViewQuery
from tabletop_schemas.words import DescriptionReply, Guide, GuideQuery

routes = Blueprint("words", __name__)


@routes.get("/v1/games/<game>/guide")
@operation(query=GuideQuery, reply=Guide, problems=(404, 409), costly=True)
def guide(game: Game, query: GuideQuery) -> Guide:
    """Learn a game before it starts: its goal, what each seat plays, a turn, and a glossary.

    It is true for the default options. For others, or for your own components, post a state.
    """
    if query.board:
        require_board(game, query.board)
    players = [f"player {seat}" for seat in range(1, (query.players or game.usual_players) + 1)]
    table: NewRequest[Any, Any, Any] = NewRequest(players=players, board=query.board, rules_version=query.rules_version)
    return words.guide_before_play(game, referee.start(game, table, Seeded("guide")).position)


@routes.post("/v1/games/<game>/guide")
@operation(body=lambda models: generic(ViewQuery, models.state), reply=Guide, costly=True)
def guide_in_play(game: Game, body: ViewQuery[Any]) -> Guide:
    """Explain a game under way, as a player or a spectator may know it.

    The guide is true for the state's board, options and components. It adds whose move it is, how each piece stands,
    and which pieces and cells of the picture each glossary entry explains.
    """
    return words.guide_in_play(game, asked_about(game, body, body.player).position, body.player)


@routes.post("/v1/games/<game>/describe")
@operation(body=lambda models: generic(ActionQuery, models.state, models.action), reply=DescriptionReply, costly=True)
def describe(game: Game, body: ActionQuery[Any, Any]) -> DescriptionReply:
    """Put one action into words, with a warning if it gives something up for good.

    An illegal one gets the problem that `adjudicate` would give.
    """
    position = position_to_check(game, body)
    action = referee.check(game, position, body.action)
    return DescriptionReply(description=words.descriptions(game, position, action.player, [action])[0])
