"""What each kind of log entry does to a game. Play, a question about a past step and verifying all go by this."""

from typing import Any, TypeVar

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Impossible
from tabletop_schemas.bridge import load
from tabletop_schemas.exports import Entry
from tabletop_schemas.game import BaseState
from tabletop_schemas.requests import NewRequest
from tabletop_schemas.sessions import Restored, SeatChanged, SeatRequest, TimedOut

StateT = TypeVar("StateT", bound=BaseState)

_FIXED = ("players", "board", "options", "components", "rules_version")


def under_rules(state: StateT, rules_version: int) -> StateT:
    """The state, with the session's rules version for a missing one: a client of the first release drops that field."""
    version = rules_version if state.rules_version is None else state.rules_version
    state.rules_version = None if version == 1 else version
    return state


def restore_step(game: Game, old: BaseState, new: BaseState) -> Step:
    """The step that puts `new` in the place of `old`."""
    for name in _FIXED:
        if getattr(new, name) != getattr(old, name):
            raise Impossible(f"/state/{name}", f"A restore cannot change the game's {name}.")
    event = Restored(rule="session.restore", text="The host has replaced the state of the game.")
    return Step(referee.load_position(game, new), [event], [])


def seat_step(position: AnyPosition, change: SeatRequest) -> Step:
    """The step that changes a seat. The game stays as it is, but its step keeps up with the log's."""
    position.state.step += 1
    player, bot = change.player, change.bot
    text = f"The {bot} bot now plays for {player}." if bot else f"{player}'s seat has a new token."
    return Step(position, [SeatChanged(rule="session.seat", text=text, player=player, bot=bot)], [])


def timed_out_event(player: str) -> TimedOut:
    return TimedOut(rule="session.timeout", text=f"{player}'s time has run out.", player=player)


def replayed(game: Game, position: AnyPosition | None, entry: Entry, seed: str, client_seed: str) -> Step:
    """The step that an entry's input leads to. `position` is the one before it, or None before the first."""
    models, given, chance = game.models, entry.input or {}, Seeded(seed, client_seed)
    if position is None:
        request: Any = NewRequest
        # `bots` is read only in a session.
        opening = load(request[models.options, models.components, models.setup], given | {"session": "replay"})
        if opening.rules_version not in (None, entry.rules_version):
            raise Impossible("/rules_version", "It is not the log's.")
        opening.rules_version = entry.rules_version
        return referee.start(game, opening, chance)
    if entry.kind == "restore":
        state = under_rules(load(models.state, given), entry.rules_version)
        if state.step != entry.step:
            raise Impossible("/state/step", f"It is {state.step}, where step {entry.step} belongs.")
        return restore_step(game, position.state, state)
    if entry.kind == "seat":
        return seat_step(position, load(SeatRequest, given))
    action = load(models.action, given)
    step = referee.adjudicate(game, position, action, chance)
    return step._replace(events=[timed_out_event(action.player), *step.events]) if entry.timed_out else step
