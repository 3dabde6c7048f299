"""Running Flask on the event loop, where a call costs far less than on a thread, without holding the loop up."""

import asyncio
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any

from greenlet import getcurrent, greenlet

from tabletop_referee.budget import MustBlock, Outgrown, Trial
from tabletop_referee.server.calls import Call
from tabletop_referee.server.shares import Turns

SLICE_SECONDS = 0.005
"""The most that a call may take here, and about the longest that the loop goes without looking at its sockets."""
_GREENLETS = 64


def _to_front(wanted: object) -> Any:
    """Leave this greenlet, perhaps from deep inside Flask, until the front has what it wants."""
    front = getcurrent().parent
    assert front is not None
    return front.switch(wanted)


_STATELESS = Trial(SLICE_SECONDS, may_block=False)
_IN_A_SESSION = Trial(SLICE_SECONDS, may_block=False, wait_for=_to_front)


def _run_calls(call: Call) -> None:
    """A greenlet's life. After each call it hands back None, or what stopped the call, and is given the next."""
    while True:
        ending = None
        try:
            call.run(_IN_A_SESSION)
        except Outgrown as outgrown:
            ending = outgrown.with_traceback(None)
        del call
        call = _to_front(ending)


class Loop:
    """Both ways to run a call raise Outgrown if it needs more time, or must block, and so belongs on a thread.

    Once a round's slice is spent, the calls that remain wait in line, and each `line` moves up by one in each round.
    """

    def __init__(self) -> None:
        self._spent = 0.0
        self._next_rounds = Turns(each=1)
        self._greenlets = Turns(each=_GREENLETS)
        self._idle: list[greenlet] = []
        self._last_too_costly: tuple[Hashable, int, float] = None, 0, 0

    async def run(self, line: Hashable, call: Call) -> None:
        if self._spent > SLICE_SECONDS:
            await self._next_round(line)
        # Each call of a flood would waste a slice, so after one the like of it are not tried for a while.
        last_line, size, until = self._last_too_costly
        if line == last_line and len(call.body) > 0.9 * size and perf_counter() < until:
            raise Outgrown
        try:
            self._timed(call.run, _STATELESS)
        except MustBlock:
            raise
        except Outgrown:
            self._last_too_costly = line, len(call.body), perf_counter() + 1
            raise

    async def run_with_waits(self, line: Hashable, call: Call) -> None:
        """For a call that will wait for Redis. As in SQLAlchemy's asyncio, a greenlet lets plain code await."""
        async with self._greenlets.turn(line):
            worker = self._idle.pop() if self._idle else greenlet(_run_calls)
            resume: Callable[[Any], Any] = worker.switch
            outcome: object = call
            while True:
                if self._spent > SLICE_SECONDS:
                    await self._next_round(line)
                wanted = self._timed(resume, outcome)
                if wanted is None or isinstance(wanted, Outgrown):
                    break
                try:
                    resume, outcome = worker.switch, await wanted
                except Exception as error:
                    resume, outcome = worker.throw, error
            if len(self._idle) < _GREENLETS:
                self._idle.append(worker)
        if wanted:
            raise wanted

    async def _next_round(self, line: Hashable) -> None:
        """Let the loop see to its sockets first, and to the other lines."""
        async with self._next_rounds.turn(line):
            await asyncio.sleep(0)

    def _timed(self, work: Callable[[Any], Any], argument: object) -> Any:
        if not self._spent:
            asyncio.get_running_loop().call_soon(self._start_round)
        began = perf_counter()
        try:
            return work(argument)
        finally:
            self._spent += perf_counter() - began

    def _start_round(self) -> None:
        self._spent = 0.0
