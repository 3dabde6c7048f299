"""Routes that start a game or move it on."""

from collections.abc import Container
from typing import Any

from flask import Blueprint

from tabletop_referee.api.access import bearer_token, in_session
from tabletop_referee.api.routing import generic, operation
from tabletop_referee.drawing.layout import add_pieces
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Chance, Fresh, Scripted, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import require_tellable
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.results import AnyResult, result_of
from tabletop_referee.sessions import dealing, steps
from tabletop_referee.sessions.callers import Caller
from tabletop_schemas.game import CUSTOM_BOARD, Models
from tabletop_schemas.replies import Result
from tabletop_schemas.requests import AdjudicateRequest, BatchRequest, NewRequest, Rolled

routes = Blueprint("play", __name__)


def result_model(models: Models) -> Any:
    return generic(Result, models.state, models.view, models.action, models.event)


@routes.post("/v1/games/<game>/new")
@operation(body=lambda models: generic(NewRequest, models.options, models.components, models.setup), reply=result_model)
def new(game: Game, body: NewRequest[Any, Any, Any]) -> AnyResult:
    """Start a game."""

    def start_in_session(caller: Caller) -> AnyResult:
        if caller.head.game is None:
            _require_startable(game, body)
        return dealing.start(caller, game, body)

    if _is_in_session(body):
        return in_session(body.session, start_in_session, body)
    _require_startable(game, body)
    return _result(game, referee.start(game, body, _chance(body)), body.include)


def _require_startable(game: Game, body: NewRequest[Any, Any, Any]) -> None:
    """A log or a retry must still start its game as it once did, so `referee.start` cannot ask these."""
    require_tellable(body.players or (), game.core_rules.players)
    game.boards.require_known(body.board or CUSTOM_BOARD)
    if body.components:
        game.boards.require_workable(body.components)


@routes.post("/v1/games/<game>/adjudicate")
@operation(body=lambda models: generic(AdjudicateRequest, models.state, models.action), reply=result_model)
def adjudicate(game: Game, body: AdjudicateRequest[Any, Any]) -> AnyResult:
    """Apply an action, or refuse it and cite the rule."""
    if _is_in_session(body) or body.state is None:
        return in_session(body.session, lambda caller: steps.adjudicate(caller, game, body), body)
    position = referee.load_position(game, body.state)
    return _result(game, referee.advance(game, position, body.action, _chance(body)), body.include)


@routes.post("/v1/games/<game>/batch")
@operation(
    body=lambda models: generic(BatchRequest, models.state, models.action),
    reply=result_model,
    problems=(403,),
    advice="Send fewer actions at a time.",
)
def batch(game: Game, body: BatchRequest[Any, Any]) -> AnyResult:
    """Apply several actions, or none of them.

    The first refusal is returned with the `index` of its action.
    """
    if bearer_token() is not None:
        raise Refusal(
            "forbidden", "A session takes no batch. Send each action to `adjudicate`, or leave the token out."
        )
    position = referee.load_position(game, body.state)
    return _result(game, referee.advance_all(game, position, body.actions, _chance(body)), body.include)


def _is_in_session(body: NewRequest[Any, Any, Any] | AdjudicateRequest[Any, Any]) -> bool:
    """A call with a token is in that token's session, so that no roll which looks logged goes unlogged."""
    if bearer_token() is None:
        return bool(body.session)
    if body.seed is not None or body.rolls is not None:
        detail = "A call with a token rolls its session's dice. Leave out `seed` and `rolls`, or the token."
        raise Refusal("forbidden", detail)
    return True


def _result(game: Game, step: referee.Step, include: Container[str]) -> AnyResult:
    result = result_of(game, step, include)
    if "pieces" in include:
        add_pieces(result, game, step.position)
    return result


def _chance(body: Rolled) -> Chance:
    if body.rolls is not None:
        return Scripted(body.rolls)
    return Fresh() if body.seed is None else Seeded(body.seed, body.client_seed or "")
