"""Routes that weigh up a state: what an action may lead to, and what a bot would do."""

import secrets
from typing import Any

from flask import Blueprint

from tabletop_referee.analysis import bots
from tabletop_referee.analysis.odds import odds_of
from tabletop_referee.api.queries import asked_about
from tabletop_referee.api.routing import generic, operation
from tabletop_referee.cpu_limit import share_used
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_schemas.analysis import Odds, Suggestion, SuggestQuery
from tabletop_schemas.requests import ActionQuery

routes = Blueprint("analysis", __name__)


@routes.post("/v1/games/<game>/odds")
@operation(
    body=lambda models: generic(ActionQuery, models.state, models.action),
    reply=lambda models: generic(Odds, models.state, models.view, models.event),
    problems=(429,),
    rate_limited=True,
    costly=True,
    advice="Its rolls can fall in too many ways.",
)
def odds(game: Game, body: ActionQuery[Any, Any]) -> Odds[Any, Any, Any]:
    """Work out the exact odds of an action.

    Sequences of rolls that end in the same state are one outcome. No session's dice are used. An action with too many
    sequences gets `too-complex`. A seat in a session may ask only in a game without secrets.
    """
    position, seat = asked_about(game, body, body.action.player)
    if seat is not None and game.has_secrets:
        raise Refusal("forbidden", f"Odds would give away secrets of {game.name}, so only the host may ask for them.")
    return odds_of(game, position, body.action, seat)


@routes.post("/v1/games/<game>/suggest")
@operation(
    body=lambda models: generic(SuggestQuery, models.state),
    reply=lambda models: generic(Suggestion, models.action),
    problems=(429,),
    rate_limited=True,
    costly=True,
)
def suggest(game: Game, body: SuggestQuery[Any]) -> Suggestion[Any]:
    """Ask a bot what it would do in a player's seat.

    The bot knows only what that player may know. A player who is not in `to_act` gets `illegal-action`.
    """
    position = asked_about(game, body, body.player).position
    seed = body.seed or secrets.token_hex(16)
    action = bots.suggest(game, position, body.player, body.bot, seed, time_used=share_used)
    return Suggestion(action=action, bot=bots.acting_bot(game, body.bot))
