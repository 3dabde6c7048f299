"""The steps of a game in a session: `new`, an action and a restore. Each counts once, however often it is sent."""

from collections.abc import Container
from typing import Any

import msgspec
from msgspec.structs import replace

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.results import AnyResult
from tabletop_referee.sessions import journal, seats
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.positions import Request, position_at, posted_state, stale
from tabletop_referee.sessions.records import LogRecord, RetryKey, fingerprint, seconds_of
from tabletop_referee.sessions.replay import restore_step, under_rules
from tabletop_referee.sessions.results import logged_step, result_for
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.game import Action, BaseState
from tabletop_schemas.requests import AdjudicateRequest, NewRequest, Query
from tabletop_schemas.sessions import RestoreRequest, Session


def start(caller: Caller, game: Game, request: NewRequest[Any, Any, Any]) -> AnyResult:
    """Start the session's game, and hand out its seats."""
    caller.require_host("start the game")
    head, client_seed = caller.head, request.client_seed or ""
    asked = fingerprint("new", game.id, replace(request, include=[], client_seed=client_seed))
    setup = msgspec.to_builtins(request.setup)
    if session := _already_taken(caller, 0, asked):
        request.rules_version = head.rules_version
    else:
        caller.require_open()
        if head.game is not None:
            raise Refusal("session-started", f"A session holds one game, and this one's {head.game} has begun.")
    step = referee.start(game, request, Seeded(head.seed, client_seed))
    table = step.position.state
    seating = seats.deal(caller, table.players, request.bots or [])
    if not session:
        after = replace(
            seating.applied_to(head), game=game.id, client_seed=client_seed, rules_version=step.position.rules_version
        )
        # Defaults are spelled out, so that the log still replays when a later release has others.
        given = NewRequest(
            players=table.players, board=table.board, options=table.options, components=table.components, setup=setup
        )
        logged = msgspec.to_builtins(given) | ({"bots": after.session().bots} if after.bots else {})
        journal.append_state(caller, game, after, logged, step, RetryKey(request=asked))
    result = result_for(caller, game, step, request.include, session)
    result.seats = seating.seats
    result.spectator_token = seating.spectator_token if caller.head.spectator_digest else None
    return result


def adjudicate(caller: Caller, game: Game, request: AdjudicateRequest[Any, Any]) -> AnyResult:
    """Take an action, or answer again one that was taken."""
    state = posted_state(caller, game, request, request.action.player)
    if record := _action_taken(caller, request, state, request.action):
        entry = record.entry
        step, session = logged_step(position_at(caller, game, entry.step), entry), _session_after(caller, record)
    else:
        position = _playable(caller, game, request, state, request.include)
        step, session = journal.append_action(caller, game, position, request.action), None
    return result_for(caller, game, step, request.include, session, sealed=state is not None)


def position_to_check(caller: Caller, game: Game, query: Query[Any], action: Action) -> AnyPosition:
    """Refuses whatever `adjudicate` would refuse before it comes to the rules."""
    if query.state is None and query.sealed_state is None and query.step is None:
        raise Invalid([Fault(pointer="/step", detail="This field is required, unless you give state or sealed_state.")])
    state = posted_state(caller, game, query, action.player)
    if record := _action_taken(caller, query, state, action):
        return position_at(caller, game, record.entry.step - 1)
    return _playable(caller, game, query, state, ())


def restore(caller: Caller, game: Game, request: RestoreRequest[Any]) -> AnyResult:
    """Put the host's state in the place of the newest."""
    head = caller.head
    caller.require_sighted_host("restore a state")
    if not head.allow_restore:
        raise Refusal("forbidden", "This session was opened without allow_restore, so nothing can be taken back.")
    caller.require_game(game)
    state = under_rules(replace(request.state, step=request.step + 1), head.rules_version)
    asked, newest = fingerprint("restore", state), head.newest_state(game)
    if not (session := _already_taken(caller, state.step, asked)):
        caller.require_open()
        if request.step != head.step:
            raise stale(caller, game, None, f"The newest step is {head.step}, not {request.step}.", request.include)
        journal.require_room(head)
    step = restore_step(game, newest, state)
    if not session:
        after = replace(head, restores=head.restores + 1)
        journal.append_state(caller, game, after, state, step, RetryKey(fingerprint(newest), asked))
    return result_for(caller, game, step, request.include, session)


def _already_taken(caller: Caller, step: int, asked: bytes) -> Session | None:
    """The session as it stood after this very request, if it has been accepted before."""
    if step > caller.head.step:
        return None
    record = caller.record(step)
    return _session_after(caller, record) if record.retry_key.request == asked else None


def _action_taken(caller: Caller, request: Request, state: BaseState | None, action: Action) -> LogRecord | None:
    """The record of this very request, if it has been accepted before."""
    answered = _step_answered(request, state)
    if answered >= caller.head.state_step:
        return None
    record = caller.record(answered + 1)
    if record.retry_key.request == journal.action_fingerprint(
        record.retry_key.state_before if state is None else fingerprint(state), action
    ):
        return record
    if state is None:
        # Other seats may have answered the same step first.
        for record in caller.records(range(answered + 2, caller.head.step + 1)):
            key = record.retry_key
            if key.since is None or key.since > answered:
                break
            if key.request == journal.action_fingerprint(key.state_before, action):
                return record
    return None


def _playable(
    caller: Caller, game: Game, request: Request, state: BaseState | None, include: Container[str]
) -> AnyPosition:
    """The newest position, once the request is known to answer it."""
    head, answered = caller.head, _step_answered(request, state)
    caller.require_open()
    if caller.player in head.bots:
        raise Refusal("forbidden", f"A bot plays {caller.player}'s seat. Take it back with `reissue` to act again.")
    if not (head.earliest_answerable if state is None else head.step) <= answered <= head.step:
        raise stale(caller, game, request, f"This answers step {answered}, and the newest is {head.step}.", include)
    newest = head.newest_position(game)
    if state is not None and state != newest.state:
        raise stale(caller, game, request, f"This state differs from the session's own at step {head.step}.", include)
    journal.require_room(head)
    return newest


def _step_answered(request: Request, state: BaseState | None) -> int:
    return request.step or 0 if state is None else state.step


def _session_after(caller: Caller, record: LogRecord) -> Session:
    entry, key = record.entry, record.retry_key
    return replace(
        caller.head,
        step=entry.step,
        hash=entry.hash,
        moved_at=seconds_of(entry.time),
        restores=key.restores,
        deadlines=key.deadlines,
        bots=key.bots,
        closed=False,
    ).session()
