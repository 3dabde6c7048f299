"""Two states that differ only in what a seat may not know look the same to that seat."""

import re
from importlib import import_module
from itertools import islice
from random import Random
from typing import get_args

import pytest

from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.playouts import mutants
from tabletop_schemas.requests import BotName
from tests.playing import as_data, playout
from tests.sessions.tables import Table

WITH_SECRETS = {name: game for name, game in GAMES.items() if game.has_secrets}
WITHOUT_SECRETS = {name: game for name, game in GAMES.items() if not game.has_secrets}


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    for game in WITH_SECRETS.values():
        monkeypatch.setattr(game, "search_budget", 30)


def twins(game, players, board, every):
    """Positions from real play, each with a seat and a state that the seat must not be able to tell from it."""
    disguise, rng = import_module(f"tests.games.{game.id}.disguise").disguise, Random(1)
    steps = playout(game, {"players": players, "board": board}, seed="secrecy", steps=300, skill=0.7)
    for step in islice(steps, 1, None, every):
        state = as_data(step.position.state)
        for player in rng.sample(players, 2):
            if (twin := disguise(as_data(state), player, rng)) != state:
                yield step.position, player, twin


def everything_a_seat_gets(table, state, player, actions):
    """The whole replies, but for what differs between any two sessions."""
    step = table.restore(state)["state"]["step"]
    held = table.held(player)
    responses = [
        table.get(by=player),
        table.get(f"/log?after={step - 1}", by=player),
        *(table.post(route, player, **held) for route in ("view", "render")),
        *(table.post(route, player, **held, player=player) for route in ("view", "render", "layout", "actions")),
        table.post("render", player, **held, player=player, format="text"),
        *(table.post("suggest", player, **held, player=player, bot=bot, seed="s") for bot in get_args(BotName)),
        *(table.post("check", player, **held, action=action) for action in actions),
    ]
    assert {response.status_code for response in responses} <= {200, 409}
    texts = (response.text.replace(table.id, "") for response in responses)
    return [re.sub(r'"(hash|mac|time|moved_at|expires_at|public_key)":"[^"]*"', "", text) for text in texts]


def twins_compared(client, game, count, board, every):
    players = list(DEFAULT_PLAYERS[:count])
    one, other = (Table(client, game.id, seed="s", allow_restore=True, players=players, board=board) for _ in range(2))
    rng, seen, compared = Random(1), [], 0
    for position, player, twin in twins(game, players, board, every):
        seen += [action for seat in position.to_act for action in islice(LegalActions(game, position, seat), 0, 90, 3)]
        tried = [as_data(action) | {"player": player} for action in mutants(game, position, seen, rng, 6)]
        real = everything_a_seat_gets(one, as_data(position.state), player, tried)
        assert real == everything_a_seat_gets(other, twin, player, tried)
        compared += 1
    return compared


@pytest.mark.parametrize("game", WITH_SECRETS.values(), ids=WITH_SECRETS)
def test_no_reply_tells_twin_states_apart(game, session_client):
    assert twins_compared(session_client, game, game.players[-1], game.boards.names[0], every=11) >= 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "board"),
    [
        pytest.param(game, name, id=f"{game.id}-{name}")
        for game in WITH_SECRETS.values()
        for name in game.boards.names[:4]
    ],
)
def test_no_reply_tells_twin_states_apart_on_any_board(game, board, session_client):
    assert twins_compared(session_client, game, 3, board, every=4) >= 5


@pytest.mark.parametrize("game", WITHOUT_SECRETS.values(), ids=WITHOUT_SECRETS)
def test_without_secrets_everyone_sees_the_whole_state(game, client):
    *_, last = playout(game, steps=20)
    state = as_data(last.position.state)
    for player in (None, *state["players"]):
        assert client.post(f"/v1/games/{game.id}/view", json={"state": state, "player": player}).json == {"view": state}
