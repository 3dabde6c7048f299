"""Spreads a simulation over processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor

from tabletop_referee.analysis.simulation import Census, Plan, play_games
from tabletop_referee.engine.game import Game
from tabletop_referee.registry import GAMES

_BATCHES_PER_JOB = 100
_LARGEST_BATCH = 200
_MOST_JOBS_ON_WINDOWS = 61


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(game: Game, plan: Plan, jobs: int, progress: Callable[[int], object]) -> list[Census]:
    """Play every game of a plan, for a census at each table. `progress` is told how many more are done."""
    size = max(1, min(_LARGEST_BATCH, plan.games // (jobs * _BATCHES_PER_JOB)))
    numbers = range(1, plan.games + 1)
    batches = [numbers[first : first + size] for first in range(0, plan.games, size)]
    jobs = min(jobs, len(batches), _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs == 1:
        return _gather((play_games(game, plan, batch) for batch in batches), progress)

    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        try:
            # Not pool.map: it cancels its futures on the way out, which races with the end of the workers.
            futures = [pool.submit(_play_batch, game.id, plan, batch) for batch in batches][::-1]
            return _gather((futures.pop().result() for _ in batches), progress)
        except BaseException:
            # The pool would otherwise play on to the end before it let the error out.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _gather(parts: Iterable[list[Census]], progress: Callable[[int], object]) -> list[Census]:
    censuses: list[Census] = []
    for batch in parts:
        censuses = censuses or [Census() for _ in batch]
        for census, part in zip(censuses, batch, strict=True):
            census.add(part)
        progress(batch[0].games)
    return censuses


def _play_batch(game_id: str, plan: Plan, numbers: range) -> list[Census]:
    return play_games(GAMES[game_id], plan, numbers)


def _start_worker() -> None:
    # A terminal sends Ctrl-C to every process, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
