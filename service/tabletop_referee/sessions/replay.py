"""Plays a log again, and holds each entry to what the rules make of its input."""

from typing import Any

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyGame, AnyPosition
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.sessions.chain import canonical
from tabletop_referee.sessions.restoring import restore_step
from tabletop_schemas.bridge import load
from tabletop_schemas.exports import Entry, Export
from tabletop_schemas.faults import Invalid
from tabletop_schemas.game import BaseTable
from tabletop_schemas.requests import NewRequest

_WORDING = ("text", "purpose")


class Discrepancy(Exception):
    """Why an export does not hold, as a sentence."""


class Replay:
    def __init__(self, export: Export) -> None:
        self.count = 0
        self.position: AnyPosition | None = None
        """None before the game, and after a step under rules that this release does not have."""
        self._export = export
        self._game = GAMES.get(export.game or "")

    def follow(self, entry: Entry) -> None:
        if entry.kind == "close":
            self._check_seat(entry)
        elif self._game is None or entry.rules_version not in self._game.rules_versions:
            self.position = None
        else:
            try:
                step = self._step(self._game, entry)
            except (Invalid, Refusal) as refusal:
                raise Discrepancy(f"The referee would have refused this step: {refusal}") from None
            _compare("roll", entry.rolls, step.rolls)
            _compare("event", entry.events, step.events)
            self.position = step.position
            self._check_seat(entry)
            self.count += 1

    def _step(self, game: AnyGame, entry: Entry) -> Step:
        models = game.models
        chance = Seeded(self._export.seed, self._export.client_seed)
        if (entry.checkpoint is not None) != (entry.kind == "action" and self.position is None):
            raise Discrepancy("An action has a checkpoint if, and only if, the step before it was under other rules.")
        if entry.kind == "new":
            request: Any = NewRequest
            opening = load(request[models.options, models.components, models.setup], entry.input or {})
            opening.rules_version = entry.rules_version
            return referee.start(game, opening, chance)
        if entry.kind == "restore":
            state = _state_at(entry.step, game, entry.input)
            return restore_step(game, self.position.state if self.position else state, state)
        position = self.position or referee.load_position(game, _state_at(entry.step - 1, game, entry.checkpoint))
        action = load(models.action, entry.input or {})
        if entry.seat is not None and entry.by != action.player:
            raise Discrepancy(f"{entry.by}'s token cannot act for {action.player}.")
        return referee.adjudicate(game, position, action, chance)

    def _check_seat(self, entry: Entry) -> None:
        if self.position and entry.seat is not None:
            seated = self.position.state.players[entry.seat : entry.seat + 1]
            if seated != [entry.by]:
                raise Discrepancy(f"Seat {entry.seat} is not {entry.by}'s.")


def _state_at(step: int, game: AnyGame, data: object) -> BaseTable:
    state = load(game.models.state, data or {})
    if state.step != step:
        raise Discrepancy(f"The entry holds a state of step {state.step}, where one of step {step} belongs.")
    return state


def _compare(noun: str, logged: list[Any], replayed: list[Any]) -> None:
    for index, (was, should_be) in enumerate(zip(_facts(logged), _facts(replayed), strict=False)):
        if was != should_be:
            raise Discrepancy(f"The log's {noun} {index} is not what the rules give, which is {should_be.decode()}.")
    if len(logged) != len(replayed):
        raise Discrepancy(f"The log's count of {noun}s is {len(logged)}, but the rules give {len(replayed)}.")


def _facts(items: list[Any]) -> list[bytes]:
    records = msgspec.to_builtins(items)
    return [canonical({name: value for name, value in item.items() if name not in _WORDING}) for item in records]
