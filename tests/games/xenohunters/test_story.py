"""The guide tells a campaign so far."""

from tabletop_referee.engine.words import guide_in_play
from tabletop_referee.games.xenohunters.game import GAME
from tests.games.xenohunters.scenes import order, position_of, scene, visible
from tests.sessions.tables import ok

SILVER = {"winner": "hunters", "ending": "escape", "medal": "silver"}


def in_campaign(*missions, **given):
    return scene(new={"setup": {"eggs": ["DUCTS"] * (len(missions) + 1), "campaign": {"missions": missions}}}, **given)


def test_a_mission_under_way_tells_the_earlier_ones_and_no_next():
    story = guide_in_play(GAME, position_of(in_campaign(SILVER)), None).campaign
    assert story.missions == ["Mission 1, Distress Call: the hunters won, with Silver."]
    assert (story.summary, story.next) == ("No hunter has been lost.", None)
    assert guide_in_play(GAME, position_of(scene()), None).campaign is None


def test_a_retreat_that_leaves_a_hunter_behind_leads_to_the_next_mission(client):
    state = in_campaign(ironclad=visible("A1"), warlord=visible("B18"))
    body = {"state": state, "action": order("warlord", "warp")}
    ended = ok(client.post("/v1/games/xenohunters/adjudicate", json=body))["state"]
    assert ok(client.post("/v1/games/xenohunters/guide", json={"state": ended}))["campaign"] == {
        "missions": ["Mission 1, Distress Call: the Xenos won."],
        "summary": "Dead: Ironclad.",
        "next": "Mission 2, The Carousel",
    }


def test_the_fourth_mission_ends_the_campaign(client):
    body = {"state": in_campaign(SILVER, SILVER, SILVER), "action": {"player": "red", "type": "resign"}}
    ended = ok(client.post("/v1/games/xenohunters/adjudicate", json=body))["state"]
    story = ok(client.post("/v1/games/xenohunters/guide", json={"state": ended}))["campaign"]
    assert story["summary"].endswith("The campaign is over, and the hunters won 4 of its 4 missions.")
    assert "next" not in story
