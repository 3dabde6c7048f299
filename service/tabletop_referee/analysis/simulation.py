"""Bots play many games, and what happened is counted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.game import AnyGame, AnyPosition
from tabletop_schemas.requests import BotName, NewRequest


@dataclass(frozen=True, kw_only=True)
class Plan:
    table: NewRequest[Any, Any, Any]
    bots: dict[str, BotName]
    """Each player's bot, in seat order."""
    games: int
    seed: str
    action_limit: int


@dataclass
class Census:
    """Counts only, so that memory stays flat and the split of the games among processes cannot show."""

    lengths: Counter[int] = field(default_factory=Counter)
    winners: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Of finished games."""
    tallies: dict[str, Counter[int | str]] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return self.lengths.total()

    def record(self, game: AnyGame, position: AnyPosition) -> None:
        self.lengths[position.state.step] += 1
        if position.finished:
            self.winners[tuple(position.winners)] += 1
            for name, value in game.tally(position, position.events).items():
                self.tallies.setdefault(name, Counter())[value if isinstance(value, str) else int(value)] += 1

    def add(self, other: "Census") -> None:
        self.lengths.update(other.lengths)
        self.winners.update(other.winners)
        for name, values in other.tallies.items():
            self.tallies.setdefault(name, Counter()).update(values)


def play_games(game: AnyGame, plan: Plan, numbers: Iterable[int]) -> Census:
    census = Census()
    for number in numbers:
        try:
            census.record(game, play_out(game, plan, number))
        except Exception as error:
            # A Refusal cannot be pickled, so it would not survive the way back from a worker.
            raise RuntimeError(f"Game {number} of seed {plan.seed} failed: {error}") from error
    return census


def play_out(game: AnyGame, plan: Plan, number: int) -> AnyPosition:
    """The last position of one game, holding all its events. It depends on the seed and the number alone."""
    chance = Seeded(plan.seed, client_seed=str(number))
    position = referee.start(game, plan.table, chance).position
    while not position.finished and position.state.step < plan.action_limit:
        player = position.to_act[0]
        action = suggest(game, position, player, plan.bots[player], f"{plan.seed}:{number}")
        referee.play(game, position, action, chance)
    return position
