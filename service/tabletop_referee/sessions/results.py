"""A session's results, as one caller may see them."""

from collections.abc import Container

from msgspec.structs import asdict, replace

from tabletop_referee.drawing.layout import add_pieces
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.secrecy import events_for, rolls_for, view_for
from tabletop_referee.engine.table import Table
from tabletop_referee.results import AnyResult, result_of
from tabletop_referee.sessions.callers import Caller, Role
from tabletop_referee.sessions.facts import head_after
from tabletop_referee.sessions.log import events_of
from tabletop_referee.sessions.positions import newest_position, position_at
from tabletop_referee.sessions.records import Head, LogRecord
from tabletop_schemas.exports import Entry
from tabletop_schemas.game import Roll
from tabletop_schemas.replies import Result
from tabletop_schemas.sessions import Rematch, SessionReply


def result_for(caller: Caller, game: Game, step: Step, include: Container[str], head: Head | None = None) -> AnyResult:
    """A step as the caller may see it. `head` is given for a step that may not be the newest."""
    if caller.sees_all or caller.player is not None:
        result = result_of(game, step, include, seat=caller.player)
    else:
        public = Step(step.position, events_for(step.events, None), rolls_for(step.rolls, None))
        result = replace(result_of(game, public), state=None, view=view_for(game, step.position, None))
    if "pieces" in include:
        add_pieces(result, game, step.position, caller.player)
    result.session, result.player = caller.session(head), caller.player
    if (head or caller.head).is_stopped:
        result.to_act = []
    return result


def result_again(caller: Caller, game: Game, record: LogRecord, include: Container[str]) -> AnyResult:
    """The reply that a past step got."""
    entry = record.entry
    step = _logged_step(position_at(caller, game, entry.step), entry)
    return result_for(caller, game, step, include, head_after(caller.head, record))


def newest_result(caller: Caller, game: Game, include: Container[str] = ()) -> AnyResult:
    entry = caller.record(caller.head.state_step).entry
    step = _logged_step(newest_position(caller.head, game), entry)
    return result_for(caller, game, step, include)


def undealt_result(caller: Caller, head: Head) -> AnyResult:
    """What there is to show of a table whose seats are not all taken."""
    assert head.invited is not None
    return Result(
        events=[],
        rolls=[],
        to_act=[],
        finished=False,
        winners=[],
        rules_version=head.invited.rules_version,
        session=caller.session(head),
        player=caller.player,
    )


def current(caller: Caller) -> SessionReply:
    """The session, with the fields of its newest result once it has a game."""
    head = caller.head
    if head.game is None:
        return SessionReply(session=caller.session())
    result = asdict(newest_result(caller, caller.game) if head.is_dealt else undealt_result(caller, head))
    shared = {name: result[name] for name in SessionReply.__struct_fields__ if name in result}
    return SessionReply(**shared, rematch=_rematch(caller))


def unchanged(caller: Caller) -> SessionReply:
    """The reply to a wait in which the log did not grow."""
    return SessionReply(session=caller.session(), rematch=_rematch(caller))


def _logged_step(position: Table, entry: Entry) -> Step:
    """The step that an entry records, given the position that it led to."""
    return Step(position, events_of(entry), list[Roll](entry.rolls))


def _rematch(caller: Caller) -> Rematch | None:
    head = caller.head
    if not head.has_rematch:
        return None
    rematch = Rematch(session=head.rematch_id, spectator_token=head.rematch_token("spectator"))
    if caller.role is Role.HOST:
        rematch.host_token = head.rematch_token("host")
    elif caller.seat is not None and caller.player not in head.history.dealt_bots:
        rematch.invitation = head.rematch_token(f"invitation:{(caller.seat - 1) % len(head.seats)}")
    return rematch
