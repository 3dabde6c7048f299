"""What each kind of log entry does to a game. Play, a question about a past step and verifying all go by this."""

from collections.abc import Callable
from typing import Any

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Chance, Seeded
from tabletop_referee.engine.endings import Ending
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Impossible
from tabletop_referee.engine.table import Table
from tabletop_referee.sessions.history import SessionEnding
from tabletop_schemas.bridge import load
from tabletop_schemas.exports import Entry, Timeout
from tabletop_schemas.game import BaseState, Event
from tabletop_schemas.requests import NewRequest
from tabletop_schemas.session_events import Agreed, Declined, Proposed, Restored, RulesChanged, SeatChanged, TimedOut
from tabletop_schemas.sessions import ProposalRequest, SeatRequest
from tabletop_schemas.table import Ended

StateAt = Callable[[int], BaseState]
"""Gives a copy of the state after a past step."""

_FIXED = ("players", "board", "options", "components", "rules_version")
_PROPOSALS = {"draw": "a draw", "abort": "an abort", "undo": "a take-back", "rematch": "a rematch"}
_ENDINGS: dict[SessionEnding, Ending] = {
    "draw": Ending("session.draw", [], "The players have agreed on a draw.", kind="draw"),
    "abort": Ending("session.abort", [], "The game is called off.", kind="abort"),
    "time": Ending("session.timeout", [], "Time has run out, and nobody can fairly win.", kind="time"),
}


def impose(position: Table, ending: SessionEnding | None) -> None:
    """End a game as its session did. The state itself does not record that."""
    if ending:
        by_rules = position.outcome
        position.imposed = by_rules._replace(kind=ending) if by_rules else _ENDINGS[ending]


def opening_step(game: Game, given: dict[str, Any], rules_version: int, chance: Chance) -> Step:
    """Step 0, from the body that is logged for `new`."""
    request: Any = NewRequest
    # `bots` is read only in a session.
    opening = load(request[game.models.options, game.models.components, game.models.setup], given | {"session": "log"})
    if opening.rules_version not in (None, rules_version):
        raise Impossible("/rules_version", "It is not the log's.")
    opening.rules_version = rules_version
    return referee.start(game, opening, chance)


def restore_step(game: Game, old: BaseState, new: BaseState, to: int | None = None) -> Step:
    """The step that puts `new` in the place of `old`. `to` is the step that it comes from, if that is known."""
    for name in _FIXED:
        if getattr(new, name) != getattr(old, name):
            raise Impossible(f"/state/{name}", f"A restore cannot change the game's {name}.")
    new.step = old.step + 1
    text = "The host has replaced the state of the game." if to is None else f"The game goes back to step {to}."
    return Step(referee.load_position(game, new), [Restored(rule="session.restore", text=text, to=to)], [])


def seat_step(position: Table, change: SeatRequest) -> Step:
    player, bot = change.player, change.bot
    if bot:
        text = f"The {bot} bot now plays for {player}."
    else:
        text = f"{player} is back." if change.take_back else f"{player}'s seat has a new link, and the old one is dead."
    return _aside(position, SeatChanged(rule="session.seat", text=text, player=player, bot=bot))


def rules_step(position: Table) -> Step:
    text = "The game's code has been changed, and play goes on under the changed rules."
    return _aside(position, RulesChanged(rule="session.rules", text=text))


def proposal_step(
    game: Game, position: Table, player: str, request: ProposalRequest, carries: bool, state_at: StateAt
) -> Step:
    kind, rule, what = request.kind, f"session.{request.kind}", _PROPOSALS[request.kind]
    if not request.agree:
        return _aside(position, Declined(rule=rule, text=f"{player} says no to {what}.", player=player, kind=kind))
    events: list[Event] = [Proposed(rule=rule, text=f"{player} wants {what}.", player=player, kind=kind, to=request.to)]
    if carries:
        events.append(Agreed(rule=rule, text="The proposal carries.", kind=kind))
        if request.to is not None:
            step = restore_step(game, position.state, state_at(request.to), request.to)
            return step._replace(events=events + step.events)
        if kind == "draw" or kind == "abort":
            events.append(_end(position, kind))
    return _aside(position, *events)


def timeout_step(game: Game, position: Table, timeout: Timeout, chance: Chance) -> Step:
    """Several players resign on time together, or the game ends because nobody is left who could fairly win it."""
    events = [timed_out_event(player) for player in timeout.players]
    if timeout.ends_game:
        return _aside(position, *events, _end(position, "time"))
    step = referee.resign_together(game, position, timeout.players, chance)
    return step._replace(events=[*events, *step.events])


def timed_out_event(player: str) -> TimedOut:
    return TimedOut(rule="session.timeout", text=f"{player}'s time has run out.", player=player)


def replayed(game: Game, position: Table | None, entry: Entry, chance: Seeded, state_at: StateAt) -> Step:
    """The step that an entry's input leads to. It uses up `position`, the one before it, or None before the first."""
    given = entry.input or {}
    if position is None:
        return opening_step(game, given, entry.rules_version, chance)
    position.events = []
    match entry.kind:
        case "restore" if given.keys() == {"to"}:
            return restore_step(game, position.state, state_at(given["to"]), given["to"])
        case "restore":
            state = load(game.models.state, given)
            if state.step != entry.step:
                raise Impossible("/state/step", f"It is {state.step}, where step {entry.step} belongs.")
            return restore_step(game, position.state, state)
        case "seat":
            return seat_step(position, load(SeatRequest, given))
        case "rules":
            return rules_step(position)
        case "proposal":
            return proposal_step(game, position, entry.by, load(ProposalRequest, given), entry.carried, state_at)
        case "timeout":
            return timeout_step(game, position, load(Timeout, given), chance)
    action = load(game.models.action, given)
    step = referee.advance(game, position, action, chance)
    return step._replace(events=[timed_out_event(action.player), *step.events]) if entry.timed_out else step


def _end(position: Table, ending: SessionEnding) -> Ended:
    impose(position, ending)
    return Ended(rule=_ENDINGS[ending].rule, text=_ENDINGS[ending].reason, winners=[])


def _aside(position: Table, *events: Event) -> Step:
    """A step that leaves the state as it is, save that its number keeps up with the log's."""
    position.state.step += 1
    return Step(position, list(events), [])
