"""Applies an action in a session and logs it, whether a player, the host or the service takes it."""

from msgspec.structs import replace

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions import journal
from tabletop_referee.sessions.callers import Caller
from tabletop_referee.sessions.history import Turn
from tabletop_referee.sessions.positions import has_new_code
from tabletop_referee.sessions.records import RetryKey, fingerprint
from tabletop_referee.sessions.replay import rules_step, timed_out_event
from tabletop_schemas.exports import REFEREE
from tabletop_schemas.game import Action


def take(
    caller: Caller, game: Game, position: Table, action: Action, *, bot: str | None = None, late: bool = False
) -> Step:
    """Apply an action to the newest position, which it uses up. `bot` or `late` makes the action the service's."""
    announce_new_code(caller, game, position)
    head, is_own = caller.head, not (bot or late)
    before, turn = fingerprint(position.state), Turn.of(position)
    step = referee.advance(game, position, action, Seeded(head.seed, head.client_seed))
    if late:
        step = step._replace(events=[timed_out_event(action.player), *step.events])
    entry = journal.entry_for(caller, "action", step.action, step, by=None if is_own else action.player)
    entry.bot, entry.timed_out = bot, late
    if is_own and not head.seat_of(action.player).has_shown_up:
        head = head.with_seat(action.player, has_shown_up=True)
    retry_key = RetryKey(before, action_fingerprint(before, action) if is_own else b"")
    journal.append(caller, game, entry, step, turn, retry_key, head=head)
    return step


def announce_new_code(caller: Caller, game: Game, position: Table) -> None:
    """Before edited code first plays a step, tell the players so in the log."""
    if has_new_code(caller.head, game):
        retry_key, step = RetryKey(fingerprint(position.state)), rules_step(position)
        entry = journal.entry_for(caller, "rules", None, step)
        entry.by, entry.seat, entry.fingerprint = REFEREE, None, game.fingerprint
        after = replace(caller.head, fingerprint=game.fingerprint, rules_since=entry.step)
        journal.append(caller, game, entry, step, Turn.of(position), retry_key, head=after)


def action_fingerprint(state_before: bytes, action: Action) -> bytes:
    return fingerprint("action", state_before, action)
