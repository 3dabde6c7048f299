"""What holds in a session of any registered game."""

import pytest

from tabletop_referee.registry import GAMES
from tests.sessions.tables import Table, ok


def known_to(player, items):
    return [item for item in items if player in item.get("seen_by", [player])]


def rolls_known_to(player, rolls):
    return [
        {name: value for name, value in roll.items() if not (roll.get("secret") and name in ("number", "sides"))}
        for roll in known_to(player, rolls)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_seats_get_only_their_share_and_the_export_replays(session_client, game):
    table = Table(session_client, game, seed="every game")
    results = table.play(steps=40)
    whole = table.log()
    for result in results:
        entry = whole[result["session"]["step"]]
        assert "state" not in result
        assert result["events"] == known_to(entry["by"], entry["events"])
        assert result["rolls"] == rolls_known_to(entry["by"], entry["rolls"])
    for player in table.players:
        assert table.current(player)["view"] == table.ask("view", player=player)["view"]
        for seen, entry in zip(table.log(player), whole, strict=True):
            assert seen["events"] == known_to(player, entry["events"])
            assert seen["rolls"] == rolls_known_to(player, entry["rolls"])
            assert seen.get("input") == (entry["input"] if entry["by"] == player else None)

    found = table.verify(receipt=results[-1]["session"])
    assert found["valid"], found
    assert found["replayed"] == found["steps"] == len(results) + 1
    assert table.log(table.players[0])[:-1] == whole


@pytest.mark.parametrize("game", GAMES)
def test_a_game_on_custom_components_replays(session_client, game):
    components = ok(session_client.get(f"/v1/games/{game}/components"))["components"]
    table = Table(session_client, game, seed="custom", components=components, allow_restore=True)
    table.play(steps=3)
    table.restore(table.started["state"])
    table.play(steps=3)
    assert table.verify().items() >= {"valid": True, "replayed": 8}.items()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_played_by_its_seats_and_verified(session_client, game):
    table = Table(session_client, game, seed="to the end")
    last = table.play(bot=True)[-1]
    found = table.verify(receipt=last["session"])
    assert found.items() >= {"valid": True, "finished": True, "winners": last["winners"]}.items()
    assert found["replayed"] == found["steps"]
