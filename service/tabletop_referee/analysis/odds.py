"""The exact distribution of an action's results, found by running the real rules over every sequence of rolls."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import msgspec

from tabletop_referee.analysis.exhaustive import Exhaustive
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.budget import within_budget
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import AnyGame, AnyPosition
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.results import result_of
from tabletop_schemas.analysis import Outcome
from tabletop_schemas.game import Action, BaseTable

AnyOutcome = Outcome[Any, Any, Any]

MAX_SEQUENCES = 10_000
MAX_COPIED_BYTES = 50_000_000
MAX_REPLY_BYTES = 4 * 2**20

# Most actions are done within this many sequences, and so never pay for an estimate.
_ESTIMATE_AFTER = 50
_PROBES = 50


@dataclass
class _Merged:
    """The sequences that end in one state."""

    probability: Fraction
    likeliest: Fraction
    step: Step
    reply_bytes: int


def outcomes_of(game: AnyGame, position: AnyPosition, action: Action, seat: str | None = None) -> list[AnyOutcome]:
    """Every state that an action can lead to, the likeliest first. A `seat` gets views in place of states."""
    # Any path that the referee must find is found once here, not in every run.
    completed = referee.check(game, position, action)
    merged: dict[bytes, _Merged] = {}
    reply_bytes = len(b'{"outcomes":[]}')
    for probability, step in within_budget(
        _sequences(game, position, completed), "Its rolls can fall in too many ways."
    ):
        key = _packed(step.position.state)
        same = merged.setdefault(key, _Merged(Fraction(0), Fraction(0), step, 0))
        same.probability += probability
        if probability > same.likeliest:
            size = len(msgspec.json.encode(_outcome(game, step, probability, seat))) + len(b",")
            reply_bytes += size - same.reply_bytes
            same.likeliest, same.step, same.reply_bytes = probability, step, size
        if reply_bytes > MAX_REPLY_BYTES:
            detail = f"This action's outcomes, each with its whole state, would take over {MAX_REPLY_BYTES} bytes."
            raise Refusal("too-complex", detail)
    ranked = sorted(merged.values(), key=lambda same: same.probability, reverse=True)
    return [_outcome(game, same.step, same.probability, seat) for same in ranked]


def _sequences(game: AnyGame, position: AnyPosition, action: Action) -> Iterator[tuple[Fraction, Step]]:
    # Each run copies the state, so a very large one gets fewer runs.
    limit = min(MAX_SEQUENCES, MAX_COPIED_BYTES // len(_packed(position.state)))
    chance: Exhaustive | None = Exhaustive()
    done = 0
    while chance:
        if done == limit or (done == _ESTIMATE_AFTER and _estimate(game, position, action) > limit):
            detail = f"This action's rolls can fall in too many ways: odds are worked out for up to {limit}."
            raise Refusal("too-complex", detail)
        step = referee.adjudicate(game, position, action, chance)
        yield chance.probability, step
        chance, done = chance.following(), done + 1


def _estimate(game: AnyGame, position: AnyPosition, action: Action) -> int:
    """Knuth's estimate of a tree's leaves: the mean breadth of random ways down. Exact if all ways fork alike."""
    # A fixed seed, so that the same request always gets the same answer.
    stray = Stream("estimate")
    probes = [Exhaustive(stray=stray) for _ in range(_PROBES)]
    for probe in probes:
        referee.adjudicate(game, position, action, probe)
    return sum(probe.breadth for probe in probes) // _PROBES


def _packed(state: BaseTable) -> bytes:
    return msgspec.msgpack.encode(msgspec.structs.replace(state, components=None))


def _outcome(game: AnyGame, step: Step, probability: Fraction, seat: str | None) -> AnyOutcome:
    result = result_of(game, step, seat=seat)
    return Outcome(
        probability=f"{probability.numerator}/{probability.denominator}",
        events=result.events,
        rolls=result.rolls,
        state=result.state,
        view=result.view,
        finished=result.finished,
        winners=result.winners,
    )
