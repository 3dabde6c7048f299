"""Plays a game over HTTP, and writes down what came back in a form that wording and new fields do not change.

A script is a body for `new`, a seed, and the share of actions that the bot chooses. The other actions are picked from
the listing by a hash, so the script alone decides the game. A `scene` stages an event that free play does not reach.
"""

import hashlib
import json
from copy import deepcopy

WORDING = {"text", "purpose", "detail", "title", "source"}
STEPS_A_DIGEST = 25
MOST_STEPS = 400


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


def first_rules(client):
    """The release that was recorded had one version of the rules, and no field to ask for it."""
    return {"rules_version": 1} if "rules_versions" in client.get("/v1/games").json["games"][0] else {}


class Fields:
    """The fields that each kind of object had when the games were recorded. With none given, it learns them."""

    def __init__(self, known=None):
        self.learning = known is None
        self.known = {kind: set(names.split()) for kind, names in (known or {}).items()}

    def facts(self, value, kind="reply"):
        """The value without its wording, and without the fields that came later."""
        if isinstance(value, list):
            return [self.facts(item, kind) for item in value]
        if not isinstance(value, dict):
            return value
        kind = f"{kind}:{value['type']}" if kind != "reply" and "type" in value else kind
        if self.learning:
            self.known.setdefault(kind, set()).update(value.keys() - WORDING)
        names = self.known.get(kind, value)
        return {name: self.facts(member, name) for name, member in value.items() if name in names}


class Playthrough:
    def __init__(self, client, game, script, fields):
        self.client, self.game, self.script, self.fields = client, game, script, fields
        self.seed, self.picks, self.listed = script["seed"], 0, []

    def steps(self):
        """Yields each action, its result, and every reply of that step: listing, bot, refusals, odds and views."""
        self.replies = []
        result = self.post("new", **self.opening(), seed=self.seed, include=["views"])
        yield None, deepcopy(result), deepcopy(self.replies)
        scene = self.script.get("scene", {})
        for (group, index, name), value in scene.get("edits", ()):
            result["state"][group][index][name] = value
        for action in scene.get("actions", ()):
            self.replies = []
            result = self.post("adjudicate", state=result["state"], action=action, seed=self.seed, include=["views"])
            yield action, result, self.replies
        while not result["finished"] and result["state"]["step"] < MOST_STEPS:
            self.replies, state = [], result["state"]
            action = self.choose(state, self.pick(result["to_act"]))
            self.post("check", state=state, action=self.pick(self.listed) | {"player": self.pick(state["players"])})
            self.post("check", state=state, action=self.pick(self.listed[-40:]))
            if state["step"] % 40 == 7:
                self.post("odds", state=state, action=action)
                self.post("view", state=state)
            result = self.post("adjudicate", state=state, action=action, seed=self.seed, include=["views"])
            yield action, result, self.replies
        self.replies = []
        self.post("check", state=result["state"], action=action)
        yield None, None, self.replies

    def choose(self, state, player):
        action_type = self.pick(self.post("actions", state=state, player=player, limit=1)["types"])
        listed = self.post("actions", state=state, player=player, type=action_type, limit=60)["actions"]
        self.listed += [self.pick(listed) for _ in range(2)]
        if self.pick(range(100)) < self.script["bot"]:
            return self.post("suggest", state=state, player=player, seed=self.seed)["action"]
        return self.listed[-1]

    def pick(self, choices):
        self.picks += 1
        return choices[int(digest([self.seed, self.picks]), 16) % len(choices)]

    def opening(self):
        body = self.script["new"] | first_rules(self.client)
        if self.script.get("custom"):
            board = self.client.post(f"/v1/games/{self.game}/new", json=first_rules(self.client)).json["state"]["board"]
            usual = self.client.get(f"/v1/games/{self.game}/components?board={board}").json["components"]
            body["components"] = usual | body.get("components", {})
        return body

    def post(self, route, **body):
        response = self.client.post(f"/v1/games/{self.game}/{route}", json=body)
        assert response.status_code in (200, 409), response.data
        self.replies.append(self.fields.facts(response.json))
        return self.replies[-1]


def summary(steps):
    """A digest for each run of steps, so that a change can be placed, and the types of event that were met."""
    digests = [digest(replies) for _, _, replies in steps]
    runs = [digest(digests[first : first + STEPS_A_DIGEST]) for first in range(0, len(digests), STEPS_A_DIGEST)]
    return " ".join(runs), {event["type"] for _, result, _ in steps if result for event in result["events"]}


def transcript(steps):
    """A game for people to read. The digest on each step holds the rest of its replies."""
    lines = []
    for action, result, replies in steps:
        if result is None:
            lines.append(f"end #{digest(replies)}")
            continue
        lines.append(f"{result['state']['step']}. {_words(action) if action else 'new'} #{digest(replies)}")
        lines += [f"    {roll['kind']} {roll['result']} [{roll['rule']}]" for roll in result["rolls"]]
        lines += [f"    {_words(event)}" for event in result["events"]]
        if result["finished"]:
            lines.append(f"winners: {', '.join(result['winners'])}")
    return "\n".join(lines) + "\n"


def _words(record):
    facts = [f"{name}={_plain(value)}" for name, value in record.items() if name not in ("type", "rule")]
    return " ".join([record["type"], *facts, *([f"[{record['rule']}]"] if "rule" in record else [])])


def _plain(value):
    return json.dumps(value, separators=(",", ":")).replace('"', "")
