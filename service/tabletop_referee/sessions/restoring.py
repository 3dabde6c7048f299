"""What a restore may change. Play and replay both go by this."""

from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Impossible
from tabletop_schemas.game import BaseTable
from tabletop_schemas.sessions import Restored

_FIXED = ("players", "board", "options", "components", "rules_version")


def restore_step(game: AnyGame, old: BaseTable, new: BaseTable) -> Step:
    for name in _FIXED:
        if getattr(new, name) != getattr(old, name):
            raise Impossible(f"/state/{name}", f"A restore cannot change the game's {name}.")
    event = Restored(rule="session.restore", text="The host has replaced the state of the game.")
    return Step(referee.load_position(game, new), [event], [])
