"""The moves that the service makes: a bot's, and one for a player whose time ran out.

There is no scheduler. Whichever call next touches the session makes them, and the commit lets each count once.
"""

import logging
import threading
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from tabletop_referee.analysis import bots
from tabletop_referee.cpu_limit import CpuLimit
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.sessions import journal
from tabletop_referee.sessions.callers import Caller, Outdated
from tabletop_referee.sessions.records import Head, fingerprint
from tabletop_schemas.game import Action, Resign
from tabletop_schemas.requests import BotName

MOST_MOVES = 32
MOST_SECONDS = 0.1
"""A call begins no further move after so long. What is still due is left to the next call."""
THINKING_SECONDS = 1.0
"""A bot that needs more CPU than this gives way: `search` to `heuristic`, and that to `random`."""
MOVE_SECONDS = 1.5
STAND_IN: BotName = "heuristic"

log = logging.getLogger(__name__)

# A commit wakes all of a table's waiters at once. Within a process they take turns, so that a bot thinks only once.
_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def catch_up(caller: Caller, read_again: Callable[[], Caller]) -> Caller:
    """The caller, after the moves that are due. At least one is made, by this call or another, unless it cannot be."""
    first, give_up = caller.head.step, time.monotonic() + MOST_SECONDS
    turn = _turns.setdefault(caller.head.id, threading.Lock())
    must_queue = turn.locked()
    with turn:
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
                break  # The log or the store is full, say. The session must still be read and closed.
            except Exception:
                log.exception("A move that was due in a session failed.")
                break
    return caller


def _move(caller: Caller) -> None:
    head, game = caller.head, caller.game
    journal.require_room(head)
    position = head.newest_position(game)
    late = not head.bots_to_act
    player = min(head.deadlines, key=head.deadlines.__getitem__) if late else head.bots_to_act[0]
    if late and head.on_timeout == "resign":
        journal.append_action(caller, game, position, Resign(player=player), late=True)
    else:
        bot, action = _choice(head, game, position, player)
        journal.append_action(caller, game, position, action, bot=bot, late=late)


def _choice(head: Head, game: Game, position: AnyPosition, player: str) -> tuple[BotName, Action]:
    # From the secret seed, so that no seat can foresee the choice, and hashed, so that it tells nothing of the dice.
    seed = fingerprint("bot", head.seed, head.client_seed).hex()
    bot = head.bots.get(player, STAND_IN)
    tries = {bot: THINKING_SECONDS} | ({STAND_IN: THINKING_SECONDS / 4} if bot == "search" and game.bot else {})
    for name, seconds in tries.items():
        try:
            with CpuLimit(seconds):
                action = bots.suggest(game, position, player, name, seed)
            referee.check(game, position, action)
        except Exception:
            log.exception("The bot %s of %s found no move, so a simpler one moves.", name, game.id)
        else:
            return name, action
    return "random", bots.suggest(game, position, player, "random", seed)
