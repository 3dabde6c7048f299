"""Bots play many games, and what happened is counted."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.own_bots import BadBot, is_own, own_move
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Ask, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.words import guide_in_play
from tabletop_schemas.game import Action, type_of
from tabletop_schemas.requests import NewRequest

TableRequest = NewRequest[Any, Any, Any]


@dataclass(frozen=True, kw_only=True)
class Plan:
    table: TableRequest
    bots: dict[str, str]
    """Each player's bot in the first game, in seat order."""
    games: int
    seed: str
    action_limit: int
    budget: int | None = None
    others: Sequence[TableRequest] = ()
    """More tables, at each of which every game is played again."""
    swept: str | None = None
    """The option in which the tables differ, unless it is the board."""
    rotate: bool = False

    def bots_in(self, number: int) -> dict[str, str]:
        """Each player's bot in one game. In a rotation, every bot moves on one seat after each game."""
        bots = deque(self.bots.values())
        bots.rotate(number - 1 if self.rotate else 0)
        return dict(zip(self.bots, bots, strict=True))


class Placing(NamedTuple):
    """Where the bot in one seat finished."""

    bot: str
    place: int
    has_won: bool


class Result(NamedTuple):
    """How one game came out."""

    actions: int
    winners: tuple[str, ...] | None
    """None if it was not finished."""
    sides: tuple[str, ...]
    """Those that won."""
    tallies: dict[str, int | str]


@dataclass
class Usage:
    """What came up in any game."""

    offered: set[str] = field(default_factory=set)
    """The types of action that were legal."""
    taken: set[str] = field(default_factory=set)
    cards: set[str] = field(default_factory=set)
    """Those in a deck that was drawn from."""
    drawn: set[str] = field(default_factory=set)
    played: set[str] = field(default_factory=set)

    def add(self, other: "Usage") -> None:
        for name, values in vars(other).items():
            getattr(self, name).update(values)


@dataclass
class Pairs:
    """How often each two results came together, the first at one table and the second at another."""

    actions: Counter[tuple[int, int]] = field(default_factory=Counter)
    winners: Counter[tuple[Any, Any]] = field(default_factory=Counter)
    sides: Counter[tuple[Any, Any]] = field(default_factory=Counter)
    tallies: dict[str, Counter[tuple[Any, Any]]] = field(default_factory=lambda: defaultdict(Counter))

    def record(self, here: Result, other: Result) -> None:
        self.actions[here.actions, other.actions] += 1
        self.winners[here.winners, other.winners] += 1
        self.sides[here.sides, other.sides] += 1
        for name in filter(other.tallies.__contains__, here.tallies):
            self.tallies[name][here.tallies[name], other.tallies[name]] += 1

    def swapped(self) -> "Pairs":
        def swap(counts: Counter[tuple[Any, Any]]) -> Counter[tuple[Any, Any]]:
            return Counter({(second, first): games for (first, second), games in counts.items()})

        tallies = {name: swap(counts) for name, counts in self.tallies.items()}
        return Pairs(swap(self.actions), swap(self.winners), swap(self.sides), tallies)

    def add(self, other: "Pairs") -> None:
        self.actions.update(other.actions)
        self.winners.update(other.winners)
        self.sides.update(other.sides)
        for name, values in other.tallies.items():
            self.tallies[name].update(values)


@dataclass
class Census:
    """Counts only, so that memory stays flat and the split of the games among processes cannot show."""

    lengths: Counter[int] = field(default_factory=Counter)
    winners: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Of finished games."""
    sides: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """The winning sides, in a game that has sides."""
    tallies: dict[str, Counter[int | str]] = field(default_factory=dict)
    early_wins: Counter[str] = field(default_factory=Counter)
    """For each side or seat, the games that were won before it had acted."""
    first_early_win: dict[str, int] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    placings: Counter[tuple[Placing, ...]] = field(default_factory=Counter)
    """Of the finished games of a rotation."""
    scores: dict[str, Counter[float]] = field(default_factory=lambda: defaultdict(Counter))
    """Each bot's, as the mean of its seats in a game."""
    pairs: Pairs = field(default_factory=Pairs)
    """At one of a plan's other tables: its results with those at the first."""

    @property
    def games(self) -> int:
        return self.lengths.total()

    def record(self, result: Result) -> None:
        self.lengths[result.actions] += 1
        if result.winners is not None:
            self.winners[result.winners] += 1
            self.sides[result.sides] += 1
        for name, value in result.tallies.items():
            self.tallies.setdefault(name, Counter())[value] += 1

    def record_bots(self, bots: dict[str, str], position: Table) -> None:
        standings, winners = position.standings, position.winners
        self.placings[tuple(Placing(bots[each.player], each.place, each.player in winners) for each in standings)] += 1
        for bot in dict.fromkeys(bots.values()):
            if scores := [each.score for each in standings if bots[each.player] == bot and each.score is not None]:
                self.scores[bot][fmean(scores)] += 1

    def add(self, other: "Census") -> None:
        """Take in the counts of later games."""
        self.lengths.update(other.lengths)
        self.winners.update(other.winners)
        self.sides.update(other.sides)
        for name, values in other.tallies.items():
            self.tallies.setdefault(name, Counter()).update(values)
        self.early_wins.update(other.early_wins)
        self.first_early_win = other.first_early_win | self.first_early_win
        self.usage.add(other.usage)
        self.pairs.add(other.pairs)
        self.placings.update(other.placings)
        for bot, scores in other.scores.items():
            self.scores[bot].update(scores)


