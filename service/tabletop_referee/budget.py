"""A cap on the CPU time of one request.

Loops whose length a caller can choose pass a `checkpoint`: the engine's do, for every game. Work is only ever stopped
there, so no lock is left held and no write half made. Outside a `Budget`, as on the command line, nothing is stopped.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextvars import ContextVar
from time import monotonic, thread_time
from types import TracebackType
from typing import Any, NamedTuple, TypeVar

from tabletop_referee.engine.refusals import Refusal

T = TypeVar("T")

REQUEST_SECONDS = 2.0


class Trial(NamedTuple):
    """The terms on which a call that is probably light may skip the queue for costly ones."""

    cpu_seconds: float
    may_block: bool
    wait_for: Callable[[Awaitable[Any]], Any] | None = None
    """On the event loop, for a call that cannot block but can be suspended: gives the result of an awaitable."""


class Outgrown(BaseException):
    """A call has broken the terms of its trial. It has changed nothing yet, and is to be made again from its start."""


class MustBlock(Outgrown):
    """It has done so not by its cost, but by needing a thread to wait in."""


class _Spent(BaseException):
    """Not yet a Refusal, which code on the way up would take for an illegal action or a forged log."""


class Budget:
    """Within this, work that takes over `seconds` of CPU ends in `too-complex`."""

    __slots__ = ("_began", "_has_stored", "_look_at", "_seconds", "_token", "_trial", "advice")

    def __init__(self, seconds: float | None = None, trial: Trial | None = None) -> None:
        self._seconds = REQUEST_SECONDS if seconds is None else seconds
        self._trial = trial
        self._has_stored = False
        self.advice = ""

    def __enter__(self) -> None:
        self._began = thread_time()
        self._look_at = monotonic() + (min(self._trial.cpu_seconds, self._seconds) if self._trial else self._seconds)
        self._token = _current.set(self)

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        _current.reset(self._token)
        if kind is _Spent:
            raise Refusal("too-complex", f"This request needs over {self._seconds:g} s of work. {self.advice}".strip())

    def _look(self) -> None:
        used = thread_time() - self._began
        if self._trial and used > self._trial.cpu_seconds:
            if not self._has_stored:
                raise Outgrown
            # It cannot leave the event loop any more, so it goes on in slices.
            self._wait_for(asyncio.sleep(0))
            self._began, used = thread_time(), 0
        if used > self._seconds:
            raise _Spent
        # The CPU's clock is dear to read, and it cannot run faster than the wall's.
        self._look_at = monotonic() + (self._trial.cpu_seconds if self._trial else self._seconds) - used

    def _wait_for(self, awaitable: Awaitable[T]) -> T:
        assert self._trial and self._trial.wait_for
        left_at = thread_time()
        try:
            result: T = self._trial.wait_for(awaitable)
            return result
        finally:
            # What the thread did meanwhile was for other calls.
            self._began += thread_time() - left_at


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def side_budget(seconds: float) -> Budget:
    """For work that the request did not ask for. It is on the same trial, and what it stores lifts only its own cap."""
    budget = _current.get()
    return Budget(seconds, budget._trial if budget else None)


def checkpoint() -> None:
    """Stop here if the request's time is spent."""
    if (budget := _current.get()) and monotonic() > budget._look_at:
        budget._look()


def within_budget(items: Iterable[T], advice: str = "") -> Iterator[T]:
    """The items, with a checkpoint before each, and `advice` for the caller if time runs out from here on."""
    if not (budget := _current.get()):
        return iter(items)
    budget.advice = advice or budget.advice
    return _with_checkpoints(items)


def _with_checkpoints(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item


def before_long_work() -> None:
    """Announce work that may be long and has no checkpoint in it, which a call must not begin on a trial."""
    if (budget := _current.get()) and budget._trial and not budget._has_stored:
        raise Outgrown
    checkpoint()


def before_blocking() -> None:
    """Announce a wait for a socket or a lock, which a call must not make on the event loop."""
    if (budget := _current.get()) and budget._trial and not (budget._trial.may_block or budget._has_stored):
        raise MustBlock


def awaiter() -> Callable[[Awaitable[T]], T] | None:
    """If this call is on the event loop and can be suspended: what to wait with, in place of blocking."""
    budget = _current.get()
    return budget._wait_for if budget and budget._trial and budget._trial.wait_for else None


def after_storing() -> None:
    """Announce that the request has changed something. It is then neither made again nor refused for its cost."""
    if budget := _current.get():
        budget._has_stored, budget._seconds = True, math.inf
        if not (budget._trial and budget._trial.wait_for):
            budget._trial, budget._look_at = None, math.inf
