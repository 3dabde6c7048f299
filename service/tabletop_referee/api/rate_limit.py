"""An allowance for each client and limited route, in this worker's memory.

`limits` is the library under Flask-Limiter, whose own hooks would add a sixth to the cost of every other call.
"""

import math
import time

from flask import Flask, current_app, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from tabletop_referee.api.clients import current_client


def install(app: Flask, per_minute: int | None) -> None:
    if per_minute:
        app.extensions["rate_limit"] = FixedWindowRateLimiter(MemoryStorage()), RateLimitItemPerMinute(per_minute)


def spend() -> None:
    """Count this call, and refuse it if the allowance is used up."""
    if "rate_limit" not in current_app.extensions:
        return
    limiter, rate = current_app.extensions["rate_limit"]
    key = request.endpoint, current_client()
    if not limiter.hit(rate, *key):
        wait = max(1, math.ceil(limiter.get_window_stats(rate, *key).reset_time - time.time()))
        detail = f"This call is limited to {rate.amount} a minute. Try again in {wait} s."
        raise TooManyRequests(detail, retry_after=wait)
