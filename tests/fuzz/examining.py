"""What must hold of any position that passes validation, however it was come by."""

import json
import signal
from contextlib import contextmanager, suppress
from itertools import islice
from xml.etree import ElementTree

import msgspec

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.odds import odds_of
from tabletop_referee.drawing.images import image
from tabletop_referee.engine import referee, words
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Illegal, Refusal
from tabletop_referee.engine.secrecy import view_for
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tests.playing import as_data

_HUNG_AFTER_CPU_SECONDS = 60


@contextmanager
def trying(case):
    """Ends a hang, and names the case in any failure."""

    def give_up(*_):
        raise TimeoutError("This case hangs.")

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, _HUNG_AFTER_CPU_SECONDS)
    try:
        yield
    except Exception as error:
        error.add_note(f"The case: {json.dumps(case, default=repr)}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def examine(game, position, mutator, steps=3):
    """Asks everything of a position, and plays on from it. Returns the last position."""
    rng = mutator.rng
    assert_valid(game, position)
    if rng.random() < 0.2:
        viewer = rng.choice([None, *position.state.players])
        ElementTree.fromstring(image(game, position, viewer))
        assert image(game, position, viewer, "text")
        assert words.guide_in_play(game, position, viewer).status
    for _ in range(steps):
        before = msgspec.json.encode(position.state)
        _assert_can_be_shown(game, position)
        assert position.finished == (not position.to_act)
        if position.finished or position.state.step == MAX_COUNT:
            break
        actions = [action for player in position.to_act for action in _actions_of(game, position, player, rng)]
        actions += _accepted_mutants(game, position, actions, mutator)
        following = [_after(game, position, action, rng) for action in actions]
        if rng.random() < 0.15:
            _assert_has_odds(game, position, rng.choice(actions))
        assert msgspec.json.encode(position.state) == before
        position = rng.choice(following)
    return position


def assert_valid(game, position):
    referee.load_position(game, load(game.models.state, as_data(position.state)))


def _assert_can_be_shown(game, position):
    for viewer in (None, *position.state.players) if game.has_secrets else ():
        msgspec.convert(as_data(view_for(game, position, viewer)), game.models.view)


def _actions_of(game, position, player, rng):
    legal = LegalActions(game, position, player)
    assert legal.types, f"{player} is to act and cannot"
    types = rng.sample(legal.types, min(2, len(legal.types)))
    actions = [rng.choice(list(islice(legal.named(name), 100))) for name in types]
    actions.append(suggest(game, position, player, rng.choice(("heuristic", "heuristic", "random")), "fuzz"))
    return [load(game.models.action, as_data(action)) for action in actions]


def _accepted_mutants(game, position, actions, mutator):
    model, accepted = game.models.action, []
    for action in actions:
        mutator.study(as_data(action), model)
    invented = mutator.invent(model) | {"player": mutator.rng.choice(position.to_act)}
    for data in (invented, mutator.mutant(as_data(mutator.rng.choice(actions)), model)):
        with suppress(Invalid, Illegal), _naming(data):
            referee.check(game, position, action := load(model, data))
            assert action.player in position.to_act
            accepted.append(action)
    return accepted


def _after(game, position, action, rng):
    with _naming(as_data(action)):
        step = referee.adjudicate(game, position, action, Seeded(str(rng.random())))
        assert words.descriptions(game, position, action.player, [step.action])[0].label
        assert_valid(game, step.position)
        # A session logs the action as it was applied, and verifying reads it back.
        load(game.models.action, as_data(step.action))
    return step.position


def _assert_has_odds(game, position, action):
    try:
        assert odds_of(game, position, action).outcomes
    except Refusal as refusal:
        assert refusal.code == "too-complex"


@contextmanager
def _naming(action):
    try:
        yield
    except Exception as error:
        error.add_note(f"The action: {json.dumps(action)}")
        raise
