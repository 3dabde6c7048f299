"""Drives a session as its host and seats would.

    table = Table(session_client, "candyland", players=["ann", "bob"])
    table.act({"player": "ann", "type": "draw"})          # with ann's token, on the newest step
    table.act({"player": "bob", "type": "draw"}, by=HOST)
    table.play(steps=20)
    assert table.verify()["valid"]

`by` is a player's name, HOST or SPECTATOR. Methods return the reply's JSON and assert success, save `get`, `post`,
`propose`, `answer`, `offer`, `join` and `change_seat`, which return the response.
"""

import copy
import json
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from random import Random
from types import SimpleNamespace

from tabletop_referee.api.app import create_app
from tabletop_referee.settings import Settings
from tests.servers import wait_for

HOST, SPECTATOR = object(), object()
ANN_DRAWS = {"player": "ann", "type": "draw"}
BOB_DRAWS = {"player": "bob", "type": "draw"}


def worker_on(redis_url, **settings):
    """A client of one more service process, as it were, on the same store."""
    return create_app(Settings(**{"rate_limit": None, "redis_url": redis_url} | settings)).test_client()


def ok(response, status=200):
    assert response.status_code == status, response.data
    return response.json


def refusal(response):
    return response.status_code, response.json.get("code")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Table:
    def __init__(self, client, game, *, seed=None, allow_restore=False, opening=None, start=True, **new):
        """Open a session with `opening` and, unless `start` is false, start its game with `new`. Invited seats join."""
        self.client, self.game = client, game
        opening = {"seed": seed, "allow_restore": allow_restore} | (opening or {})
        opened = ok(client.post("/v1/sessions", json=opening), 201)
        self.id, self.opened = opened["session"]["id"], opened["session"]
        self.tokens = {HOST: opened["host_token"]}
        if start:
            self.start(**new)

    def start(self, **new):
        self.started = ok(self.post("new", **{"client_seed": "table"} | new))
        for seat in self.started["seats"]:
            token = seat.get("token") or ok(self.join(seat["invitation"], f"{seat['player']}'s secret"))["token"]
            self.tokens[seat["player"]] = token
        self.tokens[SPECTATOR] = self.started.get("spectator_token")
        self.players = (
            self.started["session"].get("players") or self.started.get("state", self.started.get("view"))["players"]
        )
        return self.started

    def join(self, invitation, secret, **body):
        body |= {"invitation": invitation, "secret": secret}
        return self.client.post(f"/v1/sessions/{self.id}/join", json=body)

    def show_up(self, *players):
        """Make a call with each of these seats' tokens, which starts its clock."""
        for player in players:
            self.current(player)

    def offer(self, by, kind, **body):
        body |= {"kind": kind}
        return self.client.post(f"/v1/sessions/{self.id}/proposals", json=body, headers=bearer(self.tokens[by]))

    def post_receipt(self, receipt):
        return self.client.post(f"/v1/sessions/{self.id}/receipts", json=receipt)

    def change_seat(self, by, **body):
        return self.client.post(f"/v1/sessions/{self.id}/seats", json=body, headers=bearer(self.tokens[by]))

    def answer(self, step, action, **body):
        """Post an action by `step`, as its own player."""
        return self.post("adjudicate", action["player"], step=step, action=action, **body)

    def through(self, client):
        """The same session, reached by another way."""
        twin = copy.copy(self)
        twin.client = client
        return twin

    def post(self, route, by=HOST, **body):
        """Call one of the game's routes in this session."""
        path = f"/v1/games/{self.game}/{route}"
        return self.client.post(path, json={"session": self.id} | body, headers=bearer(self.tokens[by]))

    def get(self, suffix="", by=HOST):
        return self.client.get(f"/v1/sessions/{self.id}{suffix}", headers=bearer(self.tokens[by]))

    def current(self, by=HOST):
        return ok(self.get(by=by))

    def held(self, by=HOST):
        """The newest state in the form that `by` sends it, as fields of a body."""
        result = self.current(by)
        return {"state": result["state"]} if "state" in result else {"step": result["view"]["step"]}

    def ask(self, route, by=HOST, **body):
        """Ask `actions`, `view`, `check`, `odds` or `suggest` about the newest state."""
        return ok(self.post(route, by, **self.held(by), **body))

    def propose(self, action, by=None, **body):
        """Post an action on the newest state, as its own player unless told."""
        by = by or action["player"]
        return self.post("adjudicate", by, **self.held(by), action=action, **body)

    def act(self, action, by=None, **body):
        return ok(self.propose(action, by, **body))

    def play(self, steps=10_000, *, bot=False, seed=0):
        """Have the seats take random legal actions, or the game's bot's, until the end. Returns their results."""
        random, results, to_act = Random(seed), [], self.current()["to_act"]
        while to_act and len(results) < steps:
            player = to_act[0]
            held = self.held(player)
            if bot:
                action = ok(self.post("suggest", player, **held, player=player, seed=str(random.random())))["action"]
            else:
                action = random.choice(ok(self.post("actions", player, **held, player=player))["actions"])
            results.append(ok(self.post("adjudicate", player, **held, action=action)))
            to_act = results[-1]["to_act"]
        return results

    def finish(self):
        """End the game, by having all the people but one resign."""
        for player in reversed(self.players):
            result = self.current()
            resigned = result.get("state", result.get("view")).get("resigned", [])
            if player in self.tokens and player not in resigned and not result["finished"]:
                self.act({"player": player, "type": "resign"})

    def restore(self, state):
        return ok(self.post("restore", step=self.current()["session"]["step"], state=state))

    def log(self, by=HOST):
        page = ok(self.get("/log", by))
        entries = page["entries"]
        while "next_after" in page:
            page = ok(self.get(f"/log?after={page['next_after']}", by))
            entries += page["entries"]
        return entries

    def try_close(self, by=HOST):
        return self.client.post(f"/v1/sessions/{self.id}/close", headers=bearer(self.tokens[by]))

    def try_delete(self, by=HOST):
        return self.client.delete(f"/v1/sessions/{self.id}", headers=bearer(self.tokens[by]))

    def close(self, by=HOST):
        return ok(self.try_close(by))["session"]

    def export(self, by=HOST):
        """Close the session, and fetch its export."""
        self.close()
        return ok(self.get("/export", by))

    def verify(self, receipt=None):
        """Close the session, and verify its export."""
        return ok(self.client.post("/v1/verify", json=self.export() | {"receipt": receipt}))


