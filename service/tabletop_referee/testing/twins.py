"""The secrecy test. Two games that differ only in what a seat did not see must look the same to that seat.

A twin is made from the real game by changing one roll or one answer that is hidden from the seat. It is then played
on beside the real game, until an action that may reveal secrets tells the two apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Ask, Chance, Seeded
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Illegal, Refusal
from tabletop_referee.engine.secrecy import events_for, may_see, rolls_for, sight_for, view_for
from tabletop_referee.testing.flaws import Flaw, Kind, difference, shown
from tabletop_referee.testing.playouts import mutants
from tabletop_schemas.game import Action, Resign, Roll

Seat = str | None
Rerun = Callable[[Chance], Step]

_MOST_TWINS = 3
_MOST_REROLLS = 3
_MOST_LISTED = 300
_SAMPLED_EVERY = 5


class _Rerolled(Seeded):
    """The same dice, but for one."""

    def __init__(self, seed: str, index: int, shift: int) -> None:
        super().__init__(seed)
        self._changed, self._shift = index, shift

    def number_for(self, ask: Ask) -> int:
        return (super().number_for(ask) - 1 + self._shift * (self.index == self._changed)) % len(ask.faces) + 1


@dataclass
class _Twin:
    position: AnyPosition
    seat: Seat
    secret: str
    """What the seat must not learn, in words."""

    def leak(self, how: str, advice: str = "") -> Flaw:
        detail = f"{self.seat or 'A spectator'} can tell apart two games that differ only in {self.secret}: {how}."
        return Flaw(Kind.LEAK, f"{detail} {advice}".rstrip())


class Twins:
    """The twins of one game in play. `seen` holds legal actions, from which nearly legal ones are made."""

    def __init__(self, game: Game, seed: str, seen: Sequence[Action]) -> None:
        self._game, self._seed, self._seen, self._rng = game, seed, seen, Random(seed)
        self._twins: list[_Twin] = []

    def begin(self, step: Step, rerun: Rerun) -> None:
        if self._game.has_secrets:
            self._reroll(step, rerun, reveals=False)
            self._examine(step.position)

    def follow(self, before: AnyPosition, action: Action, step: Step) -> None:
        """Raises a Flaw if the step from `before` lets a secret out."""
        game = self._game
        if not game.has_secrets or step.position.finished:
            return
        rule = None if isinstance(action, Resign) else game.rule_for[type(action)]
        is_kept_secret = bool(rule and rule.resolve and step.position.answers)
        reveals = rule is None or rule.reveals or (rule.resolve is not None and not is_kept_secret)
        self._twins = [twin for twin in self._twins if self._keeps_up(twin, action, step, reveals)]
        self._reroll(step, lambda chance: referee.adjudicate(game, before, action, chance), reveals)
        if rule:
            self._choose_otherwise(before, action, step, is_kept_secret)
        self._examine(step.position)

    def _keeps_up(self, twin: _Twin, action: Action, real: Step, reveals: bool) -> bool:
        try:
            step = referee.adjudicate(self._game, twin.position, action, Seeded(self._seed))
        except Illegal:
            return False
        twin.position = step.position
        differs = self._told_apart(real, step, twin.seat) or self._seen_apart(real, step, twin.seat)
        if differs and not reveals:
            raise twin.leak(differs, f"If {type(action).__name__} is meant to show it, declare `reveals=True`.")
        return not differs

    def _reroll(self, real: Step, rerun: Rerun, reveals: bool) -> None:
        rolls = [(index, roll) for index, roll in enumerate(real.rolls) if roll.sides and roll.sides > 1]
        for index, roll in self._rng.sample(rolls, min(_MOST_REROLLS, len(rolls))):
            step = rerun(_Rerolled(self._seed, index, self._rng.randrange(1, roll.sides or 2)))
            if roll.seen_by is None:
                self._require_shown(roll, real, step)
                continue
            seats = [seat for seat in (*real.position.state.players, None) if not may_see(seat, roll.seen_by)]
            twin = _Twin(step.position, self._rng.choice(seats), f"the roll {shown(roll.purpose)}")
            told = self._told_apart(real, step, twin.seat)
            if told and reveals:
                continue
            if differs := told or self._seen_apart(real, step, twin.seat):
                raise twin.leak(differs)
            self._twins.append(twin)

    def _require_shown(self, roll: Roll, real: Step, other: Step) -> None:
        """A public roll that changes only what the view hides was meant to be secret."""
        is_told = events_for(real.events, None) != events_for(other.events, None)
        if real.position.state != other.position.state and not is_told and not self._seen_apart(real, other, None):
            detail = f"The view hides what the roll {shown(roll.purpose)} decides, but the roll is shown to all."
            raise Flaw(Kind.LEAK, f"{detail} Give it `seen_by`.")

    def _choose_otherwise(self, before: AnyPosition, action: Action, real: Step, is_secret: bool) -> None:
        offered = islice(LegalActions(self._game, before, action.player).of(type(action)), _MOST_LISTED)
        if not (others := [other for other in offered if other != real.action]):
            return
        step = referee.adjudicate(self._game, before, self._rng.choice(others), Seeded(self._seed))
        seat = self._rng.choice([seat for seat in (*before.state.players, None) if seat != action.player])
        twin = _Twin(step.position, seat, f"what {action.player} chose in step {step.position.state.step}")
        differs = self._told_apart(real, step, seat) or self._seen_apart(real, step, seat)
        if differs and is_secret:
            raise twin.leak(differs)
        if not differs and step.position.state != real.position.state:
            self._twins.append(twin)

    def _told_apart(self, one: Step, other: Step, seat: Seat) -> str | None:
        told = (
            {"events": events_for(step.events, seat), "rolls": rolls_for(step.rolls, seat)} for step in (one, other)
        )
        return difference(*told)

    def _seen_apart(self, one: Step, other: Step, seat: Seat) -> str | None:
        return difference(*({"view": view_for(self._game, step.position, seat)} for step in (one, other)))

    def _examine(self, real: AnyPosition) -> None:
        self._require_room_for_secrets(real)
        self._twins = self._rng.sample(self._twins, min(_MOST_TWINS, len(self._twins)))
        for twin in (*self._twins, *self._sampled(real)):
            tried = [msgspec.structs.replace(each, player=twin.seat) for each in self._tried(real) if twin.seat]
            if differs := difference(*(self._answers(each, twin.seat, tried) for each in (real, twin.position))):
                raise twin.leak(differs, "What is legal, and why not, may rest only on what the actor knows.")

    def _tried(self, real: AnyPosition) -> list[Action]:
        return [*self._seen[-2:], *mutants(self._game, real, self._seen, self._rng, 4)]

    def _answers(self, position: AnyPosition, seat: Seat, tried: list[Action]) -> dict[str, object]:
        """All that a seat can ask about. Pictures, labels and bots are given only the view."""
        game = self._game
        legal = list(islice(LegalActions(game, position, seat), _MOST_LISTED)) if seat else []
        refusals = {shown(action): _refusal(game, position, action) for action in tried}
        return {"to_act": position.to_act, "actions": legal, "refusals": refusals, "size": game.secret_bytes(position)}

    def _require_room_for_secrets(self, position: AnyPosition) -> None:
        whole, public = (
            len(msgspec.json.encode(each)) for each in (position.state, view_for(self._game, position, None))
        )
        if whole - public > (room := self._game.secret_bytes(position)):
            detail = f"The secrets take {whole - public} bytes, and a sealed state is padded for {room}."
            raise Flaw(Kind.LEAK, f"{detail} Give the game a larger `secret_bytes`.")

    def _sampled(self, real: AnyPosition) -> list[_Twin]:
        game = self._game
        if game.sample is None or real.state.step % _SAMPLED_EVERY or not real.to_act:
            return []
        sight = sight_for(game, real, self._rng.choice(real.to_act))
        try:
            guess = referee.load_position(game, referee.copy_of(game.sample(sight, self._rng)))
        except Refusal as refusal:
            raise Flaw(Kind.SAMPLE, f"`sample` gives a state that is refused: {refusal}") from None
        if differs := difference(sight.view, view_for(game, guess, sight.player)):
            raise Flaw(Kind.SAMPLE, f"Of {sight.player}'s real view and that of the sampled state, {differs}.")
        return [_Twin(guess, sight.player, "what `sample` guesses")]


def _refusal(game: Game, position: AnyPosition, action: Action) -> str | None:
    try:
        referee.check(game, position, action)
    except Illegal as refusal:
        return f"{refusal.rule}: {refusal}"
    return None
