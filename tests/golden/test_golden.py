"""Games recorded from the first release, 9bfb6b8, still go as they did. The recordings are never edited."""

import json
from pathlib import Path

import pytest

from tests.golden.playthroughs import Fields, Playthrough, first_rules, summary, transcript
from tests.sessions.tables import Table, ok

HERE = Path(__file__).parent
RECORDED = sorted(path.parent.name for path in HERE.glob("*/scripts.json"))


def recorded(game, name):
    return json.loads((HERE / game / f"{name}.json").read_text(encoding="utf-8"))


def fields_of(game):
    return Fields(recorded(game, "fields"))


@pytest.mark.parametrize("game", RECORDED)
def test_the_readable_playthrough(game, client):
    steps = Playthrough(client, game, recorded(game, "scripts")["default"], fields_of(game)).steps()
    assert transcript(steps) == (HERE / game / "default.txt").read_text(encoding="utf-8")


def events_met(client, game, scripts):
    met = set()
    for name, script in scripts:
        digests, events = summary(list(Playthrough(client, game, script, fields_of(game)).steps()))
        assert digests.split() == script["digests"].split(), name
        met |= events
    return met


@pytest.mark.parametrize("game", RECORDED)
def test_a_sample_of_the_boards_and_options(game, client):
    assert events_met(client, game, list(recorded(game, "scripts").items())[1::7])


@pytest.mark.slow
@pytest.mark.parametrize("game", RECORDED)
def test_every_board_and_option_and_every_type_of_event(game, client):
    assert events_met(client, game, recorded(game, "scripts").items()) == set(recorded(game, "events"))


@pytest.mark.parametrize("game", RECORDED)
def test_an_export_replays_in_full(game, client):
    export = recorded(game, "export")
    finding, steps = ok(client.post("/v1/verify", json=export)), len(export["entries"]) - 1
    assert (finding["valid"], finding["replayed"], finding["finished"]) == (True, steps, True)


@pytest.mark.parametrize("game", RECORDED)
def test_the_same_session_gives_the_same_log(game, session_client):
    export, fields = recorded(game, "export"), fields_of(game)
    opening, *actions, _ = export["entries"]
    table = Table(session_client, game, seed=export["seed"], **opening["input"], **first_rules(session_client))
    for entry in actions:
        table.act(entry["input"])

    def facts(entries):
        kept = ("step", "kind", "by", "seat", "rolls", "events", "rules_version")
        return [{name: fields.facts(entry.get(name), name) for name in kept} for entry in entries]

    assert facts(table.export()["entries"]) == facts(export["entries"])
