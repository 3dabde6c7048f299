"""Whole games, played from a script by seats that hold only their own tokens and views."""

from tabletop_referee.engine.paths import distances
from tabletop_referee.games.xenohunters.game import GAME
from tests.sessions.tables import Table, ok

PLAYERS = ["red", "blue", "green"]
XENOS = "red"


class Mission:
    """The host starts the game, and is not heard from again."""

    def __init__(self, client, **setup):
        self.table = Table(client, "xenohunters", seed="scripted", players=PLAYERS, setup=setup)
        self.table.tokens = {player: self.table.tokens[player] for player in PLAYERS}
        self.result = self.table.current(XENOS)
        self.layout = GAME.boards.board(self.view["board"]).layout
        while self.view["phase"] == "eggs":
            self.act(XENOS, "place-egg", at="DUCTS")

    @property
    def view(self):
        return self.result["view"]

    def act(self, player, action_type, **fields):
        self.result = self.table.act({"player": player, "type": action_type} | fields)
        assert "state" not in self.result

    def public(self, name):
        return next(character for character in self.view["characters"] if character["id"] == name)

    def own(self, name):
        """A character as its own seat sees it."""
        self.result = self.table.current(self.public(name)["player"])
        return self.public(name)

    def pass_turn(self):
        player = self.result["to_act"][0]
        self.act(player, "choose-side", side="hunters") if "pending" in self.view else self.act(player, "done")

    def order(self, name, action_type, **fields):
        """Everyone passes until the character can act."""
        player = self.public(name)["player"]
        while player not in self.result["to_act"] or not self.public(name)["actions"] or "pending" in self.view:
            self.pass_turn()
        self.act(player, action_type, character=name, **fields)

    def run_to(self, name, goal):
        layout = self.layout
        steps = distances([goal], lambda square: [near for near in layout.beside[square] if near in layout.floor])
        while (at := self.own(name)["at"]) != goal:
            taken, route = {character.get("at") for character in self.view["characters"]}, [at]
            # Eight squares is the shortest Sprint that anyone has.
            while route[-1] != goal and len(route) <= 8:
                route.append(min(layout.beside[route[-1]], key=lambda square: steps.get(square, len(steps))))
            self.order(name, "sprint", to=next(square for square in reversed(route) if square not in taken))

    def mine_the_reactor(self):
        """Ironclad finds a bomb and a detonator, places the bomb, and goes back to where he started."""
        layout, start, wanted = self.layout, self.own("ironclad")["at"], ["bomb", "detonator"]
        self.run_to("ironclad", [square for square, deck in layout.icons.items() if deck == "engineering"][-1])
        while (hand := self.own("ironclad").get("hand", [])) != wanted:
            if spare := [card for card in hand if card not in wanted or hand.count(card) > 1]:
                self.act("blue", "drop", character="ironclad", card=spare[0])
            else:
                self.order("ironclad", "rummage")
        reactor = layout.reactors[-1]
        self.run_to("ironclad", next(square for square in layout.beside[reactor] if square in layout.floor))
        while self.view["round"] < GAME.boards.board(self.view["board"]).opens_in[reactor]:
            self.pass_turn()
        self.order("ironclad", "use", card="bomb", at=reactor)
        self.run_to("ironclad", start)

    def detonate(self):
        self.order("ironclad", "use", card="detonator", at=self.view["bombs"][0])

    def warp(self):
        self.run_to("warlord", self.layout.consoles[0])
        self.order("warlord", "warp")

    def assert_export_verifies(self):
        table, session = self.table, self.result["session"]
        receipt = {"commitment": table.opened["commitment"], "step": session["step"], "hash": session["hash"]}
        table.close(by="green")
        export = ok(table.get("/export", "green"))
        assert {entry["by"] for entry in export["entries"] if entry["kind"] == "action"} <= set(PLAYERS)
        verdict = ok(table.client.post("/v1/verify", json=export | {"receipt": receipt}))
        assert (verdict["valid"], verdict["finished"]) == (True, True)
        assert verdict["replayed"] > session["step"]


def test_the_hunters_reach_gold_on_the_first_mission(session_client):
    mission = Mission(session_client)
    mission.mine_the_reactor()
    mission.detonate()
    mission.warp()
    assert (mission.view["outcome"]["medal"], mission.result["winners"]) == ("gold", ["blue", "green"])
    mission.assert_export_verifies()


def test_the_alien_wins_by_stowing_away(session_client):
    mission = Mission(session_client)
    mission.mine_the_reactor()
    mission.detonate()
    mission.order("alien", "vent", to="A6")
    mission.run_to("alien", "B16")
    mission.warp()
    assert (mission.view["outcome"]["ending"], mission.result["winners"]) == ("stowaway", [XENOS])
    mission.assert_export_verifies()


def test_a_hunter_who_dies_on_the_first_mission_misses_the_other_three(session_client):
    record = {}
    for board in ("distress-call", "carousel", "lost-scientist", "last-stand"):
        mission = Mission(session_client, campaign=record)
        names = [character["id"] for character in mission.view["characters"]]
        assert mission.view["board"] == board
        assert ("caduceus" in names, "green-1" in names) == (board == "distress-call", False)

        if board == "distress-call":
            mission.run_to("caduceus", "A7")
            mission.order("alien", "vent", to="A6")
            while mission.public("caduceus")["status"] != "dead":
                mission.order("alien", "claw", target="caduceus")
        if board == "lost-scientist":
            mission.run_to("armature", mission.layout.starts[1])
        mission.mine_the_reactor()
        mission.detonate()
        if board != "last-stand":
            mission.warp()
            assert mission.view["campaign"]["dead"] == ["caduceus"]
        while not mission.result["finished"]:
            mission.pass_turn()

        record = mission.view["campaign"]
        mission.assert_export_verifies()

    assert [each["medal"] for each in record["missions"][:3]] == ["silver"] * 3
    assert record["runs"] == ["hunter-run"]
