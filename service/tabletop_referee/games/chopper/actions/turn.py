"""Whose turn it is, how it passes, and how the game ends."""

from collections.abc import Callable
from typing import TypeVar

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import listed
from tabletop_schemas.chopper.actions import EndTurn, FigureAction
from tabletop_schemas.chopper.events import Died, TurnBegan
from tabletop_schemas.chopper.state import Figure

from ..position import Chopper, hex_of, in_play
from ..rules import Rule

ActionT = TypeVar("ActionT", bound=FigureAction)


def require_turn(game: Chopper, action: FigureAction) -> Figure:
    """The figure in turn, unless the action names another."""
    actor = game.actor
    if action.figure not in (None, actor.id):
        named = require_in_play(game, str(action.figure), Rule.TURN_ORDER)
        raise Illegal(Rule.TURN_ORDER, f"It is {game.name(actor)}'s turn, not {game.name(named)}'s.")
    return actor


def require_in_play(game: Chopper, figure_id: str, if_unknown: Rule) -> Figure:
    figure = game.figure(figure_id)
    if figure is None:
        raise Illegal(if_unknown, f"There is no figure {figure_id}: only {listed(game.board.sheets)}.")
    if not in_play(figure):
        raise Illegal(Rule.TURN_OUT_OF_PLAY, f"{game.subject(figure)} is {figure.status}, and so out of play.")
    return figure


def figure_action(
    model: type[ActionT],
    check: Callable[[Chopper, Figure], None],
    apply: Callable[[Chopper, Figure], None],
    might: Callable[[Chopper, Figure], object] = lambda game, figure: True,
) -> ActionRule[Chopper, ActionT]:
    """An action that names only the figure in turn, which its functions are given. `might` spares listings a check."""

    def completed(game: Chopper, action: ActionT) -> ActionT:
        check(game, require_turn(game, action))
        return model(player=action.player, figure=game.state.turn)

    def candidates(game: Chopper, player: str) -> list[ActionT]:
        return [model(player=player)] if might(game, game.actor) else []

    return ActionRule(model, lambda game, _: apply(game, game.actor), check=completed, candidates=candidates)


def settle(game: Chopper) -> None:
    """Once an action is over, take away the dead, and end the turn if that follows."""
    for figure in game.state.figures:
        if figure.wounds and in_play(figure) and figure.wounds >= game.fatal_wound(figure):
            text = f"{game.subject(figure)} dies."
            game.tell(Died(rule=Rule.WOUND_DEATH, text=text, figure=figure.id, at=hex_of(figure)))
            figure.status, figure.at = "dead", None
    if not in_play(game.actor) and not game.finished:
        pass_turn(game, game.actor)


def pass_turn(game: Chopper, actor: Figure) -> None:
    state = game.state
    following = next(filter(in_play, state.figures[state.figures.index(actor) + 1 :]), None)
    if following is None:
        following = next(filter(in_play, state.figures))
        state.round += 1
    state.turn, state.spent, state.moved_from = following.id, [], None
    if game.is_watched and not game.finished:
        text, player = f"Round {state.round}: it is {game.name(following)}'s turn.", following.player
        game.tell(TurnBegan(rule=Rule.TURN_ORDER, text=text, figure=following.id, player=player, round=state.round))


def resign(game: Chopper, player: str) -> None:
    squad = {soldier.player for soldier in game.soldiers}.intersection(game.playing)
    ally = next((other for other in game.players_from(player) if other in squad), player)
    for soldier in game.soldiers:
        if soldier.player == player:
            soldier.player, soldier.abandoned = ally, game.rules_version >= 2


END_TURN = figure_action(EndTurn, lambda game, actor: None, pass_turn)
