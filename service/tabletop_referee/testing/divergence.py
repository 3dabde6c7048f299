"""Finds the first step at which a recorded game goes otherwise than it did. All that fails later follows from it."""

from collections.abc import Callable, Iterator
from itertools import count
from textwrap import indent

from tabletop_referee.testing.clients import Reply
from tabletop_referee.testing.merging import Difference, differences, matches, written
from tabletop_schemas.cases import Case, Data

Batch = Callable[[Data], Reply]
"""Posts a body to the game's `batch`."""


def is_recording(case: Case) -> bool:
    """`referee record` writes every event and the whole final state, down to the game's name."""
    return bool(case.actions) and not case.refused and {"game", "step"} <= (case.then or {}).keys()


def first_divergence(case: Case, state: Data, expected: list[Data], batch: Batch) -> str | None:
    """The step and its difference, or None if every action is accepted and gives the events that were recorded."""
    known_types = {event.get("type") for event in expected}
    met = 0
    unrecorded: tuple[int, Data] | None = None

    def report(index: int, *found: object) -> str:
        place = f"step {state['step'] + index + 1} (action {index + 1} of this case)"
        heading = f"The game first differs at {place}: {written(case.actions[index])}"
        return "\n".join([heading, *(indent(str(each), "  ") for each in found)])

    def mismatch(index: int, event: Data | None) -> str:
        wanted = expected[met] if met < len(expected) else None
        if event and wanted and event.get("type") == wanted.get("type"):
            return report(index, *differences(event, wanted, f"events/{met}"), f"What happened: {event.get('text')}")
        return report(index, Difference(f"events/{met}", wanted, event))

    for index, reply in enumerate(_steps(case, state, batch)):
        if not reply.ok:
            return mismatch(*unrecorded) if unrecorded else report(index, f"It is refused with {reply.grounds}")
        for event in reply.body.get("events", ()):
            if met < len(expected) and matches(event, expected[met]):
                met, unrecorded = met + 1, None
            elif event.get("type") in known_types:
                return mismatch(*unrecorded or (index, event))
            else:
                # A later release may tell more, so a new type of event counts only if the next one differs too.
                unrecorded = unrecorded or (index, event)
    return mismatch(*unrecorded or (len(case.actions) - 1, None)) if met < len(expected) else None


def _steps(case: Case, state: Data, batch: Batch) -> Iterator[Reply]:
    """Each action by itself. A case does not say which rolls are whose, so each gets as many as it asks for."""
    rolls = case.rolls
    for action in case.actions:
        for used in count():
            reply = batch({"state": state, "actions": [action], "rolls": rolls[:used]})
            if reply.body.get("code") != "rolls-needed" or used == len(rolls):
                break
        yield reply
        state, rolls = reply.body.get("state", {}), rolls[used:]
