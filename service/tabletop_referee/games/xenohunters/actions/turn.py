"""Ending a phase, and everything that follows an action by itself."""

from tabletop_referee import Illegal, action
from tabletop_schemas.xenohunters.actions import Done
from tabletop_schemas.xenohunters.events import Asked, Finished

from ..position import Xenohunters, topic_of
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


def check_done(table: Xenohunters, done: Done) -> None:
    require_turn(table, done.player)
    if done.player not in table.in_turn:
        raise Illegal(Rule.TURN_DONE, f"{done.player} has no character that could act in this phase.")


@action(Done, check=check_done)
def declare_done(table: Xenohunters, done: Done) -> None:
    table.state.done.append(done.player)
    table.tell(Finished(rule=Rule.TURN_DONE, player=done.player))


def aftermath(table: Xenohunters) -> None:
    """Play on to the next choice that a seat has."""
    while not table.finished:
        if verdict := wipe_out(table):
            finish(table, verdict)
        elif table.state.pending:
            player, topic = table.state.pending[0].player, topic_of(table.state.pending[0])
            table.tell(Asked(rule=_ASKED_BY[topic], player=player, question=topic))
            return
        elif table.in_turn:
            return
        elif table.state.phase == "xenos":
            _end_round(table)
        else:
            table.end_turn()


def _end_round(table: Xenohunters) -> None:
    state = table.state
    if table.meltdown:
        spread_fire(table)
    elif state.round >= table.last_round:
        finish(table, Verdict("xenos" if table.rules_version >= 3 else "nobody", "round-limit"))
    if table.finished or wipe_out(table):
        return
    for character in state.characters:
        is_lost = table.is_hunter(character) and not character.at
        character.actions, character.boosted = 0 if is_lost else table.sheet(character).actions, False
    table.end_turn()
