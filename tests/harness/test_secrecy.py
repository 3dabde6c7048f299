"""Two states that differ only in what a seat may not know look the same to that seat."""

from importlib import import_module
from itertools import islice
from random import Random

import msgspec
import pytest

from schemas.bridge import load
from service.engine import referee
from service.engine.legal import LegalActions
from service.engine.secrecy import view_for
from service.games import GAMES
from tests.harness.mutants import mutants
from tests.playing import as_data, playout

WITH_SECRETS = {name: game for name, game in GAMES.items() if game.has_secrets}
WITHOUT_SECRETS = {name: game for name, game in GAMES.items() if not game.has_secrets}


def twins(game, every, body=None):
    """Positions from real play, each with a seat and a state that the seat must not be able to tell from it."""
    disguise, rng = import_module(f"tests.games.{game.id}.disguise").disguise, Random(1)
    for step in islice(playout(game, body, seed="secrecy", steps=400, skill=0.7), 1, None, every):
        for player in step.position.state.players:
            state = as_data(step.position.state)
            if (twin := disguise(as_data(state), player, rng)) != state:
                yield step.position, player, twin


@pytest.mark.parametrize("game", WITH_SECRETS.values(), ids=WITH_SECRETS)
def test_no_reply_tells_twin_states_apart(game, client):
    rng, seen, compared = Random(1), [], 0
    for position, player, twin in twins(game, every=7):
        seen += [action for one in position.to_act for action in islice(LegalActions(game, position, one), 0, 90, 3)]
        tried = [as_data(action) | {"player": player} for action in mutants(game, position, seen, rng, 6)]
        questions = [
            *((route, {"player": player}) for route in ("view", "render", "actions")),
            *((route, {}) for route in ("view", "render")),
            *(("check", {"action": action}) for action in tried),
        ]
        for route, body in questions:
            real, other = (
                client.post(f"/v1/games/{game.id}/{route}", json={"state": state} | body)
                for state in (as_data(position.state), twin)
            )
            assert real.status_code in (200, 409)
            assert real.text == other.text
        other = referee.take_up(game, load(game.models.state, twin))
        assert (other.to_act, other.winners) == (position.to_act, position.winners)
        assert game.secret_bytes(other) == game.secret_bytes(position)
        compared += 1
    assert compared >= 5


@pytest.mark.parametrize("game", WITH_SECRETS.values(), ids=WITH_SECRETS)
def test_secret_bytes_leaves_room_for_the_secrets(game):
    names = ["\N{HAMSTER FACE}" * 39 + str(seat) for seat in range(game.players[-1])]
    for step in playout(game, {"players": names}, steps=400, skill=0.5):
        public = msgspec.json.encode(view_for(game, step.position, None))
        assert len(msgspec.json.encode(step.position.state)) <= len(public) + game.secret_bytes(step.position)


@pytest.mark.parametrize("game", WITHOUT_SECRETS.values(), ids=WITHOUT_SECRETS)
def test_without_secrets_everyone_sees_the_whole_state(game, client):
    *_, last = playout(game, steps=20)
    state = as_data(last.position.state)
    for player in (None, *state["players"]):
        assert client.post(f"/v1/games/{game.id}/view", json={"state": state, "player": player}).json == {"view": state}
