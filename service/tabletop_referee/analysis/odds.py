"""The exact distribution of an action's results, found by running the real rules over every sequence of rolls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import msgspec

from tabletop_referee.analysis.exhaustive import Exhaustive
from tabletop_referee.analysis.stream import Stream
from tabletop_referee.engine import referee
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import events_for, rolls_for
from tabletop_referee.engine.table import Table
from tabletop_referee.results import result_of
from tabletop_schemas.analysis import Odds, Outcome
from tabletop_schemas.game import Action, BaseState, Event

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
    certain: list[str]
    """What is told in every one of them."""
    reply_bytes: int


def odds_of(game: Game, position: Table, action: Action, seat: str | None = None) -> Odds[Any, Any, Any]:
    """Every state that an action can lead to, the likeliest first. A `seat` gets views in place of states."""
    # Any path that the referee must find is found once here, not in every run.
    completed = referee.check(game, position, action)
    merged: dict[bytes, _Merged] = {}
    needs: dict[str, None] = {}
    reply_bytes = len(b'{"outcomes":[],"needs":[]}')
    for probability, step in _sequences(game, position, completed):
        key = _packed(step.position.state)
        told = _told_without_rolls(step, seat)
        same = merged.setdefault(key, _Merged(Fraction(0), Fraction(0), step, told, 0))
        same.certain = [line for line in same.certain if line in told]
        for roll in step.rolls if seat is None else rolls_for(step.rolls, seat):
            if (need := f"{roll.purpose}.") not in needs:
                needs[need] = None
                reply_bytes += len(msgspec.json.encode(need)) + len(b",")
        same.probability += probability
        if probability > same.likeliest:
            size = len(msgspec.json.encode(_outcome(game, step, probability, same.certain, seat))) + len(b",")
            reply_bytes += size - same.reply_bytes
            same.likeliest, same.step, same.reply_bytes = probability, step, size
        if reply_bytes > MAX_REPLY_BYTES:
            detail = f"This action's outcomes, each with its whole state, would take over {MAX_REPLY_BYTES} bytes."
            raise Refusal("too-complex", detail)
    ranked = sorted(merged.values(), key=lambda same: same.probability, reverse=True)
    outcomes = [_outcome(game, same.step, same.probability, same.certain, seat) for same in ranked]
    return Odds(outcomes=outcomes, needs=list(needs))


def _told_without_rolls(step: Step, seat: str | None) -> list[str]:
    return [_gist(event.text, step) for event in (step.events if seat is None else events_for(step.events, seat))]


def _gist(text: str, step: Step) -> str:
    """A text that gives its roll after a colon, as in "Dutch misses: rolls 1, needs a 6.", without that part."""
    what, colon, how = text.rpartition(": ")
    names_a_roll = not {roll.result for roll in step.rolls}.isdisjoint(re.findall(r"[\w-]+", how))
    return f"{what}." if colon and names_a_roll else text


def _unrolled(event: Event, step: Step) -> Event:
    """The event with no die in its text, since none was rolled. What the die needs stays, where that is said."""
    text, found = re.subn(r": rolls \d+, (?=[^:]*$)", ": ", event.text)
    return msgspec.structs.replace(event, text=text if found else _gist(text, step))


def _sequences(game: Game, position: Table, action: Action) -> Iterator[tuple[Fraction, Step]]:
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


def _estimate(game: Game, position: Table, action: Action) -> int:
    """Knuth's estimate of a tree's leaves: the mean breadth of random ways down. Exact if all ways fork alike."""
    # A fixed seed, so that the same request always gets the same answer.
    stray = Stream("estimate")
    probes = [Exhaustive(stray=stray) for _ in range(_PROBES)]
    for probe in probes:
        referee.adjudicate(game, position, action, probe)
    return sum(probe.breadth for probe in probes) // _PROBES


def _packed(state: BaseState) -> bytes:
    return msgspec.msgpack.encode(msgspec.structs.replace(state, components=None))


def _outcome(game: Game, step: Step, probability: Fraction, told: list[str], seat: str | None) -> AnyOutcome:
    result = result_of(game, step, seat=seat)
    return Outcome(
        probability=f"{probability.numerator}/{probability.denominator}",
        text=" ".join(told) or "Nothing more is certain.",
        events=[_unrolled(event, step) for event in result.events],
        rolls=result.rolls,
        state=result.state,
        view=result.view,
        finished=result.finished,
        winners=result.winners,
    )
