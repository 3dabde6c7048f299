"""Which figure may act, ending a turn, deaths and resigning."""

from collections.abc import Callable
from typing import TypeVar

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import listed
from tabletop_schemas.chopper.actions import EndTurn, FigureAction
from tabletop_schemas.chopper.events import Died
from tabletop_schemas.chopper.state import Figure

from ..position import Chopper, hex_of, in_play
from ..rules import Rule

ActionT = TypeVar("ActionT", bound=FigureAction)


def require_turn(table: Chopper, action: FigureAction) -> Figure:
    """The figure in turn, unless the action names another."""
    actor = table.actor
    if action.figure not in (None, actor.id):
        named = require_in_play(table, str(action.figure), Rule.TURN_ORDER)
        raise Illegal(Rule.TURN_ORDER, f"It is {table.name(actor)}'s turn, not {table.name(named)}'s.")
    return actor


def require_in_play(table: Chopper, figure_id: str, if_unknown: Rule) -> Figure:
    figure = table.figure(figure_id)
    if figure is None:
        raise Illegal(if_unknown, f"There is no figure {figure_id}: only {listed(table.board.sheets)}.")
    if not in_play(figure):
        raise Illegal(Rule.TURN_OUT_OF_PLAY, f"{table.subject(figure)} is {figure.status}, and so out of play.")
    return figure


def by_figure(model: type[ActionT], check: Callable[[Chopper, Figure], None]) -> Callable[[Chopper, ActionT], ActionT]:
    """The check of an action that names only the figure in turn."""

    def checked(table: Chopper, order: ActionT) -> ActionT:
        check(table, require_turn(table, order))
        return model(player=order.player, figure=table.state.turn)

    return checked


def if_able(model: type[ActionT], able: Callable[[Chopper], object]) -> Callable[[Chopper, str], list[ActionT]]:
    """The candidates of such an action."""
    return lambda table, player: [model(player=player)] if able(table) else []


def remove_dead(table: Chopper) -> None:
    for figure in table.state.figures:
        if figure.wounds and in_play(figure) and figure.wounds >= table.fatal_wound(figure):
            table.tell(Died(rule=Rule.WOUND_DEATH, figure=figure.id, at=hex_of(figure)))
            figure.status, figure.at = "dead", None


@action(EndTurn, check=by_figure(EndTurn, lambda table, figure: None))
def end_turn(table: Chopper, order: EndTurn) -> None:
    table.end_turn()


def resign(table: Chopper, player: str) -> None:
    squad = {soldier.player for soldier in table.soldiers}.intersection(table.playing)
    ally = next((other for other in table.players_from(player) if other in squad), player)
    for soldier in table.soldiers:
        if soldier.player == player:
            soldier.player, soldier.abandoned = ally, table.rules_version >= 2
