"""Whose turn it is, how it passes, and how the game ends."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from tabletop_referee.engine.game import ActionRule
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.chopper.position import Chopper, hex_of, in_play
from tabletop_referee.games.chopper.rules import Rule
from tabletop_schemas.chopper.actions import EndTurn, FigureAction
from tabletop_schemas.chopper.events import Died, GameEnded, TurnBegan
from tabletop_schemas.chopper.state import Figure

ActionT = TypeVar("ActionT", bound=FigureAction)

_ENDINGS = {
    Rule.WIN_PREDATOR: "All four Soldiers are dead.",
    Rule.WIN_ANY_DEATH: "All four Soldiers are dead, and so is the Predator.",
    Rule.WIN_PREDATOR_DEAD: "The Predator is dead.",
    Rule.WIN_GAME_END: "No Soldier is left in the jungle.",
    Rule.WIN_ROUND_LIMIT: "Time has run out.",
}


def require_turn(game: Chopper, action: FigureAction) -> Figure:
    """The figure that acts, if it is its turn and its player's action."""
    actor = game.actor
    if action.figure not in (None, actor.id):
        named = require_in_play(game, str(action.figure), Rule.TURN_ORDER)
        raise Illegal(Rule.TURN_ORDER, f"It is {game.name(actor)}'s turn, not {game.name(named)}'s.")
    if action.player != actor.player:
        detail = f"It is {game.name(actor)}'s turn, so {actor.player} is to act, not {action.player}."
        raise Illegal(Rule.TURN_ORDER, detail)
    return actor


def require_in_play(game: Chopper, figure_id: str, if_unknown: Rule) -> Figure:
    figure = game.figure(figure_id)
    if figure is None:
        raise Illegal(if_unknown, f"There is no figure {figure_id}: only {listed(game.board.sheets)}.")
    if not in_play(figure):
        raise Illegal(Rule.TURN_OUT_OF_PLAY, f"{game.subject(figure)} is {figure.status}, and so out of play.")
    return figure


def plain_action(
    model: type[ActionT],
    hindrance: Callable[[Chopper, Figure], Illegal | None],
    effect: Callable[[Chopper, Figure], None],
) -> ActionRule[Chopper, ActionT]:
    """An action that has nothing to choose: the figure in turn may take it unless something hinders it."""

    def check(game: Chopper, action: ActionT) -> ActionT:
        actor = require_turn(game, action)
        if refusal := hindrance(game, actor):
            raise refusal
        return model(player=action.player, figure=actor.id)

    def legal(game: Chopper, player: str) -> Iterator[ActionT]:
        if not hindrance(game, game.actor):
            yield model(player=player, figure=game.state.turn)

    return ActionRule(model, check, lambda game, _: effect(game, game.actor), legal)


def settle(game: Chopper) -> None:
    """Once an action is over, take away the dead, and end the game or the turn if that follows."""
    for figure in game.state.figures:
        if in_play(figure) and figure.wounds >= game.fatal_wound(figure):
            text = f"{game.subject(figure)} dies."
            game.tell(Died(rule=Rule.WOUND_DEATH, text=text, figure=figure.id, at=hex_of(figure)))
            figure.status, figure.at = "dead", None
    if game.finished:
        _announce_end(game)
    elif not in_play(game.actor):
        pass_turn(game, game.actor)


def pass_turn(game: Chopper, actor: Figure) -> None:
    state = game.state
    following = next(filter(in_play, state.figures[state.figures.index(actor) + 1 :]), None)
    if following is None:
        following = next(filter(in_play, state.figures))
        state.round += 1
    state.turn, state.spent, state.moved_from = following.id, [], None
    if game.finished:
        _announce_end(game)
        return
    text = f"Round {state.round}: it is {game.name(following)}'s turn."
    game.tell(
        TurnBegan(rule=Rule.TURN_ORDER, text=text, figure=following.id, player=following.player, round=state.round)
    )


def _announce_end(game: Chopper) -> None:
    rule, winners = game.ending, game.winners
    assert rule is not None
    text = f"{_ENDINGS[rule]} The game is won by {listed(winners)}."
    game.tell(GameEnded(rule=rule, text=text, winners=winners))


END_TURN = plain_action(EndTurn, lambda game, actor: None, pass_turn)
