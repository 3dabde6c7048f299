"""Routes that answer a question about a state, and change nothing."""

from itertools import islice
from typing import Any

from schemas.replies import ActionPage, Verdict, ViewReply
from schemas.requests import ActionQuery, ActionsQuery, ViewQuery
from service.api.asking import asked_about, position_to_check
from service.api.routing import Routes, generic
from service.budget import within_budget
from service.engine import referee
from service.engine.game import AnyGame
from service.engine.legal import LegalActions
from service.engine.secrecy import view_for

routes = Routes()


@routes.post(
    "/v1/games/{game}/check",
    body=lambda models: generic(ActionQuery, models.state, models.action),
    reply=Verdict,
)
def check(game: AnyGame, body: ActionQuery[Any, Any]) -> Verdict:
    """Ask whether an action is legal.

    An illegal one gets the problem that `adjudicate` would give.
    """
    referee.check(game, position_to_check(game, body), body.action)
    return Verdict(legal=True)


@routes.post(
    "/v1/games/{game}/actions",
    body=lambda models: generic(ActionsQuery, models.state, models.action_type),
    reply=lambda models: generic(ActionPage, models.action),
)
def actions(game: AnyGame, body: ActionsQuery[Any, Any]) -> ActionPage[Any]:
    """List a player's legal actions.

    There is one for each result that the player can tell apart, not one for each path.
    """
    legal = LegalActions(game, asked_about(game, body, body.player).position, body.player)
    wanted = within_budget(legal.named(body.type) if body.type else legal, "Ask for one `type`.", every=256)
    end = body.after + body.limit
    page = list(islice(wanted, body.after, end))
    return ActionPage(actions=page, types=legal.types, next_after=None if next(wanted, None) is None else end)


@routes.post(
    "/v1/games/{game}/view",
    body=lambda models: generic(ViewQuery, models.state),
    reply=lambda models: generic(ViewReply, models.view),
)
def view(game: AnyGame, body: ViewQuery[Any]) -> ViewReply[Any]:
    """Show what a player, or a spectator, may know."""
    return ViewReply(view=view_for(game, asked_about(game, body, body.player).position, body.player))
