"""The secrecy test. Two games that differ only in what a seat did not see must look the same to that seat.

A twin is made from the real game by changing one roll or one answer that is hidden from the seat, or by swapping two
hidden cards. It is then played on beside the real game, drawing the same cards, until play tells the two apart.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.audiences import Replayed, Seat, leaves
from tabletop_referee.engine.chance import Chance
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.hidden import secrets_of
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.refusals import Illegal, Refusal
from tabletop_referee.engine.sampling import can_sample, sample_for
from tabletop_referee.engine.secrecy import may_see, sight_for, view_for
from tabletop_referee.engine.table import Table
from tabletop_referee.testing.flaws import Flaw, Kind, difference, shown
from tabletop_referee.testing.playouts import mutants
from tabletop_referee.testing.telling import Pair
from tabletop_schemas.game import Action, BaseState, Event, Resign

Rerun = Callable[[Chance], Step]

_MOST_FOLLOWED = 6
_MOST_QUESTIONED = 3
_MOST_REROLLS = 3
_MOST_OPENING_REROLLS = 12
_SWAPS = 3
_MOST_LISTED = 300
_SAMPLED_EVERY = 5

_KEPT = "The game goes on hiding it. To show it, move it to a public field, or tell it in an event with `seen_by`."


@dataclass
class _Twin:
    position: Table
    seat: Seat
    secret: str
    """What the seat must not learn, in words."""
    values: tuple[str, str] = ("", "")
    """What that is in the real game, and here."""
    is_made_up: bool = False
    """True if no play led to it, so that the rules need not be able to follow it."""
    is_choice: bool = False
    """True if a player chose the secret."""

    def leak(self, how: str, advice: str = "") -> Flaw:
        detail = f"{self.seat or 'A spectator'} can tell apart two games that differ only in {self.secret}: {how}."
        return Flaw(Kind.LEAK, f"{detail} {advice}".rstrip())


class Twins:
    """The twins of one game in play. `seen` holds legal actions, from which nearly legal ones are made."""

    def __init__(self, game: Game, seed: str, seen: Sequence[Action]) -> None:
        self._game, self._seen, self._rng = game, seen, Random(seed)
        self._twins: list[_Twin] = []

    def begin(self, step: Step, rerun: Rerun) -> None:
        """Raises a Flaw if the set-up lets a secret out. A deal may decide who starts, or lead to a public play."""
        if not self._game.has_secrets:
            return
        for twin, pair in self._rerolled(step, rerun, _MOST_OPENING_REROLLS):
            if _announced(pair.real) != _announced(pair.twin):
                continue
            starts_otherwise = step.position.to_act != twin.position.to_act
            self._judge(twin, pair, reveals=starts_otherwise or bool(pair.told_apart and pair.seen_apart), is_new=True)
        self._examine(step.position)

    def follow(self, before: Table, action: Action, step: Step) -> None:
        """Raises a Flaw if the step from `before` lets a secret out."""
        game = self._game
        if not game.has_secrets:
            return
        rule = None if isinstance(action, Resign) else game.rule_for[type(action)]
        is_kept_secret = bool(rule and rule.resolve and step.position.answers)
        reveals = rule is None or rule.reveals or (rule.resolve is not None and not is_kept_secret)
        advice = f"If {type(action).__name__} is meant to depend on it, declare `reveals=True`."
        earlier, self._twins = [*self._twins, *self._swapped(before)], []
        for twin in earlier:
            if pair := self._played_on(twin, action, step):
                self._judge(twin, pair, reveals=reveals, advice=advice)
        rerolled = self._rerolled(step, lambda chance: referee.adjudicate(game, before, action, chance), _MOST_REROLLS)
        for twin, pair in rerolled:
            self._judge(twin, pair, reveals=reveals, is_new=True, advice=advice)
        if rule:
            self._choose_otherwise(before, action, step, is_kept_secret)
        self._examine(step.position)

    def _judge(self, twin: _Twin, pair: Pair, *, reveals: bool, is_new: bool = False, advice: str = "") -> None:
        """Keeps the twin if the seat cannot tell it from the real game."""
        if not pair.apart:
            self._twins.append(twin)
        elif pair.drew_apart:
            return
        elif not reveals:
            raise twin.leak(pair.apart, advice)
        elif twin.is_choice and pair.seen_apart and not secrets_of(self._game.state):
            # The game's own view shows it on purpose, as where a hidden piece was last seen.
            return
        elif how := pair.given_away(is_new=is_new):
            raise twin.leak(how, _KEPT)

    def _played_on(self, twin: _Twin, action: Action, real: Step) -> Pair | None:
        chance = Replayed(real.rolls)
        chance.stand_ins = dict([twin.values, twin.values[::-1]])
        with suppress(Exception if twin.is_made_up else Illegal):
            step = referee.adjudicate(self._game, twin.position, action, chance)
            twin.position = step.position
            return Pair(self._game, real, step, twin.seat, twin.values)
        return None

    def _rerolled(self, real: Step, rerun: Rerun, most: int) -> Iterator[tuple[_Twin, Pair]]:
        """Twins in which one secret roll of this step fell otherwise."""
        if not real.rolls:
            return
        rerun(same := Replayed(real.rolls))
        open_to_chance = [index for index, ask in enumerate(same.asks) if len(set(ask.faces)) > 1]
        for index in self._rng.sample(open_to_chance, min(most, len(open_to_chance))):
            roll = real.rolls[index]
            face = self._rng.choice([face for face in same.asks[index].faces if face != roll.result])
            step = rerun(Replayed(real.rolls, {index: face}))
            seats = [seat for seat in (*real.position.state.players, None) if not may_see(seat, roll.seen_by)]
            pair = Pair(self._game, real, step, self._rng.choice(seats or [None]), (roll.result, face))
            if seats:
                yield _Twin(step.position, pair.seat, f"the roll {shown(roll.purpose)}", pair.values), pair
            elif self._game.marks_secret_rolls:
                _require_shown(roll.purpose, pair)
            elif roll.kind == "card":
                _require_untold(roll.purpose, pair)

    def _swapped(self, real: Table) -> Iterator[_Twin]:
        """Twins in which two hidden cards have changed places. Those of the deal are soon ruled out by play."""
        for _ in range(_SWAPS if secrets_of(self._game.state) and not real.answers else 0):
            position, seat = referee.fork(real), self._rng.choice([*real.state.players, None])
            if len(piles := _piles_hidden_from(position.state, seat)) < 2:
                continue
            (name, one), (other_name, other) = self._rng.sample(piles, 2)
            here, there = self._rng.randrange(len(one)), self._rng.randrange(len(other))
            if type(one[here]) is type(other[there]) and one[here] != other[there]:
                one[here], other[there] = other[there], one[here]
                secret = f"whether {other[there]} or {one[here]} is in {name}, with the other in {other_name}"
                yield _Twin(position, seat, secret, (str(other[there]), str(one[here])), is_made_up=True)

    def _choose_otherwise(self, before: Table, action: Action, real: Step, is_secret: bool) -> None:
        offered = islice(LegalActions(self._game, before, action.player).of(type(action)), _MOST_LISTED)
        if not (others := [other for other in offered if other != real.action]):
            return
        other = self._rng.choice(others)
        step = referee.adjudicate(self._game, before, other, Replayed(real.rolls))
        seat = self._rng.choice([seat for seat in (*before.state.players, None) if seat != action.player])
        secret = f"what {action.player} chose in step {step.position.state.step}"
        twin = _Twin(step.position, seat, secret, (_only_in(action, other), _only_in(other, action)), is_choice=True)
        pair = Pair(self._game, real, step, seat, twin.values)
        if pair.apart and is_secret:
            raise twin.leak(pair.apart)
        if not pair.apart and step.position.state != real.position.state:
            self._twins.append(twin)

    def _examine(self, real: Table) -> None:
        self._twins = self._rng.sample(self._twins, min(_MOST_FOLLOWED, len(self._twins)))
        for twin in (*self._twins[:_MOST_QUESTIONED], *self._sampled(real)):
            tried = [msgspec.structs.replace(each, player=twin.seat) for each in self._tried(real) if twin.seat]
            if differs := difference(*(self._answers(each, twin.seat, tried) for each in (real, twin.position))):
                raise twin.leak(differs, "What is legal, and why not, may rest only on what the actor knows.")

    def _tried(self, real: Table) -> list[Action]:
        return [*self._seen[-2:], *mutants(self._game, real, self._seen, self._rng, 4)]

    def _answers(self, position: Table, seat: Seat, tried: list[Action]) -> dict[str, object]:
        """All that a seat can ask about. Pictures, labels and bots are given only the view."""
        game = self._game
        legal = list(islice(LegalActions(game, position, seat), _MOST_LISTED)) if seat else []
        refusals = {shown(action): _refusal(game, position, action) for action in tried}
        return {"to_act": position.to_act, "actions": legal, "refusals": refusals}

    def _sampled(self, real: Table) -> list[_Twin]:
        game = self._game
        if not can_sample(game) or real.state.step % _SAMPLED_EVERY or not real.to_act:
            return []
        sight = sight_for(game, real, self._rng.choice(real.to_act))
        source = "`sample`" if game.sample else "The game has no `sample`, and the referee's own guess"
        try:
            guess = referee.load_position(game, referee.copy_of(sample_for(game, sight, self._rng)))
        except (Refusal, msgspec.ValidationError) as refusal:
            raise Flaw(Kind.SAMPLE, f"{source} gives a state that is refused: {refusal}") from None
        if differs := difference(sight.view, view_for(game, guess, sight.player)):
            raise Flaw(Kind.SAMPLE, f"Of {sight.player}'s real view and that of the sampled state, {differs}.")
        return [_Twin(guess, sight.player, "what is hidden from that seat")]


def _announced(step: Step) -> list[Event]:
    """The events that name every player as their audience, and so show on purpose what they tell."""
    return [event for event in step.events if set(event.seen_by or ()) == set(step.position.state.players)]


def _require_shown(purpose: str, pair: Pair) -> None:
    """A public roll that changes only what the view hides was meant to be secret."""
    real, twin = ([event for event in step.events if event.seen_by is None] for step in pair.steps)
    if pair.real.position.state != pair.twin.position.state and real == twin and not pair.seen_apart:
        detail = f"The view hides what the roll {shown(purpose)} decides, but the roll is shown to all."
        raise Flaw(Kind.LEAK, f"{detail} Give it `seen_by`.")


def _require_untold(purpose: str, pair: Pair) -> None:
    """A card that goes into a hand is public only because an event names it, which is seldom meant."""
    is_held = any(replace(pair, seat=player).seen_apart for player in pair.real.position.state.players)
    if is_held and not pair.seen_apart and (how := pair.given_away(is_new=False)):
        raise Flaw(Kind.LEAK, f"Everyone is told the card of {shown(purpose)}: {how}. {_KEPT}")


def _piles_hidden_from(state: BaseState, seat: Seat) -> list[tuple[str, list[Any]]]:
    """The secret lists that hold anything, each with its place in the state."""
    piles: dict[str, list[Any]] = {}
    for name, secret in secrets_of(type(state)).items():
        if secret.is_list and secret.is_private:
            piles |= {f"/{name}/{owner}": pile for owner, pile in getattr(state, name).items() if owner != seat}
        elif secret.is_list:
            piles[f"/{name}"] = getattr(state, name)
    return [(place, pile) for place, pile in piles.items() if pile]


def _only_in(action: Action, other: Action) -> str:
    others = list(leaves(other))
    return next((str(leaf) for leaf in leaves(action) if leaf not in others), "")


def _refusal(game: Game, position: Table, action: Action) -> str | None:
    try:
        referee.check(game, position, action)
    except Illegal as refusal:
        return f"{refusal.rule}: {refusal}"
    return None