class HttpClient:
    """As much of Flask's test client as a Table needs, for a real server on a local port."""

    def __init__(self, port):
        self.port = port

    def get(self, path, headers=None):
        return self._send("GET", path, None, headers)

    def post(self, path, json=None, headers=None):
        return self._send("POST", path, json, headers)

    def delete(self, path, headers=None):
        return self._send("DELETE", path, None, headers)

    def _send(self, method, path, body, headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=70)
        try:
            connection.request(method, path, None if body is None else json.dumps(body).encode(), headers or {})
            response = connection.getresponse()
            data = response.read()
        finally:
            connection.close()
        return SimpleNamespace(
            status_code=response.status, data=data, json=json.loads(data) if data[:1] == b"{" else None
        )


class Resending:
    """A client that does as the docs advise: after no answer or a 503, it sends the same request again."""

    retried = (503,)

    def __init__(self, client):
        self.client = client
        self.resent = 0

    def __getattr__(self, method):
        def attempt(*arguments, **keywords):
            with suppress(OSError, HTTPException):
                response = getattr(self.client, method)(*arguments, **keywords)
                if response.status_code not in self.retried:
                    return response
            self.resent += 1
            return None

        return lambda *arguments, **keywords: wait_for(lambda: attempt(*arguments, **keywords), seconds=60)
