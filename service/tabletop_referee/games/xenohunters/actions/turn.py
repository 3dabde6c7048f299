"""Ending a phase, and everything that follows an action by itself."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tabletop_referee.engine.game import ActionRule
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.xenohunters.actions.bombs import spread_fire
from tabletop_referee.games.xenohunters.actions.control import demand, require_turn, topic_of
from tabletop_referee.games.xenohunters.actions.ending import ROUND_LIMIT, finish, wipe_out
from tabletop_referee.games.xenohunters.position import Xenohunters
from tabletop_referee.games.xenohunters.rules import Rule
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.game import Action
from tabletop_schemas.xenohunters.actions import Done
from tabletop_schemas.xenohunters.events import Asked, Finished, PhaseBegan
from tabletop_schemas.xenohunters.state import Phase

_ASKED_BY = {
    "sense": Rule.SENSE_DECISION,
    "leave": Rule.HATCH_CONSENT,
    "join": Rule.HATCH_ASKING,
    "side": Rule.DEATH_CHANGE_SIDES,
}


def check_done(game: Xenohunters, done: Done) -> Done:
    require_turn(game, done.player)
    if done.player not in game.still_playing:
        raise Illegal(Rule.TURN_DONE, f"{done.player} has no character that could act in this phase.")
    return done


def apply_done(game: Xenohunters, done: Done) -> None:
    game.state.done.append(done.player)
    game.tell(Finished(rule=Rule.TURN_DONE, text=f"{done.player} is done.", player=done.player))


def legal_dones(game: Xenohunters, player: str) -> Iterator[Done]:
    if not game.state.pending and game.state.phase != "eggs":
        yield Done(player=player)


def with_aftermath(rule: ActionRule[Xenohunters, Any]) -> ActionRule[Xenohunters, Any]:
    """The same rule, but once the action is applied the game runs on to the next choice."""

    def apply(game: Xenohunters, action: Action) -> None:
        rule.apply(game, action)
        run_on(game)

    return replace(rule, apply=apply)


def run_on(game: Xenohunters) -> None:
    while not game.finished:
        if verdict := wipe_out(game):
            finish(game, verdict)
        elif game.state.pending:
            question = game.state.pending[0]
            topic, text = topic_of(question), f"Now {demand(question)}."
            game.tell(Asked(rule=_ASKED_BY[topic], text=text, player=question.player, question=topic))
            return
        elif game.still_playing:
            return
        elif game.state.phase == "xenos":
            _end_round(game)
        else:
            _begin(game, "hunters" if game.state.phase == "eggs" else "xenos")


def _end_round(game: Xenohunters) -> None:
    state = game.state
    if game.meltdown:
        spread_fire(game)
    elif state.round >= (state.options.round_limit or MAX_COUNT):
        finish(game, ROUND_LIMIT)
    if game.finished or wipe_out(game):
        return
    state.round = min(state.round + 1, MAX_COUNT)
    for character in state.characters:
        is_lost = game.is_hunter(character) and not character.at
        character.actions, character.boosted = 0 if is_lost else game.sheet(character).actions, False
    _begin(game, "hunters")


def _begin(game: Xenohunters, phase: Phase) -> None:
    state = game.state
    state.phase, state.done, state.denied, state.gifts = phase, [], [], []
    text = f"Round {state.round}: the {'hunters' if phase == 'hunters' else 'Xenos'} act."
    game.tell(PhaseBegan(rule=Rule.TURN_PHASES, text=text, round=state.round, phase=phase))


DONE = ActionRule(Done, check_done, apply_done, legal_dones)
