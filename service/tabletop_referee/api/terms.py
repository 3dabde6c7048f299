"""What the front must know of a request before Flask has seen it."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tabletop_referee.api.body import MAX_BODY_BYTES
from tabletop_referee.api.routing import Route


class Terms(NamedTuple):
    max_body_bytes: int = MAX_BODY_BYTES
    is_light: bool = True
    may_use_loop: bool = False
    """False for what has no budget to stop it there: static files, the spec, the metrics and unknown URLs."""
    route: str = ""


def terms_for(routes: Sequence[Route]) -> Callable[[str, str], Terms]:
    """A function from a request's method and path to its terms."""
    patterns = [(route, re.compile("[^/]+".join(map(re.escape, re.split(r"{\w+}", route.path))))) for route in routes]

    @lru_cache(256)
    def terms_of(method: str, path: str) -> Terms:
        for route, pattern in patterns:
            if route.method == ("GET" if method == "HEAD" else method) and pattern.fullmatch(path):
                return Terms(route.max_body_bytes, route.light, may_use_loop=route.light, route=route.path)
        return Terms()

    return terms_of
