"""Recorded games, which a game must go on playing alike: after an edit, and in another process."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from typing import Any, Literal

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.registry import GAMES
from tabletop_referee.testing.flaws import Flaw, Kind, reported, shown
from tabletop_referee.testing.playouts import Body, as_data, started
from tabletop_schemas.base import Model
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid

_MOST_COUNTED = 300


class RecordedStep(Model):
    """What one action led to."""

    action: Body | None = None
    """Absent for the set-up."""
    facts: Body
    """The rolls, the rules of the events, who is to act, how many actions each has, and the winners."""
    changes: Body
    """The fields of the state that differ from the step before."""
    dropped: list[str] = []
    """The fields that went back to their defaults."""


class Recording(Model):
    """One seeded game."""

    name: str
    new: Body
    seed: str
    steps: list[RecordedStep]


class Baseline(Model):
    """The file of `referee check --baseline`."""

    version: Literal[1]
    game: str
    games: list[Recording]


def recorded(game: Game, name: str, body: Body, seed: str, steps: Sequence[Step]) -> Recording:
    """It is pinned to its rules version, so that a change which takes a new version does not disturb it."""
    entries = []
    before: Body = {}
    for step in steps:
        state = as_data(step.position.state)
        changes = {field: value for field, value in state.items() if field not in before or before[field] != value}
        dropped, before = [field for field in before if field not in state], state
        entries.append(
            RecordedStep(action=as_data(step.action), facts=_facts(game, step), changes=changes, dropped=dropped)
        )
    return Recording(name=name, new=body | {"rules_version": steps[0].position.rules_version}, seed=seed, steps=entries)


def first_change(game: Game, recordings: Sequence[Recording]) -> str | None:
    """Where the game first plays otherwise than it was recorded, in words."""
    for recording in recordings:
        replay = _replayed(game, recording)
        for number in range(len(recording.steps)):
            try:
                with reported():
                    next(replay)
            except Flaw as flaw:
                return f"{flaw.detail}\nIn {recording.name}, at step {number}."
    return None


def first_change_elsewhere(game: Game, recordings: Sequence[Recording]) -> str | None:
    """The same, in new processes, each of which puts a set of texts in an order of its own."""
    for hash_seed in ("1", "2"):
        os.environ["PYTHONHASHSEED"] = hash_seed
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            if change := pool.submit(_first_change_in, game.id, recordings).result():
                return change
    return None


def _first_change_in(game_id: str, recordings: Sequence[Recording]) -> str | None:
    return first_change(GAMES[game_id], recordings)


def _replayed(game: Game, recording: Recording) -> Iterator[None]:
    """Yields after each step that is as it was recorded."""
    step = None
    state: Body = {}
    for entry in recording.steps:
        try:
            if step is None:
                step = started(game, recording.new, recording.seed)
            else:
                action = load(game.models.action, entry.action)
                step = referee.adjudicate(game, step.position, action, Seeded(recording.seed))
        except (Invalid, Refusal) as refusal:
            raise Flaw(Kind.BASELINE, f"{shown(entry.action or recording.new)} is refused: {refusal}") from None
        state = {field: value for field, value in state.items() if field not in entry.dropped} | entry.changes
        for was, now in ((state, as_data(step.position.state)), (entry.facts, _facts(game, step))):
            if change := next(_changes(was, now), None):
                raise Flaw(Kind.BASELINE, change)
        try:
            referee.load_position(game, load(game.models.state, state))
        except (Invalid, Refusal) as refusal:
            advice = "A new field needs a default."
            raise Flaw(Kind.BASELINE, f"A recorded state no longer loads: {refusal} {advice}") from None
        yield


def _facts(game: Game, step: Step) -> Body:
    position = step.position
    legal = {player: list(islice(LegalActions(game, position, player), _MOST_COUNTED)) for player in position.to_act}
    return {
        "rolls": [roll.result for roll in step.rolls],
        "events": [str(event.rule) for event in step.events],
        "to_act": position.to_act,
        "legal_actions": [len(actions) for actions in legal.values()],
        "winners": position.winners,
    }


def _changes(was: Any, now: Any, pointer: str = "") -> Iterator[str]:
    """A field that the recording does not have is new, and is no change."""
    if isinstance(was, dict) and isinstance(now, dict):
        for name in was:
            yield from _changes(was[name], now.get(name), f"{pointer}/{name}")
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from _changes(*pair, f"{pointer}/{index}")
    elif was != now:
        yield f"{pointer} was {shown(was)}, and is {shown(now)}."
