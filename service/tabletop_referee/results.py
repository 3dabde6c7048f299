"""A step, as a reply."""

from collections.abc import Container
from itertools import chain, islice
from typing import Any

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.secrecy import events_for, rolls_for, view_for
from tabletop_schemas.replies import PlayerView, Result
from tabletop_schemas.requests import PAGE_SIZE

AnyResult = Result[Any, Any, Any, Any]


def result_of(game: Game, step: Step, include: Container[str] = (), seat: str | None = None) -> AnyResult:
    """The whole result, or only what `seat` may know of it."""
    position = step.position
    result: AnyResult = Result(
        state=position.state if seat is None else None,
        view=None if seat is None else view_for(game, position, seat),
        events=step.events if seat is None else events_for(step.events, seat),
        rolls=step.rolls if seat is None else rolls_for(step.rolls, seat),
        to_act=position.to_act,
        finished=position.finished,
        winners=position.winners,
        ending=position.ending,
        standings=position.standings or None,
        rules_version=position.rules_version,
    )
    players = position.state.players if seat is None else [seat]
    if "actions" in include:
        legal = chain.from_iterable(LegalActions(game, position, player) for player in players)
        result.actions = list(islice(legal, PAGE_SIZE))
        result.actions_truncated = next(legal, None) is not None
    if "views" in include:
        result.views = [_player_view(game, step, player) for player in players]
    return result


def _player_view(game: Game, step: Step, player: str) -> PlayerView[Any, Any]:
    return PlayerView(
        player=player,
        view=view_for(game, step.position, player),
        events=events_for(step.events, player),
        rolls=rolls_for(step.rolls, player),
    )
