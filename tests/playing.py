"""Seeded play of any registered game, for tests that need real positions."""

from itertools import islice
from random import Random

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.registry import GAMES
from tabletop_schemas.bridge import load
from tabletop_schemas.options import option_entries
from tabletop_schemas.requests import NewRequest


def as_data(model):
    return msgspec.json.decode(msgspec.json.encode(model))


def variations(game):
    """Bodies for `new`, by name: the default, then each player count, board and option value, one at a time."""
    found = {"default": {}, "custom": {"components": as_data(game.boards.components(game.boards.names[0]))}}
    for count in game.players:
        if count != game.usual_players:
            found[f"players={count}"] = {"players": list(referee.DEFAULT_PLAYERS[:count])}
    for board in game.boards.names[1:]:
        found[f"board={board}"] = {"board": board}
    for option in option_entries(game.models.options):
        for value in _values_of(option):
            if value != option.default:
                found[f"{option.name}={value}"] = {"options": {option.name: value}}
    return found


def _values_of(option):
    if isinstance(option.default, bool):
        return [False, True]
    return option.values or sorted({option.minimum, min(option.minimum + 1, option.maximum), option.maximum})


def started(game, body=None, seed="play"):
    models = game.models
    request = load(NewRequest[models.options, models.components, models.setup], body or {})
    return referee.start(game, request, Seeded(seed))


def new_state(name, **body):
    return as_data(started(GAMES[name], body).position.state)


def is_legal(game, position, action):
    try:
        referee.check(game, position, action)
    except Illegal:
        return False
    return True


def random_action(game, position, rng):
    """A type first, so that a type with thousands of actions does not crowd out the others."""
    legal = LegalActions(game, position, rng.choice(position.to_act))
    return rng.choice(list(islice(legal.named(rng.choice(legal.types)), 500)))


def bot_action(game, position, rng):
    player = rng.choice(position.to_act)
    return game.bot(sight_for(game, position, player), LegalActions(game, position, player), rng)


def playout(game, body=None, *, seed="play", steps=5000, skill=0.0):
    """Yields each step of a game. `skill` is the share of actions that the bot chooses; the rest are random."""
    rng = Random(seed)
    step = started(game, body, seed)
    yield step
    while not step.position.finished and step.position.state.step < steps:
        choose = bot_action if rng.random() < skill else random_action
        step = referee.adjudicate(game, step.position, choose(game, step.position, rng), Seeded(seed))
        yield step
