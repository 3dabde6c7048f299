"""Ending a phase, and everything that follows an action by itself."""

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import MAX_COUNT
from tabletop_schemas.xenohunters.actions import Done
from tabletop_schemas.xenohunters.events import Asked, Finished, PhaseBegan
from tabletop_schemas.xenohunters.state import Phase

from ..position import QUESTIONS, Xenohunters, topic_of
from ..rules import Rule
from .bombs import spread_fire
from .control import require_turn
from .ending import Verdict, finish, wipe_out

_ASKED_BY = {
    "sense": Rule.SENSE_DECISION,
    "leave": Rule.HATCH_CONSENT,
    "join": Rule.HATCH_ASKING,
    "side": Rule.DEATH_CHANGE_SIDES,
}


def check_done(game: Xenohunters, done: Done) -> None:
    require_turn(game, done.player)
    if done.player not in game.in_turn:
        raise Illegal(Rule.TURN_DONE, f"{done.player} has no character that could act in this phase.")


def apply_done(game: Xenohunters, done: Done) -> None:
    game.state.done.append(done.player)
    if game.is_watched:
        game.tell(Finished(rule=Rule.TURN_DONE, text=f"{done.player} is done.", player=done.player))


def run_on(game: Xenohunters) -> None:
    """Play on to the next choice that a seat has."""
    while not game.finished:
        if verdict := wipe_out(game):
            finish(game, verdict)
        elif game.state.pending:
            player, topic = game.state.pending[0].player, topic_of(game.state.pending[0])
            text = f"Now {player} must {QUESTIONS[topic][1]}."
            game.tell(Asked(rule=_ASKED_BY[topic], text=text, player=player, question=topic))
            return
        elif game.in_turn:
            return
        elif game.state.phase == "xenos":
            _end_round(game)
        else:
            _begin(game, "hunters" if game.state.phase == "eggs" else "xenos")


def _end_round(game: Xenohunters) -> None:
    state = game.state
    if game.meltdown:
        spread_fire(game)
    elif state.round >= game.last_round:
        finish(game, Verdict("xenos" if game.rules_version >= 3 else "nobody", "round-limit"))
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
    if game.is_watched:
        text = f"Round {state.round}: the {'hunters' if phase == 'hunters' else 'Xenos'} act."
        game.tell(PhaseBegan(rule=Rule.TURN_PHASES, text=text, round=state.round, phase=phase))


DONE = ActionRule(Done, apply_done, check=check_done)
