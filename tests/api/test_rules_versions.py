"""A game ends under the rules version that it began with. Xenohunters has two, and Adrenaline tells them apart."""

from pathlib import Path

import pytest

import tabletop_referee.games
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.finding import case_paths, read_cases
from tests.sessions.tables import HOST, Table, ok, refusal

URL = "/v1/games/xenohunters"
NEW = {"setup": {"eggs": ["DUCTS"]}}
DEAL = ["pulse-rifle", "motion-tracker", "cutting-torch", "adrenaline"]
ADRENALINE = {"player": "blue", "type": "use", "character": "caduceus", "card": "adrenaline"}
DONE = {"player": "blue", "type": "done"}


def new(client, **body):
    return ok(client.post(f"{URL}/new", json=NEW | {"rolls": DEAL} | body))


def without_version(state):
    return {name: value for name, value in state.items() if name != "rules_version"}


def rules(client, query=""):
    return {rule["id"]: rule for rule in ok(client.get(f"{URL}/rules{query}"))["rules"]}


def test_the_list_of_games_gives_the_newest_version_and_all_of_them(client):
    games = {game["id"]: game for game in ok(client.get("/v1/games"))["games"]}
    assert (games["xenohunters"]["rules_version"], games["xenohunters"]["rules_versions"]) == (3, [1, 2, 3])
    assert (games["candyland"]["rules_version"], games["candyland"]["rules_versions"]) == (1, [1])


@pytest.mark.parametrize("body", [{}, {"rules_version": 3}])
def test_a_new_game_gets_the_newest_version(client, body):
    result = new(client, **body)
    assert result["rules_version"] == result["state"]["rules_version"] == 3
    problem = client.post(f"{URL}/adjudicate", json={"state": result["state"], "action": ADRENALINE}).json
    assert problem["rule"] == "xenohunters.gear.first-round"


def test_a_pinned_game_keeps_its_version(client):
    result = new(client, rules_version=1)
    after = ok(client.post(f"{URL}/adjudicate", json={"state": result["state"], "action": ADRENALINE}))
    assert result["rules_version"] == after["rules_version"] == 1
    assert "rules_version" not in result["state"] | after["state"]


@pytest.mark.parametrize("game", GAMES)
def test_a_state_that_has_lost_the_field_keeps_its_rules(client, game):
    for version in GAMES[game].rules_versions:
        state = ok(client.post(f"/v1/games/{game}/new", json={"rules_version": version}))["state"]
        result = ok(client.post(f"/v1/games/{game}/batch", json={"state": without_version(state), "actions": []}))
        assert (result["rules_version"], result["state"]) == (version, state)


@pytest.mark.parametrize(("stored", "status"), [({}, 200), ({"rules_version": 2}, 409)])
def test_a_state_that_was_stored_as_version_1_opens_unchanged_under_its_own_rules(client, stored, status):
    state = without_version(new(client)["state"]) | {"version": 1} | stored
    assert ok(client.post(f"{URL}/batch", json={"state": state, "actions": []}))["state"] == state
    assert client.post(f"{URL}/adjudicate", json={"state": state, "action": ADRENALINE}).status_code == status


def test_in_a_session_its_own_version_stands_in_for_a_missing_one(session_client):
    table = Table(session_client, "xenohunters", **NEW)
    state = without_version(table.held(HOST)["state"])
    result = ok(table.post("adjudicate", state=state, action=DONE))
    assert result["rules_version"] == result["state"]["rules_version"] == 3


@pytest.mark.parametrize(("version", "other"), [(1, 2), (2, 1)])
def test_a_restore_keeps_the_sessions_version(session_client, version, other):
    table = Table(session_client, "xenohunters", allow_restore=True, **NEW, rules_version=version)
    state = without_version(table.held(HOST)["state"])
    changed = table.post("restore", step=0, state=state | {"rules_version": other})
    assert "cannot change the game's rules_version" in changed.json["detail"]
    assert table.restore(state)["rules_version"] == version
    assert table.restore(state | {"rules_version": version})["rules_version"] == version
    assert table.verify()["replayed"] == 3


@pytest.mark.parametrize("version", [1, 2])
def test_a_log_has_one_version_and_replays_in_full(session_client, version):
    table = Table(session_client, "xenohunters", **NEW, rules_version=version)
    table.act(DONE)
    export = table.export()
    assert {entry["rules_version"] for entry in export["entries"]} == {version}
    finding = ok(session_client.post("/v1/verify", json=export))
    assert (finding["valid"], finding["replayed"]) == (True, 2)


@pytest.mark.parametrize("version", [0, 4])
def test_a_version_that_this_release_lacks_is_refused_wherever_it_is_named(client, version):
    state = new(client)["state"] | {"rules_version": version}
    for response in (
        client.post(f"{URL}/new", json={"rules_version": version}),
        client.get(f"{URL}/rules?rules_version={version}"),
        client.post(f"{URL}/adjudicate", json={"state": state, "action": DONE}),
    ):
        assert refusal(response) == (409, "unsupported-version")
        assert "only 1, 2 and 3" in response.json["detail"]


def test_the_catalogue_is_that_of_the_version_asked_for(client):
    first, second, newest = rules(client, "?rules_version=1"), rules(client, "?rules_version=2"), rules(client)
    added = {"xenohunters.gear.first-round"}
    corrected = {"xenohunters.end.sacrifice", "xenohunters.campaign.left-behind", "xenohunters.hide.vanish-point"}
    assert second.keys() - first.keys() == added
    assert {name for name in first if first[name] != second[name]} == corrected
    assert {name for name, rule in newest.items() if 2 in rule.get("changed_in", ())} == added | corrected


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.rules_version > 1], ids=lambda game: game.id)
def test_each_text_of_a_changed_rule_has_a_case(game):
    folder = Path(tabletop_referee.games.__file__).parent / game.id / "cases"
    proven = {
        (rule, game.rules(rule).text_in(case.rules_version or file.rules_version or game.rules_version))
        for file in map(read_cases, case_paths([folder]))
        for case in file.cases
        for rule in case.rules
    }
    changed = (rule for rule in game.rules if rule.changed_in)
    texts = {(rule, text) for rule in changed for version in game.rules_versions if (text := rule.text_in(version))}
    assert texts
    assert texts <= proven
