"""Games that are arranged through the API, for a page to open."""

import json
from types import SimpleNamespace

from tests.sessions.tables import HttpClient, Table, ok

PEOPLE = {"ann": "person", "bob": "person"}


class Scene(Table):
    """A session with fixed dice, whose state a test may edit."""

    def __init__(self, service, game, **new):
        new = {"players": list(PEOPLE)} | new
        super().__init__(HttpClient(service.port), game, seed="scene", allow_restore=True, **new)
        self.service = service

    def link(self, player):
        return f"{self.service.url}/#seat={self.tokens[player]}"

    def saved(self, **kinds):
        """A record of version 1, as the page of 9bfb6b8 kept of a game that it had started."""
        seats = [
            {"player": name, "kind": kinds.get(name, "person"), "token": self.tokens[name]} for name in self.players
        ]
        record = {"id": self.id, "session": self.id, "game": self.game, "seats": seats}
        return kept(record | {"receipt": {"commitment": self.opened["commitment"]}})

    def arrange(self, listing=None, changes=None, **fields):
        """Change fields of the state, and of the members of its `listing` by their ids or players."""
        state = self.current()["state"] | fields
        for member in state.get(listing, []):
            member |= changes.get(member.get("id", member["player"]), {})
        self.restore(state)
        return self

    def description(self, player, type, **fields):
        """The referee's words for an action, so that a test holds whatever they are."""
        return self.ask("describe", action={"player": player, "type": type} | fields)["description"]

    def refusal(self, player, type, **fields):
        return self.post("check", **self.held(), action={"player": player, "type": type} | fields).json["detail"]

    def guide(self, player):
        return ok(self.post("guide", **self.held(), player=player))

    @property
    def step(self):
        return self.current()["session"]["step"]


def kept(record, version=1):
    value = json.dumps(record | {"version": version, "savedAt": 1_700_000_000_000})
    return SimpleNamespace(id=record["id"], item={"name": f"referee:table:{record['id']}", "value": value})


def hunt(scene, **characters):
    """Xenohunters with the egg placed, so that bob's hunters are to act against ann's Alien."""
    table = scene("xenohunters", board="001")
    table.act({"player": "ann", "type": "place-egg", "at": "K1"})
    return table.arrange("characters", characters) if characters else table
