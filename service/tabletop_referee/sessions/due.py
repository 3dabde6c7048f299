"""The moves that the service makes: a bot's, and those for players whose time ran out.

There is no scheduler. Whichever call next touches the session makes them, and the commit lets each count once.
"""

import logging
import threading
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from tabletop_referee.analysis import bots
from tabletop_referee.cpu_limit import CpuLimit, share_used
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Fresh, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions import journal, moves, seats
from tabletop_referee.sessions.callers import Caller, Outdated
from tabletop_referee.sessions.history import Turn
from tabletop_referee.sessions.positions import newest_position
from tabletop_referee.sessions.records import Head, RetryKey, fingerprint
from tabletop_referee.sessions.replay import timeout_step
from tabletop_schemas.exports import REFEREE, Timeout
from tabletop_schemas.game import Action, Resign
from tabletop_schemas.requests import BotName
from tabletop_schemas.sessions import SeatRequest

MOST_MOVES = 32
MOST_SECONDS = 0.1
"""A call begins no further move after so long. What is still due is left to the next call."""
THINKING_SECONDS = 1.0
"""`search` stops short of this. A bot that overruns it gives way: `search` to `heuristic`, and that to `random`."""
MOVE_SECONDS = 1.5
STAND_IN: BotName = "heuristic"

log = logging.getLogger(__name__)

# A commit wakes all of a table's waiters at once. Within a process they take turns, so that a bot thinks only once.
_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def catch_up(caller: Caller, read_again: Callable[[], Caller]) -> Caller:
    """The caller, after the moves that are due. At least one is made, by this call or another, unless it cannot be."""
    first, give_up = caller.head.step, time.monotonic() + MOST_SECONDS
    lock = _locks.setdefault(caller.head.id, threading.Lock())
    must_queue = lock.locked()
    # A limit of its own: the request's might queue it for a turn while it holds the lock, behind a call that wants it.
    with CpuLimit(MOVE_SECONDS), lock:
        if must_queue:
            caller = read_again()
        while caller.head.has_move_due():
            made = caller.head.step - first
            if made >= MOST_MOVES or (made and time.monotonic() > give_up):
                break
            try:
                with CpuLimit(MOVE_SECONDS):
                    _move(caller)
            except Outdated:
                caller = read_again()
            except Refusal:
                break  # The store is full, say. The session must still be read and closed.
            except Exception:
                log.exception("A move that was due in a session failed.")
                break
    return caller


def _move(caller: Caller) -> None:
    head, game = caller.head, caller.game
    position, late = newest_position(head, game), head.clocks.next_to_run_out
    if head.bots_to_act:
        _play_by_bot(caller, game, position, head.bots_to_act[0], late=False)
    elif head.time_control.on_timeout == "bot":
        _play_by_bot(caller, game, position, late[0], late=True)
    else:
        _resign(caller, game, position, late)


def _play_by_bot(caller: Caller, game: Game, position: Table, player: str, *, late: bool) -> None:
    bot, action = _choice(caller.head, game, position, player)
    moves.take(caller, game, position, action, bot=bot, late=late)
    head = caller.head
    if head.history.has_left(player) and player not in head.history.bots and not head.finished:
        seats.log_change(caller, head, SeatRequest(player=player, bot=STAND_IN), has_left=True)


def _resign(caller: Caller, game: Game, position: Table, late: list[str]) -> None:
    """Players who share a deadline resign in one step, so that none of them wins by being the last."""
    head = caller.head
    timeout = Timeout(players=late, ends_game=_has_no_fair_winner(head, game, position, late))
    if len(late) == 1 and not timeout.ends_game:
        moves.take(caller, game, position, Resign(player=late[0]), late=True)
        return
    moves.announce_new_code(caller, game, position)
    turn, retry_key = Turn.of(position), RetryKey(fingerprint(position.state))
    step = timeout_step(game, position, timeout, Seeded(head.seed, head.client_seed))
    entry = journal.entry_for(caller, "timeout", timeout, step)
    entry.by, entry.seat, entry.timed_out = REFEREE, None, True
    journal.append(caller, game, entry, step, turn, retry_key)


def _has_no_fair_winner(head: Head, game: Game, position: Table, late: list[str]) -> bool:
    """Whether these resignations would leave nobody who has shown up, or hand a win to a player who has not."""
    if set(position.playing) <= {*late, *head.awaiting}:
        return True
    after = referee.resign_together(game, referee.fork(position), late, Fresh()).position
    return any(winner in head.awaiting for winner in after.winners)


def _choice(head: Head, game: Game, position: Table, player: str) -> tuple[BotName, Action]:
    # From the secret seed, so that no seat can foresee the choice, and hashed, so that it tells nothing of the dice.
    seed = fingerprint("bot", head.seed, head.client_seed).hex()
    bot = bots.acting_bot(game, head.history.bots.get(player, STAND_IN))
    tries = {bot: THINKING_SECONDS} | ({STAND_IN: THINKING_SECONDS / 4} if bot == "search" and game.bot else {})
    for name, seconds in tries.items():
        try:
            with CpuLimit(seconds):
                action = bots.suggest(game, position, player, name, seed, time_used=share_used)
            referee.check(game, position, action)
        except Exception:
            log.exception("The bot %s of %s failed or ran out of time, so a simpler one moves.", name, game.id)
        else:
            return name, action
    return "random", bots.suggest(game, position, player, "random", seed)
