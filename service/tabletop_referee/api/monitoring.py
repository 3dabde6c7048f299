"""Health checks for a load balancer, and metrics for Prometheus."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from flask import Blueprint, Flask, Response
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from tabletop_referee.api import access
from tabletop_referee.api.routing import operation
from tabletop_referee.sessions import metrics as session_metrics
from tabletop_schemas.replies import Health

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10)
TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"

routes = Blueprint("monitoring", __name__)


@routes.get("/healthz")
@operation(reply=Health)
def health() -> Health:
    """Ask whether the service is alive."""
    return Health(status="ok")


@routes.get("/readyz")
@operation(reply=Health, problems=(503,))
def ready() -> Health:
    """Ask whether sessions work: Redis answers, keeps what it is given, has room, and has its replicas."""
    access.store().require_ready()
    return Health(status="ok")


def install_metrics(app: Flask) -> Callable[[str, str, int, float], None]:
    """Add /metrics, and return what counts a request. Each worker counts in files of its own, which are added up."""
    registry = counted = CollectorRegistry()
    requests = Counter("referee_requests", "Requests answered.", ["method", "route", "status"], registry=counted)
    durations = Histogram("referee_request_seconds", "Time to a reply.", ["route"], buckets=BUCKETS, registry=counted)
    for metric in session_metrics.made():
        counted.register(metric)
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]

    @cache
    def series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        return requests.labels(method, route, status), durations.labels(route)

    def count(method: str, route: str, status: int, seconds: float) -> None:
        # A count that cannot be kept must not fail the request.
        with suppress(OSError, ValueError):
            answered, duration = series(method, route, status)
            answered.inc()
            duration.observe(seconds)

    @app.get("/metrics")
    def metrics() -> Response:
        # Prometheus before 2.55 can send no header but Authorization.
        if not access.has_key(or_as_bearer=True):
            raise access.key_needed()
        return Response(generate_latest(registry), content_type=TEXT_FORMAT)

    return count
