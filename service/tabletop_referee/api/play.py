"""Routes that start a game or move it on."""

from collections.abc import Container
from typing import Any

from tabletop_referee.api.access import current_caller
from tabletop_referee.api.routing import Routes, generic
from tabletop_referee.budget import within_budget
from tabletop_referee.drawing.layout import add_pieces
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Chance, Fresh, Scripted, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import require_tellable
from tabletop_referee.results import AnyResult, result_of
from tabletop_referee.sessions import steps
from tabletop_schemas.game import CUSTOM_BOARD, Models
from tabletop_schemas.replies import Result
from tabletop_schemas.requests import AdjudicateRequest, BatchRequest, NewRequest, Rolled

routes = Routes()


def result_model(models: Models) -> Any:
    return generic(Result, models.state, models.view, models.action, models.event)


@routes.post(
    "/v1/games/{game}/new",
    body=lambda models: generic(NewRequest, models.options, models.components, models.setup),
    reply=result_model,
    light=True,
)
def new(game: Game, body: NewRequest[Any, Any, Any]) -> AnyResult:
    """Start a game."""
    # A log or a retry must still start its game as it once did, so `referee.start` cannot ask these.
    if not body.session or current_caller().head.game is None:
        require_tellable(body.players or (), game.core_rules.players)
        game.boards.require_known(body.board or CUSTOM_BOARD)
    if body.session:
        return steps.start(current_caller(), game, body)
    return _result(game, referee.start(game, body, _chance(body)), body.include)


@routes.post(
    "/v1/games/{game}/adjudicate",
    body=lambda models: generic(AdjudicateRequest, models.state, models.action),
    reply=result_model,
    commits=True,
    light=True,
)
def adjudicate(game: Game, body: AdjudicateRequest[Any, Any]) -> AnyResult:
    """Apply an action, or refuse it and cite the rule."""
    if body.session or body.state is None:
        return steps.adjudicate(current_caller(), game, body)
    position = referee.load_position(game, body.state)
    return _result(game, referee.advance(game, position, body.action, _chance(body)), body.include)


@routes.post(
    "/v1/games/{game}/batch",
    body=lambda models: generic(BatchRequest, models.state, models.action),
    reply=result_model,
    light=True,
)
def batch(game: Game, body: BatchRequest[Any, Any]) -> AnyResult:
    """Apply several actions, or none of them.

    The first refusal is returned with the `index` of its action.
    """
    position = referee.load_position(game, body.state)
    actions = within_budget(body.actions, "Send fewer actions at a time.")
    return _result(game, referee.advance_all(game, position, actions, _chance(body)), body.include)


def _result(game: Game, step: referee.Step, include: Container[str]) -> AnyResult:
    result = result_of(game, step, include)
    if "pieces" in include:
        add_pieces(result, game, step.position)
    return result


def _chance(body: Rolled) -> Chance:
    if body.rolls is not None:
        return Scripted(body.rolls)
    return Fresh() if body.seed is None else Seeded(body.seed, body.client_seed or "")
