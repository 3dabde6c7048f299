"""What sessions add to /metrics. A count that cannot be kept must not fail the request."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from time import perf_counter

from prometheus_client import Counter, Gauge

_SESSIONS = Counter("referee_sessions", "Sessions that reached a stage.", ["stage"], registry=None)
_STEPS = Counter("referee_session_steps", "Log entries, by what made them.", ["kind"], registry=None)

seconds_waited = ContextVar("seconds_waited", default=0.0)
"""How long this request has waited for a step. That is the players' time, and no part of the service's latency."""


@cache
def _waiters() -> Gauge:
    """Made late: having no labels, it opens its file at once, and the app has first to say where."""
    return Gauge("referee_waiters", "Calls that are waiting for a step.", registry=None, multiprocess_mode="livesum")


def made() -> tuple[Counter | Gauge, ...]:
    """All the metrics, for a registry."""
    return _SESSIONS, _STEPS, _waiters()


def count_session(stage: str) -> None:
    with suppress(OSError, ValueError):
        _SESSIONS.labels(stage).inc()


def count_step(kind: str) -> None:
    with suppress(OSError, ValueError):
        _STEPS.labels(kind).inc()


@contextmanager
def waiting() -> Iterator[None]:
    began = perf_counter()
    with suppress(OSError, ValueError):
        _waiters().inc()
    try:
        yield
    finally:
        seconds_waited.set(seconds_waited.get() + perf_counter() - began)
        with suppress(OSError, ValueError):
            _waiters().dec()
