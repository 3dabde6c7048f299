"""Turns at a worker's threads and memory, taken so that no client can keep another waiting for long."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass


@dataclass(slots=True)
class _Line:
    places: asyncio.Semaphore
    length: int = 0


class Turns:
    """Each client may have `each` turns at a time, and all together `total`.

    A client first waits for a place of its own. So it has at most `each` in the common line, however much it sends,
    and that line goes round the clients.
    """

    def __init__(self, *, each: int, total: int | None = None) -> None:
        self._each = each
        self._common = asyncio.Semaphore(total) if total else nullcontext()
        self._lines: dict[Hashable, _Line] = {}

    def asked_by(self, client: Hashable) -> int:
        """How many turns the client has, or is waiting for."""
        return line.length if (line := self._lines.get(client)) else 0

    @asynccontextmanager
    async def turn(self, client: Hashable) -> AsyncIterator[None]:
        line = self._lines.get(client) or self._lines.setdefault(client, _Line(asyncio.Semaphore(self._each)))
        line.length += 1
        try:
            async with line.places, self._common:
                yield
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[client]


class Lane:
    """Threads, of which one client may have `each` at a time."""

    def __init__(self, name: str, *, each: int, threads: int) -> None:
        self._turns = Turns(each=each)
        self._threads = ThreadPoolExecutor(threads, name)

    async def run(self, client: Hashable, job: Callable[[], None]) -> None:
        async with self._turns.turn(client):
            await asyncio.get_running_loop().run_in_executor(self._threads, job)
