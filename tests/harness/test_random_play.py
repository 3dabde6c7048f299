"""Every registered game, played at each player count, board and option, keeps the kit's promises."""

import pytest

from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.harness import Examination
from tabletop_schemas.game import type_of
from tests.contract import assert_fits_spec
from tests.playing import as_data, variations

SEED = "harness"
EVERY_VARIATION = [
    pytest.param(game, body, id=f"{game.id}-{name}")
    for game in GAMES.values()
    for name, body in variations(game).items()
]


@pytest.mark.parametrize(("game", "body"), EVERY_VARIATION)
def test_the_opening(game, body, client):
    examine(Examination(game, body, SEED), 20, client)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_to_its_end(game, client):
    assert examine(Examination(game, {}, SEED, skill=0.8), 5000, client).finished


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_full_table_whose_players_resign_at_any_moment(game, seed, client):
    body = {"players": list(DEFAULT_PLAYERS[: game.players[-1]])}
    last = examine(Examination(game, body, f"resigning {seed}", skill=0.6, resigning=0.08), 5000, client)
    assert last.finished
    assert last.state.resigned
    assert not set(last.winners) & set(last.state.resigned)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "body"), EVERY_VARIATION)
def test_a_long_game(game, body, client):
    examine(Examination(game, body, f"long {SEED}", skill=0.6), 120, client)


def examine(examination, steps, client):
    before = None
    for step in examination.steps(steps):
        if step.position.state.step % 30 == 1:
            assert_replies_fit_the_spec(examination.game, before, step.action, client)
        before = step.position
    return before


def assert_replies_fit_the_spec(game, position, action, client):
    state, posted, player = as_data(position.state), as_data(action), action.player
    for route, body, status in (
        ("adjudicate", {"action": posted, "seed": SEED, "include": ["views"]}, 200),
        ("adjudicate", {"action": posted | {"player": "stranger"}}, 409),
        ("check", {"action": posted}, 200),
        ("actions", {"player": player, "type": type_of(type(action)), "limit": 3}, 200),
        ("view", {}, 200),
    ):
        response = client.post(f"/v1/games/{game.id}/{route}", json={"state": state} | body)
        assert response.status_code == status, response.text
        assert_fits_spec(response)
