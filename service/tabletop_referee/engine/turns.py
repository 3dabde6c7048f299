"""Who may act, decisions, resigning and the end of the game, for every game alike."""

from typing import Any

from msgspec.structs import replace

from tabletop_referee.engine.actions import AnyActionRule
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.position import AnyPosition, Decision
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal, Impossible, flag, require_distinct, require_players, rests_on
from tabletop_schemas.game import Action, Resign, Resigned

Waiting = tuple[list[str], Decision | None]
"""Who is to act, and on which decision. A playout would spend much of its time in working these out again."""


def require_seated(game: Game, position: AnyPosition, player: str) -> None:
    if player not in position.state.players:
        detail = f"{player} is not in this game: its players are {listed(position.state.players)}."
        raise Illegal(game.core_rules.turn, detail)


def require_unfinished(game: Game, position: AnyPosition) -> None:
    if position.finished:
        raise Illegal(game.core_rules.end, f"The game is over. {verdict(position.winners)}")


def checked(game: Game, position: AnyPosition, action: Action) -> Action:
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
    if player in to_act and (rule.type == decision.action if decision else not rule.asked):
        completed: Action = rule.checked(position, action)
        return completed
    if game.out_of_turn:
        game.out_of_turn(position, action)
    if decision:
        raise Illegal(core.decision or core.turn, f"First {listed(to_act)} must {decision.demand}.")
    if rule.asked:
        raise Illegal(core.decision or core.turn, f"No decision is pending, so there is nothing to {rule.type}.")
    whose = f"It is {to_act[0]}'s turn, not" if len(to_act) == 1 else f"The turn is that of {listed(to_act)}, not"
    raise Illegal(core.turn, f"{whose} {player}'s.")


def rules_in_force(game: Game, decision: Decision | None) -> dict[str, AnyActionRule]:
    """The types of action that are open to those who are to act. Resigning is not one."""
    return {decision.action: game.action_rules[decision.action]} if decision else game.unasked_rules


def carry_out(game: Game, position: AnyPosition, action: Action) -> Waiting:
    """Apply an action that has passed its check, and all that follows from it."""
    if isinstance(action, Resign):
        _resign(game, position, action.player)
    else:
        rule = game.rule_for[type(action)]
        if rule.resolve:
            answers = position.answers
            answers.append(action)
            if len(answers) > 1:
                answers.sort(key=lambda answer: position.state.players.index(answer.player))
        elif position.decision:
            position.excuse([action.player])
        rule.apply(position, action)
    return run_on(game, position)


def run_on(game: Game, position: AnyPosition) -> Waiting:
    """Play on to the next choice that a player has, or to the end."""
    while (decision := position.decision) and not (awaited := position.awaited(decision)) and not position.finished:
        answers = list(position.answers)
        position.answers.clear()
        position.excuse(decision.players)
        if resolve := game.action_rules[decision.action].resolve:
            resolve(position, answers)
    if game.follows_up:
        if game.aftermath:
            game.aftermath(position)
        position.run_on()
        decision = position.decision
    if not (ending := position.outcome):
        return awaited if decision and not game.follows_up else position.awaited(decision), decision
    position.answers.clear()
    if position.is_watched:
        position.tell(position.announcement(ending, f"{ending.reason} {verdict(position.winners)}".lstrip()))
    return [], None


def verdict(winners: list[str]) -> str:
    """A sentence that names the winners."""
    return f"The winner{'s are' if len(winners) > 1 else ' is'} {listed(winners)}." if winners else "Nobody has won."


def _resign(game: Game, position: AnyPosition, player: str) -> None:
    position.state.resigned.append(player)
    position.answers[:] = [answer for answer in position.answers if answer.player != player]
    position.tell(Resigned(rule=game.core_rules.resign, text=f"{player} resigns.", player=player))
    if game.resign:
        game.resign(position, player)


def validate(game: Game, position: AnyPosition) -> None:
    """Raise Impossible unless a posted state makes sense: to the engine, and then to the game."""
    state = position.state
    if state.resigned:
        require_players(state.players, state.resigned, "/resigned/{}", game.core_rules.resign)
        require_distinct(state.resigned, "/resigned/{}", game.core_rules.resign)
    position.require_sense()
    if game.validate:
        game.validate(position)
    if (decision := position.decision) and not position.finished:
        _validate_decision(game, position, decision)
    if state.resigned and (gone := [player for player in position.to_act if player in state.resigned]):
        raise Impossible("/resigned", f"The game waits for {listed(gone)}, who resigned.", game.core_rules.resign)
    if position.answers:
        _validate_answers(game, position)


def _validate_decision(game: Game, position: AnyPosition, decision: Decision) -> None:
    if decision.action not in game.action_rules or not position.to_act:
        flag("", f"The game waits for {decision.action}, which nobody can give.", game.core_rules.turn, unless="")


def _validate_answers(game: Game, position: AnyPosition) -> None:
    """Each must have been legal when it was given."""
    if position.finished:
        rule = game.core_rules.decision or game.core_rules.turn
        raise Impossible("/answers", "A finished game waits for no answers.", rule)
    # Whether an answer was legal can depend on anything in the state.
    rests_on("")
    earlier: list[Any] = []
    before = type(position)(replace(position.state, answers=earlier), position.board)
    for index, answer in enumerate(position.answers):
        if isinstance(answer, Resign):
            raise Impossible(
                f"/answers/{index}", "Resigning is no answer: it takes effect at once.", game.core_rules.resign
            )
        try:
            checked(game, before, answer)
        except Illegal as refusal:
            is_whose = answer.player in before.answered or answer.player not in before.state.players
            raise Impossible(f"/answers/{index}{'/player' * is_whose}", refusal.detail, refusal.rule) from None
        earlier.append(answer)
