"""Routes that answer a question about a state, and change nothing."""

from itertools import chain, islice
from typing import Any, NamedTuple

from flask import Blueprint

from tabletop_referee.api.access import bearer_token, in_session
from tabletop_referee.api.routing import generic, operation
from tabletop_referee.engine import referee, words
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.names import seated_as
from tabletop_referee.engine.secrecy import view_for
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turns import require_seated
from tabletop_referee.sessions import queries, steps
from tabletop_referee.sessions.callers import Caller
from tabletop_schemas.replies import ActionPage, Verdict, ViewReply
from tabletop_schemas.requests import ActionQuery, ActionsQuery, Query, ViewQuery

routes = Blueprint("queries", __name__)


class Asked(NamedTuple):
    position: Table
    seat: str | None
    """The seat that asks. None for a caller who holds the open state, and for a spectator, who can name no player."""


def asked_about(game: Game, query: Query[Any], player: str | None) -> Asked:
    """The position that a query holds, once its caller is known to be allowed to ask as `player`."""

    def look_up(caller: Caller) -> Asked:
        as_seated = player and seated_as(player, caller.head.players)
        return Asked(queries.asked_about(caller, game, query, as_seated), caller.player)

    if query.session or query.state is None:
        asked = in_session(query.session, look_up, query)
    else:
        asked = Asked(referee.load_position(game, query.state), None)
    if player is not None:
        require_seated(game, asked.position, seated_as(player, asked.position.state.players))
    return asked


def position_to_check(game: Game, query: ActionQuery[Any, Any]) -> Table:
    """The position that `adjudicate` would apply the action to. In a session, an old one will not do."""
    if query.session or query.state is None or bearer_token() is not None:
        return in_session(query.session, lambda caller: steps.position_to_check(caller, game, query), query)
    return referee.load_position(game, query.state)


@routes.post("/v1/games/<game>/check")
@operation(body=lambda models: generic(ActionQuery, models.state, models.action), reply=Verdict)
def check(game: Game, body: ActionQuery[Any, Any]) -> Verdict:
    """Ask whether an action is legal.

    An illegal one gets the problem that `adjudicate` would give.
    """
    referee.check(game, position_to_check(game, body), body.action)
    return Verdict(legal=True)


@routes.post("/v1/games/<game>/actions")
@operation(
    body=lambda models: generic(ActionsQuery, models.state, models.action_type),
    reply=lambda models: generic(ActionPage, models.action),
    advice="Ask for one `type`, or a smaller `limit`.",
)
def actions(game: Game, body: ActionsQuery[Any, Any]) -> ActionPage[Any]:
    """List a player's legal actions.

    There is one for each result that the player can tell apart, not one for each path.
    """
    position = asked_about(game, body, body.player).position
    legal = LegalActions(game, position, body.player)
    picks = [pick for pick in legal.picks() if body.type in (None, pick.type)]
    left_out = [pick.type for pick in picks] if body.compact else []
    types = [name for name in ([body.type] if body.type else legal.types) if name not in left_out]
    wanted = chain.from_iterable(map(legal.named, types))
    end = body.after + body.limit
    page = list(islice(wanted, body.after, end))
    reply = ActionPage(
        actions=page, types=legal.types, picks=picks, next_after=None if next(wanted, None) is None else end
    )
    if body.describe:
        reply.descriptions = words.descriptions(game, position, body.player, page)
        reply.status = words.guide_in_play(game, position, body.player).status
    return reply


@routes.post("/v1/games/<game>/view")
@operation(body=lambda models: generic(ViewQuery, models.state), reply=lambda models: generic(ViewReply, models.view))
def view(game: Game, body: ViewQuery[Any]) -> ViewReply[Any]:
    """Show what a player, or a spectator, may know."""
    return ViewReply(view=view_for(game, asked_about(game, body, body.player).position, body.player))
