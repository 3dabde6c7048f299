"""A cap on the CPU time of one request, for the loops whose length a caller can choose."""

from collections.abc import Iterable, Iterator
from time import thread_time
from typing import TypeVar

from tabletop_referee.engine.refusals import Refusal

T = TypeVar("T")

REQUEST_SECONDS = 2.0


def within_budget(items: Iterable[T], advice: str, *, seconds: float | None = None, every: int = 1) -> Iterator[T]:
    """The items, until making and using them has taken too long. The clock is read at `every` so many."""
    allowed = REQUEST_SECONDS if seconds is None else seconds
    give_up = thread_time() + allowed
    for count, item in enumerate(items):
        if not count % every and thread_time() > give_up:
            raise Refusal("too-complex", f"This request needs over {allowed:g} s of work. {advice}")
        yield item
