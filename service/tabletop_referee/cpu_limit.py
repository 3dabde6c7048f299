"""A limit on CPU time, which stops a rule that never returns with no help from the rule.

A timer signal interrupts whatever is running, and charges the time since its last tick to the innermost `CpuLimit`.
Under gevent each greenlet has its own, and a long call also yields to the others at each tick.
"""

import atexit
import os
import signal
import time
from _thread import interrupt_main, start_new_thread
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from types import FrameType, TracebackType
from typing import Self

from tabletop_referee.engine.refusals import Refusal

TICK_SECONDS = 0.004

# Code that talks to Redis, or holds a lock or a watcher, is left alone. Rules that it calls are not.
_NEVER_INTERRUPTED = (
    __name__,
    "tabletop_referee.sessions",
    "tabletop_referee.api.admission",
    "gevent",
    "logging",
    "subprocess",
    "threading",
)


class _TimeUp(BaseException):
    """Not an Exception, which code on the way up would take for an illegal action or a forged log."""


class CpuLimit:
    """Within this, work that takes over `seconds` of CPU ends in `too-complex`. It works on the main thread only.

    Time within an inner limit is not charged to the outer one. `on_tick` is told the seconds used, and may block.
    """

    def __init__(self, seconds: float, advice: str = "", on_tick: Callable[[float], None] | None = None) -> None:
        self.seconds, self.advice, self.on_tick = seconds, advice, on_tick
        self.used = 0.0

    def __enter__(self) -> Self:
        with suppress(ValueError):  # Off the main thread, which alone can handle a signal.
            start_timer()
        self._outer = _current.get()
        _current.set(self)
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        # Not `reset`. If a tick falls within that, Python 3.11 keeps a pointer to this limit after it is freed.
        _current.set(self._outer)
        if kind is _TimeUp:
            detail = f"This request needs over {self.seconds:g} s of work. {self.advice}"
            raise Refusal("too-complex", detail.strip()) from error


_current: ContextVar[CpuLimit | None] = ContextVar("cpu_limit", default=None)
_last_tick = 0.0


def share_used() -> float:
    """How much of the current limit is gone, for work that can stop early with what it has. 0 if there is none."""
    return limit.used / limit.seconds if (limit := _current.get()) else 0.0


def renew() -> None:
    """Start the current limit afresh, once a step is stored, so that the work before it cannot cost it its reply."""
    if limit := _current.get():
        limit.used, limit.advice = 0.0, "It has already added to the log: fetch the session."


def yield_to_others() -> None:
    """Let gevent serve what is ready. With no delay at all, it would come back without a look at its sockets."""
    time.sleep(1e-9)


@cache
def start_timer() -> None:
    """Start this process's ticks. Where there is no timer signal, call this before gevent patches threads."""
    global _last_tick
    _last_tick = time.thread_time()
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, _tick)
        signal.setitimer(signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)
        # A tick would kill an interpreter that has let go of its handlers.
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
    else:
        signal.signal(signal.SIGFPE, _tick)
        start_new_thread(_simulate_timer, (time.sleep,))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=start_timer.cache_clear)


def _simulate_timer(sleep: Callable[[float], None]) -> None:
    """Windows has no timer signal, and none to spare, so a thread pretends one that Python never raises."""
    while True:
        sleep(TICK_SECONDS)
        interrupt_main(signal.SIGFPE)


def _tick(signal_number: int, frame: FrameType | None) -> None:
    global _last_tick
    since, _last_tick = _last_tick, time.thread_time()
    if not (limit := _current.get()):
        return
    # The first tick may fall on any call by chance.
    is_first, limit.used = not limit.used, limit.used + _last_tick - since
    if is_first or not _may_interrupt(frame):
        return
    if limit.used > limit.seconds:
        raise _TimeUp
    if limit.on_tick:
        limit.on_tick(limit.used)
    yield_to_others()


def _may_interrupt(frame: FrameType | None) -> bool:
    """Judged by the frames from the innermost out, as far as the first that is ours."""
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.startswith(_NEVER_INTERRUPTED):
            return False
        if module.startswith("tabletop_"):
            break
        frame = frame.f_back
    return True
