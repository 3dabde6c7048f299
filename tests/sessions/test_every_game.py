"""What holds in a session of any registered game."""

import pytest

from service.games import GAMES
from tests.sessions.tables import Table


@pytest.mark.parametrize("game", GAMES)
def test_seats_play_with_sealed_states_and_the_export_replays(session_client, game):
    table = Table(session_client, game, seed="every game")
    results = table.play(steps=30)
    assert not any("state" in result for result in results)
    found = table.verify(receipt=results[-1]["session"])
    assert found["valid"], found
    assert found["replayed"] == found["steps"] == len(results) + 1