def opening(game: Game, table: TableRequest, seed: str) -> Table:
    """How the first game starts."""
    return referee.start(game, table, Seeded(seed, client_seed="1")).position


def sides_in(game: Game, position: Table) -> dict[str, str]:
    """Each player's side, from the guide. Empty where all have one role, and so play for themselves."""
    seats = guide_in_play(game, position, None).seats
    roles = {player: seat.role for player, seat in zip(position.state.players, seats, strict=False)}
    return roles if len(set(roles.values())) > 1 and len(roles) == len(position.state.players) else {}


def play_games(game: Game, plan: Plan, numbers: Iterable[int]) -> list[Census]:
    """A census for each of the plan's tables."""
    first, *others = censuses = [Census() for _ in (plan.table, *plan.others)]
    # A guide takes longer than many a whole game, so it is read for each only where there are sides.
    has_sides = bool(sides_in(game, opening(game, plan.table, plan.seed)))
    for number in numbers:
        try:
            result = _play_out(game, plan, plan.table, number, first, has_sides)
            for table, census in zip(plan.others, others, strict=True):
                census.pairs.record(_play_out(game, plan, table, number, census, has_sides), result)
        except BadBot as fault:
            raise BadBot(f"Game {number} of seed {plan.seed}: {fault}") from None
        except Exception as error:
            # A Refusal cannot be pickled, so it would not survive the way back from a worker.
            raise RuntimeError(f"Game {number} of seed {plan.seed} failed: {error}") from error
    return censuses


class _Dice(Seeded):
    """Notes the cards that come by."""

    def __init__(self, seed: str, number: int, usage: Usage) -> None:
        super().__init__(seed, client_seed=str(number))
        self._usage = usage

    def number_for(self, ask: Ask) -> int:
        number = super().number_for(ask)
        if ask.kind == "card":
            self._usage.cards.update(ask.faces)
            self._usage.drawn.add(ask.faces[number - 1])
        return number


def _play_out(game: Game, plan: Plan, table: TableRequest, number: int, census: Census, has_sides: bool) -> Result:
    """Play one game into the census. It depends on the seed and the number alone."""
    usage, bots, seed = census.usage, plan.bots_in(number), f"{plan.seed}:{number}"
    chance = _Dice(plan.seed, number, usage)
    position = referee.start(game, table, chance).position
    side_of = (has_sides and sides_in(game, position)) or {player: player for player in position.state.players}
    actions: list[Action] = []
    in_time, late = set[str](), set[str]()
    while not position.finished and position.state.step < plan.action_limit:
        player = position.to_act[0]
        if unseen := game.unasked_rules.keys() - usage.offered:
            legal = LegalActions(game, position, player)
            usage.offered.update(name for name in unseen if next(legal.named(name), None) is not None)
        if is_own(bot := bots[player]):
            action = own_move(game, position, player, bot, seed)
        else:
            action = suggest(game, position, player, bot, seed, plan.budget)
        if type(action) not in game.setup_actions:
            (late if game.is_decided and game.is_decided(position) else in_time).add(side_of[player])
        actions.append(referee.check_and_apply(game, position, action, chance))

    usage.taken.update(map(type_of, set(map(type, actions))))
    usage.played.update(_cards_played(game, actions, position))
    if winners := position.winners:
        for side in set(side_of.values()) - in_time - late.intersection(map(side_of.get, winners)):
            census.early_wins[side] += 1
            census.first_early_win.setdefault(side, number)
    if plan.rotate and position.finished:
        census.record_bots(bots, position)
    census.record(result := _result(game, position, side_of if has_sides else {}))
    return result


def _cards_played(game: Game, actions: list[Action], position: Table) -> Iterator[str]:
    uses = [each for each in (*actions, *position.events) if type(each) is game.card_use] if game.card_use else actions
    for use in uses:
        for named in (getattr(use, "card", None), getattr(use, "cards", None)):
            yield from (card for card in (named if isinstance(named, list) else [named]) if isinstance(card, str))


def _result(game: Game, position: Table, side_of: dict[str, str]) -> Result:
    if not position.finished:
        return Result(position.state.step, None, (), {})
    # A player may have changed sides on the way.
    side_of = side_of and (sides_in(game, position) or side_of)
    sides = sorted({side_of[player] for player in position.winners if side_of})
    figures = game.tally(position, position.events)
    tallies = {name: value if isinstance(value, str) else int(value) for name, value in figures.items()}
    return Result(position.state.step, tuple(position.winners), tuple(sides), tallies)
