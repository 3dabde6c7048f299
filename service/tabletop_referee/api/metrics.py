"""Prometheus metrics. Under `referee serve` each worker counts in a file, and /metrics adds the files up."""

import os
from functools import cache
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from tabletop_referee.api import access
from tabletop_referee.api.middleware import Headers, method_of, on_reply, route_of
from tabletop_referee.settings import Settings

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10)
TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


def install(app: Flask, settings: Settings) -> None:
    registry = CollectorRegistry()
    requests = Counter("referee_requests", "Requests answered.", ["method", "route", "status"], registry=registry)
    durations = Histogram("referee_request_seconds", "Time to a reply.", ["route"], buckets=BUCKETS, registry=registry)
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]

    @cache
    def series(method: str, route: str, status: str) -> tuple[Counter, Histogram]:
        return requests.labels(method, route, status), durations.labels(route)

    def count(environ: WSGIEnvironment, status: str, headers: Headers, seconds: float) -> None:
        answered, duration = series(method_of(environ), route_of(environ), status)
        answered.inc()
        duration.observe(seconds)

    on_reply(app, count)

    @app.get("/metrics")
    def metrics() -> Response:
        # Prometheus before 2.55 can send no header but Authorization.
        if not access.has_key(or_as_bearer=True):
            raise access.key_needed()
        return Response(generate_latest(registry), content_type=TEXT_FORMAT)
