"""Running Flask on the event loop, where a call costs far less than on a thread, without holding the loop up."""

import asyncio
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any

from greenlet import getcurrent, greenlet

from tabletop_referee.budget import Outgrown, Trial
from tabletop_referee.server.calls import Call
from tabletop_referee.server.shares import Turns

SLICE_SECONDS = 0.005
"""The most that a call may take here, and about the longest that the loop goes without looking at its sockets."""
_IDLE_GREENLETS = 64


def _wait_for(awaitable: Awaitable[Any]) -> Any:
    """Called deep inside Flask: leave this greenlet until the loop has the result."""
    front = getcurrent().parent
    assert front is not None
    return front.switch(awaitable)


_STATELESS = Trial(SLICE_SECONDS, may_block=False)
_IN_A_SESSION = Trial(SLICE_SECONDS, may_block=False, wait_for=_wait_for)


def _run_calls(call: Call | None) -> None:
    """A greenlet's life. After each call it says whether that kept to its trial, and is given the next."""
    while call:
        try:
            call.run(_IN_A_SESSION)
            kept = True
        except Outgrown:
            kept = False
        del call
        call = _wait_for(kept)  # type: ignore[arg-type]


class Loop:
    """Both methods return False for a call that needs more time, or must block, and so belongs on a thread."""

    def __init__(self) -> None:
        self._spent = 0.0
        self._next_rounds = Turns(each=1)
        self._greenlets = Turns(each=_IDLE_GREENLETS)
        self._idle: list[greenlet] = []

    async def run(self, client: str, call: Call) -> bool:
        if self._spent > SLICE_SECONDS:
            await self._next_round(client)
        try:
            self._timed(call.run, _STATELESS)
        except Outgrown:
            return False
        return True

    async def run_with_waits(self, client: str, call: Call) -> bool:
        """For a call that will wait for Redis. As in SQLAlchemy's asyncio, a greenlet lets plain code await."""
        async with self._greenlets.turn(client):
            worker = self._idle.pop() if self._idle else greenlet(_run_calls)
            resume: Callable[[Any], Any] = worker.switch
            outcome: object = call
            while True:
                if self._spent > SLICE_SECONDS:
                    await self._next_round(client)
                wanted = self._timed(resume, outcome)
                if isinstance(wanted, bool):
                    break
                try:
                    resume, outcome = worker.switch, await wanted
                except Exception as error:
                    resume, outcome = worker.throw, error
            if len(self._idle) < _IDLE_GREENLETS:
                self._idle.append(worker)
            return wanted

    async def _next_round(self, client: str) -> None:
        """Let the loop see to its sockets first, and to other clients."""
        async with self._next_rounds.turn(client):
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
