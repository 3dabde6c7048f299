"""Seeded play of any registered game, for tests that need real positions."""

from tabletop_referee.engine import referee
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.playouts import as_data, bot_action, playout, random_action, started, variations

__all__ = ["as_data", "bot_action", "is_legal", "new_state", "playout", "random_action", "started", "variations"]


def new_state(name, **body):
    return as_data(started(GAMES[name], body).position.state)


def is_legal(game, position, action):
    try:
        referee.check(game, position, action)
    except Illegal:
        return False
    return True
