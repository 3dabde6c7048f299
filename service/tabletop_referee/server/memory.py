"""A worker's memory: what the collector need not look at, and what goes back to the system."""

import asyncio
import ctypes
import gc
import sys

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_generation_due: int | None = None


def settle() -> None:
    """Call this once the app is loaded, before workers fork."""
    gc.collect()
    gc.freeze()
    # A request makes few cycles, and a collection in the middle of a large one looks at all that it has built.
    gc.set_threshold(20_000, 10, 10)
    if _libc and hasattr(_libc, "malloc_trim"):
        # Left alone, glibc gives each thread a heap, and after one large block keeps the next ones there for good.
        _libc.mallopt(_M_ARENA_MAX, 2)
        _libc.mallopt(_M_MMAP_THRESHOLD, 2**19)


def give_back(*, thoroughly: bool = False) -> None:
    """Within a second, return free memory to the system. A thorough collection is slow among thousands of waiters."""
    global _generation_due
    if _generation_due is None:
        asyncio.get_running_loop().call_later(1, _trim)
    _generation_due = 2 if thoroughly else _generation_due or 1


def _trim() -> None:
    global _generation_due
    # A refused request's data hangs in the cycles of its traceback.
    gc.collect(_generation_due or 1)
    _generation_due = None
    if _libc and hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)
