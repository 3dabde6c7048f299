"""Prometheus metrics. Under `referee serve` each worker counts in files of its own, and /metrics adds them up."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic

from flask import Flask, Response
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from tabletop_referee.api import access
from tabletop_referee.api.middleware import Answered, Recorder
from tabletop_referee.sessions import metrics as session_metrics

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10)
TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"
_KINDS = ("counter", "histogram", "gauge_livesum")


class _Name:
    """Reads as the process's id, by which gunicorn's arbiter knows its files, yet is unlike every earlier name."""

    def __str__(self) -> str:
        return str(os.getpid())


class _Files:
    """This process's files. They are in the temporary folder, which a cleaner may empty at any time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._start_anew()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start_anew)

    def _start_anew(self) -> None:
        self._name, self._look_at = _Name(), 0.0

    def name(self) -> _Name:
        """prometheus_client asks at every count, and opens new files when the answer changes."""
        return self._name

    def repair(self) -> None:
        """If they are gone, count from nothing in new ones, which Prometheus takes for a restart."""
        if monotonic() > self._look_at:
            if not all((self._folder / f"{kind}_{self._name}.db").exists() for kind in _KINDS):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._start_anew()
            self._look_at = monotonic() + 1


def install(app: Flask) -> Recorder:
    """Add /metrics, and return what counts a request."""
    registry = counted = CollectorRegistry()
    requests = Counter("referee_requests", "Requests answered.", ["method", "route", "status"], registry=counted)
    durations = Histogram("referee_request_seconds", "Time to a reply.", ["route"], buckets=BUCKETS, registry=counted)
    files = None
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        files = _Files(Path(folder))
        values.ValueClass = values.MultiProcessValue(files.name)  # type: ignore[no-untyped-call]
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    for metric in session_metrics.made():
        counted.register(metric)

    @cache
    def series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        return requests.labels(method, route, status), durations.labels(route)

    def count(request: Answered) -> None:
        # A count that cannot be kept must not fail the request.
        with suppress(OSError, ValueError):
            if files:
                files.repair()
            answered, duration = series(request.method, request.route, request.status)
            answered.inc()
            duration.observe(request.seconds)

    @app.get("/metrics")
    def metrics() -> Response:
        # Prometheus before 2.55 can send no header but Authorization.
        if not access.has_key(or_as_bearer=True):
            raise access.key_needed()
        return Response(generate_latest(registry), content_type=TEXT_FORMAT)

    return count
