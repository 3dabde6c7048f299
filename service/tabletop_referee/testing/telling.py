"""How a seat can tell a game from its twin, and which of those differences give a secret away."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from tabletop_referee.engine.audiences import Seat, leaves
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.secrecy import events_for, rolls_for, view_for
from tabletop_referee.testing.flaws import difference
from tabletop_schemas.cards import Card
from tabletop_schemas.game import Event

_LABELS = {card.label: card.value for card in Card}


@dataclass
class Pair:
    """One step, in the real game and in a twin, as a seat sees them. They differ in the secret `values`."""

    game: Game
    real: Step
    twin: Step
    seat: Seat
    values: tuple[str, str]
    """What the secret is in the real game, and in the twin."""

    @property
    def steps(self) -> tuple[Step, Step]:
        return self.real, self.twin

    @cached_property
    def drew_apart(self) -> bool:
        """True if the twin could not draw a card that the seat saw drawn. That rules the twin out, and is no leak."""
        rolls = (rolls_for(step.rolls, self.seat) for step in self.steps)
        return any(
            one.purpose == other.purpose and one.result != other.result for one, other in zip(*rolls, strict=False)
        )

    @cached_property
    def told_apart(self) -> str | None:
        """The first difference in the seat's events and rolls."""
        seat = self.seat
        return difference(
            *({"events": events_for(step.events, seat), "rolls": rolls_for(step.rolls, seat)} for step in self.steps)
        )

    @cached_property
    def seen_apart(self) -> str | None:
        """The first difference in the seat's view."""
        return difference(*({"view": view_for(self.game, step.position, self.seat)} for step in self.steps))

    @property
    def apart(self) -> str | None:
        return self.told_apart or self.seen_apart

    def given_away(self, *, is_new: bool) -> str | None:
        """In a step that may reveal secrets: a difference that names the secret, which the game goes on keeping.

        An event that names its audience tells on purpose, unless the secret `is_new`, and so has just named its own.
        """
        if self.real.position.finished or self.twin.position.finished:
            return None
        if not self.seen_apart:
            events = (events_for(step.events, self.seat if is_new else None) for step in self.steps)
            return self.told_apart if self._is_named(*events) and self._is_kept else None
        is_shown = is_new and not self.told_apart and self._is_in_view
        if self._is_copied:
            return f"{self.seen_apart}, and a public field has a copy of {self.values[0]}"
        return self.seen_apart if is_shown else None

    def _is_named(self, real: Sequence[Event], twin: Sequence[Event]) -> bool:
        differing = [pair for pair in zip_longest(_words(real), _words(twin)) if pair[0] != pair[1]]
        return all(set(_words(value)) <= {pair[side] for pair in differing} for side, value in enumerate(self.values))

    @property
    def _is_kept(self) -> bool:
        """A card that is told as it is spent is no secret any more."""
        real, twin = (_count(step.position.state, self.values[0]) for step in self.steps)
        return self.real.position.state != self.twin.position.state and real >= max(twin, 1)

    @property
    def _is_in_view(self) -> bool:
        real, twin = (view_for(self.game, step.position, self.seat) for step in self.steps)
        return any(_count(real, value) != _count(twin, value) for value in self.values)

    @property
    def _is_copied(self) -> bool:
        """Whether a card lies in the open, and in a secret place as well. A number could be there by chance."""
        card = self.values[0]
        shown, twin_shown = (_count(view_for(self.game, step.position, None), card) for step in self.steps)
        held, twin_held = (_count(step.position.state, card) for step in self.steps)
        return not card.isdigit() and twin_shown < shown < held and held > twin_held


def _words(value: object) -> list[str]:
    found = (word for leaf in leaves(value) for word in re.findall(r"[\w♣♦♥♠]+", str(leaf)))
    return [_LABELS.get(word, word).lower() for word in found]


def _count(model: object, value: str) -> int:
    return Counter(map(str, leaves(model)))[value]
