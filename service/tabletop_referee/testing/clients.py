"""The two ways to reach a referee: in this process, or at a URL."""

import json
from collections.abc import Callable
from functools import cache
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tabletop_referee.api.app import create_app
from tabletop_referee.registry import GAMES
from tabletop_referee.settings import Settings

_TIMEOUT_SECONDS = 30


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def grounds(self) -> str:
        """Why the request was refused."""
        return f"{self.body.get('rule') or self.body.get('code') or self.status}: {self.body.get('detail')}"


Client = Callable[[str, dict[str, Any] | None], Reply]
"""Posts a body to a path, or gets the path if there is no body."""


class Unreachable(Exception):
    """No referee answers, so no case can be judged."""


def in_process() -> Client:
    """A referee in this process, with the games that are loaded by now."""
    return _in_process(tuple(GAMES.values()))


@cache
def _in_process(games: tuple[object, ...]) -> Client:
    client = create_app(Settings(rate_limit=None)).test_client()

    def call(path: str, body: dict[str, Any] | None) -> Reply:
        response = client.get(path) if body is None else client.post(path, data=json.dumps(body))
        return Reply(response.status_code, json.loads(response.data))

    return call


def at_url(url: str, api_key: str | None) -> Client:
    """Any server that has the routes that docs/conformance.md lists."""

    def call(path: str, body: dict[str, Any] | None) -> Reply:
        reply = exchange(url, path, body, {"X-API-Key": api_key} if api_key else {})
        if reply.status == 401:
            raise Unreachable(f"{url} wants its API key. Set REFEREE_API_KEY to it.")
        return reply

    return call


def exchange(url: str, path: str, body: dict[str, Any] | None, headers: dict[str, str]) -> Reply:
    """Post a body to a server, or get the path if there is no body."""
    data = None if body is None else json.dumps(body).encode()
    try:
        status, raw = _send(Request(url.rstrip("/") + path, data, {"Content-Type": "application/json"} | headers))
    except (OSError, HTTPException, ValueError) as error:
        raise Unreachable(f"{url} does not answer: {getattr(error, 'reason', error)}") from None
    try:
        return Reply(status, dict(json.loads(raw)))
    except (ValueError, TypeError):
        raise Unreachable(f"{url} answered {path} with status {status} and no JSON. Is it a referee?") from None


def _send(request: Request) -> tuple[int, bytes]:
    try:
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            return response.status, response.read()
    except HTTPError as refusal:
        with refusal:
            return refusal.code, refusal.read()
