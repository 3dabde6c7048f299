"""Every registered game, played at each player count, board and option, keeps the protocol's promises."""

from itertools import islice
from random import Random

import msgspec
import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.secrecy import view_for
from tabletop_referee.registry import GAMES
from tabletop_schemas.bridge import load
from tabletop_schemas.game import type_of
from tests.contract import assert_fits_spec
from tests.harness.mutants import mutants
from tests.playing import as_data, playout, variations

SEED = "harness"
EVERY_VARIATION = [
    pytest.param(game, body, id=f"{game.id}-{name}")
    for game in GAMES.values()
    for name, body in variations(game).items()
]


@pytest.mark.parametrize(("game", "body"), EVERY_VARIATION)
def test_the_opening(game, body, client):
    examine(game, playout(game, body, seed=SEED, steps=30), client)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_to_its_end(game, client):
    assert examine(game, playout(game, seed=SEED, skill=0.8), client).finished


@pytest.mark.slow
@pytest.mark.parametrize(("game", "body"), EVERY_VARIATION)
def test_a_long_game(game, body, client):
    examine(game, playout(game, body, seed=f"long {SEED}", steps=300, skill=0.6), client)


def examine(game, steps, client):
    rng, seen = Random(SEED), []
    for number, step in enumerate(steps):
        position = step.position
        assert position.state.step == number
        before = msgspec.json.encode(position.state)
        reloaded = assert_state_survives_json(game, position)
        assert_citations_and_audiences(game, step)
        sample = assert_nobody_is_stuck(game, position, rng)
        seen += sample
        for action in sample:
            assert outcome(game, position, action) == outcome(game, reloaded, load(game.models.action, as_data(action)))
        for action in mutants(game, position, seen, rng, 4):
            assert_refused_or_as_listed(game, position, action)
        if sample and number % 15 == 0:
            assert_replies_fit_the_spec(game, position, sample[0], client)
        assert msgspec.json.encode(position.state) == before
    return position


def outcome(game, position, action):
    step = referee.adjudicate(game, position, action, Seeded(SEED))
    return step.position.state, step.events, step.rolls


def assert_state_survives_json(game, position):
    state = load(game.models.state, as_data(position.state))
    assert state == position.state
    return referee.load_position(game, state)


def assert_citations_and_audiences(game, step):
    for happening in (*step.events, *step.rolls):
        assert isinstance(happening.rule, game.rules)
        assert set(happening.seen_by or ()) <= set(step.position.state.players)
        assert game.has_secrets or happening.seen_by is None
    assert all(type(event) in game.models.events and event.text for event in step.events)


def assert_nobody_is_stuck(game, position, rng):
    """Returns a few legal actions."""
    players = position.state.players
    assert position.finished == (not position.to_act)
    assert position.finished or not position.winners
    assert position.to_act == [player for player in players if player in position.to_act]
    assert position.winners == [player for player in players if player in position.winners]
    sample = []
    for player in position.to_act:
        legal = LegalActions(game, position, player)
        assert legal.types, f"{player} is to act and cannot"
        for action_type in rng.sample(legal.types, min(2, len(legal.types))):
            listed = list(islice(legal.named(action_type), 200))
            assert len(set(map(msgspec.json.encode, listed))) == len(listed)
            assert all(action.player == player for action in listed)
            sample.append(rng.choice(listed))
    return sample


def assert_refused_or_as_listed(game, position, action):
    try:
        completed = referee.check(game, position, action)
    except Illegal as refusal:
        assert isinstance(refusal.rule, game.rules)
        assert refusal.detail
        return
    assert action.player in position.to_act

    def seen_after(action):
        return view_for(game, referee.adjudicate(game, position, action, Seeded(SEED)).position, action.player)

    result = seen_after(action)
    listed = list(LegalActions(game, position, action.player).of(type(action)))
    if action not in listed and completed not in listed:
        fields = as_data(completed).items()
        listed.sort(key=lambda other: sum(as_data(other).get(name) != value for name, value in fields))
        assert any(seen_after(other) == result for other in listed), f"{action} has a result that is not listed"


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
