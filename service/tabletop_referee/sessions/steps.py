"""The moves of a game in a session: an action and a restore. Each counts once, however often it is sent."""

from collections.abc import Container, Iterator
from typing import Any

from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Impossible, Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.results import AnyResult
from tabletop_referee.sessions import journal, moves
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.history import Turn
from tabletop_referee.sessions.positions import newest_position, position_at
from tabletop_referee.sessions.queries import require_allowed, stale
from tabletop_referee.sessions.records import LogRecord, RetryKey, fingerprint
from tabletop_referee.sessions.replay import restore_step
from tabletop_referee.sessions.results import result_again, result_for
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.game import Action, Resign
from tabletop_schemas.requests import ActionQuery, AdjudicateRequest
from tabletop_schemas.sessions import RestoreRequest

Request = ActionQuery[Any, Any] | AdjudicateRequest[Any, Any]


def adjudicate(caller: Caller, game: Game, request: AdjudicateRequest[Any, Any]) -> AnyResult:
    """Take an action, or answer again one that was taken."""
    require_allowed(caller, game, request.action.player, request.state)
    if record := _action_taken(caller, request):
        return result_again(caller, game, record, request.include)
    position = _playable(caller, game, request, request.include)
    return result_for(caller, game, moves.take(caller, game, position, request.action), request.include)


def position_to_check(caller: Caller, game: Game, query: ActionQuery[Any, Any]) -> Table:
    """Refuses whatever `adjudicate` would refuse before it comes to the rules."""
    if query.state is None and query.step is None:
        raise Invalid([Fault(pointer="/step", detail="This field is required, unless you give state.")])
    require_allowed(caller, game, query.action.player, query.state)
    if record := _action_taken(caller, query):
        return position_at(caller, game, record.entry.step - 1)
    return _playable(caller, game, query, ())


def restore(caller: Caller, game: Game, request: RestoreRequest[Any]) -> AnyResult:
    """Put the host's state, or that of an earlier step, in the place of the newest."""
    head, to = caller.head, request.to
    caller.require_sighted_host("restore a state")
    if not head.allow_restore:
        raise Refusal("forbidden", "This session was opened without allow_restore, so nothing can be taken back.")
    caller.require_game(game)
    given = replace(request.state, step=request.step + 1) if request.state else {"to": to}
    asked = fingerprint("restore", given)
    if request.step < head.step and (record := caller.record(request.step + 1)).retry_key.request == asked:
        return result_again(caller, game, record, request.include)
    caller.require_open()
    journal.require_room(head)
    position = newest_position(head, game)
    moves.announce_new_code(caller, game, position)
    head = caller.head
    if request.step != head.step:
        raise stale(caller, game, f"The newest step is {head.step}, not {request.step}.", request.include)
    if to is not None and to > head.step:
        raise Impossible("/to", f"There is no step {to} yet: the newest is {head.step}.")
    step = restore_step(game, position.state, request.state or position_at(caller, game, to or 0).state, to)
    entry = journal.entry_for(caller, "restore", given, step)
    journal.append(caller, game, entry, step, Turn(), RetryKey(fingerprint(position.state), asked))
    return result_for(caller, game, step, request.include)


def answers_to(caller: Caller, step: int) -> Iterator[LogRecord]:
    """The records that a request about this step may have led to. Others may have answered it first."""
    if 0 <= step < caller.head.state_step:
        yield caller.record(step + 1)
        for record in caller.records(range(step + 2, caller.head.state_step + 1)):
            if (since := record.retry_key.since) is None or since > step:
                return
            yield record


def _action_taken(caller: Caller, request: Request) -> LogRecord | None:
    """The record of this very request, if it has been accepted before."""
    state, answered = request.state, _step_answered(request)
    for step, record in enumerate(answers_to(caller, answered), answered):
        key = record.retry_key
        before = key.state_before if state is None else fingerprint(replace(state, step=step))
        if key.request == moves.action_fingerprint(before, request.action):
            return record
    return None


def _playable(caller: Caller, game: Game, request: Request, include: Container[str]) -> Table:
    """The newest position, once the request is known to answer it."""
    head, answered, action = caller.head, _step_answered(request), request.action
    caller.require_open()
    _require_own_seat(caller, action)
    if not head.since <= answered <= head.step:
        raise stale(caller, game, f"This answers step {answered}, and the newest is {head.step}.", include)
    position = newest_position(head, game)
    if request.state is not None and replace(request.state, step=head.step) != position.state:
        raise stale(caller, game, f"This state differs from the session's own at step {head.step}.", include)
    if not isinstance(action, Resign):
        journal.require_room(head)
    return position


def _require_own_seat(caller: Caller, action: Action) -> None:
    history = caller.head.history
    if caller.player in history.bots and not history.has_left(action.player):
        raise Refusal("forbidden", f"A bot plays {caller.player}'s seat. Take it back with `take_back` to act again.")


def _step_answered(request: Request) -> int:
    return request.step or 0 if request.state is None else int(request.state.step)
