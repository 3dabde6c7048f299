"""What a restore may change. Play and replay both go by this."""

from schemas.game import BaseTable
from schemas.sessions import Restored
from service.engine import referee
from service.engine.game import AnyGame
from service.engine.referee import Step
from service.engine.refusals import Impossible

_FIXED = ("players", "board", "options", "components")


def restore_step(game: AnyGame, old: BaseTable, new: BaseTable) -> Step:
    for name in _FIXED:
        if getattr(new, name) != getattr(old, name):
            raise Impossible(f"/state/{name}", f"A restore cannot change the game's {name}.")
    event = Restored(rule="session.restore", text="The host has replaced the state of the game.")
    return Step(referee.take_up(game, new), [event], [])
