"""A session's results and log, as one caller may see them."""

from collections.abc import Container
from typing import Any, cast

import msgspec
from msgspec.structs import asdict, replace

from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.results import AnyResult, result_of
from tabletop_referee.engine.secrecy import events_for, rolls_for
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.sealing import seal
from tabletop_schemas.exports import Entry, Export
from tabletop_schemas.game import Event, Roll
from tabletop_schemas.sessions import LogPage, LogQuery, Session, Standing


class _LoggedEvent(dict[str, Any]):
    """An event as it was logged, perhaps by a release whose model of it was different."""

    @property
    def seen_by(self) -> list[str] | None:
        return self.get("seen_by")


def result_for(caller: Caller, game: AnyGame, step: Step, include: Container[str], session: Session) -> AnyResult:
    result = result_of(game, step, include, seat=caller.player)
    result.session, result.player = session, caller.player
    if caller.seat is not None:
        result.sealed_state = seal(caller.head.keys, game, step.position)
    return result


def newest_result(caller: Caller, game: AnyGame, include: Container[str] = ()) -> AnyResult:
    state = caller.head.newest_state(game)
    entry = caller.store.line(caller.head.id, state.step).entry
    step = Step(referee.load_position(game, state), _events_of(entry), list[Roll](entry.rolls))
    return result_for(caller, game, step, include, caller.head.session())


def standing(caller: Caller) -> Standing | AnyResult:
    if caller.head.game is None:
        return Standing(session=caller.head.session())
    if caller.head.game not in GAMES:
        raise Refusal("wrong-game", f"This session plays {caller.head.game}, which this service does not referee.")
    return newest_result(caller, GAMES[caller.head.game])


def log_page(caller: Caller, query: LogQuery) -> LogPage:
    head = caller.head
    first = 0 if query.after is None else query.after + 1
    steps = range(first, head.step + 1)[: query.limit]
    entries = [line.entry for line in caller.store.lines(head.id, steps)]
    if caller.player is not None and not head.closed:
        entries = [_entry_for(entry, caller.player) for entry in entries]
    return LogPage(entries=entries, next_after=steps[-1] if steps and steps[-1] < head.step else None)


def export(caller: Caller) -> Export:
    head = caller.head
    if not head.closed:
        raise Refusal("session-open", "An export reveals the seed and every secret, so the session must be closed.")
    entries: list[Any] = [msgspec.Raw(line.entry_json) for line in caller.store.lines(head.id, range(head.step + 1))]
    return Export(**asdict(head.header()), seed=head.seed, entries=entries)


def _events_of(entry: Entry) -> list[Event]:
    return cast(list[Event], [_LoggedEvent(event) for event in entry.events])


def _entry_for(entry: Entry, player: str) -> Entry:
    is_own = entry.kind == "action" and entry.input is not None and entry.input["player"] == player
    return replace(
        entry,
        input=entry.input if is_own else None,
        checkpoint=None,
        rolls=rolls_for(entry.rolls, player),
        events=events_for(_events_of(entry), player),
    )
