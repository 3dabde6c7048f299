"""Who may act, decisions, resigning and the end of the game, for every game alike."""

from collections.abc import Sequence

from tabletop_referee.engine.actions import AnyActionRule
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turn_order import Decision
from tabletop_schemas.game import Action, Resign, Resigned
from tabletop_schemas.table import State

Waiting = tuple[list[str], Decision | None]
"""Who is to act, and on which decision. A playout would spend much of its time in working these out again."""


class ResignTogether(Resign):
    """Several resignations in one step, so that none of those who resign wins by another's."""

    others: list[str]


def require_seated(game: Game, position: Table, player: str) -> None:
    if player not in position.state.players:
        detail = f"{player} is not in this game: its players are {listed(position.state.players)}."
        raise Illegal(game.core_rules.turn, detail)


def require_unfinished(game: Game, position: Table) -> None:
    if position.finished:
        raise Illegal(game.core_rules.end, f"The game is over. {verdict(position.winners)}")


def checked(game: Game, position: Table, action: Action) -> Action:
    """The action as it would be applied, or else Illegal."""
    player, core = action.player, game.core_rules
    require_seated(game, position, player)
    require_unfinished(game, position)
    if player in position.state.resigned:
        raise Illegal(core.resign, f"{player} has resigned.")
    if isinstance(action, Resign):
        return action
    rule, decision = game.rule_for[type(action)], position.decision
    to_act = position.awaited(decision)
    if player in to_act and rule.type in rules_in_force(game, position, decision):
        completed: Action = rule.checked(position, action)
        return completed
    if game.out_of_turn:
        game.out_of_turn(position, action)
    if decision:
        raise Illegal(core.decision or core.turn, f"First {listed(to_act)} must {decision.demand}.")
    if rule.asked and (player in to_act or core.decision):
        raise Illegal(core.decision or core.turn, f"No decision is pending, so there is nothing to {rule.type}.")
    if player in to_act:
        detail = f"It is the {position.state.phase} phase, and {rule.type} belongs to {listed(rule.phases, 'or')}."
        raise Illegal(core.turn, detail)
    whose = f"It is {to_act[0]}'s turn, not" if len(to_act) == 1 else f"The turn is that of {listed(to_act)}, not"
    raise Illegal(core.turn, f"{whose} {player}'s.")


def rules_in_force(game: Game, position: Table, decision: Decision | None) -> dict[str, AnyActionRule]:
    """The types of action that are open to those who are to act. Resigning is not one."""
    if decision:
        return {decision.action: game.action_rules[decision.action]}
    if by_phase := game.rules_by_phase:
        return by_phase.get(position.state.phase, by_phase[None])
    return game.unasked_rules


def carry_out(game: Game, position: Table, action: Action, pending: Decision | None) -> Waiting:
    """Apply an action that has passed its check, and all that follows from it. `pending` is the decision, if known."""
    if (rule := game.rule_for.get(type(action))) is None:
        for player in [action.player, *(action.others if isinstance(action, ResignTogether) else ())]:
            _resign(game, position, player)
    else:
        if rule.resolve:
            answers = position.answers
            answers.append(action)
            if len(answers) > 1:
                answers.sort(key=lambda answer: position.state.players.index(answer.player))
        elif position.kit_state:
            _stop_asking(position, [action.player])
        rule.apply(position, action)
        # A secret answer changes nothing until the last is in.
        if pending and rule.resolve and not game.aftermath and (awaited := position.awaited(pending)):
            return awaited, pending
    return play_to_next_choice(game, position)


def play_to_next_choice(game: Game, position: Table) -> Waiting:
    """Resolve what has been answered and pass any turn that nobody can take, until someone is to act or it is over."""
    if game.aftermath:
        while (decision := position.decision) and not position.awaited(decision) and not position.finished:
            _resolve(game, position, decision)
        game.aftermath(position)
    while not (outcome := position.outcome):
        decision = position.decision
        if awaited := position.awaited(decision):
            return awaited, decision
        if decision:
            _resolve(game, position, decision)
        elif position.turns.is_over(position):
            position.end_turn()
        else:
            return [], None
    position.answers.clear()
    if position.is_watched:
        position.tell(position.announcement(outcome, f"{outcome.reason} {verdict(position.winners)}".lstrip()))
    return [], None


def _resolve(game: Game, position: Table, decision: Decision) -> None:
    answers = list(given := position.answers)
    given.clear()
    if position.kit_state:
        _stop_asking(position, decision.players)
    if resolve := game.action_rules[decision.action].resolve:
        resolve(position, answers)
    if decision.phase is not None and decision.phase == position.turns.phase(position) and not position.finished:
        position.end_turn()


def _stop_asking(position: Table[State], players: Sequence[str]) -> None:
    if asked := position.state.asked:
        asked.players = [player for player in asked.players if player in position.playing and player not in players]
        position.state.asked = asked if asked.players else None


def verdict(winners: list[str]) -> str:
    """A sentence that names the winners."""
    return f"The winner{'s are' if len(winners) > 1 else ' is'} {listed(winners)}." if winners else "Nobody has won."


def _resign(game: Game, position: Table, player: str) -> None:
    was_finished = position.finished
    position.state.resigned.append(player)
    position.answers[:] = [answer for answer in position.answers if answer.player != player]
    position.tell(Resigned(rule=game.core_rules.resign, text=f"{player} resigns.", player=player))
    if game.resign and not was_finished:
        game.resign(position, player)
