"""A limit on costly calls, per client and worker."""

import ipaddress
import math
import threading
import time
from collections import OrderedDict
from functools import lru_cache

from flask import Flask, Response, current_app, request

from tabletop_referee.api.middleware import client_of
from tabletop_referee.api.problems import problem
from tabletop_referee.settings import Settings

MOST_CLIENTS = 10_000
_LIMIT = "rate_limit"
_COUNTED = "referee.counted"


class Allowances:
    """A token bucket for each of the most recent clients. One that is forgotten starts again with a full bucket."""

    def __init__(self, per_minute: int, most_clients: int = MOST_CLIENTS) -> None:
        self._per_minute = per_minute
        self._most_clients = most_clients
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, client: str, now: float) -> int:
        """Take one call and return 0, or take none and return the seconds until there is one."""
        with self._lock:
            left, then = self._buckets.pop(client, (self._per_minute, now))
            left = min(self._per_minute, left + max(0, now - then) * self._per_minute / 60)
            self._buckets[client] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > self._most_clients:
                self._buckets.popitem(last=False)
        return 0 if left >= 1 else math.ceil((1 - left) * 60 / self._per_minute)


@lru_cache(1024)
def subscriber(address: str) -> str:
    """Who pays for a call. An IPv6 subscriber has a whole /64 to pick from, and some proxies add the port."""
    if address.startswith("["):
        address = address[1:].partition("]")[0]
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address.partition(":")[0]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())


def install(app: Flask, settings: Settings) -> None:
    app.extensions[_LIMIT] = settings, settings.rate_limit and Allowances(settings.rate_limit)


def current_client() -> str:
    """Who pays for this request."""
    settings, _ = current_app.extensions[_LIMIT]
    return subscriber(client_of(request.environ, settings.proxies))


def spend() -> Response | None:
    """Count this request against its client's allowance. Returns the refusal, if that is used up."""
    settings, allowances = current_app.extensions[_LIMIT]
    # The front may run one request several times.
    if _COUNTED in request.environ:
        return None
    request.environ[_COUNTED] = True
    wait = allowances and allowances.spend(current_client(), time.monotonic())
    if not wait:
        return None
    response = problem(
        "rate-limited", f"Costly calls are limited to {settings.rate_limit} a minute. Try again in {wait} s."
    )
    response.headers["Retry-After"] = str(wait)
    return response
