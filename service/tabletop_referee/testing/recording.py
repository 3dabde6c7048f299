"""Turns a session's export into a case file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from tabletop_referee.engine.game import Game
from tabletop_referee.sessions.rulings import Rulings
from tabletop_schemas.cases import Data
from tabletop_schemas.exports import Entry, Export

# A case is one batch, which must stay far inside the service's limit on work.
_ACTIONS_A_CASE = 100
_OF_SETTING_UP = ("players", "board", "options", "components", "setup")


class _Step(NamedTuple):
    entry: Entry
    state: Data
    result: Data


def case_file(game: Game, export: Export) -> Data:
    """The export must have been verified. A restore, or a long game, starts a further case."""
    steps = list(_steps(export))
    opening = steps[0].entry
    new = {name: value for name, value in (opening.input or {}).items() if name in _OF_SETTING_UP}
    cases = [{"name": "The game is set up"} | _outcome(steps[:1])]
    before, stretch = steps[0], list[_Step]()
    for step, following in zip(steps[1:], [*steps[2:], None], strict=False):
        if step.entry.kind != "action":
            before = step
            continue
        stretch.append(step)
        if len(stretch) == _ACTIONS_A_CASE or following is None or following.entry.kind != "action":
            cases.append(_case(stretch, None if before is steps[0] else before.state))
            before, stretch = step, []
    return {
        "version": 1,
        "game": game.id,
        "rules_version": opening.rules_version,
        "new": new | {"rolls": _results([opening])},
        "cases": cases,
    }


def _steps(export: Export) -> Iterator[_Step]:
    rulings = Rulings(export)
    for entry in export.entries:
        rulings.check(entry)
        if entry.kind != "close" and (position := rulings.position):
            result = {"to_act": position.to_act, "finished": position.finished, "winners": position.winners}
            yield _Step(entry, _plain(position.state), _plain(result))


def _case(stretch: list[_Step], given: Data | None) -> Data:
    entries = [step.entry for step in stretch]
    first, last = entries[0].step, entries[-1].step
    case: Data = {"name": f"Step {first}" if first == last else f"Steps {first} to {last}"}
    case |= {"given": {"exactly": given}} if given else {}
    return case | {"when": [entry.input for entry in entries], "rolls": _results(entries)} | _outcome(stretch)


def _outcome(stretch: list[_Step]) -> Data:
    # That time ran out is the session's news, and comes before the game's.
    told = [event for step in stretch for event in step.entry.events[1 if step.entry.timed_out else 0 :]]
    events = [{name: value for name, value in event.items() if name != "text"} for event in told]
    return {"events": _expecting(events), "then": _expecting(stretch[-1].state), "result": stretch[-1].result}


def _expecting(value: object) -> object:
    """A case's `{}` would fit any object, so an empty one is asked for with `exactly`."""
    if isinstance(value, dict):
        return {name: _expecting(member) for name, member in value.items()} or {"exactly": {}}
    return list(map(_expecting, value)) if isinstance(value, list) else value


def _results(entries: list[Entry]) -> list[str]:
    return [roll.result for entry in entries for roll in entry.rolls]


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
