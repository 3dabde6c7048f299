"""The requests that are measured. All come from seeded play over HTTP, so that any commit can be asked for its own."""

import json
from functools import cache
from http.client import HTTPConnection
from typing import Any, NamedTuple

from tests.servers import Referee

SEED = "bench"
GAMES = ("candyland", "chopper", "hamsters", "hirogen", "xenohunters")
Body = dict[str, Any]


class Refused(Exception):
    pass


class Client:
    """Calls one server over one connection."""

    def __init__(self, server: Referee) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=120)

    def call(self, path: str, body: object = None, token: str | None = None) -> Body:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._connection.request(*(("GET", path, None) if body is None else ("POST", path, json.dumps(body))), headers)
        reply = self._connection.getresponse()
        found: Body = json.load(reply)
        if reply.status >= 400:
            raise Refused(found)
        return found


class Session(NamedTuple):
    id: str
    host_token: str
    tokens: dict[str, str]
    state: Body


def start_session(client: Client, game: str, terms: Body | None = None, **new: object) -> Session:
    """With the seed of `bot_game`, so that the same actions meet the same dice."""
    opened = client.call("/v1/sessions", {"seed": SEED} | (terms or {}))
    session, host = opened["session"]["id"], opened["host_token"]
    started = client.call(f"/v1/games/{game}/new", {"session": session, "client_seed": ""} | new, host)
    return Session(session, host, {seat["player"]: seat["token"] for seat in started["seats"]}, started["state"])


def seated(client: Client, session: Session) -> Session:
    """Once each seat has made its first call, which is a write of its own and ends the others' waits."""
    for token in session.tokens.values():
        client.call(f"/v1/sessions/{session.id}", token=token)
    return session


@cache
def bot_game(server: Referee, game: str) -> list[Body]:
    """The body for `adjudicate` of each step of a whole game."""
    client, route, bodies = Client(server), f"/v1/games/{game}", []
    result = client.call(f"{route}/new", {"seed": SEED})
    while not result["finished"]:
        ask = {"state": result["state"], "player": result["to_act"][0], "seed": SEED, "bot": "heuristic"}
        bodies.append({"state": result["state"], "action": client.call(f"{route}/suggest", ask)["action"]})
        result = client.call(f"{route}/adjudicate", bodies[-1] | {"seed": SEED})
    return bodies


def mid_game(server: Referee, game: str) -> list[Body]:
    """Each step of the middle half of a game, since actions differ much in their cost."""
    bodies = bot_game(server, game)
    return bodies[len(bodies) // 4 : 3 * len(bodies) // 4]
